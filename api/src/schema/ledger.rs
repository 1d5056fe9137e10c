//! The two logs: of coins, and of cards' owners.

use async_graphql::{Context, Enum, ID, Object};
use chrono::{DateTime, Utc};
use entity::{card_transfer, id::ListingId, ledger_transfer};
use service::holdings::ledger::Entry;

use super::{loaders::load, market::Listing, teams::Team};
use crate::fault::Result;

pub(super) struct LedgerEntry(pub Entry);

/// Coins that a team got or paid.
#[Object]
impl LedgerEntry {
    /// The id of the transfer, which both its sides share.
    async fn id(&self) -> ID {
        self.0.transfer.id.into()
    }

    /// Negative for coins paid.
    async fn amount(&self) -> i32 {
        self.0.change
    }

    /// What for.
    async fn reason(&self) -> LedgerReason {
        self.0.transfer.reason.into()
    }

    /// The id of the game, pack, listing, offer or merged team that it was for. Null if there is none.
    async fn subject_id(&self) -> Option<ID> {
        self.0.transfer.subject.as_ref().map(ID::from)
    }

    /// The sale that it was the price of, or the fee on. Null for other reasons.
    async fn listing(&self, context: &Context<'_>) -> Option<Result<Listing>> {
        let id: ListingId = self.0.transfer.subject.as_ref()?.parse().ok()?;
        Some(load(context, id).await.map(Listing))
    }

    /// When.
    async fn created_at(&self) -> DateTime<Utc> {
        self.0.transfer.created_at
    }
}

pub(super) struct CardTransfer(pub card_transfer::Model);

/// One link in a card's chain of owners.
#[Object]
impl CardTransfer {
    /// Who gave it up. Null when the card was made.
    #[graphql(name = "fromTeam")]
    async fn giver(&self, context: &Context<'_>) -> Option<Result<Team>> {
        Some(load(context, self.0.from_team_id?).await.map(Team::new))
    }

    /// Who got it. Null when the card was used up.
    async fn to_team(&self, context: &Context<'_>) -> Option<Result<Team>> {
        Some(load(context, self.0.to_team_id?).await.map(Team::new))
    }

    /// Why.
    async fn reason(&self) -> CardTransferReason {
        self.0.reason.into()
    }

    /// When.
    async fn created_at(&self) -> DateTime<Utc> {
        self.0.created_at
    }
}

/// Why coins moved. Later releases add values.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "ledger_transfer::Reason")]
pub(super) enum LedgerReason {
    /// The team was founded.
    StartingCoins,
    /// It played a game.
    GameReward,
    /// It bought a pack.
    PackPurchase,
    /// It sold cards to the league.
    QuickSell,
    /// It bought or sold on the market.
    Sale,
    /// The fee on its sale.
    MarketFee,
    /// It traded.
    Trade,
    /// An admin gave it coins.
    Grant,
    /// A balance from a league's sheet.
    Import,
    /// For a place in a season or tournament.
    Prize,
    /// To enter a gauntlet.
    GauntletFee,
    /// For a win in a gauntlet.
    GauntletWin,
    /// The pay for a week's feats.
    WeeklyHand,
    /// Put into a prediction pot.
    Stake,
    /// Given back, since the game was not played out.
    StakeRefund,
    /// A stake leaves its pot for good. No team is a party to this.
    StakeSettled,
    /// What a stake paid.
    StakePayout,
    /// A commissioner merged two teams.
    Merge,
}

/// Why a card changed hands. Later releases add values.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "card_transfer::Reason")]
pub(super) enum CardTransferReason {
    /// Given to a new team.
    StarterPack,
    /// Taken from a pack.
    Pack,
    /// Made, or used up, by crafting.
    Craft,
    /// Sold to the league.
    QuickSell,
    /// Sold on the market.
    Sale,
    /// Traded.
    Trade,
    /// A league's sheet of rosters had it.
    Import,
    /// The league's own service added it to the roster, or took it off.
    Upstream,
    /// A commissioner moved it.
    Commissioner,
    /// A commissioner merged its team into another.
    Merge,
    /// A franchise team drafted, claimed or signed the player.
    Signing,
    /// A franchise team let the player go.
    Release,
}
