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
    /// The key has the game's sequence, which any change on the field moves.
    answers: Cache<(GameId, i32, Question), Answer>,
    timelines: Cache<GameId, Arc<Mutex<Timeline>>>,
}

impl Default for Forecasts {
    fn default() -> Self {
        Self {
            cores: Cores::half().at_low_priority(),
            timeline_cores: Cores::one().at_low_priority(),
            answers: Cache::new(STATES_KEPT),
            timelines: Cache::new(TIMELINES_KEPT),
        }
    }
}

/// The home side's chance of winning. It is `None` if the game has not started, was abandoned, or hides its advice.
pub async fn chance_now(app: &App, record: &GameRecord) -> Result<Option<f64>> {
    let Some(game) = &record.play else {
        return Ok(None);
    };
    let was_abandoned = record.in_play().is_none() && game.state().result().is_none();
    if was_abandoned || record.hides_advice() {
        return Ok(None);
    }
    let chance = |game: &Game| vec![Forecaster::default().chance(game, Side::Home)];
    let chances = ask(app, record, game, Question::State, chance).await?;
    Ok(chances.first().copied())
}

/// The deciding side's chance after each option, in their order.
pub async fn option_chances(app: &App, record: &GameRecord) -> Result<Option<Arc<[f64]>>> {
    let game = match record.in_play() {
        Some(game) if !record.hides_advice() => game,
        _ => return Ok(None),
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

/// Does `work` once for all who ask this question of this state.
async fn ask(
    app: &App,
    record: &GameRecord,
    game: &Game,
    question: Question,
    work: fn(&Game) -> Vec<f64>,
) -> Result<Arc<[f64]>> {
    let forecasts = &app.games.forecasts;
    let key = (record.row.id, record.row.sequence, question);
    let answer = forecasts.answers.get_with(key, Arc::default);
    let work_out = || {
        let game = game.clone();
        app.in_readers_turn(forecasts.cores.run(move || work(&game).into()))
    };
    answer.get_or_try_init(work_out).await.cloned()
}

/// A game, played again as far as anyone has asked.
#[derive(Clone, Default)]
struct Timeline {
    replay: Option<Replay>,
    /// The sequence of the last event that has been played again.
    through: i32,
    /// The home side's chance after each play, by the play's sequence.
    chances: HashMap<i32, f64>,
}

/// The home side's chance once the play with this `sequence` was settled, or waited for a decision.
///
/// It is `None` while the game hides its advice, and from where its record is not what today's rules give.
pub async fn chance_after(app: &App, record: &GameRecord, sequence: i32) -> Result<Option<f64>> {
    let game = match &record.play {
        Some(game) if !record.hides_advice() => game,
        _ => return Ok(None),
    };
    let forecasts = &app.games.forecasts;
    let timeline = forecasts.timelines.get_with(record.row.id, Arc::default);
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
        let replaying = forecasts
            .timeline_cores
            .run(move || longer.extended(&events));
        *timeline = app.in_readers_turn(replaying).await?;
    }
    Ok(timeline.chances.get(&sequence).copied())
}

impl Timeline {
    fn extended(mut self, mut events: &[Event]) -> Self {
        let mut forecaster = Forecaster::default();
        while !events.is_empty()
            && let Some(replay) = &mut self.replay
        {
            let Ok(count) = replay.step(events) else {
                // The record parts from today's rules here, so nothing later is worth reading.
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
