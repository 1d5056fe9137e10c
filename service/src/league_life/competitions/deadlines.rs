//! A fixture's deadline: the AI plays for whoever is absent, and after a grace for both.

use chrono::{DateTime, TimeDelta, Utc};
use domain::game::PerSide;
use entity::{
    competition::Status,
    fixture::{self, Outcome},
};
use sea_orm::DatabaseTransaction;

use super::Competition;
use crate::{
    App, Result,
    games::{
        self,
        lobby::scheduled::{self, Enforced, Lateness},
    },
};

/// How soon a late game is checked again if it is paused, or its result is on its way.
const CHECK_AGAIN_AFTER: TimeDelta = TimeDelta::minutes(1);

/// A late fixture as it was, and what was done about it.
pub(super) struct LateFixture {
    fixture: fixture::Model,
    enforced: Enforced,
}

/// Has the AI play for the absent in each late fixture.
///
/// This runs outside the competition's lock, since the AI may play whole games.
pub(super) async fn enforce(app: &App, competition: &Competition) -> Result<Vec<LateFixture>> {
    // Nobody is absent while no server is up.
    let now = games::keep_heartbeat(app).await?;
    if competition.row.status != Status::Active {
        return Ok(Vec::new());
    }
    let mut late = Vec::new();
    for fixture in competition.unplayed() {
        let is_due = competition.due_at(fixture).is_some_and(|at| at <= now);
        if let Some(game) = fixture.game_id
            && is_due
        {
            let lateness = if fixture.is_overdue {
                Lateness::GraceOver
            } else {
                Lateness::Deadline
            };
            let enforced = scheduled::play_for_absent(app, game, lateness).await?;
            late.push(LateFixture {
                fixture: fixture.clone(),
                enforced,
            });
        }
    }
    Ok(late)
}

impl Competition {
    /// When the AI next steps in. `None` for a fixture that has no game or no deadline.
    fn due_at(&self, fixture: &fixture::Model) -> Option<DateTime<Utc>> {
        match (fixture.game_id, fixture.deadline) {
            (Some(_), Some(deadline)) if fixture.is_overdue => Some(deadline + self.grace()),
            (Some(_), Some(deadline)) => Some(deadline),
            _ => None,
        }
    }

    /// Records what [`enforce`] did, for each fixture that has not changed meanwhile.
    pub(super) async fn note_enforced(
        &mut self,
        txn: &DatabaseTransaction,
        late: &[LateFixture],
        now: DateTime<Utc>,
    ) -> Result<()> {
        for LateFixture { fixture, enforced } in late {
            if !self.fixtures.contains(fixture) {
                continue;
            }
            let mut overdue = fixture::Model {
                is_overdue: true,
                ..fixture.clone()
            };
            match (enforced, fixture.game_id) {
                (Enforced::Done, _) => {}
                (&Enforced::Forfeited { winner, reason }, Some(game)) => {
                    if !scheduled::close_lobby(txn, game, now).await? {
                        continue;
                    }
                    overdue.game_id = None;
                    overdue.result = Some(Outcome {
                        winner,
                        runs: PerSide::default(),
                    });
                    overdue.forfeit = Some(reason);
                    overdue.awarded_at = Some(now);
                }
                _ => continue,
            }
            self.save_fixture(txn, overdue).await?;
        }
        Ok(())
    }

    /// When the timer must next advance the competition. A late fixture that is still as it was is checked again soon.
    pub(super) fn next_check_at(
        &self,
        late: &[LateFixture],
        now: DateTime<Utc>,
    ) -> Option<DateTime<Utc>> {
        let is_stuck = |fixture| late.iter().any(|late| &late.fixture == fixture);
        self.unplayed()
            .filter_map(|fixture| {
                if is_stuck(fixture) {
                    Some(now + CHECK_AGAIN_AFTER)
                } else {
                    self.due_at(fixture)
                }
            })
            .min()
    }
}
