use domain::{
    pots::{PotKind, Pots},
    scoring::BoxScore,
};
use entity::{
    id::TeamId,
    ledger_transfer::Reason,
    notification::Kind,
    stake::{Column, Entity, Model, Status},
};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, EntityTrait, IntoActiveModel, QueryFilter, Select,
    TransactionTrait,
};

use crate::{
    App, Result,
    games::{self, EventRange, GameRecord},
    inbox::Recipient,
    ledger::{self, Party, Transfer},
    queue::{self, Notify},
    teams,
};

fn held(record: &GameRecord) -> Select<Entity> {
    Entity::find().filter(Column::GameId.eq(record.row.id)).filter(Column::Status.eq(Status::Held))
}

/// A team at a time, so that any number of them hold no lock for long. A game that was not played out refunds.
pub(super) async fn settle(app: &App, record: &GameRecord, pots: Pots) -> Result<()> {
    let result = record.play.as_ref().and_then(|game| game.state().result());
    let events = games::events(app, &[EventRange::for_scoring(record)]).await?.concat();
    let score =
        record.box_score(&events).filter(|_| result.is_some_and(|end| end.ending.is_played_out()));
    while let Some(next) = held(record).one(&app.db).await? {
        settle_team(app, record, next.team_id, pots, score.as_ref()).await?;
    }
    Ok(())
}

async fn settle_team(
    app: &App,
    record: &GameRecord,
    team: TeamId,
    pots: Pots,
    score: Option<&BoxScore>,
) -> Result<()> {
    let (txn, now, league) = (app.db.begin().await?, app.clock.now(), record.row.league_id);
    teams::lock(&txn, &[team]).await?;
    let post = |from, to, amount, reason| {
        Transfer { from, to, amount, reason, subject: Some(record.row.id.to_string()) }
            .post(&txn, now)
    };
    let (mut staked, mut paid) = (0, 0);
    for stake in held(record).filter(Column::TeamId.eq(team)).all(&txn).await? {
        let kind = PotKind::from(stake.pot);
        let due = score.map_or(stake.amount, |score| {
            pots[kind as usize].pays(stake.amount, kind.count(score))
        });
        let payout = ledger::what_fits(&txn, team, due).await?;
        let (status, from, reason, sunk) = match score {
            Some(_) => (Status::Settled, Party::Mint(league), Reason::StakePayout, stake.amount),
            None => {
                (Status::Refunded, Party::Pots(league), Reason::StakeRefund, stake.amount - payout)
            }
        };
        post(from, Party::Team(team), payout, reason).await?;
        post(Party::Pots(league), Party::FeeSink(league), sunk, Reason::StakeSettled).await?;
        (staked, paid) = (staked + stake.amount, paid + payout);
        Model { status, payout: Some(payout), ..stake }
            .into_active_model()
            .reset_all()
            .update(&txn)
            .await?;
    }
    if staked > 0 {
        let message = match score {
            Some(_) => format!("Your stakes of {staked} coins paid {paid}."),
            None => format!("The game was not played out, so your {staked} coins are back."),
        };
        let (to, subject) = (Recipient::Team(team), record.row.id.to_string());
        queue::enqueue(
            &txn,
            Notify { to, kind: Kind::StakesSettled, subject, serial: record.row.version, message },
        )
        .await?;
    }
    Ok(txn.commit().await?)
}
