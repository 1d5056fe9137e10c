//! Every stored shape reads with today's types, and is written back the same.
//!
//! A file in `golden` has one stored value a line. Add a line for a new field or variant, and never edit or remove one.
//! When a type gains a field, its lines move to a file that ends in `.older.jsonl`.
//! Most were taken from the backups here. Those for rare or later variants were written by hand.

use std::fs;

use domain::league::LeagueRules;
use serde::{Serialize, de::DeserializeOwned};
use service::{economy, games, holdings, league_life, people, platform::queue::Job};

use super::restored::stored_path;
use crate::support::*;

fn read_golden(name: &str) -> String {
    fs::read_to_string(stored_path(&format!("golden/{name}"))).expect(name)
}

/// Gives each line of a golden file, with what `T` writes after reading it.
fn rewrite<T: Serialize + DeserializeOwned>(name: &str) -> Vec<(Value, Value)> {
    let text = read_golden(name);
    assert!(!text.is_empty(), "{name} is empty");
    let rewrite_line = |line| {
        let value: T = serde_json::from_str(line)
            .unwrap_or_else(|error| panic!("{name} cannot be read: {error}\n{line}"));
        (serde_json::from_str(line).unwrap(), json!(value))
    };
    text.lines().map(rewrite_line).collect()
}

/// Checks `NAME.jsonl`, and `NAME.older.jsonl` if there is one.
fn assert_round_trips<T: Serialize + DeserializeOwned>(name: &str) {
    for (stored, written) in rewrite::<T>(&format!("{name}.jsonl")) {
        assert_eq!(written, stored, "{name}");
    }
    let older = format!("{name}.older.jsonl");
    if stored_path("golden").join(&older).exists() {
        for (stored, written) in rewrite::<T>(&older) {
            assert!(keeps_all_of(&written, &stored), "{stored} became {written}");
        }
    }
}

/// Whether `written` is `stored`, but for fields that it adds.
fn keeps_all_of(written: &Value, stored: &Value) -> bool {
    match stored.as_object() {
        Some(fields) => fields
            .iter()
            .all(|(key, value)| keeps_all_of(&written[key], value)),
        None => written == stored,
    }
}

#[test]
fn json_columns_are_written_back_the_same() {
    use entity::*;

    assert_round_trips::<card_career::Line>("columns/card_careers.line");
    assert_round_trips::<card_template::Printed>("columns/card_templates.card");
    assert_round_trips::<competition::Teams>("columns/competitions.teams_and_seeds");
    assert_round_trips::<competition::Terms>("columns/competitions.terms");
    assert_round_trips::<competition::Terms>("columns/competitions.terms.with_options");
    assert_round_trips::<deck::Contents>("columns/decks.contents");
    assert_round_trips::<draft::Terms>("columns/drafts.terms");
    assert_round_trips::<feat_week::StoredWeek>("columns/feat_weeks.days");
    // `imported_fixtures.result` has this type too.
    assert_round_trips::<fixture::Outcome>("columns/fixtures.result");
    assert_round_trips::<game_reward::StoredShortfall>("columns/game_rewards.shortfall");
    assert_round_trips::<gauntlet::Templates>("columns/gauntlets.picks_and_offer");
    assert_round_trips::<import_choices::Answers>("columns/import_choices.answers");
    // `notification_preferences.channels` has this type too.
    assert_round_trips::<notification::Channels>("columns/notifications.sent_by");
    assert_round_trips::<pack::Contents>("columns/packs.contents");
    assert_round_trips::<pack::Kind>("columns/packs.kind");
    assert_round_trips::<pots::StoredPots>("columns/pots.pots");
    assert_round_trips::<roster_plan::DraftQueue>("columns/roster_plans.rotation_and_queue");
    assert_round_trips::<roster_plan::Rotation>("columns/roster_plans.rotation_and_queue");
    assert_round_trips::<team::OrdersByMode>("columns/teams.standing_orders");
    assert_round_trips::<trade_offer::Goods>("columns/trade_offers.offered_and_requested");
}

#[test]
fn a_game_in_format_1_is_written_back_the_same() {
    use entity::*;

    assert_round_trips::<game::Seats>("game_format_1/seats");
    assert_round_trips::<game::StoredClock>("game_format_1/clock");
    assert_round_trips::<game::StoredState>("game_format_1/state");
    assert_round_trips::<game::StoredUndo>("game_format_1/undo");
    assert_round_trips::<game::Terms>("game_format_1/terms");
    assert_round_trips::<game_setup::Copies>("game_format_1/setup");
    assert_round_trips::<game_event::StoredEvent>("game_format_1/event");
}

/// The file is named after the job's queue, so a renamed queue fails too.
fn assert_job_round_trips<J: Job>() {
    assert_round_trips::<J>(&format!("jobs/{}", J::QUEUE));
}

#[test]
fn job_payloads_are_written_back_the_same() {
    assert_job_round_trips::<league_life::jobs::AdvanceCompetition>();
    assert_job_round_trips::<holdings::jobs::AdvanceDraft>();
    assert_job_round_trips::<economy::jobs::AnswerOffer>();
    assert_job_round_trips::<games::jobs::CheckDeadline>();
    assert_job_round_trips::<holdings::jobs::CheckScheduledDecks>();
    assert_job_round_trips::<games::jobs::CloseChallenges>();
    assert_job_round_trips::<economy::jobs::ExpireListing>();
    assert_job_round_trips::<economy::jobs::ExpireOffer>();
    assert_job_round_trips::<economy::jobs::GeneratePack>();
    assert_job_round_trips::<people::jobs::MailConfirmation>();
    assert_job_round_trips::<people::jobs::MailPasswordReset>();
    assert_job_round_trips::<people::jobs::Notify>();
    assert_job_round_trips::<games::jobs::NotifyOfGame>();
    assert_job_round_trips::<games::jobs::PackGame>();
    assert_job_round_trips::<economy::jobs::PayWeeklyHand>();
    assert_job_round_trips::<league_life::jobs::RecordResult>();
    assert_job_round_trips::<league_life::jobs::ReviewGames>();
    assert_job_round_trips::<league_life::jobs::RewardGame>();
    assert_job_round_trips::<people::jobs::SendNotification>();
    assert_job_round_trips::<league_life::jobs::SimulateGames>();
    assert_job_round_trips::<league_life::jobs::UpdatePots>();
    assert_job_round_trips::<league_life::jobs::UpdateRace>();
}

#[test]
fn a_game_notice_may_call_its_serial_a_sequence() {
    let (stored, written) =
        rewrite::<games::jobs::NotifyOfGame>("jobs/notify_of_game.with_sequence.jsonl").remove(0);
    assert_eq!(written["serial"].number(), stored["sequence"].number());
}

fn parse_league(name: &str) -> LeagueRules {
    LeagueRules::parse(&read_golden(&format!("leagues/{name}.toml"))).expect(name)
}

/// A stored source leaves settings out, so a changed default would change a league that exists.
#[test]
fn what_a_leagues_source_leaves_out_means_what_it_did() {
    assert_eq!(parse_league("shortest"), parse_league("defaults"));
}

#[tokio::test]
async fn a_leagues_source_is_read_and_given_back_the_same() {
    assert!(parse_league("with_own_service").upstream.is_some());
    let server = Server::start().await;
    for slug in ["classic", "dynasty"] {
        // The comment makes it a new version of the shipped league.
        let source = read_golden(&format!("leagues/{slug}.toml")) + "# Stored again.\n";
        let commissioner = server.commissioner_of(slug).await;
        commissioner.apply(&source).await.ok();
        assert_eq!(commissioner.read_league("source").await["source"], source);
    }
}
