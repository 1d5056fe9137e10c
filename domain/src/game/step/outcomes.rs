//! Every way in which a choice can turn out, with its chance. The rules are the step's own, and no die is rolled.

use super::Step;
use crate::{
    card::Outcome,
    dice::{Dice, Roll},
    game::{Choice, Event, Game, Sign},
    matchup::Odds,
};

struct Loaded(Roll);

impl Dice for Loaded {
    fn roll(&mut self, _index: u32) -> Roll {
        self.0
    }
}

impl Game {
    /// Gives `visit` each game that may follow. `choice` must be an option, and no lineup change.
    ///
    /// A penalty roll that is owed is left out of account.
    pub fn outcomes(&self, choice: &Choice, mut visit: impl FnMut(f64, &Game)) {
        let Some(odds) = self.swing_odds(choice) else {
            return self.either_way(|step| step.play(choice), 1.0, &mut visit);
        };
        for outcome in Outcome::ALL
            .into_iter()
            .filter(|&outcome| odds[outcome] > 0.0)
        {
            self.either_way(
                |step| step.read_swing(Sign::of(choice), outcome),
                odds[outcome],
                &mut visit,
            );
        }
    }

    /// The game after a lineup change, if it is legal.
    pub fn after_change(&self, choice: &Choice) -> Option<Game> {
        let side = self.decision()?.side;
        let lineup = self.lineup_after(choice).ok()?;
        Some(
            self.with(Roll::LOWEST, |step| step.change_lineup(side, lineup))
                .0,
        )
    }

    fn swing_odds(&self, choice: &Choice) -> Option<Odds> {
        matches!(choice, Choice::SwingAway | Choice::HitAndRun | Choice::Bunt).then_some(())?;
        let contest = self.pitch_contest(choice);
        let batter = self.batter_card();
        let pitcher = self.pitcher_card();
        Some(Odds::of_swing(
            batter,
            pitcher,
            contest,
            self.state.turn.alignment,
        ))
    }

    /// What follows a swing has one throw at most, so the lowest and the highest roll cover it.
    fn either_way(
        &self,
        play: impl Fn(&mut Step),
        chance: f64,
        visit: &mut impl FnMut(f64, &Game),
    ) {
        let (game, events) = self.with(Roll::LOWEST, &play);
        let safe = events.iter().find_map(|event| match event {
            Event::Thrown(throw) if !throw.is_out => Some(throw.contest.safe_chance()),
            _ => None,
        });
        let safe = safe.unwrap_or(1.0);
        visit(chance * safe, &game);
        if safe < 1.0 {
            visit(chance * (1.0 - safe), &self.with(Roll::HIGHEST, &play).0);
        }
    }

    fn with(&self, roll: Roll, play: impl FnOnce(&mut Step)) -> (Game, Vec<Event>) {
        let mut game = self.clone();
        let mut events = Vec::new();
        game.state.owes_penalty = Default::default();
        play(&mut Step {
            game: &mut game,
            dice: &mut Loaded(roll),
            events: &mut events,
        });
        (game, events)
    }
}
