//! Win probability, from the cards in the game.
//!
//! The turn at bat is searched with the real rules, through every outcome and every reply. From the
//! next batter on, dynamic programming takes over. Nothing here is given any dice.

mod even_game;
mod inning;
mod mishaps;
mod outlook;
mod runs;
pub(crate) mod staff;
mod turn;

use std::sync::Arc;

pub(crate) use even_game::EvenGame;
use inning::Inning;
pub(crate) use mishaps::Mishaps;
use outlook::{Cache, Outlook};
pub(crate) use turn::Batter;

use crate::{
    card::Card,
    game::{
        Alignment, BATTING_SLOTS, BattingSlot, Choice, Decision, Defence, Game, Half, Phase, Setup,
        Side,
    },
    matchup::Odds,
};

/// Works out win probability.
///
/// It remembers what it has solved, so keep one for as long as a game goes on. The default takes
/// both sides to be well managed.
#[derive(Default)]
pub struct Forecaster {
    /// The game that `cache` is for.
    setup: Option<Arc<Setup>>,
    cache: Cache,
    reads_opponent: bool,
}

impl Forecaster {
    /// A forecaster for one side's own use. It expects the other side to swing away, and having
    /// left a tired pitcher in, to leave him in for good.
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
        let fixed = after_default_lineup_fix(game);
        let game = fixed.as_ref().unwrap_or(game);
        let calls = self.offence_calls(game, side);
        let batting_chance = self.search(game, side).value(game, calls);
        chance_for(side, game, batting_chance)
    }

    /// The deciding side's chance after each of `choices`, or `None` for a lineup change that is
    /// not legal.
    ///
    /// The others must be options of the pending decision.
    pub fn weigh(&mut self, game: &Game, choices: &[Choice]) -> Vec<Option<f64>> {
        let Some(Decision { side, .. }) = game.decision() else {
            return vec![None; choices.len()];
        };
        let calls = self.offence_calls(game, side);
        // The choices that leave the lineups as they are share one search.
        let mut shared_search = None;
        let weigh = |choice: &Choice| {
            if choice.is_lineup_change() {
                let changed = game.after_change(choice)?;
                return Some(self.chance(&changed, side));
            }
            let search = shared_search.get_or_insert_with(|| self.search(game, side));
            let batting_chance = search.value_after(game, choice, calls);
            Some(chance_for(side, game, batting_chance))
        };
        choices.iter().map(weigh).collect()
    }

    /// The mean size of the change in win probability that a plain pitch and swing would bring.
    ///
    /// It is `None` unless the defence is to decide how to pitch.
    pub(crate) fn mean_swing(&mut self, game: &Game) -> Option<f64> {
        if game.state().phase != Phase::Defence {
            return None;
        }
        let search = self.search(game, Side::Home);
        let mut outcomes = Vec::new();
        game.outcomes(&Choice::Pitch(Alignment::Normal), |_, pitched| {
            pitched.outcomes(&Choice::SwingAway, |chance, next| {
                outcomes.push((chance, search.value(next, OffenceCalls::OnlySwing)));
            });
        });
        let mean: f64 = outcomes.iter().map(|(chance, value)| chance * value).sum();
        Some(
            outcomes
                .iter()
                .map(|(chance, value)| chance * (value - mean).abs())
                .sum(),
        )
    }

    /// How much of its chance the side in the field loses for each of the next two runs.
    pub(crate) fn worth_of_a_run(&mut self, game: &Game) -> f64 {
        let outlook = self.search(game, game.state().fielding()).outlook;
        (outlook.chance_after(game, 2) - outlook.chance(game)) / 2.0
    }

    /// What `side` expects that the offence may call.
    fn offence_calls(&self, game: &Game, side: Side) -> OffenceCalls {
        if self.reads_opponent && side == game.state().fielding() {
            OffenceCalls::OnlySwing
        } else {
            OffenceCalls::Any
        }
    }

    /// A search of the current turn at bat, as `side` sees the rest of the game.
    fn search(&mut self, game: &Game, side: Side) -> Search {
        let is_same_game = self
            .setup
            .as_ref()
            .is_some_and(|setup| Arc::ptr_eq(setup, game.setup()));
        if !is_same_game {
            self.setup = Some(game.setup().clone());
            self.cache = Cache::default();
        }
        let opponent = side.opponent();
        let keeps_tired_pitcher = self.reads_opponent && game.tiredness(opponent) > 0;
        let never_relieves = keeps_tired_pitcher.then_some(opponent);
        Search {
            outlook: Outlook::new(game, never_relieves, &mut self.cache),
            turn: TurnId::of(game),
        }
    }
}

/// The game after the plain fix to a lineup, if it is waiting for one.
fn after_default_lineup_fix(game: &Game) -> Option<Game> {
    let plain = game.options().next()?;
    if plain.is_lineup_change() {
        game.after_change(&plain)
    } else {
        None
    }
}

/// The chance of `side`, given that of the side at bat.
fn chance_for(side: Side, game: &Game, batting_chance: f64) -> f64 {
    let chance = if side == game.state().batting() {
        batting_chance
    } else {
        1.0 - batting_chance
    };
    chance.clamp(0.0, 1.0)
}

/// Tells a turn at bat from the one that follows it.
#[derive(PartialEq, Eq)]
struct TurnId {
    half: Half,
    slot: BattingSlot,
}

impl TurnId {
    fn of(game: &Game) -> Self {
        let state = game.state();
        Self {
            half: state.half,
            slot: state.teams[state.batting()].due_up,
        }
    }
}

/// The calls of the offence that a search looks at.
#[derive(Clone, Copy, PartialEq, Eq)]
enum OffenceCalls {
    Any,
    OnlySwing,
}

/// A search through one turn at bat. Its values are the batting side's chances to win.
struct Search {
    /// What values a game once the turn is over.
    outlook: Outlook,
    turn: TurnId,
}

impl Search {
    fn value(&self, game: &Game, calls: OffenceCalls) -> f64 {
        let after = |choice: Choice| self.value_after(game, &choice, calls);
        match game.state().phase {
            Phase::Over(result) => f64::from(result.winner == self.turn.half.batting()),
            _ if TurnId::of(game) != self.turn => self.outlook.chance(game),
            Phase::FixLineup => self.outlook.chance(game),
            Phase::Defence => after(Choice::Pitch(Alignment::Normal)),
            Phase::Select(selection) => after(Choice::Select(selection.stand_in)),
            Phase::Icon(_) => after(Choice::KeepIcons),
            Phase::Offence if calls == OffenceCalls::OnlySwing => after(Choice::SwingAway),
            Phase::Offence | Phase::Send { .. } => game.calls().map(after).fold(0.0, f64::max),
            Phase::Throw { .. } => game.calls().map(after).fold(1.0, f64::min),
        }
    }

    /// The mean value of the games that may follow `choice`.
    fn value_after(&self, game: &Game, choice: &Choice, calls: OffenceCalls) -> f64 {
        // After a steal, only a swing is looked at.
        let calls = match choice {
            Choice::Steal(_) => OffenceCalls::OnlySwing,
            _ => calls,
        };
        let is_pitch = matches!(choice, Choice::SwingAway | Choice::HitAndRun);
        let mut value = 0.0;
        game.outcomes(choice, |chance, next| {
            // After a wild pitch or a pick-off the same man is up, and could be without end.
            let next_value = if is_pitch && next.state().phase == Phase::Defence {
                self.outlook.chance(next)
            } else {
                self.value(next, calls)
            };
            value += chance * next_value;
        });
        value
    }
}

/// The runs that this batting order scores in a game against ordinary pitching and fielding.
pub fn runs_a_game(order: [&Card; BATTING_SLOTS], innings: u16) -> f64 {
    let order = order.map(|card| Batter::plain(Odds::against_ordinary_pitcher(card), card.speed()));
    expected_runs(&order, Defence::ORDINARY, innings)
}

/// The runs that `order` scores on average in so many innings, from the top.
pub(crate) fn expected_runs(
    order: &[Batter; BATTING_SLOTS],
    defence: Defence,
    innings: u16,
) -> f64 {
    // Each inning is solved from the one after it, so the last to be solved is the first.
    let mut earliest: Option<Box<Inning>> = None;
    for _ in 0..innings {
        earliest = Some(Inning::solve(order, defence, earliest.as_deref()));
    }
    earliest.map_or(0.0, |first| first.led_off_by(0).mean())
}
