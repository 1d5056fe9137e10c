//! Holds the journal against the database. It knows nothing of the faults, and shares no connection with the nodes.

mod season;
mod stats;
mod webhooks;

use std::time::{Duration, Instant};

use domain::game::Event;
use entity::game_event;
use service::{App, Database, Options, games};
use tokio::time;

use super::crowd::Journal;
use crate::support::*;

/// The last fault may leave a webhook held, or a job put off, for a minute.
const LONGEST_BACKLOG: Duration = Duration::from_secs(180);
const LOOK_EVERY: Duration = Duration::from_millis(100);

pub struct Checker(pub Database);

/// The SQL that writes a column as the API writes its ids.
fn api_id(prefix: &str, column: &str) -> String {
    format!("'{prefix}_' || replace({column}::text, '-', '')")
}

fn assert_same(what: &str, mut told: Vec<String>, mut stored: Vec<String>) {
    told.sort();
    stored.sort();
    let difference = told
        .iter()
        .zip(&stored)
        .find(|(told, stored)| told != stored);
    assert!(
        !told.is_empty() && told == stored,
        "{what}: {} told, {} stored, {difference:?}",
        told.len(),
        stored.len()
    );
}

impl Checker {
    async fn column(&self, query: &str) -> Vec<String> {
        let rows = rows(
            &self.0,
            &format!("SELECT value FROM ({query}) AS _ (value) ORDER BY value COLLATE \"C\""),
        )
        .await;
        rows.each("/value")
            .iter()
            .map(|value| value.text().into())
            .collect()
    }

    async fn same(&self, what: &str, told: impl Iterator<Item = String>, stored: &str) {
        assert_same(what, told.collect(), self.column(stored).await);
    }

    async fn agree(&self, what: &str, query: &str, other_query: &str) {
        assert_same(
            what,
            self.column(query).await,
            self.column(other_query).await,
        );
    }

    /// Waits for background work until `query` gives no rows.
    async fn none_is_left(&self, what: &str, query: &str) {
        let began = Instant::now();
        loop {
            let left = self.column(query).await;
            if left.is_empty() {
                return;
            }
            assert!(
                began.elapsed() < LONGEST_BACKLOG,
                "{what} are left: {left:?}"
            );
            time::sleep(LOOK_EVERY).await;
        }
    }

    /// The events of all games but the season's, which the computer plays.
    async fn events_outside_season(&self) -> Vec<game_event::Model> {
        let of_season = format!("SELECT {} FROM fixtures", api_id("game", "game_id"));
        let of_season = self.column(&of_season).await;
        let mut events = self.events().await;
        events.retain(|row| !of_season.contains(&row.game_id.to_string()));
        events
    }

    async fn events(&self) -> Vec<game_event::Model> {
        let app = App::new(self.0.clone(), Options::default()).await.unwrap();
        all_events(&app, &self.0).await
    }

    pub async fn nothing_is_lost_or_doubled(&self, journal: &Journal) {
        let answers = journal.answers.iter().map(|[game, decision, label]| {
            format!(
                "{game} {} {label}",
                decision
                    .rsplit(|c: char| !c.is_ascii_digit())
                    .next()
                    .unwrap()
            )
        });
        let mut decided = Vec::new();
        for row in self.events_outside_season().await {
            if let Event::Decided { label, .. } = row.event.0 {
                decided.push(format!("{} {} {label}", row.game_id, row.decision.unwrap()));
            }
        }
        assert_same("answers", answers.collect(), decided);

        let ids = |prefix, rows| format!("SELECT {} FROM {rows}", api_id(prefix, "id"));
        let paid =
            |reason| format!("SELECT subject FROM ledger_transfers WHERE reason = '{reason}'");
        for (what, told, stored) in [
            (
                "packs",
                &journal.packs,
                ids("pack", "packs WHERE origin = 'purchase'"),
            ),
            ("payments for packs", &journal.packs, paid("pack_purchase")),
            ("listings", &journal.listings, ids("listing", "listings")),
            (
                "sales",
                &journal.purchases,
                ids("listing", "listings WHERE status = 'sold'"),
            ),
            ("payments for cards", &journal.purchases, paid("sale")),
        ] {
            self.same(what, told.iter().cloned(), &stored).await;
        }
        assert_eq!(
            self.column("SELECT '' FROM cards WHERE origin = 'pack'")
                .await
                .len(),
            journal.packs.len() * 5
        );
    }

    pub async fn picks_and_claims_are_made_once(&self, journal: &Journal) {
        let template = api_id("template", "template_id");
        // The computer drafts for the GM of the season.
        let of_people = "team_id IN (SELECT team_id FROM team_managers)
            AND league_id NOT IN (SELECT league_id FROM competitions)";
        let picks = format!(
            "SELECT number || ' ' || {template} FROM draft_picks WHERE outcome IS NOT NULL AND {of_people}"
        );
        self.same("picks", journal.picks.iter().cloned(), &picks)
            .await;
        let claims =
            format!("SELECT {template} FROM roster_moves WHERE kind = 'claimed' AND {of_people}");
        self.same("claims", journal.claims.iter().cloned(), &claims)
            .await;
    }

    pub async fn games_are_whole(&self, journal: &Journal, ids: &[String]) {
        let app = App::new(self.0.clone(), Options::default()).await.unwrap();
        for id in ids {
            let game = games::by_id(&app, None, id.parse().unwrap())
                .await
                .unwrap()
                .unwrap();
            assert!(
                game.play.as_ref().unwrap().state().result().is_some(),
                "{id} is not finished"
            );
            assert_eq!(
                games::replay(&app, game.row.id).await.unwrap(),
                Ok(()),
                "{id}"
            );
            let watchers: Vec<_> = journal
                .watched
                .iter()
                .filter(|(game, _)| game == id)
                .collect();
            assert!(watchers.len() >= 2);
            for (_, seen) in watchers {
                assert!(
                    seen.iter().copied().eq(1..=game.row.sequence.into()),
                    "{id}: {seen:?}"
                );
            }
        }
    }

    pub async fn rewards_are_paid_once(&self, ids: &[String]) {
        let busy = "SELECT job_type FROM apalis.jobs WHERE status <> 'Done' AND NOT (status = 'Pending' AND run_at > now())";
        eventually("the queue rests", async || {
            self.column(busy).await.is_empty().then_some(())
        })
        .await;
        let for_both_sides = ids.iter().flat_map(|id| [id.clone(), id.clone()]);
        self.same(
            "rewards",
            for_both_sides,
            "SELECT subject FROM ledger_transfers WHERE reason = 'game_reward'",
        )
        .await;
        let wrong_xp = "SELECT username FROM users JOIN teams ON founder_id = users.id
            WHERE xp <> (SELECT coalesce(sum(xp), 0) FROM game_rewards WHERE team_id = teams.id)";
        assert_eq!(self.column(wrong_xp).await, [""; 0]);
    }

    /// The one game that nobody plays shows how much time the clocks have been given back.
    pub async fn no_outage_is_charged(&self, allowed: Duration, outages: Duration) {
        for row in self.events_outside_season().await {
            let is_by_hand = match row.event.0 {
                Event::Decided { .. } => row.user_id.is_some(),
                Event::Ended { result, .. } => result.ending.is_played_out(),
                _ => true,
            };
            assert!(is_by_hand, "{row:?}");
        }
        let idle = "SELECT (extract(epoch FROM deadline - started_at) + downtime_ms / 1000.0)::text
            FROM games, heartbeat WHERE status = 'active'";
        let idle = self.column(idle).await;
        let given_back = idle[0].parse::<f64>().unwrap() - allowed.as_secs_f64();
        assert!(
            given_back >= outages.as_secs_f64(),
            "{given_back} s for {outages:?}"
        );
    }
}
