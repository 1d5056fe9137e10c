//! A team's feats, and the pay for each week's hand.

use chrono::{DateTime, TimeDelta, Utc};
use domain::feats::{Feat, Week};
use entity::{
    feat_week::{Column, Entity, Model, StoredWeek},
    id::{TeamId, WeekId},
    ledger_transfer::Reason,
    notification::Kind,
};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait,
    IntoActiveModel, PaginatorTrait, QueryFilter, Select, TransactionTrait,
};

use crate::{
    App, Code, Result,
    accounts::Viewer,
    inbox::Recipient,
    leagues::{self, League},
    ledger::{self, Party, Transfer},
    paging::{Keyset, Page, PageRequest},
    progression,
    queue::{self, Notify, PayWeeklyHand},
    teams,
};

/// So that a game that ends just before midnight has been committed.
const PAY_AFTER: TimeDelta = TimeDelta::minutes(15);

/// The team's week at `time`, and the place in it of that day. It is not stored until it has a feat.
async fn week_at(
    db: &impl ConnectionTrait,
    team: TeamId,
    league: &League,
    time: DateTime<Utc>,
) -> Result<(Model, usize)> {
    let calendar = league.rules.calendar;
    let (monday, day) = calendar.week_of(time);
    let stored = Entity::find()
        .filter(Column::TeamId.eq(team))
        .filter(Column::Monday.eq(monday));
    let blank = || Model {
        id: WeekId::generate(),
        team_id: team,
        monday,
        days: StoredWeek(Week::default()),
        ends_at: calendar.span(monday, 7).end,
        coins: None,
    };
    Ok((stored.one(db).await?.unwrap_or_else(blank), day))
}

async fn update(txn: &DatabaseTransaction, week: Model) -> Result<Model> {
    Ok(week.into_active_model().reset_all().update(txn).await?)
}

/// `None` in a league without feats.
pub async fn this_week(app: &App, team: TeamId, league: &League) -> Result<Option<Model>> {
    if !league.rules.feats.enabled {
        return Ok(None);
    }
    Ok(Some(
        week_at(&app.db, team, league, app.clock.now()).await?.0,
    ))
}

/// Counts for the day of `at`, however late this runs, unless that week is paid. The caller holds the team's lock.
pub(crate) async fn note(
    txn: &DatabaseTransaction,
    team: TeamId,
    league: &League,
    feats: &[Feat],
    at: DateTime<Utc>,
    now: DateTime<Utc>,
) -> Result<()> {
    if feats.is_empty() || !league.rules.feats.enabled {
        return Ok(());
    }
    let (mut week, day) = week_at(txn, team, league, at).await?;
    let before = week.days.0.clone();
    week.days.0.0[day].add(feats);
    if before == Week::default() {
        let wait = week.ends_at + PAY_AFTER - now;
        queue::enqueue_after(txn, PayWeeklyHand { week: week.id }, wait).await?;
        week.into_active_model().insert(txn).await?;
    } else if week.coins.is_none() && week.days.0 != before {
        update(txn, week).await?;
    }
    Ok(())
}

/// Makes another of the feats that the team has done today the one that counts.
pub async fn choose(app: &App, viewer: &Viewer, team: TeamId, feat: Feat) -> Result<Model> {
    let txn = app.db.begin().await?;
    let league = teams::lock_managed(&txn, viewer, team).await?;
    let (mut week, today) = week_at(&txn, team, &league, app.clock.now()).await?;
    if week.coins.is_some() || !week.days.0.0[today].choose(feat) {
        let name = teams::get(&txn, team).await?.name;
        return Err(Code::FeatNotDone
            .at("feat", format!("{name} has not done this feat today."))
            .into());
    }
    let week = update(&txn, week).await?;
    txn.commit().await?;
    Ok(week)
}

/// Once, however late or often it runs, and never early.
pub async fn pay(app: &App, id: WeekId) -> Result<()> {
    let Some(found) = Entity::find_by_id(id).one(&app.db).await? else {
        return Ok(());
    };
    let team = teams::get(&app.db, found.team_id).await?;
    let rules = leagues::get(&app.db, team.league_id).await?.rules;
    // The league's time zone may have changed since the week's first feat.
    let span = rules.calendar.span(found.monday, 7);
    // After an outage, the week's last games may still be in the queue.
    progression::reward_waiting_games(app, team.id, &span).await?;

    let txn = app.db.begin().await?;
    let now = app.clock.now();
    teams::lock(&txn, &[team.id]).await?;
    let unpaid = Entity::find_by_id(id)
        .filter(Column::Coins.is_null())
        .one(&txn)
        .await?;
    let Some(week) = unpaid.map(|week| Model {
        ends_at: span.end,
        ..week
    }) else {
        return Ok(());
    };
    if now < span.end {
        update(&txn, week).await?;
        queue::enqueue_after(&txn, PayWeeklyHand { week: id }, span.end + PAY_AFTER - now).await?;
        return Ok(txn.commit().await?);
    }

    let rules = &rules.feats;
    let hand = week.days.0.hand();
    let coins = ledger::what_fits(&txn, team.id, hand.map_or(0, |hand| rules.pays(hand))).await?;
    update(
        &txn,
        Model {
            coins: Some(coins),
            ..week
        },
    )
    .await?;
    let from = Party::Mint(team.league_id);
    let to = Party::Team(team.id);
    let subject = id.to_string();
    Transfer {
        from,
        to,
        amount: coins,
        reason: Reason::WeeklyHand,
        subject: Some(subject.clone()),
    }
    .post(&txn, now)
    .await?;
    if let Some(hand) = hand {
        let message = format!(
            "{} earned {coins} coins for last week's feats ({}).",
            team.name,
            hand.name()
        );
        let to = Recipient::Team(team.id);
        queue::enqueue(
            &txn,
            Notify {
                to,
                kind: Kind::WeeklyHand,
                subject,
                serial: 0,
                message,
            },
        )
        .await?;
    }
    Ok(txn.commit().await?)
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
