//! Registers users who play each other through the API.

use std::{
    cell::{Cell, RefCell},
    sync::LazyLock,
};

use anyhow::Context;
use futures_util::future::try_join_all;
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};
use serde_json::{Value, json};

use crate::{client::Client, documents::document, server::Server};

/// How often a bot picks among all the options. Otherwise it takes the plain one.
const RANDOM_CHOICE_RATE: f64 = 0.1;
/// The time for a decision in a game whose clock is not what is measured.
const UNHURRIED_SECONDS: u64 = 3600;
const CONNECTIONS_TO_SET_UP: usize = 8;

static DECIDE: LazyLock<String> = LazyLock::new(|| document("Decide"));

/// A signed-in user, with the ids of a team and its deck.
pub struct Bot {
    tokens: RefCell<Value>,
    team: Value,
    deck: Value,
}

/// A home side and a visitor for each client. They are given games in rotation.
pub struct Bots {
    pairs: Vec<[Bot; 2]>,
    games: Cell<u64>,
}

/// A game between two bots.
pub struct Match<'a> {
    /// The home side, then the visitor.
    pub sides: [&'a Bot; 2],
    /// The game as the last reply gave it, in the shape of the contract's `Turn`.
    pub turn: Value,
    rng: ChaCha8Rng,
}

/// The mode and the clock of a challenge.
#[derive(Clone, Copy)]
pub struct Terms {
    pub mode: &'static str,
    pub decision_seconds: u64,
}

impl Terms {
    pub const LIVE: Self = Self {
        mode: "LIVE",
        decision_seconds: UNHURRIED_SECONDS,
    };
    pub const ASYNC: Self = Self {
        mode: "ASYNC",
        decision_seconds: 24 * UNHURRIED_SECONDS,
    };
}

impl Bot {
    async fn register(client: &mut Client, name: String) -> anyhow::Result<Self> {
        let account = json!({
            "email": format!("{name}@example.com"),
            "username": name,
            "password": "a bot's long password",
        });
        let tokens = client.send(None, &document("Register"), account).await?["session"].take();
        let home = client
            .send(tokens["accessToken"].as_str(), &document("Home"), json!({}))
            .await?;
        let team = &home["teams"][0];
        Ok(Self {
            tokens: tokens.into(),
            team: team["id"].clone(),
            deck: team["decks"][0]["id"].clone(),
        })
    }

    pub fn token(&self) -> String {
        self.tokens.borrow()["accessToken"]
            .as_str()
            .unwrap_or_default()
            .into()
    }

    /// Sends a mutation as this bot, and gives the game in its payload.
    async fn act(
        &self,
        client: &mut Client,
        document: &str,
        variables: Value,
    ) -> anyhow::Result<Value> {
        let mut payload = client
            .send(Some(&self.token()), document, variables)
            .await?;
        Ok(payload["game"].take())
    }
}

impl Bots {
    /// The pairs are numbered from `first`, since a kept database has the names of earlier runs.
    pub async fn register(server: &Server, first: usize, pairs: usize) -> anyhow::Result<Self> {
        let register = async |number, client: &mut Client| {
            Ok([
                Bot::register(client, format!("home{number}")).await?,
                Bot::register(client, format!("away{number}")).await?,
            ])
        };
        Ok(Self {
            pairs: set_up(server, first..first + pairs, register).await?,
            games: Cell::default(),
        })
    }

    pub fn tokens(&self) -> impl Iterator<Item = String> {
        self.pairs.iter().flatten().map(Bot::token)
    }

    /// Renews every bot's tokens, since an access token does not last a whole run.
    pub async fn refresh_tokens(&self, server: &Server) -> anyhow::Result<()> {
        let refresh = async |bot: &Bot, client: &mut Client| {
            let variables = json!({ "token": bot.tokens.borrow()["refreshToken"] });
            let mut payload = client.send(None, &document("Refresh"), variables).await?;
            bot.tokens.replace(payload["session"].take());
            Ok(())
        };
        set_up(server, self.pairs.iter().flatten(), refresh)
            .await
            .map(drop)
    }

    /// Opens a challenge and accepts it. An ASYNC game starts with that.
    pub async fn lobby(&self, client: &mut Client, terms: Terms) -> anyhow::Result<Match<'_>> {
        let number = self.games.replace(self.games.get() + 1);
        // Opponents change, since only a few games a day against the same one are paid.
        let place = number as usize;
        let pairs = self.pairs.len();
        let home = &self.pairs[place % pairs][0];
        let away = &self.pairs[(place + place / pairs) % pairs][1];
        let input = json!({
            "deckId": home.deck,
            "opponentTeamId": away.team,
            "mode": terms.mode,
            "clock": { "decisionSeconds": terms.decision_seconds },
            "standingOrders": "ALWAYS",
        });
        let game = home
            .act(client, &document("Open"), json!({ "input": input }))
            .await?;
        let input =
            json!({ "gameId": game["id"], "deckId": away.deck, "standingOrders": "ALWAYS" });
        let turn = away
            .act(client, &document("Join"), json!({ "input": input }))
            .await?;
        Ok(Match {
            sides: [home, away],
            turn,
            rng: ChaCha8Rng::seed_from_u64(number),
        })
    }

    pub async fn start(&self, client: &mut Client, terms: Terms) -> anyhow::Result<Match<'_>> {
        let mut game = self.lobby(client, terms).await?;
        game.get_ready(client).await?;
        Ok(game)
    }

    pub async fn start_many(
        &self,
        server: &Server,
        games: usize,
    ) -> anyhow::Result<Vec<Match<'_>>> {
        set_up(server, 0..games, async |_, client| {
            self.start(client, Terms::LIVE).await
        })
        .await
    }
}

impl Match<'_> {
    pub fn id(&self) -> &Value {
        &self.turn["id"]
    }

    pub fn sequence(&self) -> u64 {
        self.turn["sequence"].as_u64().unwrap_or_default()
    }

    pub fn is_over(&self) -> bool {
        self.turn["status"] == "COMPLETED"
    }

    pub async fn get_ready(&mut self, client: &mut Client) -> anyhow::Result<()> {
        for bot in self.sides {
            if self.turn["status"] == "PENDING" {
                self.turn = bot
                    .act(client, &document("Ready"), json!({ "gameId": self.id() }))
                    .await?;
            }
        }
        Ok(())
    }

    /// Sends one `gameDecide`, as the side that is asked.
    pub async fn take_turn(&mut self, client: &mut Client) -> anyhow::Result<()> {
        let decision = &self.turn["decision"];
        let options = decision["options"]
            .as_array()
            .with_context(|| format!("no decision in {}", self.turn))?;
        let option = if self.rng.random_bool(RANDOM_CHOICE_RATE) {
            options.choose(&mut self.rng)
        } else {
            options.first()
        };
        let answer = json!({
            "gameId": self.id(),
            "decisionId": decision["id"],
            "optionId": option.context("no option")?["id"],
        });
        let [home, away] = self.sides;
        let bot = if decision["side"] == "AWAY" {
            away
        } else {
            home
        };
        self.turn = bot.act(client, &DECIDE, answer).await?;
        Ok(())
    }

    /// Plays so many turns, or to the end of the game.
    pub async fn play(&mut self, client: &mut Client, turns: usize) -> anyhow::Result<()> {
        for _ in 0..turns {
            if self.is_over() {
                break;
            }
            self.take_turn(client).await?;
        }
        Ok(())
    }
}

/// Ends the games, so that their clocks and forfeits do not fall in another part.
pub async fn concede_all(server: &Server, games: Vec<Match<'_>>) -> anyhow::Result<()> {
    let concede = async |game: Match<'_>, client: &mut Client| {
        let [_, away] = game.sides;
        let variables = json!({ "gameId": game.id() });
        away.act(client, &document("Concede"), variables).await
    };
    let unfinished = games.into_iter().filter(|game| !game.is_over());
    set_up(server, unfinished, concede).await?;
    Ok(())
}

/// Does untimed work for each item, over a few connections. The results come in any order.
pub async fn set_up<T, U>(
    server: &Server,
    items: impl IntoIterator<Item = T>,
    work: impl AsyncFn(T, &mut Client) -> anyhow::Result<U>,
) -> anyhow::Result<Vec<U>> {
    let items = RefCell::new(items.into_iter());
    let results = RefCell::new(Vec::new());
    let next = || items.borrow_mut().next();
    let connection = async |_| {
        let mut client = Client::connect(server.address).await?;
        while let Some(item) = next() {
            let result = work(item, &mut client).await?;
            results.borrow_mut().push(result);
        }
        anyhow::Ok(())
    };
    try_join_all((0..CONNECTIONS_TO_SET_UP).map(connection)).await?;
    Ok(results.take())
}
