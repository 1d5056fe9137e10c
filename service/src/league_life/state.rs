//! This floor's part of an [`App`](crate::App).

use std::sync::Arc;

use domain::commentary::Stakes;
use entity::id::GameId;
use moka::{policy::EvictionPolicy, sync::Cache};

use crate::{
    league_life::{broadcasts::Broadcast, stats::reviews::Reviews},
    platform::cores::Cores,
};

const STAKES_KEPT: u64 = 2000;
const BROADCASTS_KEPT: u64 = 200;

pub(crate) struct LeagueLifeState {
    pub reviews: Reviews,
    pub odds_cores: Cores,
    /// What is at stake in a game is settled before it starts.
    pub stakes: Cache<GameId, Stakes>,
    /// Each is of a game up to one sequence, so that its pages of events and its spectators share it.
    pub broadcasts: Cache<(GameId, i32), Arc<Broadcast>>,
}

impl Default for LeagueLifeState {
    fn default() -> Self {
        Self {
            reviews: Reviews::default(),
            odds_cores: Cores::one().at_low_priority(),
            stakes: Cache::new(STAKES_KEPT),
            broadcasts: Cache::builder()
                .max_capacity(BROADCASTS_KEPT)
                .eviction_policy(EvictionPolicy::lru())
                .build(),
        }
    }
}
