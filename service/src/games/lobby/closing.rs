//! A team whose last manager has deleted their account plays no new game but those of its schedule.

use domain::game::Side;
use entity::{
    game::{Column, Entity, Status},
    id::{GameId, TeamId},
};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QuerySelect};

use crate::{
    App, Result,
    games::{commit, filter::played_by, lobby, record::GameRecord},
    holdings::teams,
};

/// Withdraws the team from each lobby that no season or tournament has put it in.
pub async fn close_challenges(app: &App, team: TeamId) -> Result<()> {
    let lobbies = Entity::find()
        .filter(played_by(&[team]))
        .filter(Column::Status.eq(Status::Pending))
        .select_only()
        .column(Column::Id);
    let lobbies: Vec<GameId> = lobbies.into_tuple().all(&app.db).await?;
    for game in lobbies {
        commit::apply(app, game, |mut change| async move {
            let record = &change.record;
            let side = record.side_of_team(team);
            let is_waiting =
                record.row.status == Status::Pending && record.team(side) == Some(team);
            if is_waiting && !record.is_scheduled() {
                lobby::withdraw(&mut change, side);
            }
            Ok(change)
        })
        .await?;
    }
    Ok(())
}

/// Refuses if the team that `side` would play has closed.
pub(crate) async fn require_open_opponent(
    db: &impl ConnectionTrait,
    record: &GameRecord,
    side: Side,
) -> Result<()> {
    match record.team(side.opponent()) {
        Some(opponent) => teams::require_open(db, opponent, "gameId").await,
        None => Ok(()),
    }
}
