//! Weighs steals, sends and throws by the runs to be expected afterwards.

use crate::game::{Base, Choice, Game, Phase, Runners, RunningPlay};

/// Runs in the rest of the half, by outs and then bases (1 for first, 2 for second, 4 for third).
/// Round figures for a league of about four and a half runs a game.
const RUNS_TO_COME: [[f64; 8]; 3] = [
    [0.50, 0.87, 1.10, 1.45, 1.35, 1.75, 1.95, 2.30],
    [0.27, 0.52, 0.67, 0.90, 0.95, 1.15, 1.35, 1.55],
    [0.10, 0.22, 0.32, 0.43, 0.36, 0.48, 0.57, 0.75],
];

/// The outs, runs and occupied bases at the end of a play.
#[derive(Clone, Copy)]
struct Sketch {
    outs: usize,
    runs: f64,
    bases: usize,
}

fn bit(base: Base) -> usize {
    1 << (base as usize - 1)
}

impl Sketch {
    /// The game if nobody tries for a base. On contact, the batter is then out at first.
    fn standing(game: &Game) -> Self {
        let state = game.state();
        let sketch = Self {
            outs: state.outs.into(),
            runs: 0.0,
            bases: state.bases.runners().map(|(base, _)| bit(base)).sum(),
        };
        if is_on_contact(game) {
            Self { outs: sketch.outs + 1, ..sketch.safe(Base::First) }
        } else {
            sketch
        }
    }

    fn safe(self, from: Base) -> Self {
        let left = self.bases & !bit(from);
        match from.next() {
            _ if left == self.bases => self,
            Base::Home => Self { runs: self.runs + 1.0, bases: left, ..self },
            to => Self { bases: left | bit(to), ..self },
        }
    }

    fn out(self, from: Base) -> Self {
        Self { outs: self.outs + 1, bases: self.bases & !bit(from), ..self }
    }

    fn value(self, game: &Game) -> f64 {
        let state = game.state();
        let to_come = RUNS_TO_COME.get(self.outs).map_or(0.0, |row| row[self.bases]);
        let wins_game =
            game.is_walk_off_half() && self.runs > f64::from(state.score().lead(state.fielding()));
        // Nothing is better than the winning run.
        if wins_game { 3.0 } else { self.runs + to_come }
    }
}

fn is_on_contact(game: &Game) -> bool {
    matches!(
        game.state().phase,
        Phase::Send { play: RunningPlay::OnContact, .. }
            | Phase::Throw { play: RunningPlay::OnContact, .. }
    )
}

/// The runs to be expected if `runners` go, and the defence throws at the one from `target`, or to first.
fn after_throw(game: &Game, play: RunningPlay, runners: Runners, target: Option<Base>) -> f64 {
    let mut start = Sketch::standing(game);
    let Some(target) = target else { return start.safe(runners.lead).value(game) };
    if play == RunningPlay::OnContact {
        start = Sketch { outs: start.outs - 1, bases: start.bases | bit(Base::First), ..start };
    }
    let end = |is_out| {
        runners.iter().fold(start, |sketch, from| {
            if is_out && from == target { sketch.out(from) } else { sketch.safe(from) }
        })
    };
    let safe = game.runner_contest(play, target).safe_chance();
    safe * end(false).value(game) + (1.0 - safe) * end(true).value(game)
}

fn after_best_throw(game: &Game, play: RunningPlay, runners: Runners) -> f64 {
    let targets = runners.iter().map(Some).chain((play == RunningPlay::OnContact).then_some(None));
    targets.map(|target| after_throw(game, play, runners, target)).fold(f64::INFINITY, f64::min)
}

/// The steal or send that gains the most, if any gains.
pub(super) fn best_try(game: &Game) -> Option<Choice> {
    let tries = game.options().take_while(|choice| !choice.is_lineup_change()).filter_map(
        |choice| match (game.state().phase, &choice) {
            (_, &Choice::Steal(runners)) => {
                Some((after_best_throw(game, RunningPlay::Steal, runners), choice))
            }
            (Phase::Send { play, .. }, &Choice::Send(runners)) => {
                Some((after_best_throw(game, play, runners), choice))
            }
            _ => None,
        },
    );
    let standing = Sketch::standing(game).value(game);
    tries
        .filter(|(runs, _)| *runs > standing)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, choice)| choice)
}

pub(super) fn best_throw(game: &Game) -> Option<Choice> {
    let Phase::Throw { play, runners } = game.state().phase else { return None };
    let runs = |choice: &Choice| {
        after_throw(
            game,
            play,
            runners,
            if let Choice::ThrowAt(from) = *choice { Some(from) } else { None },
        )
    };
    game.options().min_by(|a, b| runs(a).total_cmp(&runs(b)))
}
