//! Schedules in series, divisions, clinching, and double elimination.

use std::collections::HashMap;

use dugout_domain::{
    competition::{
        BestOf, Bracket, BracketPart, Division, Elimination, HomePattern, Played, Race,
        SeasonRules, SeriesRules, TieBreak, UnevenGames, series_schedule,
    },
    game::{PerSide, Side},
    simulation,
};
use rand::RngExt;

fn divisions(teams: usize, count: usize) -> Vec<Division<usize>> {
    let division = |index| Division {
        name: format!("{index}"),
        teams: (index..teams).step_by(count).collect(),
    };
    (0..count).map(division).collect()
}

fn games(teams: usize, divisions: &[Division<usize>], rules: &SeasonRules) -> Vec<PerSide<usize>> {
    let weeks = series_schedule(&Vec::from_iter(0..teams), divisions, rules).unwrap();
    weeks
        .concat()
        .iter()
        .flat_map(|series| vec![series.teams; series.games.into()])
        .collect()
}

fn won_by(winner: usize, loser: usize) -> Played<usize> {
    Played {
        teams: PerSide {
            home: winner,
            away: loser,
        },
        runs: PerSide { home: 1, away: 0 },
        winner: Side::Home,
    }
}

#[test]
fn sixteen_teams_play_eighteen_weeks_and_meet_their_division_twice() {
    let teams = Vec::from_iter(0..16);
    let weeks = series_schedule(&teams, &divisions(16, 4), &SeasonRules::default()).unwrap();
    assert_eq!(weeks.len(), 18);
    let mut meetings = HashMap::new();
    for series in weeks.concat() {
        assert_eq!(series.games, 4);
        let PerSide { home, away } = series.teams;
        *meetings
            .entry((home.min(away), home.max(away)))
            .or_insert(0) += 1;
    }
    assert_eq!(meetings.len(), 120);
    for ((a, b), count) in meetings {
        assert_eq!(count, if a % 4 == b % 4 { 2 } else { 1 });
    }
    for team in teams {
        let at_home = weeks
            .concat()
            .iter()
            .filter(|series| series.teams.home == team)
            .count();
        assert!((8..=10).contains(&at_home), "{at_home}");
    }
}

#[test]
fn every_team_gets_exactly_its_games_and_one_series_a_week() {
    for teams in 2..=13 {
        for (games_a_team, series_games) in
            [(1, 1), (2, 4), (6, 4), (7, 3), (30, 3), (72, 4), (162, 3)]
        {
            for division_count in [0, 2, 3] {
                let rules = SeasonRules {
                    games_a_team,
                    series_games,
                    ..SeasonRules::default()
                };
                let weeks = series_schedule(
                    &Vec::from_iter(0..teams),
                    &divisions(teams, division_count),
                    &rules,
                );
                if teams % 2 == 1 && games_a_team % 2 == 1 {
                    assert_eq!(weeks, Err(UnevenGames));
                    continue;
                }
                let mut played = vec![0; teams];
                for week in weeks.unwrap() {
                    let mut busy = vec![false; teams];
                    for series in week {
                        assert!((1..=series_games.into()).contains(&series.games));
                        for team in [series.teams.home, series.teams.away] {
                            assert!(!std::mem::replace(&mut busy[team], true));
                            played[team] += series.games;
                        }
                    }
                }
                assert_eq!(
                    played,
                    vec![games_a_team; teams],
                    "{teams} teams, {rules:?}"
                );
            }
        }
    }
}

#[test]
fn no_mark_is_ever_wrong_or_taken_back() {
    let mut early_marks = 0;
    for number in 0..600 {
        let mut rng = simulation::rng(2, number);
        let teams = Vec::from_iter(0..rng.random_range(2..=10));
        let divisions = divisions(teams.len(), rng.random_range(0..=teams.len().min(4)));
        let playoff_teams = [0, rng.random_range(2..=teams.len())][usize::from(number % 5 > 0)];
        let rules = SeasonRules {
            games_a_team: 2 * rng.random_range(1..8),
            series_games: 2,
            ..SeasonRules::default()
        };
        let mut unplayed = games(teams.len(), &divisions, &rules);
        // An imported schedule may give its teams unequal numbers of games.
        unplayed.truncate(unplayed.len() - usize::from(number % 3 == 0));

        let mut played = Vec::new();
        let mut marks = vec![(false, false); teams.len()];
        while let Some(game) = unplayed.pop() {
            let (home, away) = (game.home, game.away);
            played.push(if rng.random_bool(0.5) {
                won_by(home, away)
            } else {
                won_by(away, home)
            });
            let race = Race {
                teams: &teams,
                divisions: &divisions,
                played: &played,
                unplayed: &unplayed,
                playoff_teams,
            };
            for line in race.lines() {
                let (had_clinched, was_eliminated) = marks[line.standing.team];
                assert!(
                    line.has_clinched >= had_clinched && line.is_eliminated >= was_eliminated,
                    "season {number}"
                );
                assert!(!(line.has_clinched && line.is_eliminated));
                marks[line.standing.team] = (line.has_clinched, line.is_eliminated);
                early_marks +=
                    usize::from(!unplayed.is_empty() && (line.has_clinched || line.is_eliminated));
            }
            if unplayed.is_empty() {
                assert_eq!(
                    marks.iter().filter(|mark| mark.0).count(),
                    playoff_teams.max(1)
                );
                assert!(race.seeds().iter().all(|&team| marks[team].0));
            }
        }
    }
    assert!(early_marks > 5000, "{early_marks}");
}

#[test]
fn division_winners_are_seeded_before_wild_cards_with_better_records() {
    let divisions = divisions(4, 2);
    let played = [
        won_by(0, 2),
        won_by(0, 1),
        won_by(2, 1),
        won_by(2, 3),
        won_by(1, 3),
    ];
    let unplayed = [PerSide { home: 0, away: 3 }];
    let race = Race {
        teams: &[0, 1, 2, 3],
        divisions: &divisions,
        played: &played,
        unplayed: &unplayed,
        playoff_teams: 3,
    };
    assert_eq!(race.seeds(), [0, 1, 2]);

    let lines = race.lines();
    let shown: Vec<_> = lines
        .iter()
        .map(|line| {
            (
                line.standing.team,
                line.division_place,
                line.streak,
                line.recent_wins,
                line.magic_number,
            )
        })
        .collect();
    assert_eq!(
        shown,
        [
            (0, 1, 2, 2, Some(1)),
            (2, 2, 2, 2, None),
            (1, 1, 1, 1, Some(1)),
            (3, 2, -2, 0, None)
        ]
    );
    assert_eq!(lines[1].division_games_behind, 0.5);
}

#[test]
fn a_tie_goes_to_the_division_record_after_head_to_head() {
    let divisions = divisions(4, 2);
    let played = [won_by(0, 1), won_by(1, 0), won_by(1, 3), won_by(0, 3)];
    let race = Race {
        teams: &[0, 1, 2, 3],
        divisions: &divisions,
        played: &played,
        unplayed: &[],
        playoff_teams: 2,
    };
    let first = race.standings()[0];
    assert_eq!(
        (first.team, first.tie_break),
        (1, Some(TieBreak::DivisionRecord))
    );
}

#[test]
fn home_patterns_give_the_better_seed_its_games() {
    let hosts = |pattern: HomePattern, games: u8| -> String {
        let best_of = BestOf::new(games.into()).unwrap();
        (1..=games)
            .map(|game| {
                if pattern.is_better_seed_at_home(best_of, game) {
                    'H'
                } else {
                    'a'
                }
            })
            .collect()
    };
    assert_eq!(hosts(HomePattern::TwoThreeTwo, 7), "HHaaaHH");
    assert_eq!(hosts(HomePattern::TwoThreeTwo, 5), "HHaaH");
    assert_eq!(hosts(HomePattern::TwoThreeTwo, 3), "HaH");
    assert_eq!(hosts(HomePattern::TwoTwoOne, 7), "HHaaHaH");
    assert_eq!(hosts(HomePattern::Alternating, 5), "HaHaH");
    assert_eq!(hosts(HomePattern::BetterSeed, 3), "HHH");
}

#[test]
fn each_round_has_its_own_length_counted_back_from_the_final() {
    let rules = SeriesRules {
        best_of: [3, 5, 7].map(|games| BestOf::new(games).unwrap()).into(),
        home_patterns: Vec::new(),
    };
    let lengths = |teams: usize| -> Vec<_> {
        let bracket = Bracket::with_rules(
            &Vec::from_iter(0..teams),
            Elimination::Single,
            &rules,
            |_, _| 0,
        );
        bracket
            .rounds
            .iter()
            .map(|round| round[0].best_of.games())
            .collect()
    };
    assert_eq!(lengths(4), [5, 7]);
    assert_eq!(lengths(12), [3, 3, 5, 7]);
}

#[test]
fn in_double_elimination_all_but_the_champion_lose_twice() {
    let mut second_finals = 0;
    for number in 0..400 {
        let mut rng = simulation::rng(3, number);
        let teams = Vec::from_iter(0..rng.random_range(2..=17));
        let mut wins = HashMap::new();
        let mut losses = vec![0; teams.len()];
        let bracket = loop {
            let so_far = |round, team| u8::from(wins.contains_key(&(round, team)));
            let bracket =
                Bracket::with_rules(&teams, Elimination::Double, &SeriesRules::default(), so_far);
            let next = bracket
                .series()
                .find_map(|series| Some((series.round, series.next_game()?.1)));
            let Some((round, game)) = next else {
                break bracket;
            };
            assert!(bracket.finish().is_none());
            let winner = Side::BOTH[rng.random_range(0..2)];
            wins.insert((round, game[winner]), ());
            losses[game[winner.opponent()]] += 1;
        };

        let order = bracket.finish().unwrap();
        assert_eq!(order.len(), teams.len());
        assert!(
            order[1..].iter().all(|&team| losses[team] == 2),
            "{losses:?}"
        );
        let has_second_final = bracket
            .series()
            .any(|series| series.part == BracketPart::SecondFinal);
        assert_eq!(losses[order[0]], usize::from(has_second_final));
        second_finals += usize::from(has_second_final);
    }
    assert!(second_finals > 100);
}
