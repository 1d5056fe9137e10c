//! Checks the simulated season, which is the only competition in the run.

use service::{App, Options, games};

use super::{Checker, api_id};

impl Checker {
    pub async fn season_ends(&self) {
        let unfinished =
            "SELECT status FROM competitions WHERE status <> 'completed' OR champion_id IS NULL";
        self.none_is_left("unfinished seasons", unfinished).await;
    }

    /// Gives the number of games, with those of the playoffs.
    pub async fn fixtures_are_decided_once(&self, scheduled_games: usize) -> usize {
        let schedule = self
            .column("SELECT id::text FROM fixtures WHERE NOT is_playoff")
            .await;
        assert_eq!(schedule.len(), scheduled_games);
        let playoffs = self
            .column("SELECT id::text FROM fixtures WHERE is_playoff")
            .await;
        assert!(!playoffs.is_empty());

        let by_fixtures = "SELECT concat_ws(' ', id, game_id, result ->> 'winner', result #>> '{runs,home}', result #>> '{runs,away}')
            FROM fixtures";
        let by_games = "SELECT concat_ws(' ', terms ->> 'fixture', id, CASE WHEN is_home_win THEN 'home' ELSE 'away' END, home_runs, away_runs)
            FROM games LEFT JOIN game_results ON game_id = id LEFT JOIN result_feed USING (game_id)
            WHERE league_id IN (SELECT league_id FROM competitions)";
        self.agree("fixtures and their games", by_fixtures, by_games)
            .await;

        let app = App::new(self.0.clone(), Options::default()).await.unwrap();
        let ids = format!("SELECT {} FROM fixtures", api_id("game", "game_id"));
        let ids = self.column(&ids).await;
        for id in &ids {
            let replay = games::replay(&app, id.parse().unwrap()).await.unwrap();
            assert_eq!(replay, Ok(()), "{id}");
        }
        ids.len()
    }
}
