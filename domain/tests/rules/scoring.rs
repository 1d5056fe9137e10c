//! The pitchers of record and the feats, from whole scripted games.

use dugout_domain::{
    game::{RosterSlot, Side},
    scoring::{BoxScore, Credit, TeamBox},
};

use crate::scenario::{Given, Table};

/// The figures of a man's batting or pitching line that are not zero.
pub fn line(team: &TeamBox, what: &str, player: RosterSlot) -> String {
    let figures = if what == "batting" {
        let (_, l) = team
            .batting
            .iter()
            .find(|(other, _)| *other == player)
            .unwrap();
        let figures = [
            l.at_bats(),
            l.runs,
            l.hits,
            l.doubles,
            l.triples,
            l.home_runs,
            l.runs_batted_in,
            l.walks,
            l.intentional_walks,
            l.strikeouts,
            l.sacrifice_hits,
            l.sacrifice_flies,
            l.stolen_bases,
            l.caught_stealing,
            l.double_plays,
        ];
        "AB R H 2B 3B HR RBI BB IBB SO SH SF SB CS GIDP"
            .split(' ')
            .zip(figures.to_vec())
    } else {
        let (_, l) = team
            .pitching
            .iter()
            .find(|(other, _)| *other == player)
            .unwrap();
        "O BF H R ER BB SO HR".split(' ').zip(vec![
            l.outs,
            l.batters_faced,
            l.hits,
            l.runs,
            l.earned_runs,
            l.walks,
            l.strikeouts,
            l.home_runs,
        ])
    };
    figures
        .filter(|&(_, count)| count > 0)
        .map(|(name, count)| format!("{name} {count}"))
        .collect::<Vec<_>>()
        .join(", ")
}

/// Plays the given steps at the start of their halves, and strikes out everyone else.
pub fn game(halves: &[(&str, &[&str])]) -> BoxScore {
    let mut table = Table::new(&Given::default());
    while table.game.decision().is_some() {
        let half = table.fact("inning");
        halves
            .iter()
            .filter(|(name, _)| *name == half)
            .flat_map(|(_, steps)| *steps)
            .for_each(|step| table.play(step));
        while table.game.decision().is_some() && table.fact("inning") == half {
            table.play("SO");
        }
    }
    BoxScore::new(table.game.setup(), &table.events)
}

fn credits(score: &BoxScore, side: Side) -> Vec<(u8, Credit)> {
    score.teams[side]
        .pitching
        .iter()
        .filter_map(|(player, line)| Some((player.0, line.credit?)))
        .collect()
}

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
