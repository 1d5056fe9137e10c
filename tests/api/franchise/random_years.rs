//! Seeded years of random picks, claims, drops, trades and rollovers, with the promises checked after each act.

use std::collections::{HashMap, HashSet};

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::Franchise;
use crate::support::{Json, Reply, Server, Value, eventually, json};

const PEOPLE: usize = 3;
const YEARS: usize = 2;
const WEEKS: i64 = 5;
const ACTS_A_WEEK: usize = 12;

/// Small rosters and a low cap make illegal moves common.
const RULES: [(&str, &str); 11] = [
    ("deck.points_cap", "3000"),
    ("deck.max_cards", "16"),
    ("deck.min_pitchers", "5"),
    ("deck.min_starters", "3"),
    ("rest.rotation", "3"),
    ("roster.reserve", "2"),
    ("draft.rounds", "18"),
    ("draft.order", "reverse_standings"),
    ("game.innings", "2"),
    ("season.series_games", "2"),
    ("season.best_of", "1"),
];

struct Walk {
    server: Server,
    league: Franchise,
    rng: StdRng,
    /// How many of each kind of act were carried out, and how many were refused.
    outcomes: HashMap<(&'static str, bool), usize>,
    /// The clinch and elimination marks that this season's standings have shown.
    marks: HashSet<String>,
}

impl Walk {
    /// Counts a reply. Anything may be refused, but nothing may fail.
    fn note(&mut self, act: &'static str, reply: &Reply) -> bool {
        let is_done = Reply(reply.0.clone()).user_errors() == json!([]);
        *self.outcomes.entry((act, is_done)).or_default() += 1;
        is_done
    }

    fn any(&mut self, values: &[Value]) -> Value {
        values.choose(&mut self.rng).cloned().unwrap_or_default()
    }

    async fn any_free_agent(&mut self) -> Value {
        let most = *[20, 100, 300, 900].choose(&mut self.rng).unwrap();
        let pool = self
            .league
            .free_agents(&format!("filter: {{ maxPoints: {most} }}"))
            .await;
        self.any(&pool)
    }

    async fn any_card(&mut self, team: usize) -> Value {
        let players = self.league.players(&self.league.teams[team]).await;
        self.any(&json!(players).each("/card/id"))
    }

    async fn any_goods(&mut self, team: usize) -> Value {
        let card = self.any_card(team).await;
        let held = self
            .league
            .boss()
            .read(&self.league.teams[team], "Team", "draftPicks { id }")
            .await;
        let pick = self.any(&held["draftPicks"].each("/id"));
        let mut some = |id: Value, chance| {
            Vec::from_iter((!id.is_null() && self.rng.random_bool(chance)).then_some(id))
        };
        json!({ "cardIds": some(card, 0.8), "pickIds": some(pick, 0.5) })
    }

    async fn trade(&mut self) {
        let from = self.rng.random_range(0..PEOPLE);
        let to = (from + self.rng.random_range(1..=PEOPLE)) % (PEOPLE + 1);
        let offered = self.any_goods(from).await;
        let requested = self.any_goods(to).await;
        let proposed = self.league.propose(from, to, offered, requested).await;
        if !self.note("offer", &proposed) {
            return;
        }
        match self.league.gms.get(to) {
            Some(gm) => {
                let accepted = gm
                    .mutate(
                        "tradeAccept",
                        json!({ "offerId": proposed.ok()["offer"]["id"], "version": 1 }),
                        "",
                    )
                    .await;
                self.note("trade", &accepted);
            }
            None => self.server.queue_rests().await,
        }
    }

    async fn make_a_move(&mut self) {
        let team = self.rng.random_range(0..PEOPLE);
        let gm = self.league.gms[team].clone();
        let card = self.any_card(team).await;
        let template = self.any_free_agent().await;
        let drop = if self.rng.random_bool(0.6) {
            card.clone()
        } else {
            Value::Null
        };
        let (act, reply) = match self.rng.random_range(0..8) {
            0 => (
                "drop",
                gm.for_team("playerDrop", json!({ "cardId": card })).await,
            ),
            1 => (
                "injury",
                gm.mutate("playerRuleOut", json!({ "cardId": card, "games": 3 }), "")
                    .await,
            ),
            2 | 3 => (
                "signing",
                gm.for_team(
                    "playerSign",
                    json!({ "templateId": template, "dropCardId": drop }),
                )
                .await,
            ),
            4 | 5 => ("claim", gm.claim(&[(&template, &drop)]).await),
            _ => return self.trade().await,
        };
        self.note(act, &reply);
    }

    async fn draft(&mut self) {
        self.league.run_draft("draftStart").await.ok();
        while let Some((gm, number)) = self.next_persons_turn().await {
            if self.rng.random_bool(0.1) {
                self.trade().await;
                continue;
            }
            let gm = self.league.gms[gm].clone();
            let template = self.any_free_agent().await;
            let reply = self.league.pick(&gm, number, &template).await;
            if !self.note("pick", &reply) {
                let suggested = gm
                    .read(&self.league.draft, "Draft", "suggestion { id }")
                    .await;
                self.league
                    .pick(&gm, number, &suggested["suggestion"]["id"])
                    .await
                    .ok();
            }
        }
    }

    /// Waits for the computer, and gives the GM on the clock with the pick's number. It is `None` at the end.
    async fn next_persons_turn(&self) -> Option<(usize, i64)> {
        eventually("a person is on the clock", async || {
            let id = self.league.id.text().parse().unwrap();
            service::league_life::drafts::advance(&self.server.app, id)
                .await
                .unwrap();
            let turn = self
                .league
                .read_draft("onTheClock { number team { id } }")
                .await["onTheClock"]
                .take();
            if turn.is_null() {
                return Some(None);
            }
            let gm = self
                .league
                .gms
                .iter()
                .position(|gm| gm.team == turn["team"]["id"])?;
            Some(Some((gm, turn["number"].number())))
        })
        .await
    }

    async fn check_rosters(&self) {
        let mut owned = HashSet::new();
        for team in &self.league.teams {
            for player in self.league.players(team).await {
                assert!(
                    owned.insert(player["card"]["template"]["playerKey"].text().to_owned()),
                    "{player}"
                );
            }
        }
        for gm in &self.league.gms {
            let deck = gm.read_team("roster { deck { errors { message } } }").await;
            assert_eq!(deck["roster"]["deck"]["errors"], json!([]));
        }
    }

    async fn check_marks(&mut self, season: &Value) {
        let table = self
            .league
            .boss()
            .call("Table", json!({ "id": season }))
            .await
            .ok();
        let mut marks = HashSet::new();
        for line in table["standings"].list() {
            let shown = ["hasClinched", "isEliminated"]
                .into_iter()
                .filter(|&mark| line[mark] == true);
            marks.extend(shown.map(|mark| format!("{} {mark}", line["team"])));
        }
        assert!(
            self.marks.is_subset(&marks),
            "{:?} became {marks:?}",
            self.marks
        );
        self.marks = marks;
    }

    async fn play_a_year(&mut self) {
        self.draft().await;
        self.check_rosters().await;
        let season = self.league.open_season(2 * WEEKS, 2).await;
        self.marks.clear();
        for _ in 0..WEEKS {
            for _ in 0..ACTS_A_WEEK {
                self.make_a_move().await;
                self.check_rosters().await;
            }
            for _ in 0..2 {
                self.league.simulate(&season, "NEXT_GAME").await;
                self.server.queue_rests().await;
                self.check_marks(&season).await;
            }
            self.check_rosters().await;
        }
        self.league.simulate(&season, "END").await;
        self.check_marks(&season).await;
        assert_eq!(self.marks.len(), PEOPLE + 1);
        // A team with no legal deck, the computer's too, would have forfeited.
        assert_eq!(
            self.server
                .rows("SELECT FROM fixtures WHERE forfeit IS NOT NULL")
                .await,
            json!([])
        );

        let keepers = json!({ "cardIds": [self.any_card(0).await, self.any_card(0).await] });
        let named = self.league.boss().for_team("keepersSet", keepers).await;
        self.note("keepers", &named);
        self.league.roll_over().await;
        self.server.audit_is_clean().await;
    }
}

/// `FRANCHISE_SEEDS` makes a longer run.
#[tokio::test]
async fn one_owner_a_player_legal_decks_and_no_mark_taken_back() {
    let seeds = std::env::var("FRANCHISE_SEEDS").map_or(1, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let (server, league) = Franchise::start(PEOPLE, PEOPLE + 1, &RULES).await;
        let rng = StdRng::seed_from_u64(seed);
        let mut walk = Walk {
            server,
            league,
            rng,
            outcomes: HashMap::new(),
            marks: HashSet::new(),
        };
        for _ in 0..YEARS {
            walk.play_a_year().await;
        }
        for act in ["pick", "signing", "claim", "offer"] {
            let has_both = [true, false]
                .iter()
                .all(|&is_done| walk.outcomes.contains_key(&(act, is_done)));
            assert!(
                has_both,
                "seed {seed} never tried both ends of a {act}: {:?}",
                walk.outcomes
            );
        }
    }
}
