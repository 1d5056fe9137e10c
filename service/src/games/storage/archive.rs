//! Packs the events of old games into one compressed row each. They read as before.

use chrono::TimeDelta;
use sea_orm::{ConnectionTrait, TransactionTrait};
use uuid::Uuid;

use super::history::IS_STANDING_PLAY;
use crate::{
    App, Result,
    holdings::leagues,
    platform::sql::{self, statement},
};

const GAMES_AT_ONCE: usize = 50;
/// For a league, in one run.
const MOST_BATCHES: usize = 100;

pub(crate) async fn archive_old(app: &App) -> Result<()> {
    let pack = format!(
        "WITH due AS (
             UPDATE games SET is_archived = true WHERE id IN (
                 SELECT id FROM games WHERE league_id = $1 AND status = 'completed' AND NOT is_archived AND ended_at <= $2
                 ORDER BY ended_at LIMIT {GAMES_AT_ONCE} FOR NO KEY UPDATE SKIP LOCKED
             ) RETURNING id, sequence AS through
         )
         INSERT INTO game_archives
         SELECT id, jsonb_agg(to_jsonb(this) || jsonb_build_object('is_standing_play', {IS_STANDING_PLAY}) ORDER BY sequence)
         FROM due JOIN game_events AS this ON game_id = id GROUP BY id
         RETURNING game_id"
    );
    for league in leagues::all(app).await? {
        let age = league
            .rules
            .archive
            .after_days
            .and_then(|days| TimeDelta::try_days(days.into()));
        let before = age.and_then(|age| app.clock.now().checked_sub_signed(age));
        let Some(before) = before.filter(|before| before.timestamp() > 0) else {
            continue;
        };
        for _ in 0..MOST_BATCHES {
            let txn = app.db.begin().await?;
            let games: Vec<Uuid> =
                sql::column(&txn, &pack, [league.id.into(), before.into()]).await?;
            let is_last = games.len() < GAMES_AT_ONCE;
            txn.execute_raw(statement(
                "DELETE FROM game_events WHERE game_id = ANY ($1)",
                [games.into()],
            ))
            .await?;
            txn.commit().await?;
            if is_last {
                break;
            }
        }
    }
    Ok(())
}
