//! Schedules, standings and brackets.

use std::collections::HashSet;

use dugout_domain::{
    competition::*,
    game::{PerSide, Side},
};

#[test]
fn a_schedule_is_balanced_for_any_number_of_teams_and_meetings() {
    for count in 2..=16 {
        for meetings in 1..=4 {
            check_schedule(count, meetings);
        }
    }
}

fn check_schedule(count: usize, meetings: usize) {
    let teams: Vec<usize> = (0..count).collect();
    let rounds = round_robin(&teams, meetings);
    for round in &rounds {
        let playing: HashSet<_> = round
            .iter()
            .flat_map(|game| [game.home, game.away])
            .collect();
        assert_eq!(round.len(), count / 2);
        assert_eq!(playing.len(), 2 * round.len());
    }

    let games = rounds.concat();
    let times_hosted = |home, away| {
        let pairing = PerSide { home, away };
        games.iter().filter(|&&game| game == pairing).count()
    };
    for &team in &teams {
        let mut home_games = 0;
        let mut away_games = 0;
        for &other in teams.iter().filter(|&&other| other != team) {
            let at_home = times_hosted(team, other);
            let away = times_hosted(other, team);
            assert_eq!(at_home + away, meetings);
            assert!(at_home.abs_diff(away) <= 1);
            home_games += at_home;
            away_games += away;
        }
        assert!(
            usize::abs_diff(home_games, away_games) <= 1,
            "{count} teams, {meetings} meetings"
        );
    }
}

/// A game that `winner` won at home.
fn win(winner: char, runs: u16, loser: char, losers_runs: u16) -> Played<char> {
    Played {
        teams: PerSide {
            home: winner,
            away: loser,
        },
        runs: PerSide {
            home: runs,
            away: losers_runs,
        },
        winner: Side::Home,
    }
}

/// The table of `teams`, a letter each, and the tie-breaks that it took.
fn ranked(teams: &str, games: &[Played<char>]) -> (String, Vec<TieBreak>) {
    let teams: Vec<_> = teams.chars().collect();
    let table = standings(&teams, games);
    let order = table.iter().map(|line| line.team).collect();
    let tie_breaks = table.iter().filter_map(|line| line.tie_break).collect();
    (order, tie_breaks)
}

#[test]
fn ties_are_broken_in_the_stated_order() {
    use TieBreak::*;

    let games = [
        win('b', 1, 'a', 0),
        win('a', 9, 'c', 0),
        win('d', 1, 'b', 0),
    ];
    assert_eq!(ranked("abcd", &games), ("dbac".into(), vec![HeadToHead]));

    let games = [
        win('a', 1, 'b', 0),
        win('b', 9, 'c', 0),
        win('c', 1, 'a', 0),
    ];
    assert_eq!(
        ranked("abc", &games),
        ("bac".into(), vec![RunDifference; 2])
    );

    let games = [win('a', 1, 'c', 0), win('b', 5, 'd', 4)];
    assert_eq!(ranked("abcd", &games), ("badc".into(), vec![RunsScored; 2]));

    assert_eq!(ranked("ba", &[]), ("ba".into(), vec![Entry]));
}

#[test]
fn if_the_better_seed_always_wins_every_field_finishes_in_its_order() {
    for count in 2..=64_usize {
        let teams = Vec::from_iter(1..=count);
        let three = BestOf::new(3).unwrap();
        let mut wins = Vec::new();
        let mut games = 0;
        let finish = loop {
            let bracket = Bracket::new(&teams, three, three, |round, team| {
                wins.iter().filter(|&&win| win == (round, team)).count() as u8
            });
            let byes: HashSet<_> = bracket
                .series()
                .filter(|series| series.is_bye())
                .map(|series| series.winner().unwrap().team)
                .collect();
            assert_eq!(byes, (1..=count.next_power_of_two() - count).collect());
            for series in bracket.series() {
                if let Some((number, sides)) = series.next_game() {
                    assert_eq!(sides.home < sides.away, number == 1);
                    wins.push((series.round, sides.home.min(sides.away)));
                    games += 1;
                }
            }
            if let Some(finish) = bracket.finish() {
                break finish;
            }
        };
        assert_eq!((finish, games), (teams, 2 * (count - 1)));
    }
}

/// The table of teams with these wins and losses, all against a team that is not in it.
fn table_of(records: &[(u32, u32)]) -> Vec<Standing<usize>> {
    let outsider = records.len();
    let mut games = Vec::new();
    for (team, &(wins, losses)) in records.iter().enumerate() {
        let teams = PerSide {
            home: team,
            away: outsider,
        };
        let runs = PerSide { home: 0, away: 0 };
        let won_by = |winner| Played {
            teams,
            runs,
            winner,
        };
        games.extend((0..wins).map(|_| won_by(Side::Home)));
        games.extend((0..losses).map(|_| won_by(Side::Away)));
    }
    standings(&Vec::from_iter(0..outsider), &games)
}

#[test]
fn at_one_percentage_more_wins_and_fewer_losses_come_first() {
    let table = table_of(&[
        (0, 3),
        (0, 1),
        (1, 0),
        (2, 0),
        (2, 4),
        (1, 2),
        (2, 1),
        (4, 2),
    ]);
    let records = Vec::from_iter(table.iter().map(|line| (line.wins, line.losses)));
    assert_eq!(
        records,
        [
            (2, 0),
            (1, 0),
            (4, 2),
            (2, 1),
            (1, 2),
            (2, 4),
            (0, 1),
            (0, 3)
        ]
    );
    assert!(table.iter().all(|line| line.tie_break.is_none()));
}

#[test]
fn nobody_is_a_negative_number_of_games_behind() {
    let table = table_of(&[(5, 1), (1, 0), (0, 2)]);
    let behind = Vec::from_iter(table.iter().map(|line| line.games_behind(&table[0])));
    assert_eq!(behind, [0.0, 0.0, 1.5]);
}
