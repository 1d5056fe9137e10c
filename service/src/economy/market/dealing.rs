//! The steps that selling and buying share.

use chrono::{DateTime, Utc};
use entity::{
    id::{ListingId, TeamId},
    listing::{self, Status},
};
use sea_orm::{ActiveModelTrait, DatabaseTransaction, EntityTrait, IntoActiveModel};

use crate::{
    Code, Result, UserError,
    holdings::{cards, leagues::League, teams},
    platform::announcements::{Announcement, MarketActivity, announce},
};

/// Refuses if the league has no market, or the team has not played enough to use it.
pub(super) async fn check_may_deal(
    txn: &DatabaseTransaction,
    team: TeamId,
    league: &League,
) -> Result<()> {
    if !league.rules.market.enabled {
        let message = format!("{} has no market.", league.rules.name);
        return Err(Code::FeatureDisabled.at("", message).into());
    }
    super::check_has_played(txn, team, league, "").await
}

/// Says what became of a listing that can no longer be bought.
pub(super) async fn not_available(
    txn: &DatabaseTransaction,
    listing: &listing::Model,
) -> Result<UserError> {
    let name = cards::name_of(txn, listing.card_id).await?;
    let message = match listing.status {
        Status::Sold => format!("{name} has been sold already."),
        Status::Cancelled => format!("{name} has been taken off the market."),
        Status::Active | Status::Expired => format!("The listing of {name} has expired."),
    };
    Ok(Code::ListingNotAvailable.at("listingId", message))
}

pub(super) async fn check_available(
    txn: &DatabaseTransaction,
    listing: &listing::Model,
    now: DateTime<Utc>,
) -> Result<()> {
    if listing.status == Status::Active && now < listing.expires_at {
        Ok(())
    } else {
        Err(not_available(txn, listing).await?.into())
    }
}

pub(super) async fn get(txn: &DatabaseTransaction, id: ListingId) -> Result<listing::Model> {
    let listing = listing::Entity::find_by_id(id).one(txn).await?;
    listing.ok_or_else(|| {
        Code::ListingNotFound
            .at("listingId", "There is no such listing.")
            .into()
    })
}

/// The listing as it stands once its seller, and the buyer if there is one, are locked.
pub(super) async fn lock(
    txn: &DatabaseTransaction,
    id: ListingId,
    buyer: Option<TeamId>,
) -> Result<listing::Model> {
    let seller = get(txn, id).await?.seller_id;
    teams::lock(txn, &[seller, buyer.unwrap_or(seller)]).await?;
    get(txn, id).await
}

pub(super) async fn save_and_commit(
    txn: DatabaseTransaction,
    listing: listing::Model,
    activity: MarketActivity,
) -> Result<listing::Model> {
    let listing = listing.into_active_model().reset_all().update(&txn).await?;
    announce_change(&txn, &listing, activity).await?;
    txn.commit().await?;
    Ok(listing)
}

/// Tells the subscribers of the league's market, once the transaction commits.
pub(super) async fn announce_change(
    txn: &DatabaseTransaction,
    listing: &listing::Model,
    activity: MarketActivity,
) -> Result<()> {
    let change = Announcement::Listing {
        league: listing.league_id,
        id: listing.id,
        activity,
    };
    announce(txn, change).await
}
