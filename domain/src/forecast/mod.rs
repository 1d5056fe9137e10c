//! Win probability, from the cards in the game.
//!
//! The turn at bat is searched with the real rules, through every outcome and every reply. From the next
//! batter on, dynamic programming takes over. Nothing here is given any dice.

mod inning;
mod outlook;
mod runs;
pub(crate) mod staff;

use std::sync::Arc;

pub(crate) use inning::Batter;
use inning::Inning;
use outlook::{Memory, Outlook};

use crate::{
    card::Card,
    game::{
        Alignment, BATTING_SLOTS, BattingSlot, Choice, Defence, Game, Half, Phase, Setup, Side,
    },
    matchup::Odds,
};

/// It remembers what it has solved, so keep one for as long as a game goes on.
#[derive(Default)]
pub struct Forecaster {
    setup: Option<Arc<Setup>>,
    memory: Memory,
    reads_opponent: bool,
}

impl Forecaster {
    /// For one side's own use. The default takes both to be well managed. This expects the other to swing away,
    /// and having left a tired pitcher in, to leave him in for good.
    pub fn reading_opponent() -> Self {
        Self {
            reads_opponent: true,
            ..Self::default()
        }
    }

    /// The chance that `side` wins, from 0 to 1.
    pub fn chance(&mut self, game: &Game, side: Side) -> f64 {
        if let Some(result) = game.state().result() {
            return f64::from(result.winner == side);
        }
        let fixed = game
            .options()
            .next()
            .filter(Choice::is_lineup_change)
            .and_then(|fix| game.after_change(&fix));
        let game = fixed.as_ref().unwrap_or(game);
        for_side(
            side,
            game,
            self.search(game, side)
                .value(game, self.replies(game, side)),
        )
    }

    /// The deciding side's chance after each of `choices`. `None` for a lineup change that is not legal.
    ///
    /// The others must be options of the pending decision.
    pub fn weigh(&mut self, game: &Game, choices: &[Choice]) -> Vec<Option<f64>> {
        let Some(decision) = game.decision() else {
            return vec![None; choices.len()];
        };
        let mut unchanged = None;
        let weigh = |choice: &Choice| match choice.is_lineup_change() {
            true => Some(self.chance(&game.after_change(choice)?, decision.side)),
            false => {
                let search = unchanged.get_or_insert_with(|| self.search(game, decision.side));
                Some(for_side(
                    decision.side,
                    game,
                    search.after(game, choice, self.replies(game, decision.side)),
                ))
            }
        };
        choices.iter().map(weigh).collect()
    }

    fn replies(&self, game: &Game, side: Side) -> Replies {
        if self.reads_opponent && side == game.state().fielding() {
            Replies::Swing
        } else {
            Replies::All
        }
    }

    fn search(&mut self, game: &Game, side: Side) -> Search {
        if !self
            .setup
            .as_ref()
            .is_some_and(|setup| Arc::ptr_eq(setup, game.setup()))
        {
            self.setup = Some(game.setup().clone());
            self.memory = Memory::default();
        }
        let stubborn =
            Some(side.opponent()).filter(|&other| self.reads_opponent && game.tiredness(other) > 0);
        Search {
            outlook: Outlook::new(game, stubborn, &mut self.memory),
            turn: turn_at_bat(game),
        }
    }
}

fn for_side(side: Side, game: &Game, batting_sides: f64) -> f64 {
    if side == game.state().batting() {
        batting_sides
    } else {
        1.0 - batting_sides
    }
    .clamp(0.0, 1.0)
}

fn turn_at_bat(game: &Game) -> (Half, BattingSlot) {
    let state = game.state();
    (state.half, state.teams[state.batting()].due_up)
}

/// What the offence may call. After a steal, only a swing is looked at.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Replies {
    All,
    Swing,
}

/// Its values are the batting side's chances.
struct Search {
    outlook: Outlook,
    turn: (Half, BattingSlot),
}

impl Search {
    fn value(&self, game: &Game, replies: Replies) -> f64 {
        let calls = || {
            game.calls()
                .map(|choice| self.after(game, &choice, replies))
        };
        match game.state().phase {
            Phase::Over(result) => f64::from(result.winner == self.turn.0.batting()),
            _ if turn_at_bat(game) != self.turn => self.outlook.chance(game),
            Phase::FixLineup => self.outlook.chance(game),
            Phase::Defence => self.after(game, &Choice::Pitch(Alignment::Normal), replies),
            Phase::Select(selection) => {
                self.after(game, &Choice::Select(selection.stand_in), replies)
            }
            Phase::Offence if replies == Replies::Swing => {
                self.after(game, &Choice::SwingAway, replies)
            }
            Phase::Offence | Phase::Send { .. } => calls().fold(0.0, f64::max),
            Phase::Throw { .. } => calls().fold(1.0, f64::min),
        }
    }

    fn after(&self, game: &Game, choice: &Choice, replies: Replies) -> f64 {
        let replies = if matches!(choice, Choice::Steal(_)) {
            Replies::Swing
        } else {
            replies
        };
        let mut value = 0.0;
        game.outcomes(choice, |chance, next| {
            value += chance * self.value(next, replies)
        });
        value
    }
}

/// The runs that this batting order scores in a game against ordinary pitching and fielding.
pub fn runs_a_game(order: [&Card; BATTING_SLOTS], innings: u16) -> f64 {
    let order = order.map(|card| Batter {
        odds: Odds::against_ordinary_pitcher(card),
        speed: card.speed(),
    });
    runs_of(&order, Defence::ORDINARY, innings)
}

pub(crate) fn runs_of(order: &[Batter; BATTING_SLOTS], defence: Defence, innings: u16) -> f64 {
    let solve =
        |later: Option<Box<Inning>>, _| Some(Inning::solve(order, defence, later.as_deref()));
    (0..innings)
        .fold(None, solve)
        .map_or(0.0, |first| first.at(0, 0, 0).mean())
}
