//! The pitchers of record and the feats, from whole scripted games.

use dugout_domain::{
    game::Side,
    scoring::{BoxScore, Credit, Rate},
};

use crate::scenario::{Given, Scenario};

/// The box score of a game with the given steps at the start of their halves, in which everyone
/// else strikes out.
pub fn game(halves: &[(&str, &[&str])]) -> BoxScore {
    game_given(&Given::default(), halves)
}

fn game_given(given: &Given, halves: &[(&str, &[&str])]) -> BoxScore {
    scripted(given, halves).box_score()
}

/// That game itself, played to its end.
pub fn scripted(given: &Given, halves: &[(&str, &[&str])]) -> Scenario {
    let mut scenario = Scenario::new(given);
    while scenario.game.decision().is_some() {
        let half = scenario.fact("inning");
        for (_, steps) in halves.iter().filter(|(name, _)| *name == half) {
            for step in *steps {
                scenario.play(step);
            }
        }
        while scenario.game.decision().is_some() && scenario.fact("inning") == half {
            scenario.play("SO");
        }
    }
    scenario
}

/// The roster slot of each pitcher of `side` who has a credit, with that credit.
fn credits(score: &BoxScore, side: Side) -> Vec<(u8, Credit)> {
    score.teams[side]
        .pitching
        .iter()
        .filter_map(|(player, line)| Some((player.0, line.credit?)))
        .collect()
}

/// Whether `side` threw a shutout, a no-hitter and a perfect game.
fn feats(score: &BoxScore, side: Side) -> [bool; 3] {
    let team = &score.teams[side];
    [team.is_shutout, team.is_no_hitter, team.is_perfect_game]
}

#[test]
fn a_perfect_game_a_no_hitter_and_a_shutout() {
    let with = |step| game(&[("bottom 1", &["HR"]), ("top 5", &[step])]);
    assert_eq!(feats(&with("SO"), Side::Home), [true, true, true]);
    assert_eq!(feats(&with("BB"), Side::Home), [true, true, false]);
    assert_eq!(feats(&with("1B"), Side::Home), [true, false, false]);
    assert_eq!(feats(&with("SO"), Side::Away), [false, false, false]);
    assert_eq!(with("BB").teams.away.left_on_base, 1);
}

#[test]
fn eight_hitless_innings_in_a_loss_are_no_no_hitter() {
    let score = game(&[("bottom 1", &["BB"; 4])]);
    assert_eq!(
        (score.teams.home.hits(), feats(&score, Side::Away)),
        (0, [false; 3])
    );
}

#[test]
fn a_starter_with_five_innings_wins_and_the_closer_saves() {
    let score = game(&[
        ("bottom 1", &["HR"]),
        ("top 6", &["relieve-13"]),
        ("top 9", &["relieve-16"]),
    ]);
    assert_eq!(
        credits(&score, Side::Home),
        [(12, Credit::Win), (16, Credit::Save)]
    );
    assert_eq!(credits(&score, Side::Away), [(12, Credit::Loss)]);
}

#[test]
fn a_starter_short_of_five_gives_way_to_the_best_reliever() {
    let score = game(&[
        ("bottom 1", &["HR"]),
        ("top 5", &["SO", "SO", "relieve-13"]),
        ("top 6", &["relieve-14"]),
        ("top 9", &["relieve-16"]),
    ]);
    assert_eq!(
        credits(&score, Side::Home),
        [(14, Credit::Win), (16, Credit::Save)]
    );
}

#[test]
fn a_save_needs_a_close_game_or_three_innings() {
    let four_up = |half, steps| {
        credits(
            &game(&[("bottom 1", &["HR"; 4]), (half, steps)]),
            Side::Home,
        )
    };
    assert_eq!(four_up("top 9", &["relieve-16"]), [(12, Credit::Win)]);
    assert_eq!(
        four_up("top 9", &["BB", "BB", "relieve-16"]),
        [(12, Credit::Win), (16, Credit::Save)]
    );
    assert_eq!(
        four_up("top 7", &["relieve-16"]),
        [(12, Credit::Win), (16, Credit::Save)]
    );
}

#[test]
fn the_last_lead_decides_and_the_loser_put_its_run_on() {
    let score = game(&[
        ("top 1", &["HR"]),
        ("bottom 2", &["HR"]),
        ("top 7", &["relieve-13"]),
        ("bottom 8", &["BB", "relieve-15", "HR"]),
    ]);
    assert_eq!(credits(&score, Side::Home), [(13, Credit::Win)]);
    assert_eq!(credits(&score, Side::Away), [(12, Credit::Loss)]);
}

fn with_misplays() -> Given {
    Given {
        misplays: true,
        ..Given::default()
    }
}

#[test]
fn an_error_or_a_hit_batsman_leaves_a_no_hitter_but_no_perfect_game() {
    for step in ["GB 1 4 1", "BB 1"] {
        let score = game_given(
            &with_misplays(),
            &[("bottom 1", &["HR"]), ("top 5", &[step])],
        );
        assert_eq!(feats(&score, Side::Home), [true, true, false]);
    }
}

#[test]
fn a_hit_batsman_is_on_base_for_obp_and_a_man_who_reached_on_an_error_is_not() {
    let on_base_percentage = |step| {
        let mut scenario = Scenario::new(&with_misplays());
        scenario.play(step);
        let (_, leadoff) = scenario.box_score().teams.away.totals()[0];
        leadoff.rate(Rate::OnBase)
    };
    assert_eq!(on_base_percentage("BB 1"), Some(1.0));
    assert_eq!(on_base_percentage("GB 1 4 1"), Some(0.0));
}

#[test]
fn in_a_league_of_seven_innings_a_starter_wins_with_four_and_era_is_for_seven() {
    let given = Given {
        innings: Some(7),
        ..Given::default()
    };
    let halves: [(&str, &[&str]); 3] = [
        ("top 1", &["HR"]),
        ("bottom 1", &["HR"; 6]),
        ("top 5", &["relieve-13"]),
    ];
    let score = game_given(&given, &halves);
    assert_eq!(credits(&score, Side::Home)[0], (12, Credit::Win));
    let totals = score.teams.home.totals();
    let (_, starter) = totals.iter().find(|(player, _)| player.0 == 12).unwrap();
    assert_eq!(starter.rate_in(Rate::EarnedRunAverage, 7), Some(1.75));
}
