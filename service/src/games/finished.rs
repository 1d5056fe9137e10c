//! A game that has been played to a result, as rewards, stats, pots, feats, exports and a league's own service read it.

use std::sync::Arc;

use chrono::{DateTime, Utc};
use domain::{
    game::{Event, Final, Game, Side},
    scoring::BoxScore,
};
use entity::{
    game_event,
    game_setup::Copies,
    id::{GameId, TeamId},
};

use crate::{
    App, Error, Result,
    games::{
        record::GameRecord,
        storage::{
            self,
            history::{self, EventRange},
        },
    },
};

pub(crate) struct FinishedGame {
    pub record: GameRecord,
    /// The game as it stood at its last play.
    pub game: Game,
    /// The rules, and both sides' cards.
    pub copies: Arc<Copies>,
    /// The result on the field, whatever a commissioner has corrected since.
    pub result: Final,
    pub ended_at: DateTime<Utc>,
    /// All its events, with those that were taken back. Whatever scores them leaves those out by `domain::game::standing`.
    pub history: Vec<game_event::Model>,
}

impl FinishedGame {
    /// Gives `None` if the game is gone, as the demo's old ones are. It is an error if the game has no result.
    pub async fn find(app: &App, id: GameId) -> Result<Option<Self>> {
        match storage::find(app, id).await? {
            Some(record) => Ok(Self::of_records(app, vec![record]).await?.pop()),
            None => Ok(None),
        }
    }

    /// Reads a game that must be there.
    pub async fn get(app: &App, id: GameId) -> Result<Self> {
        let found = Self::find(app, id).await?;
        found.ok_or_else(|| Error::internal(format!("{id} is missing")))
    }

    /// Reads the events of all these completed games in one statement.
    pub async fn of_records(app: &App, records: Vec<GameRecord>) -> Result<Vec<Self>> {
        let ranges: Vec<_> = records.iter().map(EventRange::all).collect();
        let histories = history::events(app, &ranges).await?;
        records
            .into_iter()
            .zip(histories)
            .map(|(record, history)| Self::new(record, history))
            .collect()
    }

    pub(super) fn new(record: GameRecord, history: Vec<game_event::Model>) -> Result<Self> {
        let id = record.row.id;
        let not_completed = || Error::internal(format!("{id} is not completed"));
        let game = record.play.clone().ok_or_else(not_completed)?;
        Ok(Self {
            copies: record.copies.clone().ok_or_else(not_completed)?,
            result: game.state().result().ok_or_else(not_completed)?,
            ended_at: record.row.ended_at.ok_or_else(not_completed)?,
            game,
            record,
            history,
        })
    }

    pub fn id(&self) -> GameId {
        self.record.row.id
    }

    pub fn events(&self) -> impl Iterator<Item = &Event> {
        self.history.iter().map(|row| &row.event.0)
    }

    /// Scores the plays that stand.
    pub fn box_score(&self) -> BoxScore {
        BoxScore::new(&self.copies.setup, self.events())
    }

    /// Each side with its team. The computer's side has none, and is left out.
    pub fn teams(&self) -> Vec<(Side, TeamId)> {
        Side::BOTH
            .into_iter()
            .filter_map(|side| Some((side, self.record.team(side)?)))
            .collect()
    }
}
