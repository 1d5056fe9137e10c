//! Franchise leagues: founding, drafts, moves, trades, seasons and rollovers.

mod auctions;
mod claims;
mod draft_clock;
mod drafts;
mod founding;
mod importing;
mod members;
mod random_years;
mod rollover;
mod rosters;
mod seasons;
mod trades;

use chrono::TimeDelta;

use crate::support::{Client, Json, Manager, Reply, Server, Value, Workers, eventually, json};

const PLAYER: &str =
    "status gamesOut card { id template { id name points playerKey kind pitcher { role } } }";

/// A franchise league, seen by its people.
pub struct Franchise {
    /// The founder is first. Each has the team at the same place in `teams`.
    pub gms: Vec<Manager>,
    /// Every team, in the order of the first draft.
    pub teams: Vec<Value>,
    pub id: Value,
    pub draft: Value,
}

pub fn settings(pairs: &[(&str, &str)]) -> Value {
    pairs
        .iter()
        .map(|(key, value)| json!({ "key": key, "value": value }))
        .collect()
}

/// Gives the code in a link's fragment.
pub fn code_in(link: &Value) -> &str {
    link.text().split_once("#code=").unwrap().1
}

impl Franchise {
    /// The first of `people` founds the league, and the others join by its link.
    pub async fn found(mut people: Vec<Manager>, teams: usize, rules: &[(&str, &str)]) -> Self {
        let rules = settings(&[&[("draft.order", "given")], rules].concat());
        let input = json!({ "name": "Valley League", "kind": "FRANCHISE", "teams": teams, "settings": rules });
        let fields = "league { id joinUrl viewerTeam { id } draft { id order { id } } }";
        let league = people[0].mutate("leagueFound", input, fields).await.ok()["league"].take();
        people[0].team = league["viewerTeam"]["id"].clone();
        for gm in &mut people[1..] {
            let input = json!({ "leagueId": league["id"], "code": code_in(&league["joinUrl"]) });
            gm.team = gm.mutate("leagueJoin", input, "team { id }").await.ok()["team"]["id"].take();
        }
        Self {
            gms: people,
            teams: league["draft"]["order"].each("/id"),
            id: league["id"].clone(),
            draft: league["draft"]["id"].clone(),
        }
    }

    /// Starts a server with its workers, and founds a league whose draft waits to start.
    async fn start(people: usize, teams: usize, rules: &[(&str, &str)]) -> (Server, Self) {
        let server = Server::start().await;
        server.run(Workers::All).await;
        let mut gms = Vec::new();
        for number in 0..people {
            gms.push(server.register(&format!("gm{number}")).await);
        }
        (server, Self::found(gms, teams, rules).await)
    }

    /// The same, after the computer has drafted for everyone.
    pub async fn drafted(people: usize, teams: usize, rules: &[(&str, &str)]) -> (Server, Self) {
        let (server, league) = Self::start(people, teams, rules).await;
        league.draft_by_computer().await;
        (server, league)
    }

    pub fn boss(&self) -> &Manager {
        &self.gms[0]
    }

    pub async fn read(&self, fields: &str) -> Value {
        self.boss().read(&self.id, "League", fields).await
    }

    pub async fn read_draft(&self, fields: &str) -> Value {
        self.boss().read(&self.draft, "Draft", fields).await
    }

    /// Sends one of the commissioner's mutations for the draft.
    pub async fn run_draft(&self, mutation: &str) -> Reply {
        self.boss()
            .mutate(mutation, json!({ "draftId": self.draft }), "")
            .await
    }

    /// Sends one of the commissioner's mutations for the league.
    pub async fn run(&self, mutation: &str, mut input: Value) -> Reply {
        input["leagueId"] = self.id.clone();
        self.boss().mutate(mutation, input, "").await
    }

    async fn set_rules(&self, rules: &[(&str, &str)]) -> Reply {
        self.run("leagueSettingsSet", json!({ "settings": settings(rules) }))
            .await
    }

    async fn set_autopilots(&self, is_on: bool) {
        for gm in &self.gms {
            gm.for_team("teamAutopilotSet", json!({ "isOn": is_on }))
                .await
                .ok();
        }
    }

    /// Has the computer make every pick that is left.
    pub async fn draft_by_computer(&self) {
        self.set_autopilots(true).await;
        self.run_draft("draftStart").await.ok();
        eventually("the draft ends", async || {
            (self.read_draft("status").await["status"] == "COMPLETED").then_some(())
        })
        .await;
        self.set_autopilots(false).await;
    }

    /// Waits until the pick with this number is on the clock, and gives it.
    async fn turn(&self, number: i64) -> Value {
        eventually("the pick is on the clock", async || {
            let mut draft = self
                .read_draft("onTheClock { number deadline team { id } nominee { id } }")
                .await;
            Some(draft["onTheClock"].take()).filter(|turn| turn["number"] == number)
        })
        .await
    }

    /// The ids of the first cards of players whom nobody owns. `arguments` filter and sort them.
    pub async fn free_agents(&self, arguments: &str) -> Vec<Value> {
        let fields = format!(
            "franchise {{ freeAgents(first: 50 {arguments}) {{ nodes {{ template {{ id }} }} }} }}"
        );
        self.read(&fields).await["franchise"]["freeAgents"]["nodes"].each("/template/id")
    }

    /// Relievers who fit on any roster.
    pub async fn cheap_relievers(&self) -> Vec<Value> {
        self.free_agents("isOnWaivers: false, filter: { role: RELIEVER, maxPoints: 30 }")
            .await
    }

    pub async fn pick(&self, gm: &Manager, number: i64, template: &Value) -> Reply {
        gm.call(
            "Pick",
            json!({ "draftId": self.draft, "number": number, "templateId": template }),
        )
        .await
    }

    pub async fn players(&self, team: &Value) -> Vec<Value> {
        let fields = format!("roster {{ players {{ {PLAYER} }} }}");
        self.boss().read(team, "Team", &fields).await["roster"]["players"]
            .list()
            .to_vec()
    }

    /// The cards of a team's players who are on one list.
    pub async fn cards(&self, team: &Value, status: &str) -> Vec<Value> {
        let players = self.players(team).await.into_iter();
        players
            .filter(|player| player["status"] == status)
            .map(|player| player["card"].clone())
            .collect()
    }

    async fn owner_of(&self, template: &Value) -> Option<Value> {
        for team in &self.teams {
            if self
                .players(team)
                .await
                .iter()
                .any(|player| player["card"]["template"]["id"] == *template)
            {
                return Some(team.clone());
            }
        }
        None
    }

    /// The league's transactions of some kinds, newest first.
    async fn transactions(&self, kinds: &str) -> Value {
        let nodes = "nodes { kind amount team { id } fromTeam { id } template { id } pick { id } }";
        let fields =
            format!("franchise {{ transactions(kinds: [{kinds}], first: 100) {{ {nodes} }} }}");
        self.read(&fields).await["franchise"]["transactions"]["nodes"].take()
    }

    pub async fn open_season(&self, games: i64, playoff_teams: i64) -> Value {
        let input =
            json!({ "leagueId": self.id, "gamesATeam": games, "playoffTeams": playoff_teams });
        self.boss().call("OpenSeason", input).await.ok()["competition"]["id"].take()
    }

    /// Everyone agrees to simulate so far, and this waits until that is done.
    pub async fn simulate(&self, season: &Value, until: &str) {
        for gm in &self.gms {
            gm.call(
                "Simulate",
                json!({ "competitionId": season, "until": until }),
            )
            .await
            .ok();
        }
        eventually("the simulation ends", async || {
            let season = self
                .boss()
                .read(season, "Competition", "isSimulating status")
                .await;
            let is_done = if until == "END" {
                season["status"] == "COMPLETED"
            } else {
                season["isSimulating"] == false
            };
            is_done.then_some(())
        })
        .await;
    }

    async fn roll_over(&mut self) {
        let mut rolled = self
            .boss()
            .call("RollOver", json!({ "leagueId": self.id }))
            .await
            .ok();
        self.draft = rolled["league"]["draft"]["id"].take();
    }

    /// Moves the clock on, and keeps everyone signed in.
    async fn wait(&mut self, server: &Server, time: TimeDelta) {
        server.renew_heartbeat().await;
        server.advance(time).await;
        for gm in &mut self.gms {
            gm.client.token = None;
            gm.renew().await;
        }
    }
}

impl Manager {
    /// Sends a mutation, with the team's id added to its input.
    pub async fn for_team(&self, name: &str, mut input: Value) -> Reply {
        input["teamId"] = self.team.clone();
        self.mutate(name, input, "").await
    }

    pub async fn claim(&self, claims: &[(&Value, &Value)]) -> Reply {
        let as_input = |(template, drop): &(&Value, &Value)| json!({ "templateId": template, "dropCardId": drop });
        self.for_team(
            "claimsSet",
            json!({ "claims": claims.iter().map(as_input).collect::<Value>() }),
        )
        .await
    }
}

/// Waits for a notification that has `words` in it, and gives its text.
async fn is_told(client: &Client, words: &str) -> String {
    eventually(words, async || {
        let inbox = client
            .query(
                "{ viewer { notifications { nodes { message } } } }",
                json!({}),
            )
            .await
            .ok();
        let messages = inbox["notifications"]["nodes"].each("/message");
        messages
            .iter()
            .map(|message| message.text().to_owned())
            .find(|message| message.contains(words))
    })
    .await
}
