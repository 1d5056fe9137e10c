//! Coins and packs that an admin gives a team.

use std::ops::RangeInclusive;

use domain::economy::PackKind;
use entity::{
    admin_entry::Action,
    id::{PackId, TeamId},
    ledger_transfer::Reason,
    notification::Kind,
    pack::Origin,
    team,
};
use sea_orm::{DatabaseTransaction, TransactionTrait};

use crate::{
    App, Code, Result,
    economy::packs,
    holdings::{
        leagues,
        ledger::{Party, Transfer},
        teams,
    },
    people::{admin_log::Official, inbox},
    platform::{idempotency::Attempt, text},
};

const COINS: RangeInclusive<i32> = 1..=100_000_000;
const PACKS: RangeInclusive<i32> = 1..=100;

/// Who gives a team something, and why.
pub struct Grant {
    pub by: Official,
    pub team: TeamId,
    pub reason: String,
    pub idempotency_key: Option<String>,
}

/// Gives a team newly minted coins.
pub async fn grant_coins(app: &App, grant: Grant, amount: i32) -> Result<team::Model> {
    check_range("amount", amount, COINS)?;
    let txn = app.db.begin().await?;
    let is_repeat = grant
        .is_repeat(app, &txn, "coinsGrant", amount, None)
        .await?;
    let team = grant.lock_team(&txn).await?;
    if !is_repeat {
        let gift = text::counted(amount, "coin");
        tell_of_gift(&txn, &team, &gift).await?;
        let summary = format!("Gave {} {gift}.", team.name);
        let act = grant
            .by
            .log_entry(app, Action::GrantCoins, team.id, summary)
            .because(&grant.reason)?;
        let transfer = Transfer {
            from: Party::Mint(team.league_id),
            to: Party::Team(team.id),
            amount,
            reason: Reason::Grant,
            subject: None,
        };
        transfer.post(&txn, app.clock.now()).await?;
        act.in_league(team.league_id).log(&txn).await?;
    }
    txn.commit().await?;
    Ok(team)
}

/// Gives a team unopened packs.
pub async fn grant_packs(
    app: &App,
    grant: Grant,
    kind: PackKind,
    count: i32,
) -> Result<team::Model> {
    check_range("count", count, PACKS)?;
    let txn = app.db.begin().await?;
    let is_repeat = grant
        .is_repeat(app, &txn, "packsGrant", count, Some(kind))
        .await?;
    let team = grant.lock_team(&txn).await?;
    if !is_repeat {
        packs::require_enabled(&leagues::get(&txn, team.league_id).await?)?;
        let gift = text::counted(count, packs::name(kind));
        tell_of_gift(&txn, &team, &gift).await?;
        let summary = format!("Gave {} {gift}.", team.name);
        let act = grant
            .by
            .log_entry(app, Action::GrantPacks, team.id, summary)
            .because(&grant.reason)?;
        for _ in 0..count {
            let id = PackId::generate();
            packs::give(&txn, id, team.id, kind, Origin::Grant, app.clock.now()).await?;
        }
        act.in_league(team.league_id).log(&txn).await?;
    }
    txn.commit().await?;
    Ok(team)
}

async fn tell_of_gift(txn: &DatabaseTransaction, team: &team::Model, gift: &str) -> Result<()> {
    let message = format!("A commissioner gave {} {gift}.", team.name);
    inbox::tell_team(txn, team.id, Kind::Grant, message).await
}

fn check_range(field: &str, number: i32, allowed: RangeInclusive<i32>) -> Result<()> {
    if !allowed.contains(&number) {
        let message = format!("Give from {} to {}.", allowed.start(), allowed.end());
        return Err(Code::InvalidInput.at(field, message).into());
    }
    Ok(())
}

impl Grant {
    /// Takes the idempotency key, and says whether this grant has been made before.
    async fn is_repeat(
        &self,
        app: &App,
        txn: &DatabaseTransaction,
        mutation: &'static str,
        count: i32,
        pack: Option<PackKind>,
    ) -> Result<bool> {
        // A key belongs to a user, so the operator's commands send none.
        let Some(user) = self.by.user_id() else {
            return Ok(false);
        };
        let attempt = Attempt {
            user,
            mutation,
            key: self.idempotency_key.as_deref(),
            input: (self.team, (count, pack), &self.reason),
        };
        let first = attempt
            .first_result(txn, &self.team, app.clock.now())
            .await?;
        Ok(first.is_some())
    }

    async fn lock_team(&self, txn: &DatabaseTransaction) -> Result<team::Model> {
        teams::lock(txn, &[self.team]).await?;
        teams::present(txn, self.team, "teamId").await
    }
}
