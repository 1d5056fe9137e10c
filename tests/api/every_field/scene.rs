//! A league with one of everything in it, and the secrets that it keeps.

use std::collections::HashSet;

use base64::{Engine, prelude::BASE64_STANDARD_NO_PAD};
use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};

use crate::{
    card_import::{BAD_ROW, SHEET, files},
    support::*,
};

const DECK_NAME: &str = "The owner's secret weapon";
const TOKEN_NAME: &str = "The owner's scouting tool";
const CHAT: &str = "Between the two of us";
pub const SNOWFLAKE: &str = "90210902109021";
const COINS: i64 = 98_765_432;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A visitor who is not signed in.
    Stranger,
    /// A user who plays in none of the games.
    Spectator,
    /// An admin. Of players' secrets, they see only the trades that a commissioner may have to
    /// approve.
    Admin,
    Opponent,
    Owner,
}

pub struct Secret {
    pub what: &'static str,
    pub text: String,
    pub known_to: &'static [Role],
}

pub struct Scene {
    pub server: Server,
    pub owner: Manager,
    pub opponent: Manager,
    pub spectator: Manager,
    pub admin: Manager,
    /// The values to try for each argument, by its name.
    pub known: Value,
    pub secrets: Vec<Secret>,
    pub service: LeagueService,
    pub receiver: Receiver,
    pub push: PushService,
}

impl Scene {
    /// Plays short games until each of `event_types` kinds of event has happened.
    pub async fn set(event_types: usize) -> Self {
        let discord = Discord::start().await;
        let service = LeagueService::start().await;
        let receiver = Receiver::start().await;
        let push = PushService::start().await;
        let server = Server::start_with(|setup| {
            setup.service.discord = discord.settings();
            setup.service.discord_public_key = Some(Discord::public_key().parse().unwrap());
            setup.service.allowed_hosts =
                vec![service.url.parse().unwrap(), receiver.url.parse().unwrap()];
            setup.service.push_hosts = vec![push.url.parse().unwrap()];
        });
        let server = server.await;
        server.amend_league("innings = 9", "innings = 1").await;
        server
            .amend_league("enabled = false\ncall", "enabled = true\ncall")
            .await;
        server
            .amend_league(
                "extra_innings_runner = false",
                "extra_innings_runner = true",
            )
            .await;
        server
            .amend_league(
                "on_expiry = \"bench_coach\"",
                "on_expiry = \"penalty_roll\"",
            )
            .await;
        server.amend_league("icons = false", "icons = true").await;
        server
            .amend_league("[clock]", "[rolls]\njump = [20, 6]\n[clock]")
            .await;
        let icons = r#"UPDATE card_templates SET card = card || '{"icons": "20"}'"#;
        server.sql(icons).await.unwrap();
        let mut scene = Self {
            owner: server.register("owner").await,
            opponent: server.register("opponent").await,
            spectator: server.register("spectator").await,
            admin: server.register("admin").await,
            server,
            known: json!({ "username": ["owner"], "slug": ["dynasty", "season-2025-2"], "tokenId": ["none"], "league": ["classic"], "email": ["new@example.com"], "games": [2], "optional": ["opponentDeckId", "games", "dryRun"] }),
            secrets: Vec::new(),
            service,
            receiver,
            push,
        };
        scene.server.appoint("admin", None).await;
        scene.server.appoint("owner", Some("dynasty")).await;
        discord.link(&scene.owner, SNOWFLAKE).await;
        scene.server.run(Workers::Queues).await;
        scene.run_a_league().await;
        scene.play(event_types).await;
        scene.collect(&discord).await;
        scene.run_franchises().await;
        scene.fill_the_site().await;
        scene.reach_outside(&discord).await;
        scene.server.queue_rests().await;
        let failed = "UPDATE apalis.jobs SET status = 'Killed' WHERE job_type = 'generate_pack'";
        scene.server.sql(failed).await.unwrap();
        scene
    }

    pub fn client(&self, role: Role) -> Client {
        match role {
            Role::Stranger => self.server.stranger(),
            Role::Spectator => self.spectator.client.clone(),
            Role::Admin => self.admin.client.clone(),
            Role::Opponent => self.opponent.client.clone(),
            Role::Owner => self.owner.client.clone(),
        }
    }

    /// Gives the subscriptions that have no backlog something to send.
    pub async fn stir(&self) {
        let Self {
            server,
            owner,
            opponent,
            ..
        } = self;
        let card = server.card(owner).await;
        let offer = opponent
            .offer(owner, json!({ "coins": 1 }), json!({ "cardIds": [card] }))
            .await;
        opponent
            .mutate("tradeCancel", json!({ "offerId": offer }), "")
            .await
            .ok();
        owner.listing(&card, 10).await;
    }

    pub fn know(&mut self, names: &[&str], value: &Value) {
        for name in names {
            let mut values = self.known[name].as_array().cloned().unwrap_or_default();
            values.extend((!values.contains(value)).then(|| value.clone()));
            self.known[name] = values.into();
        }
    }

    pub fn keep(&mut self, what: &'static str, text: &str, known_to: &'static [Role]) {
        self.secrets.push(Secret {
            what,
            text: text.into(),
            known_to,
        });
    }

    pub async fn challenge(&self, visibility: &str) -> Match {
        let home = self.owner.clone();
        let away = self.opponent.clone();
        let input = json!({ "deckId": home.deck, "opponentTeamId": away.team, "mode": "LIVE", "visibility": visibility });
        let id = home.call("Challenge", input).await.ok()["game"]["id"].take();
        Match { home, away, id }
    }

    async fn play(&mut self, event_types: usize) {
        let open = json!({ "deckId": self.owner.deck, "mode": "LIVE" });
        let called_off = self
            .owner
            .mutate("gameCreate", open, "game { id }")
            .await
            .ok()["game"]["id"]
            .take();
        self.opponent
            .call(
                "Accept",
                json!({ "gameId": called_off, "deckId": self.opponent.deck }),
            )
            .await
            .ok();
        self.opponent
            .mutate("gameDecline", json!({ "gameId": called_off }), "")
            .await
            .ok();
        self.owner
            .mutate("gameCancel", json!({ "gameId": called_off }), "")
            .await
            .ok();
        let penalised = self.challenge("PUBLIC").await.started().await;
        penalised.play_plainly(1).await;
        self.owner
            .mutate("gameUndo", json!({ "gameId": penalised.id }), "")
            .await
            .ok();
        let roll = json!({ "gameId": penalised.id, "name": "jump" });
        self.owner.mutate("gameRollCall", roll, "").await.ok();
        self.server.advance(chrono::TimeDelta::seconds(135)).await;
        self.server.queue_rests().await;
        penalised.play_plainly(usize::MAX).await;
        let mut rng = StdRng::seed_from_u64(1);
        let kinds_so_far = async || {
            let events = self.server.events().await.into_iter();
            events.map(|row| row.kind).collect::<HashSet<_>>().len()
        };
        while kinds_so_far().await < event_types {
            let game = self.challenge("PUBLIC").await.started().await;
            game.play(|turn| {
                Some(turn["decision"]["options"].list().choose(&mut rng)?["id"].clone())
            })
            .await;
        }

        // One game stops where a runner has a choice, so that its options have odds.
        let public = loop {
            let game = self.challenge("PUBLIC").await.started().await;
            let can_steal =
                |turn: &Value| turn["decision"]["options"].to_string().contains("Steal");
            if game
                .play(|turn| (!can_steal(turn)).then(|| default_option(turn)))
                .await["status"]
                == "ACTIVE"
            {
                break game;
            }
        };
        let private = self.challenge("PRIVATE").await.started().await;
        let turn = private.play_plainly(3).await;
        let finished = self.finished_game().await;
        let rematch = self
            .opponent
            .mutate("gameRematch", json!({ "gameId": finished }), "game { id }")
            .await
            .ok()["game"]["id"]
            .take();
        self.owner
            .mutate("gameRematch", json!({ "gameId": finished }), "")
            .await
            .ok();
        for game in [&private.id, &public.id, &finished, &rematch] {
            self.owner
                .mutate(
                    "chatMessageSend",
                    json!({ "gameId": game, "text": CHAT }),
                    "",
                )
                .await
                .ok();
            self.know(&["id", "gameId"], game);
        }
        self.know(&["decisionId"], &turn["decision"]["id"]);
        self.know(&["optionId"], &default_option(&turn));

        const PLAYERS: &[Role] = &[Role::Owner, Role::Opponent];
        self.keep("a private game", private.id.text(), PLAYERS);
        self.keep("lobby chat", CHAT, PLAYERS);
        self.keep(
            "a share code",
            private.read("shareCode").await["shareCode"].text(),
            PLAYERS,
        );
        self.keep(
            "a private game's dice",
            private.read("dice { commitment }").await["dice"]["commitment"].text(),
            PLAYERS,
        );
        for seed in self
            .server
            .rows("SELECT encode(seed, 'hex') FROM games WHERE status = 'active'")
            .await
            .each("/encode")
        {
            self.keep("an unrevealed seed", seed.text(), &[]);
            self.keep(
                "an unrevealed seed",
                &BASE64_STANDARD_NO_PAD.encode(hex::decode(seed.text()).unwrap()),
                &[],
            );
        }
    }

    pub async fn finished_game(&self) -> Value {
        let finished = "SELECT 'game_' || replace(id::text, '-', '') AS id FROM games WHERE status = 'completed' ORDER BY 1";
        self.server.rows(finished).await[0]["id"].take()
    }

    async fn collect(&mut self, discord: &Discord) {
        let owner = self.owner.clone();
        let opponent = self.opponent.clone();
        let spare = self.server.card(&owner).await;
        let cards = self.server.copies(&owner, 1, 4).await;
        opponent
            .buy(&owner.listing(&cards[3], 10).await, 10)
            .await
            .ok();
        // A new team that pays far too much has made a lopsided deal.
        let overpriced = owner.listing(&self.server.card(&owner).await, 400).await;
        self.spectator.buy(&overpriced, 400).await.ok();
        let listing = owner.listing(&spare, 10).await;
        let offer = opponent
            .offer(
                &owner,
                json!({ "coins": 1 }),
                json!({ "cardIds": [cards[0]] }),
            )
            .await;
        let pack = owner
            .mutate(
                "packBuy",
                json!({ "teamId": owner.team, "kind": "STANDARD" }),
                "pack { id }",
            )
            .await
            .ok()["pack"]["id"]
            .take();
        owner
            .mutate(
                "deckUpdate",
                json!({ "deckId": owner.deck, "name": DECK_NAME }),
                "",
            )
            .await
            .ok();
        // A deck that holds a listed card has a warning.
        let starter = owner
            .read(&owner.deck, "Deck", "startingPitcher { id }")
            .await["startingPitcher"]["id"]
            .take();
        self.server
            .sql(&format!(
                "UPDATE cards SET is_tradeable = true WHERE id = '{}'",
                uuid(&starter)
            ))
            .await
            .unwrap();
        owner.listing(&starter, 10).await;
        self.server.queue_rests().await;
        let rest = json!({ "teamId": owner.team, "amount": COINS - owner.coins().await, "reason": "A prize" });
        self.admin.mutate("coinsGrant", rest, "").await.ok();
        let team = owner.read_team("managers { id } league { id }").await;
        let user = &team["managers"][0]["id"];
        let league = &team["league"]["id"];
        owner
            .mutate(
                "leagueWebhookSet",
                json!({ "leagueId": league, "url": discord.webhook() }),
                "",
            )
            .await
            .ok();
        let join = async || {
            owner
                .mutate(
                    "matchmakingJoin",
                    json!({ "deckId": owner.deck, "mode": "ASYNC" }),
                    "ticket { id }",
                )
                .await
                .ok()["ticket"]["id"]
                .take()
        };
        let ticket = join().await;
        owner
            .mutate("matchmakingLeave", json!({ "ticketId": ticket }), "")
            .await
            .ok();
        let waiting = join().await;
        let template =
            owner.read(&cards[3], "Card", "template { id }").await["template"]["id"].take();

        for (name, id) in [
            ("teamId", &owner.team),
            ("deckId", &owner.deck),
            ("cardId", &spare),
            ("listingId", &listing),
            ("offerId", &offer),
            ("packId", &pack),
            ("leagueId", league),
            ("id", user),
            ("ticketId", &ticket),
            ("opponentDeckId", &owner.deck),
            ("id", &template),
        ] {
            self.know(&["id", name], id);
        }
        owner
            .mutate("apiTokenCreate", json!({ "name": TOKEN_NAME }), "")
            .await
            .ok();
        let quiet = json!({ "preferences": [{ "kind": "CHALLENGE", "channels": [] }] });
        owner
            .mutate("notificationPreferencesSet", quiet, "")
            .await
            .ok();
        self.know(&["search"], &json!("own"));
        self.know(&["name"], &json!("Sheet"));
        self.know(
            &["contentBase64"],
            &files("", format!("{SHEET}{BAD_ROW}"))[0]["contentBase64"],
        );
        self.know(&["otherTeamId"], &opponent.team);
        self.know(&["userId", "jobId", "intoTeamId"], &json!("none"));
        self.know(&["cardIds"], &json!([starter]));
        self.know(&["cardIds"], &json!(cards[..3]));
        self.know(&["username"], &json!("newcomer"));

        const OWNER: &[Role] = &[Role::Owner];
        self.keep("the owner's email address", "owner@example.com", OWNER);
        self.keep(
            "the opponent's email address",
            "opponent@example.com",
            &[Role::Opponent],
        );
        self.keep("a Discord id", SNOWFLAKE, OWNER);
        self.keep("a balance", &format!(":{COINS}"), OWNER);
        self.keep("an API token", TOKEN_NAME, OWNER);
        self.keep("a deck", DECK_NAME, OWNER);
        self.keep("a matchmaking ticket", waiting.text(), OWNER);
        self.keep("a deck's id", owner.deck.text(), OWNER);
        self.keep(
            "a trade offer",
            offer.text(),
            &[Role::Owner, Role::Opponent, Role::Admin],
        );
        self.keep("a password's hash", "$argon2", &[]);
        self.keep("a webhook's URL", "webhook-secret", &[]);
    }
}
