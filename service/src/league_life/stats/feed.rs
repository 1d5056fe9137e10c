//! Every result as it is recorded or corrected, in an order that never changes.

use std::{collections::HashMap, sync::Arc};

use entity::{
    feed_entry::{ActiveModel, Column, Entity, Model},
    game_result,
};
use sea_orm::{
    ActiveValue::{NotSet, Set},
    ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait, PaginatorTrait, QueryFilter,
    Select,
};

use crate::{
    App, Result,
    games::{self, GameFilter, GameRecord},
    platform::paging::{Page, PageRequest},
};

/// Adds a result to the feed. This must come last in its transaction, which then holds the feed's lock until it
/// commits.
pub(crate) async fn append(
    app: &App,
    txn: &DatabaseTransaction,
    result: &game_result::Model,
) -> Result<()> {
    txn.execute_unprepared("SELECT pg_advisory_xact_lock('result_feed'::regclass::integer, 0)")
        .await?;
    let entry = ActiveModel {
        position: NotSet,
        game_id: Set(result.game_id),
        corrections: Set(result.corrections),
        created_at: Set(app.clock.now()),
    };
    Entity::insert(entry).exec_without_returning(txn).await?;
    Ok(())
}

/// The results of the games that a filter admits, oldest first. Its cursors are positions.
pub struct Feed(pub GameFilter);

impl Feed {
    pub async fn page(
        &self,
        app: &App,
        request: &PageRequest,
    ) -> Result<Page<(Model, Arc<GameRecord>)>> {
        let entries = request
            .narrow_by_number(self.select()?, Column::Position)?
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
