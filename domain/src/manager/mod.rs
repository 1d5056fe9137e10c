//! The AI. A manager sees the game and never its dice.

mod bullpen;

use serde::{Deserialize, Serialize};

use crate::{
    card::{Card, Icon},
    forecast::Forecaster,
    game::{BATTING_SLOTS, Choice, Game, Phase, Roster, Setup, Side},
    matchup::Odds,
};

/// A pinch runner is weighed only if he has this much more Speed. Any less is not worth the time.
const FASTER_BY: u8 = 3;
/// Pinch runners are weighed only in the last so many innings, for the same reason.
const INNINGS_FOR_PINCH_RUNNERS: u16 = 3;

/// Something that can answer a side's decisions.
pub trait Manager {
    /// One of `game.options()`, or `None` if the game is over.
    fn choose(&mut self, game: &Game) -> Option<Choice>;

    /// The roster of `side` as it takes the field, once both lineups have been shown in the lobby.
    fn line_up(&mut self, setup: &Setup, side: Side) -> Roster {
        setup.rosters[side].clone()
    }
}

/// Always takes the plain choice: the yardstick for other managers.
pub struct Plain;

impl Manager for Plain {
    fn choose(&mut self, game: &Game) -> Option<Choice> {
        game.plain_option()
    }
}

/// How strong the AI is. The levels see the same, and differ in how large a gain it takes to leave
/// the plain choice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Level {
    /// The win probability that a choice must add. Even the hard level's is above zero, so that it
    /// makes no change for a rounding error.
    fn least_gain(self) -> f64 {
        match self {
            Self::Easy => 0.09,
            Self::Normal => 0.02,
            Self::Hard => 0.000_01,
        }
    }
}

/// What the managers of an era liked to do: the win probability, in ten-thousandths, that they gave
/// up for each. The AI has none of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Habits {
    pub bunts: i16,
    pub intentional_walks: i16,
}

/// The best answer to a decision.
pub struct Advice {
    pub choice: Choice,
    /// The win probability that it adds to the plain choice's.
    pub gain: f64,
}

/// The AI, which weighs its options by their win probability.
pub struct Computer {
    level: Level,
    forecaster: Forecaster,
    habits: Habits,
}

impl Computer {
    pub fn new(level: Level) -> Self {
        Self {
            level,
            forecaster: Forecaster::reading_opponent(),
            habits: Habits::default(),
        }
    }

    pub(crate) fn with_habits(self, habits: Habits) -> Self {
        Self { habits, ..self }
    }

    /// The AI that decides for a manager who is away, or has told it to.
    pub fn bench_coach() -> Self {
        Self::new(Level::Hard)
    }

    /// The plain choice, unless another gains enough for this level. It is `None` once the game is
    /// over.
    pub fn advise(&mut self, game: &Game) -> Option<Advice> {
        self.advise_among(game, |_| true)
    }

    /// The same among the allowed choices. `is_allowed` must let the plain choice through.
    pub(crate) fn advise_among(
        &mut self,
        game: &Game,
        is_allowed: impl Fn(&Choice) -> bool,
    ) -> Option<Advice> {
        // A result is read, not chosen.
        if let Some(selection) = game.selection() {
            return Some(Advice {
                choice: Choice::Select(selection.stand_in),
                gain: 0.0,
            });
        }
        if let Some(change) = self.pitching_change_in_a_season(game) {
            return Some(change);
        }
        let mut choices: Vec<_> = worth_weighing(game).filter(is_allowed).collect();
        if choices.is_empty() {
            return None;
        }
        let (index, gain) = self.better_than_plain(game, &choices).unwrap_or((0, 0.0));
        let choice = choices.swap_remove(index);
        Some(Advice { choice, gain })
    }

    fn pitching_change_in_a_season(&mut self, game: &Game) -> Option<Advice> {
        match game.state().phase {
            _ if !game.setup().counts_workload => None,
            Phase::Defence => bullpen::change(game, &mut self.forecaster),
            Phase::FixLineup => bullpen::replacement(game, &mut self.forecaster),
            _ => None,
        }
    }

    /// The index and the gain of the best of `choices`, if it gains enough over the first.
    fn better_than_plain(&mut self, game: &Game, choices: &[Choice]) -> Option<(usize, f64)> {
        if choices.len() == 1 {
            return None;
        }
        let chances = self.forecaster.weigh(game, choices);
        let plain = chances[0].unwrap_or(0.0);
        let gain_of = |index: usize| {
            let cost = self.unseen_cost(game, &choices[index], plain);
            Some(chances[index]? - plain - cost)
        };
        (0..choices.len())
            .filter_map(|index| Some((index, gain_of(index)?)))
            .max_by(|(_, a), (_, b)| a.total_cmp(b))
            .filter(|&(_, gain)| gain >= self.level.least_gain())
    }

    /// What the forecast leaves out, in win probability: a man or an icon that is used now cannot
    /// be used later, and the runs that a walk risks also tire the pitcher.
    pub(crate) fn unseen_cost(&self, game: &Game, choice: &Choice, chance: f64) -> f64 {
        let innings = game.setup().rules.innings;
        let share_left =
            f64::from(innings.saturating_sub(game.state().inning)) / f64::from(innings);
        let cost_in_an_even_game = match choice {
            Choice::IntentionalWalk => 0.012 - f64::from(self.habits.intentional_walks) / 10_000.0,
            Choice::PinchHit(_) => 0.005,
            Choice::PinchRun(..) => 0.002,
            Choice::Bunt => -f64::from(self.habits.bunts) / 10_000.0,
            Choice::UseIcon(icon, _) => worth_of_keeping(*icon) * share_left,
            _ => 0.0,
        };
        // This leaves the whole cost in an even game, and none in one that is decided.
        cost_in_an_even_game * 4.0 * chance * (1.0 - chance)
    }

    /// The chance of `side` at the first pitch, if it takes the field with `roster`.
    fn chance_with(&mut self, setup: &Setup, side: Side, roster: &Roster) -> f64 {
        let mut setup = setup.clone();
        setup.rosters[side] = roster.clone();
        let (game, _) = Game::start(setup.into());
        self.forecaster.chance(&game, side)
    }
}

impl Manager for Computer {
    fn choose(&mut self, game: &Game) -> Option<Choice> {
        Some(self.advise(game)?.choice)
    }

    /// Tries each other starter, and then each batter one place higher.
    fn line_up(&mut self, setup: &Setup, side: Side) -> Roster {
        let mut best = setup.rosters[side].clone();
        let mut best_chance = self.chance_with(setup, side, &best);
        let mut keep_if_better = |best: &mut Roster, roster: Roster| {
            let chance = self.chance_with(setup, side, &roster);
            if chance >= best_chance + self.level.least_gain() {
                *best = roster;
                best_chance = chance;
            }
        };
        for roster in setup.rosters[side].with_other_starters() {
            keep_if_better(&mut best, roster);
        }
        for slot in 1..BATTING_SLOTS {
            let roster = best.with_batter_moved_up(slot);
            keep_if_better(&mut best, roster);
        }
        best
    }
}

/// The options that could be the best, with the plain one first.
pub(crate) fn worth_weighing(game: &Game) -> impl Iterator<Item = Choice> {
    game.calls()
        .chain(game.icon_options())
        .chain(promising_changes(game))
}

/// What it is worth to keep an icon for the rest of the game, at its start.
fn worth_of_keeping(icon: Icon) -> f64 {
    match icon {
        Icon::Strikeout => 0.09,
        Icon::HomeRun | Icon::MostValuable | Icon::GoldGlove => 0.02,
        Icon::Slugger | Icon::StolenBase => 0.01,
        // These last an inning, or come back in the next.
        _ => 0.003,
    }
}

/// The lineup changes that are worth weighing, which costs far more than weighing a call. They may
/// not be legal.
fn promising_changes(game: &Game) -> Vec<Choice> {
    match game.state().phase {
        Phase::FixLineup => game.options().collect(),
        Phase::Defence if game.setup().counts_workload => Vec::new(),
        Phase::Defence => better_relievers(game).collect(),
        Phase::Offence => {
            let mut changes: Vec<_> = better_pinch_hitters(game).collect();
            let innings = game.setup().rules.innings;
            if game.state().inning + INNINGS_FOR_PINCH_RUNNERS > innings {
                changes.extend(faster_pinch_runners(game));
            }
            changes.retain(|change| !lifts_a_starter_too_soon(game, change));
            changes
        }
        Phase::Send { .. }
        | Phase::Throw { .. }
        | Phase::Select(_)
        | Phase::Icon(_)
        | Phase::Over(_) => Vec::new(),
    }
}

/// Whether a pinch move would cost the bullpen innings that the starter could give, in a season.
///
/// A side that is behind in the last innings needs the runs more.
fn lifts_a_starter_too_soon(game: &Game, change: &Choice) -> bool {
    let state = game.state();
    let side = state.batting();
    let replaced = match *change {
        Choice::PinchRun(base, _) => state.bases.on(base).map(|runner| runner.player),
        _ => Some(state.batter()),
    };
    let is_late = state.inning + INNINGS_FOR_PINCH_RUNNERS > game.setup().rules.innings;
    let next_inning = state.inning + u16::from(side == Side::Home);
    game.setup().counts_workload
        && replaced == Some(state.teams[side].lineup.pitcher)
        && bullpen::starter_stays(game, side, next_inning)
        && !(is_late && state.score().lead(side) < 0)
}

/// The runs that `batter` adds in a turn against the pitcher on the mound.
fn runs_against_pitcher(game: &Game, batter: &Card) -> f64 {
    let tiredness = game.tiredness(game.state().fielding());
    Odds::of(batter, game.pitcher_card(), tiredness).run_value()
}

/// The relievers who would do better against this batter.
fn better_relievers(game: &Game) -> impl Iterator<Item = Choice> {
    let side = game.state().fielding();
    let batter = game.batter_card();
    let runs_now = runs_against_pitcher(game, batter);
    let runs_with = move |reliever| Odds::of(batter, game.card(side, reliever), 0).run_value();
    game.bullpen(side)
        .filter(move |&reliever| runs_with(reliever) < runs_now)
        .map(Choice::Relieve)
}

/// The men on the bench who would do better against this pitcher.
fn better_pinch_hitters(game: &Game) -> impl Iterator<Item = Choice> {
    let side = game.state().batting();
    let runs_now = runs_against_pitcher(game, game.batter_card());
    game.bench(side)
        .filter(move |&hitter| runs_against_pitcher(game, game.card(side, hitter)) > runs_now)
        .map(Choice::PinchHit)
}

/// For each runner, the men on the bench who are clearly faster.
fn faster_pinch_runners(game: &Game) -> impl Iterator<Item = Choice> {
    let side = game.state().batting();
    let speed = move |player| game.card(side, player).speed();
    game.state()
        .bases
        .runners()
        .flat_map(move |(base, runner)| {
            let least_speed = speed(runner.player).saturating_add(FASTER_BY);
            game.bench(side)
                .filter(move |&other| speed(other) >= least_speed)
                .map(move |other| Choice::PinchRun(base, other))
        })
}
