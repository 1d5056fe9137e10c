//! A team whose last manager has deleted their account plays no new game but those of its schedule.

use domain::game::Side;
use entity::{
    game::{Column, Entity, Status},
    id::{GameId, TeamId},
};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QuerySelect};

use super::{GameRecord, filter::played_by, lobby, store};
use crate::{App, Result, teams};

/// Withdraws the team from each lobby that no season or tournament has put it in.
pub async fn close_challenges(app: &App, team: TeamId) -> Result<()> {
    let lobbies = Entity::find()
        .filter(played_by(&[team]))
        .filter(Column::Status.eq(Status::Pending))
        .select_only()
        .column(Column::Id);
    let lobbies: Vec<GameId> = lobbies.into_tuple().all(&app.db).await?;
    for game in lobbies {
        store::change(app, game, |mut draft| async move {
            let record = &draft.record;
            let side = record.side_of_team(team);
            let is_waiting =
                record.row.status == Status::Pending && record.team(side) == Some(team);
            if is_waiting && !record.is_scheduled() {
                lobby::withdraw(&mut draft, side);
            }
            Ok(draft)
        })
        .await?;
    }
    Ok(())
}

/// Refuses if the team that `side` would play has closed.
pub(super) async fn require_open_opponent(
    db: &impl ConnectionTrait,
    record: &GameRecord,
    side: Side,
) -> Result<()> {
    match record.team(side.opponent()) {
        Some(opponent) => teams::require_open(db, opponent, "gameId").await,
        None => Ok(()),
    }
}
