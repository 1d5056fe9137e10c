//! Rolls the league's dice for a card that is only an image.

use super::Step;
use crate::{
    dice::Roll,
    game::{Advantage, DiePurpose, Event, LeagueDice, Phase, Selection, Shown, Sign},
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
            let roll = self.roll(DiePurpose::Swing, |roll| roll);
            rolls.push(roll);
            if let Some(face) = LeagueDice::face(sides, roll) {
                return face;
            }
        }
        1
    }
}
