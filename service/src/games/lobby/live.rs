//! The live games that a team is playing or waiting for. A manager can attend to one at a time.

use std::sync::Arc;

use chrono::{DateTime, Utc};
use domain::game::Side;
use entity::{
    attendance,
    game::{Column, Entity, Mode, Model, Status},
    id::TeamId,
};
use sea_orm::{
    ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait, QueryFilter, QueryOrder,
    QuerySelect, QueryTrait,
    sea_query::{Expr, ExprTrait, LockType, SelectStatement},
};

use super::scheduled;
use crate::{
    App, Code, Result,
    games::{filter::played_by, names, record::GameRecord, storage},
    people::accounts::Viewer,
};

const MOST_READ: u64 = 100;
const MOST_LISTED: usize = 10;

/// The live games in play, and then the live lobbies, of the viewer's teams. Each group is newest first.
pub async fn own_live_games(app: &App, viewer: &Viewer) -> Result<Vec<Arc<GameRecord>>> {
    let unfinished = Entity::find()
        .filter(played_by(&viewer.teams))
        .filter(Column::Mode.eq(Mode::Live))
        .filter(Column::Status.is_in([Status::Pending, Status::Active]))
        .order_by_desc(Expr::col(Column::StartedAt).is_not_null())
        .order_by_desc(Column::CreatedAt)
        .order_by_desc(Column::Id)
        .limit(MOST_READ);
    let records = storage::readable(app, unfinished.all(&app.db).await?).await?;
    let now = app.clock.now();
    let pressing = records
        .into_iter()
        .filter(|record| !is_idle_fixture(record, viewer, now));
    Ok(pressing.take(MOST_LISTED).map(Arc::new).collect())
}

/// A scheduled lobby is open for days, and can start live only just after a side has said that it is ready.
fn is_idle_fixture(record: &GameRecord, viewer: &Viewer, now: DateTime<Utc>) -> bool {
    let is_ready_now = |side| scheduled::is_ready_for_live(record.seat(side), now);
    let may_start_live = record.is_open_scheduled_lobby()
        && record
            .side_of(viewer)
            .is_some_and(|own| is_ready_now(own) || is_ready_now(own.opponent()));
    record.is_scheduled() && record.row.status == Status::Pending && !may_start_live
}

/// The ids of the teams that are in a live game whose clock runs. Each side of one has a row of attendance.
pub(crate) fn teams_playing_live() -> SelectStatement {
    let is_live = "EXISTS (SELECT FROM games WHERE games.id = attendance.game_id AND games.mode = 'live' AND games.status = 'active')";
    attendance::Entity::find()
        .filter(Expr::cust(is_live))
        .select_only()
        .column(attendance::Column::TeamId)
        .into_query()
}

/// The team's live games whose clock runs.
async fn in_play(db: &impl ConnectionTrait, team: TeamId) -> Result<Vec<Model>> {
    let attended = attendance::Entity::find()
        .filter(attendance::Column::TeamId.eq(team))
        .select_only()
        .column(attendance::Column::GameId);
    let games = Entity::find()
        .filter(Column::Id.in_subquery(attended.into_query()))
        .filter(Column::Mode.eq(Mode::Live))
        .filter(Column::Status.eq(Status::Active));
    Ok(games.all(db).await?)
}

pub(crate) async fn require_no_live_game(db: &impl ConnectionTrait, team: TeamId) -> Result<()> {
    let Some(row) = in_play(db, team).await?.pop() else {
        return Ok(());
    };
    let record = storage::without_copies(row)?;
    let opponent = names::of_side(db, &record, record.side_of_team(team).opponent()).await?;
    let message = format!("Your live game against {opponent} is under way. Finish it first.");
    Err(Code::LiveGameUnderWay.at("mode", message).into())
}

/// A side of this lobby that matchmaking has put in a live game meanwhile.
pub(crate) async fn side_in_a_matched_game(
    db: &impl ConnectionTrait,
    lobby: &GameRecord,
) -> Result<Option<Side>> {
    for side in Side::BOTH {
        let Some(team) = lobby.team(side) else {
            continue;
        };
        if in_play(db, team)
            .await?
            .iter()
            .any(|game| game.terms.is_matched)
        {
            return Ok(Some(side));
        }
    }
    Ok(None)
}

/// Keeps the teams' live lobbies from starting unseen while the caller matches them.
///
/// A start that is being committed is waited for. A later one finds its version stale, and looks again.
pub(crate) async fn hold_live_lobbies(txn: &DatabaseTransaction, teams: &[TeamId]) -> Result<()> {
    let lobbies = Entity::find()
        .filter(played_by(teams))
        .filter(Column::Mode.eq(Mode::Live))
        .filter(Column::Status.eq(Status::Pending))
        .order_by_asc(Column::Id)
        .lock(LockType::NoKeyUpdate)
        .select_only()
        .column(Column::Id);
    Entity::update_many()
        .col_expr(Column::Version, Expr::col(Column::Version).add(1))
        .filter(Column::Id.in_subquery(lobbies.into_query()))
        .exec(txn)
        .await?;
    Ok(())
}
