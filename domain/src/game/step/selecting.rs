//! Rolls the league's dice, and plays a result that the offence declares with the runners' moves.

use super::Step;
use crate::{
    card::Outcome,
    dice::Roll,
    game::{
        Advantage, Declaration, DiePurpose, Event, LeagueDice, Phase, PlayKind, Selection, Shown,
        Sign,
    },
};

/// The most times that a d20 is rolled for one of the league's dice. No fair one misses so often.
const MOST_ROLLS: usize = 200;

impl Step<'_> {
    /// Rolls the league's dice, and asks the offence what they give.
    pub(super) fn roll_for_selection(&mut self, sign: Sign, advantage: Advantage) {
        let rules = self.game.setup.rules.selection;
        let mut rolls = Vec::new();
        let mut shown = Shown::new();
        for sides in rules.dice.sides() {
            shown.push(self.roll_league_die(sides, &mut rolls));
        }
        let stand_in = self.game.read_chart(advantage, rolls[0]);
        let card = rules.pitch_picks_card.then_some(advantage);
        let selection = Selection::new(sign, card, &shown, stand_in);
        self.events.push(Event::DiceShown {
            batting: self.game.state.batting(),
            batter: self.game.state.batter(),
            selection,
        });
        self.game.state.phase = Phase::Select(selection);
    }

    /// Rolls a d20 until it gives a face of a die with so many `sides`, adding each try to `rolls`.
    fn roll_league_die(&mut self, sides: u8, rolls: &mut Vec<Roll>) -> u8 {
        for _ in 0..MOST_ROLLS {
            let roll = self.roll(DiePurpose::Swing);
            rolls.push(roll);
            if let Some(face) = LeagueDice::face(sides, roll) {
                return face;
            }
        }
        1
    }

    /// Plays a declaration that has passed its check.
    pub(super) fn declare(&mut self, declared: &Declaration) {
        let runners: Vec<_> = self.runners(|from| declared.fate_from(from)).collect();
        let batter = self.batter(declared.batters_fate());
        // Runners who move after a catch or a strikeout do so in a play of their own.
        let (kind, runners_play) = match declared.outcome {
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
        match runners_play {
            None => self.record(kind, runners.into_iter().chain([batter])),
            Some(runners_play) => {
                self.record(kind, [batter]);
                if !runners.is_empty() && self.game.half_goes_on() {
                    self.record(runners_play, runners);
                }
            }
        }
        if declared.outcome == Outcome::SinglePlus {
            self.take_second();
        }
        self.next_batter();
    }
}
