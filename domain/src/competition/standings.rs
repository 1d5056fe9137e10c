//! A season's table, and how its ties are broken.

use std::cmp::{Ordering, Reverse};

use super::{Division, Played};
use crate::game::Side;

/// What parts teams with one winning percentage and as many games over .500, in the order in which
/// it is tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TieBreak {
    /// Wins less losses, in the games among all who are tied.
    HeadToHead,
    /// Wins less losses, in each one's games within its own division.
    DivisionRecord,
    RunDifference,
    RunsScored,
    /// The order in which they were entered.
    Entry,
}

/// One team's line in the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing<Team> {
    pub team: Team,
    pub wins: u32,
    pub losses: u32,
    pub runs_for: u32,
    pub runs_against: u32,
    /// What put it above the next team, if the two are tied.
    pub tie_break: Option<TieBreak>,
}

impl<Team: Copy + Eq> Standing<Team> {
    fn of<'a>(team: Team, games: impl IntoIterator<Item = &'a Played<Team>>) -> Self
    where
        Team: 'a,
    {
        let mut line = Self {
            team,
            wins: 0,
            losses: 0,
            runs_for: 0,
            runs_against: 0,
            tie_break: None,
        };
        for game in games {
            for side in Side::BOTH {
                if game.teams[side] == team {
                    line.add_game(game, side);
                }
            }
        }
        line
    }

    fn add_game(&mut self, game: &Played<Team>, side: Side) {
        if game.winner == side {
            self.wins += 1;
        } else {
            self.losses += 1;
        }
        self.runs_for += u32::from(game.runs[side]);
        self.runs_against += u32::from(game.runs[side.opponent()]);
    }

    /// The share of its games that it has won. A team that has yet to play stands at .500.
    pub fn percentage(&self) -> f64 {
        let games = self.wins + self.losses;
        if games == 0 {
            0.5
        } else {
            f64::from(self.wins) / f64::from(games)
        }
    }

    /// The games by which it trails `leader`.
    ///
    /// This is never negative, though a team that has played more games than the leader can be
    /// further over .500.
    pub fn games_behind(&self, leader: &Self) -> f64 {
        (leader.margin() - self.margin()).max(0) as f64 / 2.0
    }

    /// Its wins less its losses.
    fn margin(&self) -> i64 {
        i64::from(self.wins) - i64::from(self.losses)
    }
}

/// The table after `games`, best first. `teams` come in the order of their entry.
pub fn standings<Team: Copy + Eq>(teams: &[Team], games: &[Played<Team>]) -> Vec<Standing<Team>> {
    standings_with_divisions(teams, &[], games)
}

/// The same for a season that may have `divisions`. `teams` may be some of its teams.
pub(super) fn standings_with_divisions<Team: Copy + Eq>(
    teams: &[Team],
    divisions: &[Division<Team>],
    games: &[Played<Team>],
) -> Vec<Standing<Team>> {
    // At one percentage, 2-0 is above 1-0, and 0-1 above 0-3.
    let by_record = |a: &Standing<Team>, b: &Standing<Team>| {
        b.percentage()
            .total_cmp(&a.percentage())
            .then(b.margin().cmp(&a.margin()))
    };
    let mut table: Vec<_> = teams
        .iter()
        .map(|&team| Standing::of(team, games))
        .collect();
    table.sort_by(by_record);
    table
        .chunk_by(|a, b| by_record(a, b) == Ordering::Equal)
        .flat_map(|tied| break_tie(tied, divisions, games))
        .collect()
}

/// A tied team's figures for each [`TieBreak`]. They compare in the order of these fields.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merits {
    head_to_head: i64,
    division_record: i64,
    run_difference: i64,
    runs_scored: u32,
}

impl Merits {
    /// The first tie-break that tells these from `other`.
    fn tie_break_against(self, other: Self) -> TieBreak {
        if self.head_to_head != other.head_to_head {
            TieBreak::HeadToHead
        } else if self.division_record != other.division_record {
            TieBreak::DivisionRecord
        } else if self.run_difference != other.run_difference {
            TieBreak::RunDifference
        } else if self.runs_scored != other.runs_scored {
            TieBreak::RunsScored
        } else {
            TieBreak::Entry
        }
    }
}

/// Ranks the `tied` teams, and notes for each what put it above the next.
fn break_tie<Team: Copy + Eq>(
    tied: &[Standing<Team>],
    divisions: &[Division<Team>],
    games: &[Played<Team>],
) -> Vec<Standing<Team>> {
    if let [alone] = tied {
        return vec![*alone];
    }
    let is_tied = |team| tied.iter().any(|line| line.team == team);
    let games_among_them: Vec<_> = games
        .iter()
        .filter(|game| is_tied(game.teams.home) && is_tied(game.teams.away))
        .collect();
    let is_within_a_division = |game: &&Played<Team>| {
        let has_both =
            |teams: &[Team]| teams.contains(&game.teams.home) && teams.contains(&game.teams.away);
        divisions.iter().any(|division| has_both(&division.teams))
    };
    let merits = |line: &Standing<Team>| Merits {
        head_to_head: Standing::of(line.team, games_among_them.iter().copied()).margin(),
        division_record: Standing::of(line.team, games.iter().filter(is_within_a_division))
            .margin(),
        run_difference: i64::from(line.runs_for) - i64::from(line.runs_against),
        runs_scored: line.runs_for,
    };
    let mut ranked: Vec<_> = tied.iter().map(|line| (merits(line), *line)).collect();
    ranked.sort_by_key(|&(merits, _)| Reverse(merits));

    let mut table = Vec::new();
    for (index, &(merits, mut line)) in ranked.iter().enumerate() {
        if let Some(&(next_merits, _)) = ranked.get(index + 1) {
            line.tie_break = Some(merits.tie_break_against(next_merits));
        }
        table.push(line);
    }
    table
}
