//! Coins. They move only as two-sided transfers, which are never changed.

use std::collections::HashMap;

use chrono::{DateTime, Utc};
use entity::{
    id::{AccountId, LeagueId, TeamId, TransferId},
    ledger_account::{self, AccountKind},
    ledger_transfer::{self, Reason},
};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, DatabaseTransaction, EntityTrait, IntoActiveModel, QueryFilter,
    sea_query::{Expr, ExprTrait},
};

use crate::{App, Error, Result};

pub async fn balances(app: &App, teams: &[TeamId]) -> Result<HashMap<TeamId, i32>> {
    let accounts = ledger_account::Entity::find()
        .filter(ledger_account::Column::TeamId.is_in(teams.iter().copied()))
        .all(&app.db)
        .await?;
    Ok(accounts.into_iter().filter_map(|account| account.team_id.zip(account.balance)).collect())
}

pub(crate) async fn open_league_accounts(
    txn: &DatabaseTransaction,
    league_id: LeagueId,
) -> Result<()> {
    for kind in [AccountKind::Mint, AccountKind::FeeSink] {
        ledger_account::Model {
            id: AccountId::generate(),
            league_id,
            kind,
            team_id: None,
            balance: None,
        }
        .into_active_model()
        .insert(txn)
        .await?;
    }
    Ok(())
}

pub(crate) async fn open_team_account(
    txn: &DatabaseTransaction,
    league_id: LeagueId,
    team: TeamId,
) -> Result<AccountId> {
    let account = ledger_account::Model {
        id: AccountId::generate(),
        league_id,
        kind: AccountKind::Team,
        team_id: Some(team),
        balance: Some(0),
    };
    Ok(account.into_active_model().insert(txn).await?.id)
}

pub(crate) async fn mint(txn: &DatabaseTransaction, league: LeagueId) -> Result<AccountId> {
    let mint = ledger_account::Entity::find()
        .filter(ledger_account::Column::LeagueId.eq(league))
        .filter(ledger_account::Column::Kind.eq(AccountKind::Mint));
    Ok(mint.one(txn).await?.ok_or_else(|| Error::internal("the league has no mint"))?.id)
}

pub(crate) struct Transfer {
    pub from: AccountId,
    pub to: AccountId,
    pub amount: i32,
    pub reason: Reason,
}

impl Transfer {
    pub async fn post(self, txn: &DatabaseTransaction, now: DateTime<Utc>) -> Result<()> {
        let Self { from, to, amount, reason } = self;
        if amount == 0 {
            return Ok(());
        }
        // Always in the order of their ids, so that crossed transfers cannot deadlock.
        let mut sides = [(from, -amount), (to, amount)];
        sides.sort_unstable();
        for (account, change) in sides {
            let balance = ledger_account::Column::Balance;
            let update = ledger_account::Entity::update_many()
                .col_expr(balance, Expr::col(balance).add(change));
            update
                .filter(ledger_account::Column::Id.eq(account))
                .filter(balance.is_not_null())
                .exec(txn)
                .await?;
        }
        let transfer = ledger_transfer::Model {
            id: TransferId::generate(),
            from_account_id: from,
            to_account_id: to,
            amount,
            reason,
            created_at: now,
        };
        transfer.into_active_model().insert(txn).await?;
        Ok(())
    }
}
