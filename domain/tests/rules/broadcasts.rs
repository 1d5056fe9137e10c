//! The broadcast, the recap and the news of a game.

use std::collections::HashSet;

use dugout_domain::{
    commentary::{Recap, Stakes, StoryKind, broadcast, stories},
    game::*,
    manager::{Computer, Manager},
};

use crate::{
    random_games::any_game,
    reviews::managed_game,
    scenario::{Given, Scenario},
    scoring::scripted,
};

fn lines_of(setup: &Setup, stakes: Stakes, record: &[Event]) -> Vec<String> {
    let plays: Vec<_> = standing(record)
        .into_iter()
        .filter_map(Event::play)
        .collect();
    broadcast(setup, stakes, &plays)
}

fn game(halves: &[(&str, &[&str])]) -> Scenario {
    scripted(&Given::default(), halves)
}

fn recap_of(game: &Scenario) -> Recap {
    Recap::of(game.game.setup(), &Vec::from_iter(&game.events)).unwrap()
}

fn news_of(game: &Scenario) -> Vec<(StoryKind, Side)> {
    let stories = stories(game.game.setup(), &Vec::from_iter(&game.events));
    stories
        .iter()
        .map(|story| (story.kind, story.side))
        .collect()
}

#[test]
fn a_broadcast_seldom_repeats_a_line() {
    let mut told = 0;
    let mut repeated = 0;
    for number in 0..100 {
        let mut coach = Computer::bench_coach();
        let (setup, record) = managed_game(number, |game| coach.choose(game));
        let lines = lines_of(&setup, Stakes::default(), &record);
        told += lines.len();
        repeated += lines.len() - HashSet::<&String>::from_iter(&lines).len();
    }
    assert!(100 * repeated < told, "{repeated} of {told}");
}

#[test]
fn a_line_never_changes_as_the_game_goes_on_and_the_recap_has_the_true_score() {
    for seed in 0..200 {
        let (setup, record) = any_game(seed);
        let plays: Vec<_> = standing(&record)
            .into_iter()
            .filter_map(Event::play)
            .collect();
        let whole = broadcast(&setup, Stakes::default(), &plays);
        let half = plays.len() / 2;
        assert_eq!(
            broadcast(&setup, Stakes::default(), &plays[..half]),
            whole[..half]
        );
        assert!(
            whole.iter().all(|line| line.ends_with(['.', '!'])),
            "{whole:?}"
        );

        let score = plays.last().unwrap().after.score;
        let score = format!(
            "{}–{}",
            score.home.max(score.away),
            score.home.min(score.away)
        );
        let recap = Recap::of(&setup, &Vec::from_iter(&record)).unwrap();
        assert!(recap.headline.contains(&score), "{score}: {recap:?}");
        assert!(
            whole.last().unwrap().contains(&score),
            "{score}: {:?}",
            whole.last()
        );
    }
}

#[test]
fn a_broadcast_knows_the_streak_the_series_and_the_score() {
    let game = game(&[("top 1", &["HR"]), ("bottom 9", &["BB", "HR"])]);
    let setup = game.game.setup();
    let home = setup.rosters.home.name();
    let away = setup.rosters.away.name();
    let stakes = Stakes {
        streaks: PerSide { home: 4, away: -2 },
        can_win_series: PerSide {
            home: true,
            away: false,
        },
    };
    let lines = lines_of(setup, stakes, &game.events);
    let opening =
        format!("{home} can take the series today. It has been 4 wins in a row for {home}.");
    assert!(lines[0].starts_with(&opening), "{}", lines[0]);
    assert!(
        lines[0].ends_with(&format!("That puts {away} ahead, 1–0.")),
        "{}",
        lines[0]
    );

    let [.., walk, homer] = &lines[..] else {
        panic!()
    };
    assert!(
        walk.contains("1–0. The tying run is at the plate."),
        "{walk}"
    );
    assert!(
        homer.contains(&format!("A walk-off win for {home}, 2–1!")),
        "{homer}"
    );
    assert!(homer.contains("There goes the no-hitter."), "{homer}");
}

#[test]
fn a_recap_tells_the_game_by_what_decided_it() {
    let walk_off = game(&[("top 1", &["HR"]), ("bottom 9", &["BB", "HR"])]);
    let recap = recap_of(&walk_off);
    assert!(
        recap.headline.contains("'s 2-run homer walks it off for"),
        "{recap:?}"
    );
    assert!(recap.text.contains("In the bottom of the 9th"), "{recap:?}");
    assert!(
        recap
            .text
            .contains("got the win, with 1 run allowed and 27 strikeouts in 9 innings."),
        "{recap:?}"
    );

    let comeback = game(&[("top 1", &["HR"; 4]), ("bottom 3", &["HR"; 5])]);
    assert!(recap_of(&comeback).headline.starts_with("From 4 runs down"));

    let short_relief = game(&[
        ("top 1", &["HR"]),
        ("top 8", &["SO", "SO", "relieve-13"]),
        ("bottom 8", &["HR"; 2]),
        ("top 9", &["relieve-16"]),
    ]);
    let text = recap_of(&short_relief).text;
    assert!(text.contains("1 strikeout in ⅓ of an inning."), "{text}");
    assert!(text.ends_with("got the save."), "{text}");
}

#[test]
fn walk_offs_no_hitters_and_big_games_are_news() {
    // Both starters of a scripted game strike out nearly everyone, which is a big game.
    let big_games = [
        (StoryKind::BigGame, Side::Home),
        (StoryKind::BigGame, Side::Away),
    ];
    let besides_them = |halves| {
        let mut news = news_of(&game(halves));
        assert!(
            big_games.iter().all(|story| news.contains(story)),
            "{news:?}"
        );
        news.retain(|story| !big_games.contains(story));
        news
    };
    assert_eq!(
        besides_them(&[("top 1", &["HR"]), ("bottom 9", &["BB", "HR"])]),
        [(StoryKind::WalkOff, Side::Home)]
    );
    assert_eq!(
        besides_them(&[("bottom 1", &["HR"])]),
        [(StoryKind::NoHitter, Side::Home)]
    );
    assert_eq!(
        besides_them(&[("top 1", &["HR"]), ("bottom 1", &["HR"; 2])]),
        []
    );
}
