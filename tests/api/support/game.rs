use super::{Client, Json, Manager, Reply, Value, client::contract, json};

/// Two managers and their game.
pub struct Match {
    pub home: Manager,
    pub away: Manager,
    pub id: Value,
}

pub fn default_option(game: &Value) -> Value {
    let defaults: Vec<_> = game["decision"]["options"]
        .list()
        .iter()
        .filter(|option| option["isDefault"] == true)
        .collect();
    assert_eq!(defaults.len(), 1, "{game}");
    defaults[0]["id"].clone()
}

/// Gives the id of the option whose label starts with `label`.
pub fn option(game: &Value, label: &str) -> Value {
    game["decision"]["options"]
        .list()
        .iter()
        .find(|option| option["label"].text().starts_with(label))
        .unwrap()["id"]
        .clone()
}

impl Match {
    /// Sends a challenge in `dynasty`. `settings` are added to the input of a public LIVE game.
    pub async fn challenge(client: &Client, settings: Value) -> Self {
        Self::challenge_in("dynasty", client, settings).await
    }

    pub async fn challenge_in(league: &str, client: &Client, settings: Value) -> Self {
        let home = client.register("home", league).await;
        let away = client.register("away", league).await;
        let mut input = json!({ "deckId": home.deck, "opponentTeamId": away.team, "mode": "LIVE" });
        input
            .as_object_mut()
            .unwrap()
            .extend(settings.as_object().unwrap().clone());
        let id = home.mutate("gameCreate", input, "game { id }").await.ok()["game"]["id"].take();
        Self { home, away, id }
    }

    /// Accepts the challenge, and brings the game to its first decision.
    pub async fn started(self) -> Self {
        self.away
            .call(
                "Accept",
                json!({ "gameId": self.id, "deckId": self.away.deck }),
            )
            .await
            .ok();
        for manager in [&self.home, &self.away] {
            manager
                .call("Ready", json!({ "gameId": self.id }))
                .await
                .ok();
        }
        self
    }

    /// Starts the game with standing orders that ask both sides everything, in any mode.
    pub async fn started_asking_always(self) -> Self {
        let orders = json!({ "gameId": self.id, "standingOrders": "ALWAYS" });
        self.home
            .mutate("gameStandingOrdersSet", orders, "")
            .await
            .ok();
        let input =
            json!({ "gameId": self.id, "deckId": self.away.deck, "standingOrders": "ALWAYS" });
        self.away.mutate("gameAccept", input, "").await.ok();
        self.started().await
    }

    pub async fn live(client: &Client) -> Self {
        Self::challenge(client, json!({})).await.started().await
    }

    /// Starts several live games between the same two managers.
    pub async fn several(client: &Client, count: usize) -> Vec<Self> {
        let mut games = vec![Self::live(client).await];
        for _ in 1..count {
            let home = games[0].home.clone();
            let away = games[0].away.clone();
            let input = json!({ "deckId": home.deck, "opponentTeamId": away.team, "mode": "LIVE" });
            let id =
                home.mutate("gameCreate", input, "game { id }").await.ok()["game"]["id"].take();
            games.push(Self { home, away, id }.started().await);
        }
        games
    }

    /// Points both managers at another server.
    pub fn reconnect(&mut self, server: &Client) {
        self.home.client.url.clone_from(&server.url);
        self.away.client.url.clone_from(&server.url);
    }

    /// Runs the contract's `Turn` query.
    pub async fn turn(&self) -> Value {
        self.home.call("Game", json!({ "id": self.id })).await.ok()
    }

    pub async fn read(&self, fields: &str) -> Value {
        self.home
            .query(
                &format!("query ($id: ID!) {{ game(id: $id) {{ {fields} }} }}"),
                json!({ "id": self.id }),
            )
            .await
            .ok()
    }

    pub fn to_decide(&self, turn: &Value) -> &Manager {
        if turn["decision"]["side"] == "HOME" {
            &self.home
        } else {
            &self.away
        }
    }

    pub fn answer(&self, turn: &Value, option: &Value) -> Value {
        contract(
            "Decide",
            json!({ "gameId": self.id, "decisionId": turn["decision"]["id"], "optionId": option }),
        )
    }

    pub async fn decide_as(&self, client: &Client, turn: &Value, option: &Value) -> Reply {
        client.post(self.answer(turn, option)).await.unwrap()
    }

    /// The side to decide picks `option`. Gives the next turn.
    pub async fn decide(&self, turn: &Value, option: &Value) -> Value {
        self.decide_as(self.to_decide(turn), turn, option)
            .await
            .ok()["game"]
            .take()
    }

    /// Plays the options that `pick` gives, until it gives none or the game is over.
    pub async fn play(&self, mut pick: impl FnMut(&Value) -> Option<Value>) -> Value {
        let mut turn = self.turn().await;
        while let Some(option) = (turn["status"] == "ACTIVE").then(|| pick(&turn)).flatten() {
            turn = self.decide(&turn, &option).await;
        }
        turn
    }

    pub async fn play_plainly(&self, decisions: usize) -> Value {
        let mut left = 0..decisions;
        self.play(|turn| left.next().map(|_| default_option(turn)))
            .await
    }

    /// Plays the first inning, since a game that is given up sooner pays nobody.
    pub async fn play_an_inning(&self) {
        self.play(|turn| (turn["inning"] == 1).then(|| default_option(turn)))
            .await;
    }

    pub async fn concede(&self) -> Value {
        self.away
            .mutate(
                "gameConcede",
                json!({ "gameId": self.id }),
                "game { status sequence }",
            )
            .await
            .ok()["game"]
            .take()
    }

    /// Gives each page of the contract's `History` query, as a whole reply.
    pub async fn history_pages(&self) -> Vec<Value> {
        let mut pages: Vec<Value> = Vec::new();
        loop {
            let info = pages
                .last()
                .map(|page| &page["data"]["game"]["events"]["pageInfo"]);
            if info.is_some_and(|info| info["hasNextPage"] == false) {
                return pages;
            }
            let reply = self
                .home
                .call(
                    "History",
                    json!({ "id": self.id, "after": info.map(|info| &info["endCursor"]) }),
                )
                .await
                .0;
            assert!(reply["errors"].is_null(), "{reply}");
            pages.push(reply);
        }
    }

    /// Gives the line of each of the first hundred events that is a play.
    pub async fn first_plays(&self) -> Vec<Value> {
        let events = self
            .read("events(first: 100) { nodes { __typename commentary } }")
            .await;
        let events = events["events"]["nodes"].list().iter();
        let plays = events.filter(|event| event["__typename"] == "PlayMade");
        plays.map(|play| play["commentary"].clone()).collect()
    }

    pub async fn history(&self) -> Vec<Value> {
        self.history_pages()
            .await
            .iter()
            .flat_map(|page| page["data"]["game"]["events"]["nodes"].list().to_vec())
            .collect()
    }
}
