//! The jobs of this floor. The `jobs` crate runs them.

use entity::id::{CompetitionId, FixtureId, GameId};
use serde::{Deserialize, Serialize};

use crate::platform::queue::Job;

/// Gives the XP, levels, coins, career lines and achievements of a completed game.
#[derive(Serialize, Deserialize)]
pub struct RewardGame {
    pub game: GameId,
}

impl Job for RewardGame {
    const QUEUE: &'static str = "reward_game";
}

/// Writes a completed game's official result, its stat lines and its entry in the feed.
#[derive(Serialize, Deserialize)]
pub struct RecordResult {
    pub game: GameId,
}

impl Job for RecordResult {
    const QUEUE: &'static str = "record_result";
}

/// Moves a season or tournament on, once something has become of this fixture's game.
#[derive(Serialize, Deserialize)]
pub struct AdvanceCompetition {
    pub after: FixtureId,
}

impl Job for AdvanceCompetition {
    const QUEUE: &'static str = "advance_competition";
}

/// Prices a game's pots, or settles them: whichever is due.
#[derive(Serialize, Deserialize)]
pub struct UpdatePots {
    pub game: GameId,
}

impl Job for UpdatePots {
    const QUEUE: &'static str = "tend_pots";
}

/// Plays the games of a season or tournament that may be simulated now.
#[derive(Serialize, Deserialize)]
pub struct SimulateGames {
    pub competition: CompetitionId,
}

impl Job for SimulateGames {
    const QUEUE: &'static str = "simulate_games";
}

/// Works out some completed games' reviews, and adds each man's win probability to the totals.
#[derive(Serialize, Deserialize)]
pub struct ReviewGames {
    pub games: Vec<GameId>,
}

impl Job for ReviewGames {
    const QUEUE: &'static str = "review_games";
}

/// Brings a competition's playoff odds and its news in line with its results.
#[derive(Serialize, Deserialize)]
pub struct UpdateRace {
    pub competition: CompetitionId,
}

impl Job for UpdateRace {
    const QUEUE: &'static str = "update_race";
}
