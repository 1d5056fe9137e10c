//! Trades. An offer reserves nothing: its goods are checked again, under both teams' locks, when it is carried out.

mod answers;
mod computer;
mod exchange;
mod franchise;
mod headline;
mod listeners;
mod news;
mod offers;
mod withdrawal;

pub use answers::{accept, cancel, decline, expire, review};
pub use computer::answer_for_computer;
use entity::{
    id::{LeagueId, OfferId, TeamId},
    trade_offer::{self, Column, Model, Status},
};
pub use exchange::MOST_CARDS_A_SIDE;
use futures_util::{Stream, TryStreamExt};
pub(crate) use news::outcome;
pub use offers::{Terms, counter, propose};
use sea_orm::{ColumnTrait, Condition, EntityTrait, PaginatorTrait, QueryFilter, Select};
pub(crate) use withdrawal::withdraw_all;

use crate::{
    App, Error, Result,
    people::{accounts::Viewer, roles},
    platform::{
        announcements::{self, Announcement},
        paging::{Page, PageRequest, newest_first},
    },
};

/// The offer, if one of its teams is the viewer's or the viewer runs its league.
pub async fn by_id(app: &App, viewer: &Viewer, id: OfferId) -> Result<Option<Model>> {
    let Some(offer) = trade_offer::Entity::find_by_id(id).one(&app.db).await? else {
        return Ok(None);
    };
    let is_party = viewer.manages(offer.from_team_id) || viewer.manages(offer.to_team_id);
    if is_party || roles::runs_league(&app.db, viewer, offer.league_id).await? {
        Ok(Some(offer))
    } else {
        Ok(None)
    }
}

/// The offers with these ids. It asks no permission, so it is only for ids from a row that the viewer may see.
pub async fn by_ids(app: &App, ids: &[OfferId]) -> Result<Vec<Model>> {
    let offers = trade_offer::Entity::find().filter(Column::Id.eq_any(ids.iter().copied()));
    Ok(offers.all(&app.db).await?)
}

/// Each offer that the team makes or gets, whenever it changes.
pub async fn follow(
    app: &App,
    viewer: &Viewer,
    team: TeamId,
) -> Result<impl Stream<Item = Result<Model>> + use<>> {
    if !viewer.manages(team) {
        return Err(Error::Forbidden("You do not manage this team."));
    }
    let changed = announcements::follow(app, move |announcement| match announcement {
        Announcement::Offer { teams, id } if teams.contains(&team) => Some(id),
        _ => None,
    });
    let db = app.db.clone();
    Ok(changed.await?.try_filter_map(move |id| {
        let db = db.clone();
        async move { Ok(trade_offer::Entity::find_by_id(id).one(&db).await?) }
    }))
}

/// A list of offers, newest first.
pub enum OfferList {
    /// The offers that a team has made or got, with this status if one is given.
    OfTeam(TeamId, Option<Status>),
    /// The agreed trades of a league that wait for a commissioner.
    AwaitingApproval(LeagueId),
}

impl OfferList {
    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<Model>> {
        newest_first!(trade_offer)
            .read(&app.db, self.select(), request)
            .await
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        Ok(self.select().count(&app.db).await?)
    }

    fn select(&self) -> Select<trade_offer::Entity> {
        let condition = match *self {
            Self::OfTeam(team, status) => Condition::all()
                .add(has_party(team))
                .add_option(status.map(|status| Column::Status.eq(status))),
            Self::AwaitingApproval(league) => Condition::all()
                .add(Column::LeagueId.eq(league))
                .add(Column::Status.eq(Status::AwaitingApproval)),
        };
        trade_offer::Entity::find().filter(condition)
    }
}

/// Matches the offers that the team has made or got.
fn has_party(team: TeamId) -> Condition {
    Condition::any()
        .add(Column::FromTeamId.eq(team))
        .add(Column::ToTeamId.eq(team))
}
