use std::ops::Deref;

use super::{Client, Discord, Manager, Reply, Server, Value, json};

pub const DYNASTY: &str = include_str!("../../../data/leagues/dynasty.toml");

/// A manager who runs a league, and that league's id.
pub struct Commissioner {
    pub user: Manager,
    pub league: Value,
}

impl Deref for Commissioner {
    type Target = Manager;

    fn deref(&self) -> &Manager {
        &self.user
    }
}

impl Server {
    /// Registers a commissioner of the league. Their own team is in `classic`.
    pub async fn commissioner_of(&self, slug: &str) -> Commissioner {
        let username = format!("runs-{slug}");
        let user = self.stranger().register(&username, "classic").await;
        self.appoint(&username, Some(slug)).await;
        let league = user
            .query(
                &format!("{{ league(slug: \"{slug}\") {{ id }} }}"),
                json!({}),
            )
            .await
            .ok()["id"]
            .take();
        Commissioner { user, league }
    }

    /// Makes a league from its file, as the operator would.
    pub async fn found(&self, source: &str) -> Commissioner {
        use service::{
            admin::Official,
            leagues::versions::{Change, Target, apply},
        };

        let change = Change {
            source: source.into(),
            ..Change::default()
        };
        let league = apply(&self.app, Official::OPERATOR, Target::New, change)
            .await
            .unwrap()
            .league;
        self.commissioner_of(&league.rules.slug).await
    }
}

impl Commissioner {
    /// Sends a mutation, with the league's id added to its input.
    pub async fn mutate_league(&self, name: &str, mut input: Value, fields: &str) -> Reply {
        input["leagueId"] = self.league.clone();
        self.mutate(name, input, fields).await
    }

    /// Sends a mutation, with a reason added to its input.
    pub async fn mutate_with_reason(&self, name: &str, mut input: Value, fields: &str) -> Reply {
        input["reason"] = "By the league's vote".into();
        self.mutate(name, input, fields).await
    }

    pub async fn apply(&self, source: &str) -> Reply {
        self.mutate_league(
            "leagueRulesApply",
            json!({ "source": source }),
            "league { version }",
        )
        .await
    }

    pub async fn read_league(&self, fields: &str) -> Value {
        self.read(&self.league, "League", fields).await
    }
}

impl Discord {
    /// Signs in, and gives the user with the first of their teams.
    pub async fn sign_in(&self, client: &Client, snowflake: &str) -> (Manager, Value) {
        let code = self
            .code(
                client,
                json!({ "id": snowflake, "username": format!("gm{snowflake}") }),
            )
            .await;
        let fields = "session { accessToken refreshToken viewer { teams { id name coins decks { id name } } } }";
        let mut session = client.mutate("discordSignIn", code, fields).await.ok()["session"].take();
        let teams = session["viewer"]["teams"].take();
        let manager = Manager {
            client: client.with_token(&session["accessToken"]),
            refresh_token: session["refreshToken"].clone(),
            team: teams[0]["id"].clone(),
            deck: teams[0]["decks"][0]["id"].clone(),
        };
        (manager, teams)
    }
}
