//! Every result as it is recorded or corrected, in an order that never changes.

use std::{collections::HashMap, sync::Arc};

use entity::{
    feed_entry::{Column, Entity, Model},
    game_result,
};
use sea_orm::{
    ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait, PaginatorTrait, QueryFilter,
    QueryOrder, QuerySelect, Select,
};

use crate::{
    App, Result,
    games::{self, GameFilter, GameRecord},
    platform::{
        paging::{Page, PageRequest},
        sql::statement,
    },
};

/// The last thing in its transaction, which holds the feed until it commits.
pub(crate) async fn append(
    app: &App,
    txn: &DatabaseTransaction,
    result: &game_result::Model,
) -> Result<()> {
    txn.execute_unprepared("SELECT pg_advisory_xact_lock('result_feed'::regclass::integer, 0)")
        .await?;
    let append = "INSERT INTO result_feed (game_id, corrections, created_at) VALUES ($1, $2, $3)";
    txn.execute_raw(statement(
        append,
        [
            result.game_id.into(),
            result.corrections.into(),
            app.clock.now().into(),
        ],
    ))
    .await?;
    Ok(())
}

/// Oldest first. Its cursors are positions.
pub struct Feed(pub GameFilter);

impl Feed {
    pub async fn page(
        &self,
        app: &App,
        request: &PageRequest,
    ) -> Result<Page<(Model, Arc<GameRecord>)>> {
        let entries = self
            .select()?
            .filter(Column::Position.gt(request.after_number::<i64>()?));
        let entries = entries
            .order_by_asc(Column::Position)
            .limit(request.limit())
            .all(&app.db)
            .await?;
        let games = games::many(app, entries.iter().map(|entry| entry.game_id)).await?;
        let games: HashMap<_, _> = games
            .into_iter()
            .map(|game| (game.row.id, Arc::new(game)))
            .collect();
        Ok(request.page(entries.into_iter().filter_map(|entry| {
            let game = games.get(&entry.game_id)?.clone();
            Some((entry.position.to_string(), (entry, game)))
        })))
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        Ok(self.select()?.count(&app.db).await?)
    }

    fn select(&self) -> Result<Select<Entity>> {
        Ok(Entity::find().filter(Column::GameId.in_subquery(self.0.ids()?)))
    }
}
