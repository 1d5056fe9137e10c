//! Single elimination. The best seeds get the byes, and the first two can meet only in the final.

use serde::{Deserialize, Serialize};

use crate::game::PerSide;

/// The length of a series: an odd number of games, up to 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BestOf(u8);

impl BestOf {
    pub const ONE: Self = Self(1);

    pub fn new(games: i32) -> Option<Self> {
        matches!(games, 1 | 3 | 5 | 7 | 9).then_some(Self(games as u8))
    }

    pub fn games(self) -> u8 {
        self.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed<Team> {
    /// From 1.
    pub number: usize,
    pub team: Team,
    /// In this series.
    pub wins: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Series<Team> {
    /// Both from 1.
    pub round: u16,
    pub number: u16,
    pub best_of: BestOf,
    /// In the order of the bracket. `None` for a bye, or a series before it that is undecided.
    pub seeds: [Option<Seed<Team>>; 2],
}

impl<Team: Copy + Eq> Series<Team> {
    pub fn is_bye(&self) -> bool {
        self.round == 1 && self.seeds.contains(&None)
    }

    pub fn winner(&self) -> Option<Seed<Team>> {
        self.seeds
            .into_iter()
            .flatten()
            .find(|seed| self.is_bye() || seed.wins > self.best_of.0 / 2)
    }

    /// The game that it needs next, with its number. The better seed hosts the odd ones.
    pub fn next_game(&self) -> Option<(u8, PerSide<Team>)> {
        let [Some(a), Some(b)] = self.seeds else {
            return None;
        };
        let number = a.wins + b.wins + 1;
        let (home, away) = if (a.number < b.number) == (number % 2 == 1) {
            (a, b)
        } else {
            (b, a)
        };
        self.winner().is_none().then_some((
            number,
            PerSide {
                home: home.team,
                away: away.team,
            },
        ))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bracket<Team> {
    pub rounds: Vec<Vec<Series<Team>>>,
}

impl<Team: Copy + Eq> Bracket<Team> {
    /// `teams` come best seed first. `wins` gives a team's in a round. It has no rounds for fewer than two teams.
    pub fn new(
        teams: &[Team],
        best_of: BestOf,
        last: BestOf,
        wins: impl Fn(u16, Team) -> u8,
    ) -> Self {
        let mut places = vec![1];
        while places.len() < teams.len() {
            let sum = 2 * places.len() + 1;
            places = places
                .into_iter()
                .flat_map(|seed| [seed, sum - seed])
                .collect();
        }
        let entered = |number: usize| {
            Some(Seed {
                number,
                team: *teams.get(number - 1)?,
                wins: 0,
            })
        };
        let (mut field, mut rounds): (Vec<_>, Vec<Vec<_>>) =
            (places.into_iter().map(entered).collect(), Vec::new());
        while field.len() > 1 {
            let round = rounds.len() as u16 + 1;
            let best_of = if field.len() == 2 { last } else { best_of };
            let so_far = |seed: Option<Seed<Team>>| {
                seed.map(|seed| Seed {
                    wins: wins(round, seed.team),
                    ..seed
                })
            };
            let pairs = field.as_chunks().0.iter().zip(1..);
            let series = rounds.push_mut(
                pairs
                    .map(|(pair, number)| Series {
                        round,
                        number,
                        best_of,
                        seeds: pair.map(so_far),
                    })
                    .collect(),
            );
            field = series.iter().map(Series::winner).collect();
        }
        Self { rounds }
    }

    pub fn series(&self) -> impl DoubleEndedIterator<Item = &Series<Team>> {
        self.rounds.iter().flatten()
    }

    /// Once there is a champion: he, and then the others by the round in which they lost, and by seed.
    pub fn finish(&self) -> Option<Vec<Team>> {
        let mut order = vec![self.series().next_back()?.winner()?.team];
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
