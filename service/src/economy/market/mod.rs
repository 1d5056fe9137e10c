//! The market. A listing changes only under its seller's lock.

mod buying;
mod counts;
mod dealing;
mod history;
mod lopsided;
mod search;
mod selling;
mod withdrawal;

pub(crate) use buying::buy_at;
pub use buying::{Purchase, buy};
pub(crate) use counts::fold_counts;
use entity::{
    game_reward,
    id::{CardId, LeagueId, ListingId, TeamId},
    listing::{self, Column, Status},
};
use futures_util::Stream;
pub use history::{PurchaseList, fees_paid};
pub use lopsided::LopsidedDealList;
pub(crate) use lopsided::{Deal, DealSide, DealSource};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, PaginatorTrait, QueryFilter};
pub use search::{ListingList, ListingScope, ListingSort};
pub(crate) use selling::list_at;
pub use selling::{cancel, expire, list, reprice};
pub(crate) use withdrawal::{withdraw, withdraw_all};

use crate::{
    App, Code, Result,
    holdings::{leagues::League, teams},
    platform::{
        announcements::{self, Announcement, MarketActivity},
        text,
    },
};

/// The listings with these ids, in no order.
pub async fn by_ids(app: &App, ids: &[ListingId]) -> Result<Vec<listing::Model>> {
    Ok(listing::Entity::find()
        .filter(Column::Id.eq_any(ids.iter().copied()))
        .all(&app.db)
        .await?)
}

/// The active listings of these cards. A card has at most one.
pub async fn active_for(app: &App, cards: &[CardId]) -> Result<Vec<listing::Model>> {
    Ok(listing::Entity::find()
        .filter(Column::CardId.eq_any(cards.iter().copied()))
        .filter(Column::Status.eq(Status::Active))
        .all(&app.db)
        .await?)
}

/// Each change to a listing in the league's market, from now on.
pub async fn follow(
    app: &App,
    wanted: LeagueId,
) -> Result<impl Stream<Item = Result<(MarketActivity, ListingId)>> + use<>> {
    announcements::follow(app, move |announcement| match announcement {
        Announcement::Listing {
            league,
            id,
            activity,
        } if league == wanted => Some((activity, id)),
        _ => None,
    })
    .await
}

/// Keeps spare accounts off the market and out of trades, if the league asks for that.
pub(crate) async fn check_has_played(
    db: &impl ConnectionTrait,
    team: TeamId,
    league: &League,
    field: &str,
) -> Result<()> {
    let required = league.rules.market.games_required;
    if required == 0 {
        return Ok(());
    }
    let completed = games_completed(db, team).await?;
    if completed < required.into() {
        let message = format!(
            "{} must complete {} before it can buy, sell or trade cards, and has completed {completed}.",
            teams::get(db, team).await?.name,
            text::counted(required, "game"),
        );
        return Err(Code::GamesRequired.at(field, message).into());
    }
    Ok(())
}

/// Counts the team's games that paid. A game that was given up at once earns no XP, and does not count.
async fn games_completed(db: &impl ConnectionTrait, team: TeamId) -> Result<u64> {
    let completed = game_reward::Entity::find()
        .filter(game_reward::Column::TeamId.eq(team))
        .filter(game_reward::was_paid());
    Ok(completed.count(db).await?)
}
