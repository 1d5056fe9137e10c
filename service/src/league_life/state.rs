//! This floor's part of an [`App`](crate::App).

use domain::commentary::Stakes;
use entity::id::GameId;
use moka::sync::Cache;

use crate::{league_life::stats::reviews::Reviews, platform::cores::Cores};

const STAKES_KEPT: u64 = 2000;

pub(crate) struct LeagueLifeState {
    pub reviews: Reviews,
    pub odds_cores: Cores,
    /// What is at stake in a game is settled before it starts.
    pub stakes: Cache<GameId, Stakes>,
}

impl Default for LeagueLifeState {
    fn default() -> Self {
        Self {
            reviews: Reviews::default(),
            odds_cores: Cores::one().at_low_priority(),
            stakes: Cache::new(STAKES_KEPT),
        }
    }
}
