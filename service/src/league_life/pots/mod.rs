//! Prediction pots on scheduled games. Stakes are held in the league's own account until the game ends.

mod pricing;
mod refunds;
mod settling;
mod staking;
mod standing;

use domain::pots::Counts;
use entity::{
    game::Status,
    game_event,
    id::{GameId, TeamId},
    pots, stake,
};
pub(crate) use refunds::refund_stakes_of;
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder};
pub use staking::{NewStake, stake, stake_as_shown};
pub use standing::{Standing, standings};

use crate::{
    App, Result,
    games::{self, GameRecord},
};

/// The pots of whichever of these games have them.
pub async fn of_games(app: &App, games: &[GameId]) -> Result<Vec<pots::Model>> {
    Ok(pots::Entity::find()
        .filter(pots::Column::GameId.eq_any(games.iter().copied()))
        .all(&app.db)
        .await?)
}

/// These teams' stakes on a game, oldest first. The caller sees to it that the viewer manages the teams.
pub async fn stakes_of(app: &App, game: GameId, teams: &[TeamId]) -> Result<Vec<stake::Model>> {
    let stakes = stake::Entity::find().filter(stake::Column::GameId.eq(game));
    let stakes = stakes.filter(stake::Column::TeamId.eq_any(teams.iter().copied()));
    Ok(stakes
        .order_by_asc(stake::Column::CreatedAt)
        .order_by_asc(stake::Column::Pot)
        .all(&app.db)
        .await?)
}

/// Counts what the pots go by, from all of the game's events and its dice.
fn counts(record: &GameRecord, events: &[game_event::Model]) -> Counts {
    let Some(game) = &record.play else {
        return Counts::default();
    };
    let events: Vec<_> = events.iter().map(|row| &row.event.0).collect();
    Counts::new(game.setup(), &events, &mut record.dice())
}

/// Opens a lobby's pots, prices them again once the game starts, and settles them when it ends. Safe to repeat.
pub async fn update(app: &App, id: GameId) -> Result<()> {
    let Some(record) = games::find(app, id).await? else {
        return Ok(());
    };
    let Some(mut pots) = pots::Entity::find_by_id(id).one(&app.db).await? else {
        if record.row.status == Status::Pending {
            pricing::open(app, &record).await?;
        }
        return Ok(());
    };
    if let Some(game) = &record.play
        && !pots.is_final
    {
        pots = pricing::finalise(app, pots, game.setup()).await?;
    }
    if record.is_over() {
        settling::settle(app, &record, pots.pots.0).await?;
    }
    Ok(())
}
