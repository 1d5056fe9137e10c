//! A type for each kind of id. As text each has its own prefix, which makes it a global id.

use std::{fmt, str::FromStr};

use sea_orm::{DbErr, DeriveValueType, TryFromU64};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

/// The error for text that is not an id of the expected kind.
#[derive(Debug, PartialEq, Eq)]
pub struct BadId {
    prefix: &'static str,
}

impl fmt::Display for BadId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected `{}` and 32 hex digits", self.prefix)
    }
}

impl std::error::Error for BadId {}

macro_rules! ids {
    ($($name:ident: $prefix:literal,)*) => {$(
        /// The id of one row. The default is the nil UUID, which no row has.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, DeriveValueType)]
        pub struct $name(pub Uuid);

        impl $name {
            pub fn generate() -> Self {
                Self(Uuid::now_v7())
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}{}", $prefix, self.0.simple())
            }
        }

        impl FromStr for $name {
            type Err = BadId;

            fn from_str(text: &str) -> Result<Self, BadId> {
                let digits = text.strip_prefix($prefix);
                let uuid = digits.and_then(|digits| digits.parse().ok());
                uuid.map(Self).ok_or(BadId { prefix: $prefix })
            }
        }

        impl TryFromU64 for $name {
            fn try_from_u64(_: u64) -> Result<Self, DbErr> {
                Err(DbErr::ConvertFromU64(stringify!($name)))
            }
        }
    )*};
}

ids! {
    AccountId: "account_",
    AdminEntryId: "entry_",
    ApiTokenId: "token_",
    CardId: "card_",
    CardSetId: "set_",
    CompetitionId: "competition_",
    DealId: "deal_",
    DeckId: "deck_",
    DeliveryId: "msg_",
    DisputeId: "dispute_",
    DraftId: "draft_",
    FixtureId: "fixture_",
    GameId: "game_",
    GauntletId: "gauntlet_",
    LeagueId: "league_",
    ListingId: "listing_",
    NewsId: "news_",
    NotificationId: "notification_",
    OfferId: "offer_",
    PackId: "pack_",
    PickId: "pick_",
    PushSubscriptionId: "device_",
    SessionId: "session_",
    TeamId: "team_",
    TemplateId: "template_",
    TicketId: "ticket_",
    TransferId: "transfer_",
    UserId: "user_",
    WebhookId: "webhook_",
    WeekId: "week_",
}
