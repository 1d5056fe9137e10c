//! Every way in which a choice can turn out, with its chance. The rules are the step's own, and no
//! die is rolled.

use super::Step;
use crate::{
    card::Outcome,
    dice::{Dice, Roll},
    game::{Choice, Event, Game, PerSide, Sign},
    matchup::Odds,
};

/// Dice that always give one roll.
struct FixedDice(Roll);

impl Dice for FixedDice {
    fn roll(&mut self, _index: u32) -> Roll {
        self.0
    }
}

impl Game {
    /// Calls `visit` with the chance of each game that may follow `choice`, and with that game.
    ///
    /// `choice` must be an option, and no lineup change. A penalty roll that is owed is ignored.
    pub fn outcomes(&self, choice: &Choice, mut visit: impl FnMut(f64, &Game)) {
        let Some(odds) = self.swing_odds(choice) else {
            return self.visit_safe_and_out(|step| step.play(choice), 1.0, &mut visit);
        };
        let sign = Sign::of(choice);
        for outcome in Outcome::ALL {
            let chance = odds[outcome];
            if chance > 0.0 {
                self.visit_safe_and_out(
                    |step| step.play_outcome(sign, outcome),
                    chance,
                    &mut visit,
                );
            }
        }
    }

    /// The game after a lineup change, if it is legal.
    pub fn after_change(&self, choice: &Choice) -> Option<Game> {
        let side = self.decision()?.side;
        let lineup = self.lineup_after(choice).ok()?;
        let (game, _) = self.play_with_roll(Roll::LOWEST, |step| step.change_lineup(side, lineup));
        Some(game)
    }

    /// The chance of each outcome, if `choice` leads to a swing.
    fn swing_odds(&self, choice: &Choice) -> Option<Odds> {
        if !matches!(choice, Choice::SwingAway | Choice::HitAndRun | Choice::Bunt) {
            return None;
        }
        let pitch = self.pitch_contest(choice);
        let batter = self.batter_card();
        let pitcher = self.pitcher_card();
        let alignment = self.state.turn.alignment;
        Some(Odds::of_swing(batter, pitcher, pitch, alignment))
    }

    /// Visits the game after `play`, or both games if it has a throw that may go either way.
    ///
    /// What follows a swing has one throw at most, so the lowest and the highest roll cover it.
    fn visit_safe_and_out(
        &self,
        play: impl Fn(&mut Step),
        chance: f64,
        visit: &mut impl FnMut(f64, &Game),
    ) {
        let (after_worst_throw, events) = self.play_with_roll(Roll::LOWEST, &play);
        let safe_chance = events.iter().find_map(|event| match event {
            Event::Thrown(throw) if !throw.is_out => Some(throw.contest.safe_chance()),
            _ => None,
        });
        let safe_chance = safe_chance.unwrap_or(1.0);
        visit(chance * safe_chance, &after_worst_throw);
        if safe_chance < 1.0 {
            let (after_best_throw, _) = self.play_with_roll(Roll::HIGHEST, &play);
            visit(chance * (1.0 - safe_chance), &after_best_throw);
        }
    }

    /// Runs `play` on a copy of the game in which every die gives `roll`.
    fn play_with_roll(&self, roll: Roll, play: impl FnOnce(&mut Step)) -> (Game, Vec<Event>) {
        let mut game = self.clone();
        let mut events = Vec::new();
        game.state.owes_penalty = PerSide::default();
        play(&mut Step {
            game: &mut game,
            dice: &mut FixedDice(roll),
            events: &mut events,
        });
        (game, events)
    }
}
