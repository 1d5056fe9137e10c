//! Presence as clients see it. It is no part of a game's record.

use std::collections::HashMap;

use chrono::{DateTime, Utc};
use domain::game::{PerSide, Side};
use entity::{
    attendance::{Column, Entity, State},
    game,
    id::GameId,
};
use futures_util::{Stream, StreamExt, TryStreamExt, future, stream};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QuerySelect};

use super::attendance;
use crate::{
    App, Result,
    games::{record::Onlooker, watch},
    platform::{
        announcements::{self, Announcement},
        sql::statement,
    },
};

#[derive(Clone, Copy, Debug, Default)]
pub struct Presence {
    pub sides: PerSide<SidePresence>,
    pub spectators: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct SidePresence {
    /// While a side of a live game has left, this is when it forfeits.
    pub return_by: Option<DateTime<Utc>>,
}

#[derive(Clone, Copy, Debug)]
pub enum Change {
    Joined,
    Left(Side),
    Returned(Side),
    Spectators,
}

pub(super) async fn spectators(
    db: &impl ConnectionTrait,
    games: &[GameId],
) -> Result<Vec<(GameId, u32)>> {
    if games.is_empty() {
        return Ok(Vec::new());
    }
    let count = "SELECT game, (SELECT coalesce(sum((audiences ->> game::text)::integer), 0) FROM live_nodes)
        FROM unnest($1::uuid[]) AS game";
    let ids: Vec<_> = games.iter().map(|game| game.0).collect();
    let rows = db.query_all_raw(statement(count, [ids.into()])).await?;
    rows.iter()
        .map(|row| {
            Ok((
                row.try_get_by_index(0)?,
                row.try_get_by_index::<i64>(1)? as u32,
            ))
        })
        .collect()
}

pub async fn of_games(app: &App, games: &[GameId]) -> Result<HashMap<GameId, Presence>> {
    let mut found = HashMap::<GameId, Presence>::new();
    for (game, count) in spectators(&app.db, games).await? {
        found.entry(game).or_default().spectators = count;
    }
    let left = Entity::find()
        .filter(Column::GameId.eq_any(games.iter().copied()))
        .filter(Column::State.eq(State::Left));
    for row in left.all(&app.db).await? {
        let home = game::Entity::find_by_id(row.game_id)
            .select_only()
            .column(game::Column::HomeTeamId);
        let side = if home.into_tuple().one(&app.db).await? == Some(row.team_id) {
            Side::Home
        } else {
            Side::Away
        };
        found.entry(row.game_id).or_default().sides[side].return_by =
            Some(attendance::return_by(&row));
    }
    Ok(found)
}

/// Streams who is there now, and then each change, until the game is over.
pub async fn watch(
    app: &App,
    onlooker: Onlooker<'_>,
    id: GameId,
) -> Result<impl Stream<Item = Result<(Change, Presence)>> + use<>> {
    let news = announcements::follow(app, move |news| match news {
        Announcement::Attendance { game, .. } | Announcement::Audience { game, .. }
            if game == id =>
        {
            Some(news)
        }
        _ => None,
    });
    let news = news.await?;
    let (record, states) = watch::watch_state(app, onlooker, id).await?;
    let mut presence = of_games(app, &[id]).await?.remove(&id).unwrap_or_default();
    let first = stream::once(future::ok((Change::Joined, presence)));
    let changes = news.map_ok(move |news| match news {
        Announcement::Attendance {
            team, return_by, ..
        } => {
            let side = record.side_of_team(team);
            presence.sides[side].return_by = return_by;
            let change = match return_by {
                Some(_) => Change::Left(side),
                None => Change::Returned(side),
            };
            (change, presence)
        }
        news => {
            if let Announcement::Audience { spectators, .. } = news {
                presence.spectators = spectators;
            }
            (Change::Spectators, presence)
        }
    });
    Ok(first.chain(changes.take_until(states.count())))
}
