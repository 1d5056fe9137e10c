//! Moves a draft on as far as it can go without a person. It is safe to run at any time.

use chrono::{DateTime, Utc};
use entity::{
    draft::{Column, Entity, Status},
    draft_event::Kind,
    id::LeagueId,
};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect, TransactionTrait};

use super::room::Room;
use crate::{
    App, Result, games,
    holdings::rosters::Franchise,
    platform::wakeups::{self, Due},
};

const DUE_AT_ONCE: u64 = 50;

/// One transaction takes so many steps, so that people and other drafts never wait long.
const STEPS_AT_ONCE: usize = 32;

/// Waits until [`due`] has a league.
pub async fn until_due(app: &App) {
    let next_due = || async {
        let stored = Due::read(app, "SELECT min(deadline) FROM drafts").await?;
        Ok(stored.later_by(games::downtime(app)))
    };
    wakeups::until_due(app, &["drafts"], next_due).await;
}

/// The leagues in whose drafts a clock has run out, longest overdue first.
pub async fn due(app: &App) -> Result<Vec<LeagueId>> {
    let due = Entity::find()
        .select_only()
        .column(Column::LeagueId)
        .filter(Column::Deadline.lte(app.clock.now() - games::downtime(app)))
        .order_by_asc(Column::Deadline)
        .limit(DUE_AT_ONCE);
    Ok(due.into_tuple().all(&app.db).await?)
}

/// Picks for the computer's clubs, and for whoever is out of time. A job goes on from where it stops.
pub async fn advance(app: &App, league: LeagueId) -> Result<()> {
    // Nobody is out of time while no server is up.
    let served_at = games::keep_heartbeat(app).await?;
    let txn = app.db.begin().await?;
    let room = Room::of(Franchise::lock(app, &txn, league).await?).await?;
    let Some(mut room) = room.filter(|room| room.row.status == Status::Active) else {
        return Ok(());
    };
    let before = room.row.clone();
    let mut steps = 0;
    while steps < STEPS_AT_ONCE && room.row.status == Status::Active && room.step(served_at).await?
    {
        steps += 1;
    }
    if steps == STEPS_AT_ONCE {
        room.save_and_advance().await?;
    } else if room.row != before {
        room.save().await?;
    }
    Ok(txn.commit().await?)
}

impl Room<'_> {
    /// Gives false once the draft waits for a person.
    async fn step(&mut self, served_at: DateTime<Utc>) -> Result<bool> {
        let pick = self.current()?;
        if self.row.clock_team_id != Some(pick.team_id) {
            self.add_event(Kind::ClockChanged, Some(&pick)).await?;
            return self.open_next_turn().await.map(|()| true);
        }
        let downtime = games::downtime(self.franchise.app);
        let is_time_up = self
            .row
            .deadline
            .is_some_and(|deadline| deadline + downtime <= served_at);
        if self.row.lot_template_id.is_some() {
            return self.take_bids(pick, is_time_up).await;
        }
        if !is_time_up && !self.is_autopilot(pick.team_id).await? {
            return Ok(false);
        }

        match self.choose_for(pick.team_id).await? {
            Some((player, _)) if self.is_auction() => self.nominate_for(&pick, &player).await?,
            Some((player, outcome)) => self.use_pick(pick, &player, outcome).await?,
            None => {
                self.pass(pick).await?;
                self.open_next_turn().await?;
            }
        }
        Ok(true)
    }
}
