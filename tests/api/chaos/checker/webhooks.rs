//! Holds what the receivers got against the results, moves and seasons that caused it.

use std::collections::HashMap;

use super::{Checker, api_id};
use crate::{chaos::listeners::Listener, support::*};

/// Describes an event as [`caused_in`] does.
fn describe(event: &Value) -> String {
    let kind = event["type"].text();
    let data = &event["data"];
    match kind {
        "game.completed" => format!(
            "{kind} {} {} {}",
            data["gameId"].text(),
            data["home"]["runs"],
            data["away"]["runs"]
        ),
        "season.ended" => format!(
            "{kind} {} {}",
            data["competitionId"].text(),
            data["champion"]["id"].text()
        ),
        _ => format!(
            "{kind} {} {} {}",
            data["kind"].text(),
            data["moves"][0]["team"]["id"].text(),
            data["moves"][0]["player"]["templateId"].text()
        ),
    }
}

/// A query for a league's events. It does not read the deliveries, so it finds one that was never queued.
fn caused_in(league: &str) -> String {
    let is_of_league = format!("{} = '{league}'", api_id("league", "league_id"));
    let game = api_id("game", "game_id");
    let team = api_id("team", "team_id");
    let template = api_id("template", "template_id");
    let season = api_id("competition", "id");
    let champion = api_id("team", "champion_id");
    format!(
        "SELECT concat_ws(' ', 'game.completed', {game}, home_runs, away_runs)
         FROM game_results JOIN games ON games.id = game_id WHERE {is_of_league}
         UNION ALL
         SELECT concat_ws(' ', CASE kind WHEN 'drafted' THEN 'draft.picked' ELSE 'transaction.made' END, kind, {team}, {template})
         FROM roster_moves WHERE {is_of_league}
         UNION ALL
         SELECT concat_ws(' ', 'season.ended', {season}, {champion}) FROM competitions WHERE {is_of_league}"
    )
}

impl Checker {
    /// Gives the number of events. A receiver fails the run itself if a signature does not verify.
    pub async fn every_event_is_delivered(&self, listeners: &[Listener]) -> usize {
        let undelivered = "SELECT concat_ws(' ', event, tries, last_answer) FROM webhook_deliveries WHERE NOT is_delivered";
        self.none_is_left("deliveries", undelivered).await;
        let mut count = 0;
        for listener in listeners {
            let arrivals = listener.receiver.seen().events.clone();
            let mut events = HashMap::new();
            for arrival in &arrivals {
                let first = events.entry(arrival["id"].text()).or_insert(arrival);
                assert_eq!(*first, arrival, "a repeat differs from the first");
            }
            count += events.len();
            let received = events.into_values().map(describe);
            let caused = caused_in(listener.league.text());
            self.same("webhook events", received, &caused).await;
        }
        count
    }
}
