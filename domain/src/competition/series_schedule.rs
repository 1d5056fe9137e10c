//! A schedule in weekly series, in which every team has the same number of games.

use super::{Division, SeasonRules, round_robin};
use crate::game::PerSide;

/// Some games in a row between two teams, all in one park.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScheduledSeries<Team> {
    pub teams: PerSide<Team>,
    pub games: u16,
}

/// Each game has two teams, so their games must add up to an even number.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("With an odd number of teams, each must play an even number of games.")]
pub struct UnevenGames;

/// The series of each week. Nobody has two in one week.
pub fn series_schedule<Team: Copy + Eq>(
    teams: &[Team],
    divisions: &[Division<Team>],
    rules: &SeasonRules,
) -> Result<Vec<Vec<ScheduledSeries<Team>>>, UnevenGames> {
    if teams.len() < 2 || (teams.len() * usize::from(rules.games_a_team)) % 2 == 1 {
        return Err(UnevenGames);
    }
    let indexes: Vec<_> = (0..teams.len()).collect();
    let of_division = |division: &Division<Team>| {
        let members = indexes
            .iter()
            .copied()
            .filter(|&index| division.teams.contains(&teams[index]));
        members.collect::<Vec<_>>()
    };
    let divisions: Vec<_> = divisions.iter().map(of_division).collect();

    let mut planner = Planner {
        series_games: rules.series_games.max(1).into(),
        games_left: vec![rules.games_a_team; teams.len()],
        weeks: Vec::new(),
    };
    planner.fill(&indexes, &divisions, rules);
    planner.even_out_last_team();
    planner.balance_home_games();

    let named = |series: &ScheduledSeries<usize>| ScheduledSeries {
        teams: PerSide::from_fn(|side| teams[series.teams[side]]),
        games: series.games,
    };
    Ok(planner
        .weeks
        .iter()
        .map(|week| week.iter().map(named).collect())
        .collect())
}

/// A schedule that is being made. Teams are named by their indexes.
struct Planner {
    series_games: u16,
    games_left: Vec<u16>,
    weeks: Vec<Vec<ScheduledSeries<usize>>>,
}

impl Planner {
    /// Adds weeks until at most one team has games left. Those within the divisions are spread out,
    /// and one of them is the last.
    fn fill(&mut self, teams: &[usize], divisions: &[Vec<usize>], rules: &SeasonRules) {
        let weeks = usize::from(rules.games_a_team.div_ceil(self.series_games));
        let division_weeks = if divisions.len() > 1 {
            usize::from(rules.division_weeks).min(weeks / 2)
        } else {
            0
        };
        let mut open_rounds = round_robin(teams, 2).into_iter().cycle();
        let mut division_rounds: Vec<_> = divisions
            .iter()
            .map(|members| round_robin(members, 2).into_iter().cycle())
            .collect();

        while self.games_left.iter().filter(|&&left| left > 0).count() > 1 {
            let week = self.weeks.len();
            let is_within_divisions =
                (week + 1) * division_weeks / weeks > week * division_weeks / weeks;
            let pairs = if is_within_divisions {
                division_rounds
                    .iter_mut()
                    .filter_map(Iterator::next)
                    .flatten()
                    .collect()
            } else {
                open_rounds.next().unwrap_or_default()
            };
            self.add_week(pairs);
        }
    }

    /// Adds the `pairs` that have games left, and pairs off whoever that leaves idle.
    fn add_week(&mut self, mut pairs: Vec<PerSide<usize>>) {
        pairs.retain(|pair| self.games_left[pair.home] > 0 && self.games_left[pair.away] > 0);
        let is_idle = |&team: &usize| {
            self.games_left[team] > 0
                && pairs
                    .iter()
                    .all(|pair| pair.home != team && pair.away != team)
        };
        let mut idle: Vec<_> = (0..self.games_left.len()).filter(is_idle).collect();
        idle.sort_by_key(|&team| std::cmp::Reverse(self.games_left[team]));
        let (idle_pairs, _) = idle.as_chunks();
        pairs.extend(
            idle_pairs
                .iter()
                .map(|&[home, away]| PerSide { home, away }),
        );

        let mut week = Vec::new();
        for teams in pairs {
            let games = self
                .series_games
                .min(self.games_left[teams.home])
                .min(self.games_left[teams.away]);
            self.games_left[teams.home] -= games;
            self.games_left[teams.away] -= games;
            week.push(ScheduledSeries { teams, games });
        }
        self.weeks.push(week);
    }

    /// Byes can leave one team short. It then takes over games from two others, and plays each of them.
    fn even_out_last_team(&mut self) {
        while let Some(short) = self.games_left.iter().position(|&left| left > 1) {
            let is_of_others = |series: &&mut ScheduledSeries<usize>| {
                series.games > 0 && series.teams.home != short && series.teams.away != short
            };
            let Some(series) = self.weeks.iter_mut().flatten().rev().find(is_of_others) else {
                break;
            };
            let games = series.games.min(self.games_left[short] / 2);
            series.games -= games;
            self.games_left[short] -= 2 * games;
            let PerSide { home, away } = series.teams;
            for teams in [PerSide { home, away: short }, PerSide { home: short, away }] {
                self.weeks.push(vec![ScheduledSeries { teams, games }]);
            }
        }
        for week in &mut self.weeks {
            week.retain(|series| series.games > 0);
        }
        self.weeks.retain(|week| !week.is_empty());
    }

    /// Moves a series to the other park for as long as that brings home and away games closer.
    fn balance_home_games(&mut self) {
        let mut extra_home_games = vec![0_i32; self.games_left.len()];
        for series in self.weeks.iter().flatten() {
            extra_home_games[series.teams.home] += i32::from(series.games);
            extra_home_games[series.teams.away] -= i32::from(series.games);
        }
        loop {
            let is_worth_moving = |series: &&mut ScheduledSeries<usize>| {
                let gap = extra_home_games[series.teams.home] - extra_home_games[series.teams.away];
                gap > 2 * i32::from(series.games)
            };
            let Some(series) = self.weeks.iter_mut().flatten().rev().find(is_worth_moving) else {
                return;
            };
            let PerSide { home, away } = series.teams;
            extra_home_games[home] -= 2 * i32::from(series.games);
            extra_home_games[away] += 2 * i32::from(series.games);
            series.teams = PerSide {
                home: away,
                away: home,
            };
        }
    }
}
