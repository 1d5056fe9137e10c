//! Rolls the league's dice, and plays a result that the offence declares with the runners' moves.

use super::Step;
use crate::{
    card::Outcome,
    game::{
        Advantage, Declaration, DiePurpose, Event, LeagueDice, Phase, PlayKind, Selection, Sign,
    },
};

/// Of one die. No fair d20 misses so often.
const MOST_ROLLS: usize = 200;

impl Step<'_> {
    pub(super) fn roll_for_selection(&mut self, sign: Sign, advantage: Advantage) {
        let mut rolled = Vec::new();
        let dice = self.game.setup.rules.selection.dice.sides();
        let shown = dice.map(|sides| {
            let rolls = std::iter::repeat_with(|| *rolled.push_mut(self.roll(DiePurpose::Swing)));
            rolls
                .take(MOST_ROLLS)
                .find_map(|roll| LeagueDice::face(sides, roll))
                .unwrap_or(1)
        });
        let shown = shown.collect();
        let stand_in = self.game.read(advantage, rolled[0]);
        let card = Some(advantage).filter(|_| self.game.setup.rules.selection.pitch_picks_card);
        let selection = Selection::new(sign, card, &shown, stand_in);
        self.events.push(Event::DiceShown {
            batting: self.game.state.batting(),
            batter: self.game.state.batter(),
            selection,
        });
        self.game.state.phase = Phase::Select(selection);
    }

    /// `declared` has passed its check.
    pub(super) fn declare(&mut self, declared: &Declaration) {
        let runners: Vec<_> = self.runners(|from| declared.fate_from(from)).collect();
        let batter = self.batter(declared.batters_fate());
        let (kind, running) = match declared.outcome {
            Outcome::PopUp => (PlayKind::PopOut, Some(PlayKind::TagUp)),
            Outcome::FlyBall => (PlayKind::FlyOut, Some(PlayKind::TagUp)),
            Outcome::Strikeout => (PlayKind::Strikeout, Some(PlayKind::Steal)),
            Outcome::GroundBall if declared.is_batter_safe => (PlayKind::FieldersChoice, None),
            Outcome::GroundBall if runners.iter().any(|runner| runner.is_out()) => {
                (PlayKind::DoublePlay, None)
            }
            Outcome::GroundBall => (PlayKind::GroundOut, None),
            Outcome::Walk => (PlayKind::Walk, None),
            Outcome::Single | Outcome::SinglePlus => (PlayKind::Single, None),
            Outcome::Double => (PlayKind::Double, None),
            Outcome::Triple => (PlayKind::Triple, None),
            Outcome::HomeRun => (PlayKind::HomeRun, None),
        };
        match running {
            None => self.record(kind, runners.into_iter().chain([batter])),
            Some(running) => {
                self.record(kind, [batter]);
                if !runners.is_empty() && self.game.half_goes_on() {
                    self.record(running, runners);
                }
            }
        }
        if declared.outcome == Outcome::SinglePlus {
            self.take_second();
        }
        self.next_batter();
    }
}
