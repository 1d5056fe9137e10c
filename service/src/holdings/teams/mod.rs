//! Teams, and who manages them.

pub mod appointments;
pub(crate) mod claims;
pub(crate) mod closing;
pub mod managers;
pub(crate) mod match_tickets;
pub(crate) mod namesakes;
pub mod profiles;
mod renaming;
mod replacement;
mod search;
pub(crate) mod seats;

pub use claims::awaited;
pub use closing::closed_among;
pub(crate) use closing::{close_if_unmanaged, require_open};
use entity::{
    id::{LeagueId, TeamId, UserId},
    team, team_manager, user,
};
pub use namesakes::{distinct_names, named};
pub use renaming::rename;
pub use replacement::{Replacement, replace_managers};
use sea_orm::{
    ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait, PaginatorTrait, QueryFilter,
    QueryOrder, QuerySelect, Select, SelectExt, sea_query::LockType,
};
pub use search::TeamSearch;

pub(crate) use crate::people::roles::manager_ids;
use crate::{
    App, Code, Result, UserError,
    holdings::leagues::{self, League},
    people::{accounts::Viewer, admin_log::Official, roles},
    platform::paging::{Direction, Keyset, Page, PageRequest, SortKey},
};

pub async fn by_ids(app: &App, ids: &[TeamId]) -> Result<Vec<team::Model>> {
    Ok(team::Entity::find()
        .filter(team::Column::Id.is_in(ids.iter().copied()))
        .all(&app.db)
        .await?)
}

/// The teams of each of `users`, oldest first.
pub async fn managed_by(app: &App, users: &[UserId]) -> Result<Vec<(UserId, team::Model)>> {
    let seats = team_manager::Entity::find()
        .filter(team_manager::Column::UserId.is_in(users.iter().copied()));
    let seats = seats
        .find_also_related(team::Entity)
        .order_by_asc(team::Column::Id)
        .all(&app.db)
        .await?;
    Ok(seats
        .into_iter()
        .filter_map(|(seat, team)| Some((seat.user_id, team?)))
        .collect())
}

/// The managers of each of `teams`, in the order of their ids.
pub async fn managers_of(app: &App, teams: &[TeamId]) -> Result<Vec<(TeamId, user::Model)>> {
    let seats = team_manager::Entity::find()
        .filter(team_manager::Column::TeamId.is_in(teams.iter().copied()));
    let seats = seats
        .find_also_related(user::Entity)
        .order_by_asc(user::Column::Id)
        .all(&app.db)
        .await?;
    Ok(seats
        .into_iter()
        .filter_map(|(seat, user)| Some((seat.team_id, user?)))
        .collect())
}

fn keyset(key: SortKey<team::Model>, direction: Direction) -> Keyset<team::Model> {
    Keyset {
        key,
        id: (team::Column::Id.into_expr(), |team| team.id.0),
        direction,
    }
}

fn by_name() -> Keyset<team::Model> {
    let key = SortKey::Text(team::Column::Name.into_expr(), |team: &team::Model| {
        &team.name
    });
    keyset(key, Direction::Ascending)
}

/// A league's teams, by name.
#[derive(Clone, Copy)]
pub struct TeamList(pub LeagueId);

impl TeamList {
    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<team::Model>> {
        by_name().read(&app.db, self.select(), request).await
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        Ok(self.select().count(&app.db).await?)
    }

    fn select(&self) -> Select<team::Entity> {
        in_league(self.0)
    }
}

/// A league's teams, less those that have been removed or merged.
pub(crate) fn in_league(league: LeagueId) -> Select<team::Entity> {
    team::Entity::find()
        .filter(team::Column::LeagueId.eq(league))
        .filter(team::Column::RemovedAt.is_null())
}

/// A league's teams, highest rating first.
pub struct RatingList(pub LeagueId);

impl RatingList {
    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<team::Model>> {
        let key = SortKey::Number(team::Column::Rating.into_expr(), |team: &team::Model| {
            team.rating
        });
        keyset(key, Direction::Descending)
            .read(&app.db, TeamList(self.0).select(), request)
            .await
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        TeamList(self.0).count(app).await
    }
}

/// The team that the input's `teamId` names.
pub(crate) async fn get(db: &impl ConnectionTrait, id: TeamId) -> Result<team::Model> {
    found(db, id, "teamId").await
}

async fn found(db: &impl ConnectionTrait, id: TeamId, field: &str) -> Result<team::Model> {
    let team = team::Entity::find_by_id(id).one(db).await?;
    Ok(team.ok_or_else(|| Code::TeamNotFound.at(field, "There is no such team."))?)
}

/// The team that the input's `field` names, if it has not been removed or merged.
pub(crate) async fn present(
    db: &impl ConnectionTrait,
    id: TeamId,
    field: &str,
) -> Result<team::Model> {
    let team = found(db, id, field).await?;
    require_present(&team, field)?;
    Ok(team)
}

/// Refuses the input's `field` if the team has been removed or merged.
pub(crate) fn require_present(team: &team::Model, field: &str) -> Result<(), UserError> {
    let fate = match (team.removed_at, team.merged_into_id) {
        (None, _) => return Ok(()),
        (Some(_), None) => "removed from its league",
        (Some(_), Some(_)) => "merged into another team",
    };
    Err(Code::TeamRemoved.at(field, format!("{} has been {fate}.", team.name)))
}

/// The team that the input's `teamId` names, if the viewer manages it.
pub(crate) async fn managed(
    db: &impl ConnectionTrait,
    viewer: &Viewer,
    id: TeamId,
) -> Result<team::Model> {
    let team = get(db, id).await?;
    if viewer.manages(id) {
        Ok(team)
    } else {
        Err(not_managed(&team).into())
    }
}

fn not_managed(team: &team::Model) -> UserError {
    Code::TeamNotManaged.at("teamId", format!("You do not manage {}.", team.name))
}

/// Every change to what a team owns (coins, cards, packs, listings, offers, decks, the count of its
/// games) is made under this lock. Teams are locked first and all at once, in the order of their
/// ids, and users after them in the same way, so that crossed transactions cannot deadlock.
pub(crate) async fn lock(txn: &DatabaseTransaction, ids: &[TeamId]) -> Result<Vec<team::Model>> {
    let teams = team::Entity::find()
        .filter(team::Column::Id.is_in(ids.iter().copied()))
        .order_by_asc(team::Column::Id);
    Ok(teams.lock(LockType::NoKeyUpdate).all(txn).await?)
}

/// Locks the team that the input's `teamId` names, if the viewer manages it. Gives its league.
pub(crate) async fn lock_managed(
    txn: &DatabaseTransaction,
    viewer: &Viewer,
    id: TeamId,
) -> Result<League> {
    let team = managed(txn, viewer, id).await?;
    for locked in lock(txn, &[id]).await? {
        require_present(&locked, "teamId")?;
    }
    leagues::get(txn, team.league_id).await
}

/// Whether one user manages two of these teams.
pub(crate) async fn share_a_manager(db: &impl ConnectionTrait, teams: &[TeamId]) -> Result<bool> {
    let sorted_managers = manager_ids(db, teams).await?;
    Ok(sorted_managers.windows(2).any(|pair| pair[0] == pair[1]))
}

/// Whether the user manages the team now, which a [`Viewer`] may be too old to know.
pub(crate) async fn is_manager(
    db: &impl ConnectionTrait,
    team: TeamId,
    user: UserId,
) -> Result<bool> {
    let seat = team_manager::Entity::find_by_id((team, user));
    Ok(seat.exists(db).await?)
}

/// Refuses anyone but a commissioner of the team's league. Only an admin gets as far as hearing
/// that there is no such team.
pub async fn require_commissioner_over(
    app: &App,
    viewer: &Viewer,
    team: TeamId,
) -> Result<Official> {
    match team::Entity::find_by_id(team).one(&app.db).await? {
        Some(team) => roles::require_commissioner(app, viewer, team.league_id).await,
        None => roles::require_commissioner_of_missing(app, viewer).await,
    }
}
