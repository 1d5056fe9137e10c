//! Win probability, worked out only when someone asks, off the async threads, and once for all who ask the same.

use std::{collections::HashMap, sync::Arc};

use domain::{
    forecast::Forecaster,
    game::{Event, Game, Replay, Side},
};
use entity::id::GameId;
use moka::sync::Cache;
use tokio::sync::{Mutex, OnceCell};

use crate::{
    App, Result,
    games::{
        record::GameRecord,
        storage::history::{self, EventRange},
    },
    platform::cores::Cores,
};

const STATES_KEPT: u64 = 4000;
const TIMELINES_KEPT: u64 = 1000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Question {
    State,
    Options,
}

type Answer = Arc<OnceCell<Arc<[f64]>>>;

pub(crate) struct Forecasts {
    cores: Cores,
    /// A whole game takes far longer than one state, which a player may be waiting for.
    timeline_cores: Cores,
    /// By the game's sequence, which any change on the field moves.
    answers: Cache<(GameId, i32, Question), Answer>,
    timelines: Cache<GameId, Arc<Mutex<Timeline>>>,
}

impl Default for Forecasts {
    fn default() -> Self {
        Self {
            cores: Cores::half(),
            timeline_cores: Cores::one(),
            answers: Cache::new(STATES_KEPT),
            timelines: Cache::new(TIMELINES_KEPT),
        }
    }
}

/// The home side's chance. `None` if the game has not started, was abandoned, or hides its advice.
pub async fn chance_now(app: &App, record: &GameRecord) -> Result<Option<f64>> {
    let game = record
        .play
        .as_ref()
        .filter(|game| record.in_play().is_some() || game.state().result().is_some());
    let Some(game) = game.filter(|_| !record.hides_advice()) else {
        return Ok(None);
    };
    let chance = |game: &Game| vec![Forecaster::default().chance(game, Side::Home)];
    Ok(ask(app, record, game, Question::State, chance)
        .await?
        .first()
        .copied())
}

/// The deciding side's chance after each option, in their order.
pub async fn option_chances(app: &App, record: &GameRecord) -> Result<Option<Arc<[f64]>>> {
    let Some(game) = record.in_play().filter(|_| !record.hides_advice()) else {
        return Ok(None);
    };
    let weigh = |game: &Game| {
        let options: Vec<_> = game.options().collect();
        Forecaster::default()
            .weigh(game, &options)
            .into_iter()
            .flatten()
            .collect()
    };
    ask(app, record, game, Question::Options, weigh)
        .await
        .map(Some)
}

async fn ask(
    app: &App,
    record: &GameRecord,
    game: &Game,
    question: Question,
    work: fn(&Game) -> Vec<f64>,
) -> Result<Arc<[f64]>> {
    let answer = app
        .games
        .forecasts
        .answers
        .get_with((record.row.id, record.row.sequence, question), Arc::default);
    let work_out = || {
        let game = game.clone();
        app.in_readers_turn(app.games.forecasts.cores.run(move || work(&game).into()))
    };
    answer.get_or_try_init(work_out).await.cloned()
}

/// A game, played again as far as anyone has asked.
#[derive(Clone, Default)]
struct Timeline {
    replay: Option<Replay>,
    through: i32,
    /// The home side's, by the sequence of each play.
    chances: HashMap<i32, f64>,
}

/// The home side's chance once the play with this `sequence` was settled, or waited for a decision.
///
/// `None` while the game hides its advice, and from where its record is not what today's rules give.
pub async fn chance_after(app: &App, record: &GameRecord, sequence: i32) -> Result<Option<f64>> {
    let Some(game) = record.play.as_ref().filter(|_| !record.hides_advice()) else {
        return Ok(None);
    };
    let timeline = app
        .games
        .forecasts
        .timelines
        .get_with(record.row.id, Arc::default);
    let mut timeline = timeline.lock().await;
    if timeline.through < sequence {
        let rows = history::events(app, &[EventRange::since(record, timeline.through)])
            .await?
            .concat();
        let events: Vec<_> = rows.into_iter().map(|row| row.event.0).collect();
        let mut longer = timeline.clone();
        longer
            .replay
            .get_or_insert_with(|| Replay::new(game.setup().clone()));
        let replaying = app
            .games
            .forecasts
            .timeline_cores
            .run(move || longer.extended(&events));
        *timeline = app.in_readers_turn(replaying).await?;
    }
    Ok(timeline.chances.get(&sequence).copied())
}

impl Timeline {
    fn extended(mut self, mut events: &[Event]) -> Self {
        let mut forecaster = Forecaster::default();
        while let Some(replay) = self.replay.as_mut().filter(|_| !events.is_empty()) {
            let Ok(count) = replay.step(events) else {
                return Self {
                    through: i32::MAX,
                    ..self
                };
            };
            let (step, rest) = events.split_at(count);
            let plays = (self.through + 1..)
                .zip(step)
                .filter(|(_, event)| matches!(event, Event::Played(_)));
            let mut chance = None;
            for (sequence, _) in plays {
                let chance =
                    *chance.get_or_insert_with(|| forecaster.chance(&replay.game, Side::Home));
                self.chances.insert(sequence, chance);
            }
            self.through += count as i32;
            events = rest;
        }
        self
    }
}
