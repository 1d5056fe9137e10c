//! A team's feats, and the pay for each week's hand.

use chrono::{DateTime, Utc};
use domain::feats::Feat;
use entity::{
    feat_week::{Column, Entity, Model},
    id::{TeamId, WeekId},
    ledger_transfer::Reason,
    notification::Kind,
    team,
};
use sea_orm::{
    ColumnTrait, DatabaseTransaction, EntityTrait, PaginatorTrait, QueryFilter, Select,
    TransactionTrait,
};

use crate::{
    App, Code, Result,
    economy::{
        feat_weeks::{DAYS_A_WEEK, PAY_AFTER, update, week_at},
        jobs::PayWeeklyHand,
    },
    holdings::{
        leagues::{self, League},
        ledger::{self, Party, Transfer},
        teams,
    },
    league_life::progression,
    people::{
        accounts::Viewer,
        jobs::{Notify, Recipient},
    },
    platform::{
        paging::{Keyset, Page, PageRequest},
        queue,
    },
};

/// The team's current week, or `None` in a league without feats.
pub async fn this_week(app: &App, team: TeamId, league: &League) -> Result<Option<Model>> {
    if !league.rules.feats.enabled {
        return Ok(None);
    }
    let (week, _) = week_at(&app.db, team, league, app.clock.now()).await?;
    Ok(Some(week))
}

/// Makes another of the feats that the team has done today the one that counts.
pub async fn choose(app: &App, viewer: &Viewer, team: TeamId, feat: Feat) -> Result<Model> {
    let txn = app.db.begin().await?;
    let league = teams::lock_managed(&txn, viewer, team).await?;
    let (mut week, today) = week_at(&txn, team, &league, app.clock.now()).await?;
    if week.coins.is_some() || !week.days.0.0[today].choose(feat) {
        let name = teams::get(&txn, team).await?.name;
        let message = format!("{name} has not done this feat today.");
        return Err(Code::FeatNotDone.at("feat", message).into());
    }
    let week = update(&txn, week).await?;
    txn.commit().await?;
    Ok(week)
}

/// Pays a team for a week's hand: once, however late or often it runs, and never early.
pub async fn pay(app: &App, id: WeekId) -> Result<()> {
    let Some(found) = Entity::find_by_id(id).one(&app.db).await? else {
        return Ok(());
    };
    let team = teams::get(&app.db, found.team_id).await?;
    let league = leagues::get(&app.db, team.league_id).await?;
    // The league's time zone may have changed since the week's first feat.
    let span = league.rules.calendar.span(found.monday, DAYS_A_WEEK);
    // After an outage, the week's last games may still be in the queue.
    progression::reward_waiting_games(app, team.id, &span).await?;

    let txn = app.db.begin().await?;
    let now = app.clock.now();
    teams::lock(&txn, &[team.id]).await?;
    let unpaid = Entity::find_by_id(id)
        .filter(Column::Coins.is_null())
        .one(&txn)
        .await?;
    let Some(mut week) = unpaid else {
        return Ok(());
    };
    week.ends_at = span.end;
    if now < span.end {
        update(&txn, week).await?;
        queue::enqueue_after(&txn, PayWeeklyHand { week: id }, span.end + PAY_AFTER - now).await?;
        return Ok(txn.commit().await?);
    }

    pay_hand(&txn, &team, &league, week, now).await?;
    Ok(txn.commit().await?)
}

/// Marks the week as paid, moves its coins, and tells the team. The caller holds the team's lock.
async fn pay_hand(
    txn: &DatabaseTransaction,
    team: &team::Model,
    league: &League,
    mut week: Model,
    now: DateTime<Utc>,
) -> Result<()> {
    let subject = week.id.to_string();
    let hand = week.days.0.hand();
    let due = hand.map_or(0, |hand| league.rules.feats.pays(hand));
    let coins = ledger::what_fits(txn, team.id, due).await?;
    week.coins = Some(coins);
    update(txn, week).await?;
    let payment = Transfer {
        from: Party::Mint(team.league_id),
        to: Party::Team(team.id),
        amount: coins,
        reason: Reason::WeeklyHand,
        subject: Some(subject.clone()),
    };
    payment.post(txn, now).await?;
    if let Some(hand) = hand {
        let message = format!(
            "{} earned {coins} coins for last week's feats ({}).",
            team.name,
            hand.name()
        );
        let news = Notify {
            to: Recipient::Team(team.id),
            kind: Kind::WeeklyHand,
            subject,
            serial: 0,
            message,
        };
        queue::enqueue(txn, news).await?;
    }
    Ok(())
}

/// The weeks in which a team has had a feat, newest first.
pub struct WeekList(pub TeamId);

impl WeekList {
    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<Model>> {
        let keyset = Keyset::<Model>::newest_first(
            Column::EndsAt,
            Column::Id,
            |week| week.ends_at,
            |week| week.id.0,
        );
        keyset.read(&app.db, self.select(), request).await
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        Ok(self.select().count(&app.db).await?)
    }

    fn select(&self) -> Select<Entity> {
        Entity::find().filter(Column::TeamId.eq(self.0))
    }
}
