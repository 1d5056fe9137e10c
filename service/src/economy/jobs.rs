//! The jobs of this floor. The `jobs` crate runs them.

use entity::id::{ListingId, OfferId, PackId, WeekId};
use serde::{Deserialize, Serialize};

use crate::platform::queue::Job;

/// Draws the cards of a pack.
#[derive(Serialize, Deserialize)]
pub struct GeneratePack {
    pub pack: PackId,
}

impl Job for GeneratePack {
    const QUEUE: &'static str = "generate_pack";
}

/// Pays a team for its week of feats.
#[derive(Serialize, Deserialize)]
pub struct PayWeeklyHand {
    pub week: WeekId,
}

impl Job for PayWeeklyHand {
    const QUEUE: &'static str = "pay_weekly_hand";
}

/// Ends a listing whose time is up.
#[derive(Serialize, Deserialize)]
pub struct ExpireListing {
    pub listing: ListingId,
}

impl Job for ExpireListing {
    const QUEUE: &'static str = "expire_listing";
}

/// Ends a trade offer whose time is up, unless it has a newer version.
#[derive(Serialize, Deserialize)]
pub struct ExpireOffer {
    pub offer: OfferId,
    pub version: i32,
}

impl Job for ExpireOffer {
    const QUEUE: &'static str = "expire_offer";
}

/// Has the computer answer an offer to a team that it runs.
#[derive(Serialize, Deserialize)]
pub struct AnswerOffer {
    pub offer: OfferId,
}

impl Job for AnswerOffer {
    const QUEUE: &'static str = "answer_offer";
}
