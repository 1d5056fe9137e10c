//! Official results, their corrections, and the feed of them.

use std::sync::Arc;

use async_graphql::{Context, Enum, ID, InputObject, Object, SimpleObject};
use chrono::{DateTime, Utc};
use domain::game::PerSide;
use entity::{feed_entry, game_result};
use service::{
    games::GameRecord,
    league_life::results::{self, Correction},
};

use crate::{
    fault::Result,
    schema::{
        context::{RequestContext, parse_id},
        games::{Game, Score, Side},
    },
};

#[derive(Default)]
pub(in crate::schema) struct ResultMutation;

#[Object]
impl ResultMutation {
    /// For a commissioner: sets a completed game's official result. It is logged, enters the feed, and changes any standings. The plays, the players' lines, the rewards and the ratings stay as they were.
    async fn game_result_correct(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: GameResultCorrectInput,
    ) -> Result<GameResultCorrectPayload> {
        let correction = Correction {
            game: parse_id(&input.game_id),
            winner: input.winner.into(),
            score: PerSide {
                home: input.home_runs,
                away: input.away_runs,
            },
            reason: input.reason,
        };
        let app = context.app();
        let viewer = context.signed_in()?;
        let corrected = results::correct_result(app, viewer, correction).await;
        GameResultCorrectPayload::of(corrected.map(Into::into))
    }
}

/// The result that is to stand.
#[derive(InputObject)]
struct GameResultCorrectInput {
    /// The game.
    game_id: ID,
    /// The winner. It may be the side with fewer runs, as after a forfeit.
    winner: Side,
    /// Up to 999.
    home_runs: u16,
    /// Up to 999.
    away_runs: u16,
    /// Why, for the log.
    reason: String,
}

payload! {
    /// The result of `gameResultCorrect`.
    GameResultCorrectPayload {
        /// The result that now stands.
        officialResult: OfficialResult,
    }
}

/// The result that counts: the one on the field, unless a commissioner has corrected it.
#[derive(SimpleObject)]
pub(crate) struct OfficialResult {
    /// Who won.
    winner: Side,
    /// The runs of each side.
    score: Score,
    /// How often it has been corrected.
    corrections: i32,
}

impl From<game_result::Model> for OfficialResult {
    fn from(row: game_result::Model) -> Self {
        Self {
            winner: row.winner().into(),
            score: row.score().into(),
            corrections: row.corrections,
        }
    }
}

/// News of a result.
#[derive(SimpleObject)]
pub(crate) struct GameFeedEntry {
    /// What happened.
    kind: GameFeedKind,
    /// When it entered the feed.
    created_at: DateTime<Utc>,
    /// The game, as it now stands.
    game: Game,
}

impl From<(feed_entry::Model, Arc<GameRecord>)> for GameFeedEntry {
    fn from((entry, game): (feed_entry::Model, Arc<GameRecord>)) -> Self {
        let kind = if entry.corrections == 0 {
            GameFeedKind::Completed
        } else {
            GameFeedKind::Corrected
        };
        Self {
            kind,
            created_at: entry.created_at,
            game: Game(game),
        }
    }
}

/// Why a game is in the feed. Later releases add values.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
enum GameFeedKind {
    /// It ended with a winner.
    Completed,
    /// Its `officialResult` was changed.
    Corrected,
}
