use std::cmp::Ordering;

use super::Played;
use crate::game::Side;

/// What parts teams with one winning percentage and as many games over .500, in the order in which it is tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TieBreak {
    /// Wins less losses, in the games among all who are tied.
    HeadToHead,
    RunDifference,
    RunsScored,
    /// The order in which they were entered.
    Entry,
}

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
            for side in Side::BOTH
                .into_iter()
                .filter(|&side| game.teams[side] == team)
            {
                *if game.winner == side {
                    &mut line.wins
                } else {
                    &mut line.losses
                } += 1;
                line.runs_for += u32::from(game.runs[side]);
                line.runs_against += u32::from(game.runs[side.opponent()]);
            }
        }
        line
    }

    /// A team that has yet to play stands at .500.
    pub fn percentage(&self) -> f64 {
        let games = self.wins + self.losses;
        if games == 0 {
            0.5
        } else {
            f64::from(self.wins) / f64::from(games)
        }
    }

    /// Never negative, though a team that has played more games than the leader can be further over .500.
    pub fn games_behind(&self, leader: &Self) -> f64 {
        (leader.margin() - self.margin()).max(0) as f64 / 2.0
    }

    fn margin(&self) -> i64 {
        i64::from(self.wins) - i64::from(self.losses)
    }
}

/// Best first. `teams` come in the order of their entry.
pub fn standings<Team: Copy + Eq>(teams: &[Team], games: &[Played<Team>]) -> Vec<Standing<Team>> {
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
        .flat_map(|tied| break_tie(tied, games))
        .collect()
}

fn break_tie<Team: Copy + Eq>(
    tied: &[Standing<Team>],
    games: &[Played<Team>],
) -> Vec<Standing<Team>> {
    const ORDER: [TieBreak; 3] = [
        TieBreak::HeadToHead,
        TieBreak::RunDifference,
        TieBreak::RunsScored,
    ];
    let is_tied = |team| tied.iter().any(|line| line.team == team);
    let among: Vec<_> = games
        .iter()
        .filter(|game| is_tied(game.teams.home) && is_tied(game.teams.away))
        .collect();
    let merits = |line: &Standing<Team>| {
        let runs_for = i64::from(line.runs_for);
        let runs_against = i64::from(line.runs_against);
        [
            Standing::of(line.team, among.iter().copied()).margin(),
            runs_for - runs_against,
            runs_for,
        ]
    };
    let mut ranked: Vec<_> = tied.iter().map(|line| (merits(line), *line)).collect();
    ranked.sort_by_key(|&(merits, _)| std::cmp::Reverse(merits));
    let with_reason = |(index, &(own, line)): (usize, &([i64; 3], Standing<Team>))| {
        let reason = |next: [i64; 3]| {
            (0..3)
                .find(|&at| own[at] != next[at])
                .map_or(TieBreak::Entry, |at| ORDER[at])
        };
        Standing {
            tie_break: ranked.get(index + 1).map(|next| reason(next.0)),
            ..line
        }
    };
    ranked.iter().enumerate().map(with_reason).collect()
}
