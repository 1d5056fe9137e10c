use std::collections::HashSet;

use dugout_domain::{
    competition::*,
    game::{PerSide, Side},
};

#[test]
fn a_schedule_is_balanced_for_any_number_of_teams_and_meetings() {
    for (count, meetings) in
        (2..=16).flat_map(|count| (1..=4).map(move |meetings| (count, meetings)))
    {
        let teams: Vec<usize> = (0..count).collect();
        let rounds = round_robin(&teams, meetings);
        for round in &rounds {
            let playing: HashSet<_> = round
                .iter()
                .flat_map(|game| [game.home, game.away])
                .collect();
            assert_eq!((playing.len(), round.len()), (count / 2 * 2, count / 2));
        }
        let games = rounds.concat();
        let hosts = |home, away| {
            games
                .iter()
                .filter(|game| (game.home, game.away) == (home, away))
                .count()
        };
        for &team in &teams {
            let others = teams.iter().filter(|&&other| other != team);
            let pairs: Vec<_> = others
                .map(|&other| (hosts(team, other), hosts(other, team)))
                .collect();
            assert!(
                pairs
                    .iter()
                    .all(|&(home, away)| home + away == meetings && home.abs_diff(away) <= 1)
            );
            let balance: isize = pairs
                .iter()
                .map(|&(home, away)| home as isize - away as isize)
                .sum();
            assert!(balance.abs() <= 1, "{count} teams, {meetings} meetings");
        }
    }
}

#[test]
fn ties_are_broken_in_the_stated_order() {
    let order = |teams: &str, games: &[(char, u16, char, u16)]| {
        let played = |&(home, own, away, other): &_| Played {
            teams: PerSide { home, away },
            runs: PerSide {
                home: own,
                away: other,
            },
            winner: Side::Home,
        };
        let table = standings(
            &Vec::from_iter(teams.chars()),
            &Vec::from_iter(games.iter().map(played)),
        );
        (
            String::from_iter(table.iter().map(|line| line.team)),
            Vec::from_iter(table.iter().filter_map(|line| line.tie_break)),
        )
    };
    use TieBreak::*;
    assert_eq!(
        order(
            "abcd",
            &[('b', 1, 'a', 0), ('a', 9, 'c', 0), ('d', 1, 'b', 0)]
        ),
        ("dbac".into(), vec![HeadToHead])
    );
    assert_eq!(
        order(
            "abc",
            &[('a', 1, 'b', 0), ('b', 9, 'c', 0), ('c', 1, 'a', 0)]
        ),
        ("bac".into(), vec![RunDifference; 2])
    );
    assert_eq!(
        order("abcd", &[('a', 1, 'c', 0), ('b', 5, 'd', 4)]),
        ("badc".into(), vec![RunsScored; 2])
    );
    assert_eq!(order("ba", &[]), ("ba".into(), vec![Entry]));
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
            for (round, (number, sides)) in bracket
                .series()
                .filter_map(|series| Some((series.round, series.next_game()?)))
            {
                assert_eq!(sides.home < sides.away, number == 1);
                wins.push((round, sides.home.min(sides.away)));
                games += 1;
            }
            if let Some(finish) = bracket.finish() {
                break finish;
            }
        };
        assert_eq!((finish, games), (teams, 2 * (count - 1)));
    }
}

/// Each record is of a team of its own, made against a team that is not in the table.
fn table_of(records: &[(u32, u32)]) -> Vec<dugout_domain::competition::Standing<usize>> {
    let outsider = records.len();
    let mut games = Vec::new();
    for (team, &(wins, losses)) in records.iter().enumerate() {
        let teams = PerSide {
            home: team,
            away: outsider,
        };
        let runs = PerSide { home: 0, away: 0 };
        games.extend((0..wins).map(|_| Played {
            teams,
            runs,
            winner: Side::Home,
        }));
        games.extend((0..losses).map(|_| Played {
            teams,
            runs,
            winner: Side::Away,
        }));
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
