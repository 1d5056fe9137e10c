//! Single elimination. The best seeds get the byes, and the first two can meet only in the final.

use serde::{Deserialize, Serialize};

use crate::game::PerSide;

/// The length of a series: an odd number of games, up to 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BestOf(u8);

impl BestOf {
    pub const ONE: Self = Self(1);

    /// A series of so many games, if that is a length that a series may have.
    pub fn new(games: i32) -> Option<Self> {
        matches!(games, 1 | 3 | 5 | 7 | 9).then_some(Self(games as u8))
    }

    pub fn games(self) -> u8 {
        self.0
    }
}

/// A team in one series of a bracket.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed<Team> {
    /// Its seeding, where 1 is the best.
    pub number: usize,
    pub team: Team,
    /// The games that it has won in this series.
    pub wins: u8,
}

/// The games between two teams in one round of a bracket.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Series<Team> {
    /// The round, counted from 1.
    pub round: u16,
    /// Its place in the round, counted from 1.
    pub number: u16,
    pub best_of: BestOf,
    /// The teams, in the bracket's order. A place is `None` for a bye, or until an earlier series
    /// is decided.
    pub seeds: [Option<Seed<Team>>; 2],
}

impl<Team: Copy + Eq> Series<Team> {
    /// Whether its one team goes through without playing.
    pub fn is_bye(&self) -> bool {
        self.round == 1 && self.seeds.contains(&None)
    }

    /// The team that goes through, once that is settled.
    pub fn winner(&self) -> Option<Seed<Team>> {
        self.seeds
            .into_iter()
            .flatten()
            .find(|seed| self.is_bye() || seed.wins > self.best_of.0 / 2)
    }

    /// The game that it needs next, with its number. The better seed hosts the odd ones.
    pub fn next_game(&self) -> Option<(u8, PerSide<Team>)> {
        let [Some(first), Some(second)] = self.seeds else {
            return None;
        };
        if self.winner().is_some() {
            return None;
        }
        let (better, worse) = if first.number < second.number {
            (first.team, second.team)
        } else {
            (second.team, first.team)
        };
        let number = first.wins + second.wins + 1;
        let (home, away) = if number % 2 == 1 {
            (better, worse)
        } else {
            (worse, better)
        };
        Some((number, PerSide { home, away }))
    }
}

/// A whole tournament, as it stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bracket<Team> {
    /// The series of each round, from the first round to the final.
    pub rounds: Vec<Vec<Series<Team>>>,
}

impl<Team: Copy + Eq> Bracket<Team> {
    /// The bracket of `teams`, which come best seed first. Fewer than two teams make no rounds.
    ///
    /// The final is `best_of_final`, and every other series `best_of`. `wins` gives the games that
    /// a team has won in a round.
    pub fn new(
        teams: &[Team],
        best_of: BestOf,
        best_of_final: BestOf,
        wins: impl Fn(u16, Team) -> u8,
    ) -> Self {
        let seeded = |number: usize| {
            let team = *teams.get(number - 1)?;
            Some(Seed {
                number,
                team,
                wins: 0,
            })
        };
        let mut entrants: Vec<_> = seeding_order(teams.len()).into_iter().map(seeded).collect();
        let mut rounds = Vec::new();
        while entrants.len() > 1 {
            let round = rounds.len() as u16 + 1;
            let is_final = entrants.len() == 2;
            let best_of = if is_final { best_of_final } else { best_of };
            for seed in entrants.iter_mut().flatten() {
                seed.wins = wins(round, seed.team);
            }
            let (pairs, _) = entrants.as_chunks();
            let series: Vec<_> = (1..)
                .zip(pairs)
                .map(|(number, &seeds)| Series {
                    round,
                    number,
                    best_of,
                    seeds,
                })
                .collect();
            entrants = series.iter().map(Series::winner).collect();
            rounds.push(series);
        }
        Self { rounds }
    }

    /// Every series, round by round.
    pub fn series(&self) -> impl DoubleEndedIterator<Item = &Series<Team>> {
        self.rounds.iter().flatten()
    }

    /// The finishing order, once there is a champion. The others follow by the round in which they
    /// lost, and then by seed.
    pub fn finish(&self) -> Option<Vec<Team>> {
        let champion = self.series().next_back()?.winner()?;
        let mut order = vec![champion.team];
        for round in self.rounds.iter().rev() {
            let mut beaten: Vec<_> = round
                .iter()
                .flat_map(|series| series.seeds)
                .flatten()
                .collect();
            beaten.retain(|seed| !order.contains(&seed.team));
            beaten.sort_by_key(|seed| seed.number);
            order.extend(beaten.into_iter().map(|seed| seed.team));
        }
        Some(order)
    }
}

/// The seed numbers down the first round, such as `1 4 2 3`. Those above `teams` are byes.
fn seeding_order(teams: usize) -> Vec<usize> {
    let mut order = vec![1];
    while order.len() < teams {
        // Doubling the bracket gives each seed the opponent with whom he makes this sum.
        let sum = 2 * order.len() + 1;
        order = order
            .into_iter()
            .flat_map(|seed| [seed, sum - seed])
            .collect();
    }
    order
}
