//! A season's race for the playoffs: who is in, who is out, and how each team has been going.

use std::cmp::Ordering;

use super::{
    Division, Played,
    standings::{Standing, standings_with_divisions},
};
use crate::game::{PerSide, Side};

const RECENT_GAMES: usize = 10;

/// A season's schedule as it stands.
pub struct Race<'a, Team> {
    /// The teams, in the order of their entry.
    pub teams: &'a [Team],
    /// It is empty, or holds every team once.
    pub divisions: &'a [Division<Team>],
    /// The games with a result, in the order of play.
    pub played: &'a [Played<Team>],
    pub unplayed: &'a [PerSide<Team>],
    /// How many teams reach the playoffs. With none, the race is for first place.
    pub playoff_teams: usize,
}

/// One team's line in the race.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RaceLine<Team> {
    pub standing: Standing<Team>,
    /// The index of its division, if there are any.
    pub division: Option<usize>,
    /// Its place in its division, or without divisions in the season, from 1.
    pub division_place: usize,
    pub division_games_behind: f64,
    /// Its wins in a row, or its losses in a row as a negative number.
    pub streak: i32,
    pub recent_wins: usize,
    pub recent_losses: usize,
    /// For a leader, its wins and its nearest rival's losses that together make it sure of first place.
    pub magic_number: Option<u32>,
    pub has_clinched: bool,
    pub is_eliminated: bool,
}

/// The fewest and the most wins with which a team can finish, and the games that it will have played.
#[derive(Clone, Copy)]
struct Outlook {
    fewest_wins: u64,
    most_wins: u64,
    games: u64,
}

impl Outlook {
    /// Whether its percentage is sure to be above the other's. A possible tie is never called.
    fn is_sure_to_lead(self, other: Self) -> bool {
        self.fewest_wins * other.games > other.most_wins * self.games
    }
}

impl<Team: Copy + Eq> Race<'_, Team> {
    /// The whole table, best first.
    pub fn standings(&self) -> Vec<Standing<Team>> {
        standings_with_divisions(self.teams, self.divisions, self.played)
    }

    /// Each division's own table. A season without divisions is one.
    fn division_tables(&self) -> Vec<Vec<Standing<Team>>> {
        if self.divisions.is_empty() {
            return vec![self.standings()];
        }
        let table = |division: &Division<Team>| {
            standings_with_divisions(&division.teams, self.divisions, self.played)
        };
        self.divisions.iter().map(table).collect()
    }

    /// The first team of each division, or of a season that has none.
    pub fn division_leaders(&self) -> Vec<Team> {
        let tables = self.division_tables();
        tables
            .iter()
            .filter_map(|table| Some(table.first()?.team))
            .collect()
    }

    /// The teams that would be in the playoffs now: the division leaders, and then the wild cards.
    pub fn seeds(&self) -> Vec<Team> {
        self.seeds_behind(&self.division_leaders())
    }

    pub(super) fn seeds_behind(&self, leaders: &[Team]) -> Vec<Team> {
        let mut seeds: Vec<_> = self.standings().iter().map(|line| line.team).collect();
        seeds.sort_by_key(|team| !leaders.contains(team));
        seeds.truncate(self.playoff_teams);
        seeds
    }

    /// Every team's line, best first.
    pub fn lines(&self) -> Vec<RaceLine<Team>> {
        let standings = self.standings();
        let tables = self.division_tables();
        let outlooks: Vec<Vec<_>> = tables
            .iter()
            .map(|table| table.iter().map(|line| self.outlook(line)).collect())
            .collect();
        let qualified = match standings.first() {
            Some(first) if self.playoff_teams == 0 => vec![first.team],
            _ => self.seeds(),
        };

        let line = |&standing: &Standing<Team>| {
            let (division, place) = place_in(&tables, standing.team)?;
            let results = results_of(standing.team, self.played);
            let recent_wins = results
                .iter()
                .take(RECENT_GAMES)
                .filter(|&&is_win| is_win)
                .count();
            let (has_clinched, is_eliminated) = if self.unplayed.is_empty() {
                let is_in = qualified.contains(&standing.team);
                (is_in, !is_in)
            } else {
                self.marks(&outlooks, division, place)
            };
            Some(RaceLine {
                standing,
                division: (!self.divisions.is_empty()).then_some(division),
                division_place: place + 1,
                division_games_behind: standing.games_behind(&tables[division][0]),
                streak: streak(&results),
                recent_wins,
                recent_losses: results.len().min(RECENT_GAMES) - recent_wins,
                magic_number: magic_number(&outlooks[division])
                    .filter(|_| place == 0 && !self.unplayed.is_empty()),
                has_clinched,
                is_eliminated,
            })
        };
        standings.iter().filter_map(line).collect()
    }

    fn outlook(&self, line: &Standing<Team>) -> Outlook {
        let is_its_own = |game: &&PerSide<Team>| game.home == line.team || game.away == line.team;
        let left = self.unplayed.iter().filter(is_its_own).count() as u64;
        let wins = u64::from(line.wins);
        Outlook {
            fewest_wins: wins,
            most_wins: wins + left,
            games: wins + u64::from(line.losses) + left,
        }
    }

    /// Whether a team is sure to be in, and whether it is sure to be out.
    fn marks(&self, outlooks: &[Vec<Outlook>], division: usize, place: usize) -> (bool, bool) {
        let own = outlooks[division][place];
        let count_in_each = |is_ahead: &dyn Fn(Outlook) -> bool| {
            let mut counts: Vec<_> = outlooks
                .iter()
                .map(|teams| teams.iter().filter(|&&other| is_ahead(other)).count())
                .collect();
            counts[division] -= usize::from(is_ahead(own));
            counts
        };
        let may_lead_it = count_in_each(&|other| !own.is_sure_to_lead(other));
        let sure_to_lead_it = count_in_each(&|other| other.is_sure_to_lead(own));
        (
            self.qualifies(&may_lead_it, division),
            !self.qualifies(&sure_to_lead_it, division),
        )
    }

    /// Whether a team of `division` gets in, if so many teams of each division finish above it.
    fn qualifies(&self, ahead: &[usize], division: usize) -> bool {
        let wins_its_division = ahead[division] == 0;
        let divisions_ahead = ahead.iter().filter(|&&count| count > 0).count();
        if self.playoff_teams == 0 {
            return divisions_ahead == 0;
        }
        // The best of those ahead in each division wins it, and takes no wild card.
        let wild_cards_ahead = ahead.iter().sum::<usize>() - divisions_ahead;
        match self.playoff_teams.cmp(&ahead.len()) {
            Ordering::Less => wins_its_division && divisions_ahead < self.playoff_teams,
            _ => wins_its_division || wild_cards_ahead < self.playoff_teams - ahead.len(),
        }
    }
}

/// The index of a team's table, and its index in that.
fn place_in<Team: Eq>(tables: &[Vec<Standing<Team>>], team: Team) -> Option<(usize, usize)> {
    tables.iter().enumerate().find_map(|(division, table)| {
        Some((division, table.iter().position(|line| line.team == team)?))
    })
}

/// Whether each of a team's games was a win, latest first.
fn results_of<Team: Copy + Eq>(team: Team, games: &[Played<Team>]) -> Vec<bool> {
    let result = |game: &Played<Team>| {
        let side = Side::BOTH
            .into_iter()
            .find(|&side| game.teams[side] == team)?;
        Some(side == game.winner)
    };
    games.iter().rev().filter_map(result).collect()
}

/// A team's wins in a row at the end of `games`, or its losses in a row as a negative number.
pub fn streak_of<Team: Copy + Eq>(team: Team, games: &[Played<Team>]) -> i32 {
    streak(&results_of(team, games))
}

fn streak(results: &[bool]) -> i32 {
    match results.chunk_by(|a, b| a == b).next() {
        Some(run @ [true, ..]) => run.len() as i32,
        Some(run) => -(run.len() as i32),
        None => 0,
    }
}

/// The number is left off once it is 0, and where teams play unequal numbers of games.
fn magic_number(division: &[Outlook]) -> Option<u32> {
    let (leader, rivals) = division.split_first()?;
    if rivals.iter().any(|rival| rival.games != leader.games) {
        return None;
    }
    let to_beat = rivals.iter().map(|rival| rival.most_wins).max()?;
    let needed = to_beat.checked_sub(leader.fewest_wins)? + 1;
    needed.try_into().ok()
}
