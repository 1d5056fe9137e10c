//! Pays or refunds the stakes on a game that has ended.

use domain::{
    game::Side,
    pots::{Counts, PotKind, Pots},
};
use entity::{
    game,
    id::TeamId,
    ledger_transfer::Reason,
    notification::Kind,
    stake::{Column, Entity, Model, Status},
};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, DatabaseTransaction, EntityTrait, IntoActiveModel, QueryFilter,
    Select, TransactionTrait,
};

use crate::{
    App, Result,
    games::{FinishedGame, GameRecord},
    holdings::{
        ledger::{self, Party, Transfer},
        teams,
    },
    people::jobs::{Notify, Recipient},
    platform::queue,
};

fn held(record: &GameRecord) -> Select<Entity> {
    Entity::find()
        .filter(Column::GameId.eq(record.row.id))
        .filter(Column::Status.eq(Status::Held))
}

/// Settles a team at a time, so that no lock is held for long however many have staked.
pub(super) async fn settle(app: &App, record: &GameRecord, pots: Pots) -> Result<()> {
    // A game that was called off decides no pot, so every stake goes back.
    let counts = if record.row.status == game::Status::Completed {
        let finished = FinishedGame::get(app, record.row.id).await?;
        super::counts(&finished.record, &finished.history)
    } else {
        Counts::default()
    };
    let title = title(app, record).await?;
    let settlement = Settlement {
        record,
        title,
        pots,
        counts,
    };
    while let Some(next) = held(record).one(&app.db).await? {
        settlement.settle_team(app, next.team_id).await?;
    }
    Ok(())
}

/// Names the game, as in "Owls at Foxes".
async fn title(app: &App, record: &GameRecord) -> Result<String> {
    let mut names = Vec::new();
    for side in [Side::Away, Side::Home] {
        if let Some(team) = record.team(side) {
            names.push(teams::get(&app.db, team).await?.name);
        }
    }
    Ok(names.join(" at "))
}

struct Settlement<'a> {
    record: &'a GameRecord,
    title: String,
    pots: Pots,
    counts: Counts,
}

impl Settlement<'_> {
    async fn settle_team(&self, app: &App, team: TeamId) -> Result<()> {
        let txn = app.db.begin().await?;
        teams::lock(&txn, &[team]).await?;
        let mut staked = 0;
        let mut paid = 0;
        let stakes = held(self.record).filter(Column::TeamId.eq(team));
        for stake in stakes.all(&txn).await? {
            staked += stake.amount;
            paid += self.settle_stake(app, &txn, stake).await?;
        }
        if staked > 0 {
            let name = teams::get(&txn, team).await?.name;
            let title = &self.title;
            let message = if self.counts.is_decided {
                format!("{name} staked {staked} coins on {title}, and got {paid} back.")
            } else {
                format!("{title} was not played, so {name} has its {staked} coins back.")
            };
            let news = Notify {
                to: Recipient::Team(team),
                kind: Kind::StakesSettled,
                subject: self.record.row.id.to_string(),
                serial: self.record.row.version,
                message,
            };
            queue::enqueue(&txn, news).await?;
        }
        Ok(txn.commit().await?)
    }

    /// Settles one stake, and gives the coins that went back to its team.
    async fn settle_stake(
        &self,
        app: &App,
        txn: &DatabaseTransaction,
        stake: Model,
    ) -> Result<i32> {
        let league = self.record.row.league_id;
        let team = Party::Team(stake.team_id);
        let post = |from, to, amount, reason| {
            let subject = Some(self.record.row.id.to_string());
            let transfer = Transfer {
                from,
                to,
                amount,
                reason,
                subject,
            };
            transfer.post(txn, app.clock.now())
        };
        let pots = Party::Pots(league);
        let sink = Party::FeeSink(league);
        let (status, payout) = if self.counts.is_decided {
            let pot = PotKind::from(stake.pot) as usize;
            let due = self.pots[pot].pays(stake.amount, self.counts.for_pots[pot]);
            let payout = ledger::what_fits(txn, stake.team_id, due).await?;
            post(Party::Mint(league), team, payout, Reason::StakePayout).await?;
            post(pots, sink, stake.amount, Reason::StakeSettled).await?;
            (Status::Settled, payout)
        } else {
            let refund = ledger::what_fits(txn, stake.team_id, stake.amount).await?;
            post(pots, team, refund, Reason::StakeRefund).await?;
            post(pots, sink, stake.amount - refund, Reason::StakeSettled).await?;
            (Status::Refunded, refund)
        };
        let settled = Model {
            status,
            payout: Some(payout),
            ..stake
        };
        settled.into_active_model().reset_all().update(txn).await?;
        Ok(payout)
    }
}
