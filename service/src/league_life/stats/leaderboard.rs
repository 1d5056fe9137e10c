//! The plain case of a ranking: one measure over some games, best first.

use super::{Group, Leader, Measure, Ranking, Scope};
use crate::{
    App, Result,
    games::GameFilter,
    platform::paging::{Page, PageRequest},
};

/// A ranking over public games, whoever asks, best first. Its cursors are places.
pub struct Leaderboard {
    pub measure: Measure,
    pub group: Group,
    pub filter: GameFilter,
    /// The least that a leader must have of the count itself, or of a rate's qualifier.
    pub minimum: Option<u32>,
}

impl Leaderboard {
    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<Leader>> {
        self.ranking().page(app, request).await
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        self.ranking().count(app).await
    }

    fn ranking(&self) -> Ranking {
        let mut ranking = Ranking::new(self.measure, self.group, Scope::from(self.filter.clone()));
        ranking.minimum = self.minimum;
        ranking
    }
}
