//! A franchise's season, of which one more week is simulated as each fault strikes.

use super::{crowd::Crowd, listeners::Listener};
use crate::{
    franchise::Franchise,
    support::{Client, Value, json, mutation},
};

const GAMES_A_WEEK: usize = 2;
const PLAYOFF_TEAMS: i64 = 2;

pub struct Season {
    league: Franchise,
    id: Value,
    /// How many games the schedule has, without the playoffs.
    pub scheduled_games: usize,
}

impl Season {
    /// Founds a league of one GM and the computer's clubs, drafts it, and opens its season.
    pub async fn open(
        client: &Client,
        teams: usize,
        weeks: usize,
        listener: &mut Listener,
    ) -> Self {
        let gm = client.register("simulator", "dynasty").await;
        let series_games = GAMES_A_WEEK.to_string();
        let rules = [
            ("season.series_games", series_games.as_str()),
            ("season.best_of", "3"),
        ];
        let league = Franchise::found(vec![gm], teams, &rules).await;
        listener.listen_to(league.boss(), &league.id).await;
        league.draft_by_computer().await;
        let games_a_team = weeks * GAMES_A_WEEK;
        let id = league.open_season(games_a_team as i64, PLAYOFF_TEAMS).await;
        Self {
            league,
            id,
            scheduled_games: games_a_team * teams / 2,
        }
    }

    /// Asks for a simulation, and says whether it was still running when the answer came.
    pub async fn simulate(&self, crowd: &Crowd, node: usize, until: &str) -> bool {
        let input = json!({ "competitionId": self.id, "until": until });
        let request = mutation("seasonSimulate", input, "competition { isSimulating }");
        let reply = crowd.insist(self.league.boss(), node, request).await;
        reply["competition"]["isSimulating"] == true
    }
}
