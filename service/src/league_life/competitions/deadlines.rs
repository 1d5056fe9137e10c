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

/// For a late game that is paused, or whose result is on its way.
const LOOK_AGAIN: TimeDelta = TimeDelta::minutes(1);

/// A late fixture as it was, and what was done about it.
pub(super) struct Dealt(fixture::Model, Enforced);

/// Outside the competition's lock, since the AI may play whole games.
pub(super) async fn enforce(app: &App, competition: &Competition) -> Result<Vec<Dealt>> {
    // Nobody is absent while no server is up.
    let now = games::keep_heartbeat(app).await?;
    let mut dealt = Vec::new();
    for fixture in competition
        .unplayed()
        .filter(|_| competition.row.status == Status::Active)
    {
        let Some((game, _)) = fixture
            .game_id
            .zip(competition.due_at(fixture).filter(|&at| at <= now))
        else {
            continue;
        };
        let lateness = if fixture.is_overdue {
            Lateness::GraceOver
        } else {
            Lateness::Deadline
        };
        dealt.push(Dealt(
            fixture.clone(),
            scheduled::play_for_absent(app, game, lateness).await?,
        ));
    }
    Ok(dealt)
}

impl Competition {
    fn due_at(&self, fixture: &fixture::Model) -> Option<DateTime<Utc>> {
        let deadline = fixture.game_id.and(fixture.deadline)?;
        Some(if fixture.is_overdue {
            deadline + self.grace()
        } else {
            deadline
        })
    }

    pub(super) async fn note_enforced(
        &mut self,
        txn: &DatabaseTransaction,
        dealt: &[Dealt],
        now: DateTime<Utc>,
    ) -> Result<()> {
        for Dealt(fixture, enforced) in dealt {
            let changed = match (enforced, fixture.game_id) {
                _ if !self.fixtures.contains(fixture) => continue,
                (Enforced::Done, _) => fixture::Model {
                    is_overdue: true,
                    ..fixture.clone()
                },
                (&Enforced::Forfeited { winner, reason }, Some(game))
                    if scheduled::close_lobby(txn, game, now).await? =>
                {
                    fixture::Model {
                        is_overdue: true,
                        game_id: None,
                        result: Some(Outcome {
                            winner,
                            runs: PerSide::default(),
                        }),
                        forfeit: Some(reason),
                        awarded_at: Some(now),
                        ..fixture.clone()
                    }
                }
                _ => continue,
            };
            self.save_fixture(txn, changed).await?;
        }
        Ok(())
    }

    pub(super) fn next_look(&self, dealt: &[Dealt], now: DateTime<Utc>) -> Option<DateTime<Utc>> {
        let is_stuck = |fixture| dealt.iter().any(|dealt| &dealt.0 == fixture);
        self.unplayed()
            .filter_map(|fixture| {
                if is_stuck(fixture) {
                    Some(now + LOOK_AGAIN)
                } else {
                    self.due_at(fixture)
                }
            })
            .min()
    }
}
