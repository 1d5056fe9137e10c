//! Coins. They move only as two-sided transfers, which are never changed.

use std::collections::HashMap;

use chrono::{DateTime, Utc};
use entity::{
    id::{AccountId, LeagueId, TeamId, TransferId},
    ledger_account::{self, AccountKind},
    ledger_transfer::{self, Reason},
    team,
};
use sea_orm::{
    ActiveModelTrait, ActiveValue::Set, ColumnTrait, Condition, ConnectionTrait,
    DatabaseTransaction, EntityTrait, IntoActiveModel, PaginatorTrait, QueryFilter, Select,
};

use crate::{
    App, Code, Error, Result, UserError,
    platform::{
        paging::{Page, PageRequest, newest_first},
        text,
    },
};

pub async fn balances(app: &App, teams: &[TeamId]) -> Result<HashMap<TeamId, i32>> {
    let accounts = ledger_account::Entity::find()
        .filter(ledger_account::Column::TeamId.is_in(teams.iter().copied()))
        .all(&app.db)
        .await?;
    Ok(accounts
        .into_iter()
        .filter_map(|account| account.team_id.zip(account.balance))
        .collect())
}

pub(crate) async fn open_league_accounts(
    txn: &DatabaseTransaction,
    league_id: LeagueId,
) -> Result<()> {
    for kind in [AccountKind::Mint, AccountKind::FeeSink, AccountKind::Pots] {
        let account = ledger_account::Model {
            id: AccountId::generate(),
            league_id,
            kind,
            team_id: None,
            balance: None,
        };
        account.into_active_model().insert(txn).await?;
    }
    Ok(())
}

pub(crate) async fn open_team_account(
    txn: &DatabaseTransaction,
    league_id: LeagueId,
    team: TeamId,
) -> Result<()> {
    let account = ledger_account::Model {
        id: AccountId::generate(),
        league_id,
        kind: AccountKind::Team,
        team_id: Some(team),
        balance: Some(0),
    };
    account.into_active_model().insert(txn).await?;
    Ok(())
}

/// One side of a transfer.
#[derive(Clone, Copy)]
pub(crate) enum Party {
    Team(TeamId),
    Mint(LeagueId),
    FeeSink(LeagueId),
    /// This account holds the stakes until their game ends.
    Pots(LeagueId),
}

async fn account(db: &impl ConnectionTrait, party: Party) -> Result<ledger_account::Model> {
    use ledger_account::Column;

    let of_league = |league, kind| {
        ledger_account::Entity::find()
            .filter(Column::LeagueId.eq(league))
            .filter(Column::Kind.eq(kind))
    };
    let query = match party {
        Party::Team(team) => ledger_account::Entity::find().filter(Column::TeamId.eq(team)),
        Party::Mint(league) => of_league(league, AccountKind::Mint),
        Party::FeeSink(league) => of_league(league, AccountKind::FeeSink),
        Party::Pots(league) => of_league(league, AccountKind::Pots),
    };
    let account = query.one(db).await?;
    account.ok_or_else(|| Error::missing("a ledger account"))
}

pub(crate) async fn balance(db: &impl ConnectionTrait, team: TeamId) -> Result<i32> {
    Ok(account(db, Party::Team(team)).await?.balance.unwrap_or(0))
}

/// As much of `coins` as the team can hold, for a payment that must not fail.
pub(crate) async fn what_fits(db: &impl ConnectionTrait, team: TeamId, coins: i32) -> Result<i32> {
    Ok(coins.min(i32::MAX - balance(db, team).await?))
}

/// A movement of coins that is about to be posted.
pub(crate) struct Transfer {
    pub from: Party,
    pub to: Party,
    pub amount: i32,
    pub reason: Reason,
    /// The id of what it is for.
    pub subject: Option<String>,
}

impl Transfer {
    /// Moves the coins, or refuses if a team cannot pay or hold them. The caller holds the lock on
    /// each team in it.
    pub async fn post(self, txn: &DatabaseTransaction, now: DateTime<Utc>) -> Result<()> {
        let Self {
            from,
            to,
            amount,
            reason,
            subject,
        } = self;
        if amount == 0 {
            return Ok(());
        }
        let from_account_id = change_balance(txn, from, -amount).await?;
        let to_account_id = change_balance(txn, to, amount).await?;
        let transfer = ledger_transfer::Model {
            id: TransferId::generate(),
            from_account_id,
            to_account_id,
            amount,
            reason,
            subject,
            created_at: now,
        };
        transfer.into_active_model().insert(txn).await?;
        Ok(())
    }
}

async fn change_balance(txn: &DatabaseTransaction, party: Party, change: i32) -> Result<AccountId> {
    let account = account(txn, party).await?;
    let Some(balance) = account.balance else {
        return Ok(account.id);
    };
    let Some(after) = balance.checked_add(change) else {
        let name = holder_name(txn, &account).await?;
        let message = format!("{name} cannot hold so many coins.");
        return Err(Code::LimitReached.at("", message).into());
    };
    if after < 0 {
        let cost = text::counted(-change, "coin");
        let name = holder_name(txn, &account).await?;
        let message = format!("This costs {cost}, and {name} has only {balance}.");
        return Err(Code::InsufficientBalance.at("", message).into());
    }
    let mut account = account.into_active_model();
    account.balance = Set(Some(after));
    Ok(account.update(txn).await?.id)
}

/// Only a team's account has a balance to be refused for.
async fn holder_name(txn: &DatabaseTransaction, account: &ledger_account::Model) -> Result<String> {
    let holder = team::Entity::find()
        .filter(team::Column::Id.eq(account.team_id))
        .one(txn)
        .await?;
    Ok(holder
        .ok_or_else(|| Error::internal(format!("{} has no team", account.id)))?
        .name)
}

/// Refuses a price other than the one that the user confirmed, if they confirmed one.
pub(crate) fn check_price(
    goods: &str,
    price: i32,
    confirmed: Option<i32>,
) -> Result<(), UserError> {
    if confirmed.is_none_or(|confirmed| confirmed == price) {
        return Ok(());
    }
    let message = format!(
        "The price of {goods} has changed to {}.",
        text::counted(price, "coin")
    );
    Err(UserError {
        current_price: Some(price),
        ..Code::PriceChanged.at("confirmedPrice", message)
    })
}

/// A transfer, from one team's side.
pub struct Entry {
    pub transfer: ledger_transfer::Model,
    /// This is negative for coins that the team paid.
    pub change: i32,
}

/// A team's transfers, newest first.
pub struct EntryList(pub TeamId);

impl EntryList {
    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<Entry>> {
        let (account, select) = self.select(app).await?;
        let page = newest_first!(ledger_transfer)
            .read(&app.db, select, request)
            .await?;
        Ok(page.map(|transfer| Entry {
            change: if transfer.to_account_id == account {
                transfer.amount
            } else {
                -transfer.amount
            },
            transfer,
        }))
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        let (_, select) = self.select(app).await?;
        Ok(select.count(&app.db).await?)
    }

    async fn select(&self, app: &App) -> Result<(AccountId, Select<ledger_transfer::Entity>)> {
        use ledger_transfer::Column;

        let id = account(&app.db, Party::Team(self.0)).await?.id;
        let either_way = Condition::any()
            .add(Column::FromAccountId.eq(id))
            .add(Column::ToAccountId.eq(id));
        Ok((id, ledger_transfer::Entity::find().filter(either_way)))
    }
}
