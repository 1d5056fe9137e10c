//! Says how large and how long each part is.

use std::time::Duration;

/// The sizes and the durations of one run.
pub struct Plan {
    pub clients: usize,
    /// The floor, the baseline and Dugout take turns, so that a noisy moment costs each about the same.
    pub rounds: usize,
    /// How long a round lasts. pgbench needs whole seconds.
    pub round: Duration,
    /// How long each part lasts that goes at a fixed pace.
    pub steady_for: Duration,
    /// How long an idle server is watched.
    pub rest_for: Duration,
    pub turns_a_second: u32,
    pub turns_a_second_beside_readers: u32,
    /// Clients that each send one heavy read after another.
    pub readers: usize,
    /// The spectators of the one game that has a crowd.
    pub crowd: usize,
    pub watched_games: usize,
    pub spectators_a_game: usize,
    pub live_games: usize,
    /// The live games' first deadlines are spread over this time.
    pub time_out_over: Duration,
    pub idle_games: usize,
    /// How many games the `storage` part plays between two vacuums.
    pub games_a_wave: usize,
    /// The number of teams at each size of data. Each team has 500 cards, 50 listings and 500 plays.
    pub teams: Vec<usize>,
    pub samples: usize,
    pub simulated_games: u64,
    pub franchise_teams: usize,
    pub franchise_games_a_team: usize,
    pub turns_a_second_beside_season: u32,
}

impl Plan {
    pub fn full(is_quick: bool) -> Self {
        Self {
            clients: 64,
            rounds: 3,
            round: Duration::from_secs(8),
            steady_for: Duration::from_secs(20),
            rest_for: Duration::from_secs(30),
            turns_a_second: 1000,
            turns_a_second_beside_readers: 200,
            readers: 16,
            crowd: 1000,
            watched_games: 100,
            spectators_a_game: 100,
            live_games: 1000,
            time_out_over: Duration::from_secs(15),
            idle_games: 100_000,
            games_a_wave: 25,
            teams: if is_quick {
                vec![2000]
            } else {
                vec![2000, 20_000]
            },
            samples: 300,
            simulated_games: 200_000,
            franchise_teams: 16,
            franchise_games_a_team: 72,
            turns_a_second_beside_season: 50,
        }
    }

    /// Shows that the benchmark works, and measures nothing.
    pub fn toy() -> Self {
        Self {
            clients: 2,
            rounds: 1,
            round: Duration::from_secs(1),
            steady_for: Duration::from_millis(300),
            rest_for: Duration::from_millis(100),
            turns_a_second: 10,
            turns_a_second_beside_readers: 10,
            readers: 2,
            crowd: 3,
            watched_games: 2,
            spectators_a_game: 2,
            live_games: 2,
            time_out_over: Duration::ZERO,
            idle_games: 4,
            games_a_wave: 1,
            teams: vec![4],
            samples: 2,
            simulated_games: 100,
            franchise_teams: 2,
            franchise_games_a_team: 4,
            turns_a_second_beside_season: 10,
        }
    }
}
