//! Teams of one name, and a commissioner's renaming, merging and removing of teams.

mod merging;
mod names;
mod removing;

use crate::{card_import::files, support::*};

const LEAGUE: &str =
    "format = 1\nslug = \"river\"\nname = \"River League\"\ncard_set = \"season-2025\"\n";
const TEAMS: &str = include_str!("../../../examples/league/teams.csv");
const ROSTERS: &str = include_str!("../../../examples/league/rosters.csv");
const SCHEDULE: &str = include_str!("../../../examples/league/schedule.csv");
/// The Discord id that the example's sheet gives for the Herons.
const HERONS_GM: &str = "100000000000000001";

/// The example league, imported and open to all.
struct River {
    server: Server,
    discord: Discord,
    boss: Commissioner,
    season: Value,
}

impl River {
    async fn imported() -> Self {
        Self::with_teams_sheet(TEAMS).await
    }

    async fn with_teams_sheet(teams: &str) -> Self {
        let discord = Discord::start().await;
        let server = Server::start_with(|setup| setup.service.discord = discord.settings()).await;
        let boss = server.found(LEAGUE).await;
        server.run(Workers::All).await;
        let mut river = Self {
            server,
            discord,
            boss,
            season: Value::Null,
        };
        river.season = river.import(&[teams, ROSTERS, SCHEDULE]).await["season"]["id"].take();
        river
    }

    async fn import(&self, sheets: &[&str]) -> Value {
        let named = sheets.iter().zip(1..);
        let files = named.map(|(sheet, number)| files(&format!("{number}.csv"), sheet)[0].take());
        let input = json!({ "files": Value::from_iter(files) });
        let report = "report { teamsAdded cardsAdded season { id } }";
        self.boss
            .mutate_league("leagueImport", input, report)
            .await
            .ok()["report"]
            .take()
    }

    async fn join(&self, username: &str, team_name: &str) -> Manager {
        let input = json!({
            "email": format!("{username}@example.com"), "username": username, "password": PASSWORD,
            "league": "river", "teamName": team_name,
        });
        let stranger = self.server.stranger();
        stranger.signed_in(
            &stranger
                .mutate("accountRegister", input, SESSION)
                .await
                .ok()["session"],
        )
    }

    /// Finds the oldest team of that name.
    async fn team(&self, name: &str) -> Value {
        let fields = format!("teamsNamed(name: \"{name}\") {{ id }}");
        self.boss.read_league(&fields).await["teamsNamed"][0]["id"].take()
    }

    async fn team_names(&self) -> Vec<Value> {
        let league = self
            .boss
            .read_league("teams { nodes { distinctName } }")
            .await;
        league["teams"]["nodes"].each("/distinctName")
    }

    async fn merge(&self, team: &Value, into: &Value) -> Reply {
        let input = json!({ "teamId": team, "intoTeamId": into });
        self.boss
            .mutate_with_reason("teamMerge", input, "team { id }")
            .await
    }

    async fn remove(&self, team: &Value) -> Reply {
        self.boss
            .mutate_with_reason(
                "teamRemove",
                json!({ "teamId": team }),
                "team { isRemoved }",
            )
            .await
    }

    async fn start_season(&self) {
        let input = json!({ "competitionId": self.season, "playoffTeams": 4, "terms": {} });
        self.boss.mutate("seasonStart", input, "").await.ok();
    }

    async fn read_season(&self, fields: &str) -> Value {
        self.boss.read(&self.season, "Competition", fields).await
    }

    async fn last_logged(&self) -> Value {
        let log = self
            .boss
            .read_league("log { nodes { action summary } }")
            .await;
        let is_about_a_team = |entry: &&Value| entry["action"].text().contains("_TEAM");
        log["log"]["nodes"]
            .list()
            .iter()
            .find(is_about_a_team)
            .unwrap()
            .clone()
    }

    async fn news_of_team(&self, user: &Client) -> Vec<Value> {
        self.server.queue_rests().await;
        let query = "{ viewer { notifications { nodes { kind message } } } }";
        let inbox = user.query(query, json!({})).await.ok();
        let news = inbox["notifications"]["nodes"].list().iter();
        news.filter(|it| it["kind"] == "TEAM_CHANGED")
            .map(|it| it["message"].clone())
            .collect()
    }
}

async fn card_count(client: &Client, team: &Value) -> i64 {
    client.read(team, "Team", "cards { totalCount }").await["cards"]["totalCount"].number()
}

async fn play_the_computer(manager: &Manager) {
    manager
        .mutate(
            "gameCreate",
            json!({ "deckId": manager.deck, "mode": "VS_AI" }),
            "",
        )
        .await
        .ok();
}
