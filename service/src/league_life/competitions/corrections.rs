//! What a corrected result came too late to change.

use entity::{
    competition::{Model, Status},
    fixture::{self, Correction},
    game,
};
use sea_orm::{ColumnTrait, DatabaseTransaction, EntityTrait, PaginatorTrait, QueryFilter};

use super::Competition;
use crate::Result;

/// What follows from the standings, and stays as it is once it is settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Settled {
    Playoffs,
    Prizes,
}

/// What the fixture's correction came too late to change. It is empty if that was in time, or there was none.
pub fn unchanged_by_correction(competition: &Model, fixture: &fixture::Model) -> Vec<Settled> {
    let mut unchanged = Vec::new();
    let is_late = fixture
        .correction
        .is_some_and(|when| when != Correction::InTime);
    if is_late && !competition.seeds.0.is_empty() {
        unchanged.push(Settled::Playoffs);
    }
    let has_prizes = competition.terms.prizes.iter().any(|&coins| coins > 0);
    if fixture.correction == Some(Correction::AfterFinish) && has_prizes {
        unchanged.push(Settled::Prizes);
    }
    unchanged
}

impl Competition {
    /// What any of its corrections came too late to change.
    pub fn unchanged_by_corrections(&self) -> Vec<Settled> {
        let of_each = |fixture| unchanged_by_correction(&self.row, fixture);
        let mut unchanged: Vec<_> = self.fixtures.iter().flat_map(of_each).collect();
        unchanged.sort_unstable();
        unchanged.dedup();
        unchanged
    }

    /// How far the competition has got, for a correction that has just been made to this fixture.
    pub(super) async fn timing_of_correction(
        &self,
        txn: &DatabaseTransaction,
        fixture: &fixture::Model,
    ) -> Result<Correction> {
        // A playoff game's correction is refused if it is too late to have its effect.
        Ok(if fixture.is_playoff {
            Correction::InTime
        } else if self.row.status == Status::Completed {
            Correction::AfterFinish
        } else if self.have_playoffs_begun(txn).await? {
            Correction::AfterPlayoffsBegan
        } else {
            Correction::InTime
        })
    }

    async fn have_playoffs_begun(&self, txn: &DatabaseTransaction) -> Result<bool> {
        if self.playoffs().any(|fixture| fixture.result.is_some()) {
            return Ok(true);
        }
        let games: Vec<_> = self
            .playoffs()
            .filter_map(|fixture| fixture.game_id)
            .collect();
        let begun = game::Entity::find()
            .filter(game::Column::Id.eq_any(games))
            .filter(game::Column::Status.is_in([game::Status::Active, game::Status::Completed]));
        Ok(begun.count(txn).await? > 0)
    }

    /// Clears the seeds, so that the playoffs are seeded again by standings that have every correction in them.
    pub(super) async fn unseed(&mut self, txn: &DatabaseTransaction) -> Result<()> {
        self.row.seeds.0.clear();
        let mut late = self.fixtures.clone();
        late.retain(|fixture| fixture.correction == Some(Correction::AfterPlayoffsBegan));
        for fixture in late {
            let in_time = fixture::Model {
                correction: Some(Correction::InTime),
                ..fixture
            };
            self.save_fixture(txn, in_time).await?;
        }
        Ok(())
    }
}
