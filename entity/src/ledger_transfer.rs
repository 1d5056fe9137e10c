//! Every movement of coins. It is never changed.

use sea_orm::entity::prelude::*;

use crate::id::{AccountId, TransferId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "ledger_transfers")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: TransferId,
    pub from_account_id: AccountId,
    pub to_account_id: AccountId,
    pub amount: i32,
    pub reason: Reason,
    /// The id of what the coins moved for, such as a game, a pack or a listing.
    pub subject: Option<String>,
    pub created_at: DateTimeUtc,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "String", db_type = "Text", rename_all = "snake_case")]
pub enum Reason {
    StartingCoins,
    GameReward,
    PackPurchase,
    QuickSell,
    Sale,
    MarketFee,
    Trade,
    Grant,
    Import,
    Prize,
    GauntletFee,
    GauntletWin,
    WeeklyHand,
    Stake,
    StakeRefund,
    StakeSettled,
    StakePayout,
    Merge,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
