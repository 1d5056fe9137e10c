//! Deletes what the clubs leave behind, so that a demo can run for good. A game with a person in it is kept.

use chrono::TimeDelta;
use sea_orm::{ConnectionTrait, TransactionTrait};
use uuid::Uuid;

use crate::{App, Result, games, platform::sql::statement};

/// A finished exhibition is kept long enough for its jobs to have run, and for its spectators to have gone.
const KEPT_FOR: TimeDelta = TimeDelta::hours(1);

/// A league's newest ten stay however old they are, so that it has history after a long stop.
const OLD_EXHIBITIONS: &str = "
    SELECT id FROM (
        SELECT *, row_number() OVER (PARTITION BY league_id ORDER BY ended_at DESC, id DESC) AS age
        FROM exhibitions WHERE ended_at IS NOT NULL
    ) AS ended
    WHERE age > 10 AND ended_at < $1
        AND (status = 'abandoned' OR EXISTS (SELECT FROM game_rewards WHERE game_id = ended.id))
    ORDER BY id LIMIT 200";

/// Deletes old exhibitions, and the clubs' old notifications.
pub async fn tidy(app: &App) -> Result<()> {
    let txn = app.db.begin().await?;
    let before = app.clock.now() - KEPT_FOR;
    let old = txn
        .query_all_raw(statement(OLD_EXHIBITIONS, [before.into()]))
        .await?;
    let old = old
        .iter()
        .map(|row| row.try_get_by_index(0))
        .collect::<Result<Vec<Uuid>, _>>()?;
    games::delete_histories(&txn, &old).await?;
    for of_games in [
        // A review that is under way must be in the totals before they are taken out.
        "SELECT FROM game_results WHERE game_id = ANY ($1) ORDER BY game_id FOR UPDATE",
        "SELECT add_to_stat_totals($1, -1)",
        "SELECT add_to_stat_parts($1, -1, -1, -1)",
        "DELETE FROM game_rewards WHERE game_id = ANY ($1)",
        "DELETE FROM games WHERE id = ANY ($1)",
    ] {
        txn.execute_raw(statement(of_games, [old.clone().into()]))
            .await?;
    }
    let unread = "DELETE FROM notifications WHERE user_id IN (SELECT user_id FROM demo_clubs) AND created_at < $1";
    txn.execute_raw(statement(unread, [before.into()])).await?;
    Ok(txn.commit().await?)
}
