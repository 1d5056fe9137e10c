//! Single and double elimination. The best seeds get the byes, and the first two meet last.

use serde::{Deserialize, Serialize};

use super::rules::{BestOf, HomePattern, SeriesRules};
use crate::game::PerSide;

/// How many series a team must lose to be out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Elimination {
    #[default]
    Single,
    Double,
}

/// Where in a bracket a series is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BracketPart {
    /// Its teams have lost no series.
    Winners,
    /// Its teams have lost one.
    Losers,
    Final,
    /// It is played if the final has given the unbeaten team its first loss.
    SecondFinal,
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
    /// The round, counted from 1 in the order of play.
    pub round: u16,
    /// Its place in the round, counted from 1.
    pub number: u16,
    pub part: BracketPart,
    pub best_of: BestOf,
    pub home_pattern: HomePattern,
    /// The teams, in the bracket's order. A place is `None` for a bye, or until an earlier series
    /// is decided.
    pub seeds: [Option<Seed<Team>>; 2],
    has_empty_place: bool,
}

impl<Team: Copy + Eq> Series<Team> {
    /// Whether its one team goes through without playing.
    pub fn is_bye(&self) -> bool {
        self.has_empty_place
    }

    /// The team that goes through, once that is settled.
    pub fn winner(&self) -> Option<Seed<Team>> {
        self.seeds
            .into_iter()
            .flatten()
            .find(|seed| self.is_bye() || seed.wins > self.best_of.games() / 2)
    }

    /// The game that it needs next, with its number.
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
        let (home, away) = if self
            .home_pattern
            .is_better_seed_at_home(self.best_of, number)
        {
            (better, worse)
        } else {
            (worse, better)
        };
        Some((number, PerSide { home, away }))
    }

    fn loser(&self) -> Place<Team> {
        if self.is_bye() {
            return Place::Empty;
        }
        let beaten = |winner: Seed<Team>| {
            self.seeds
                .into_iter()
                .flatten()
                .find(|seed| *seed != winner)
        };
        self.winner()
            .and_then(beaten)
            .map_or(Place::Undecided, Place::Taken)
    }
}

/// One of the two places in a series.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place<Team> {
    /// Nobody will ever take it.
    Empty,
    Undecided,
    Taken(Seed<Team>),
}

/// Who goes on from a round, in the bracket's order.
struct RoundOutcome<Team> {
    winners: Vec<Place<Team>>,
    losers: Vec<Place<Team>>,
}

/// A whole tournament, as it stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bracket<Team> {
    /// The series of each round, from the first round to the final.
    pub rounds: Vec<Vec<Series<Team>>>,
}

impl<Team: Copy + Eq> Bracket<Team> {
    /// A single-elimination bracket whose final is `best_of_final`, and every other series `best_of`.
    pub fn new(
        teams: &[Team],
        best_of: BestOf,
        best_of_final: BestOf,
        wins: impl Fn(u16, Team) -> u8,
    ) -> Self {
        let rules = SeriesRules {
            best_of: vec![best_of, best_of_final],
            home_patterns: Vec::new(),
        };
        Self::with_rules(teams, Elimination::Single, &rules, wins)
    }

    /// The bracket of `teams`, which come best seed first. Fewer than two teams make no rounds.
    ///
    /// `wins` gives the games that a team has won in a round.
    pub fn with_rules(
        teams: &[Team],
        elimination: Elimination,
        rules: &SeriesRules,
        wins: impl Fn(u16, Team) -> u8,
    ) -> Self {
        let seeded = |number: usize| match teams.get(number - 1) {
            Some(&team) => Place::Taken(Seed {
                number,
                team,
                wins: 0,
            }),
            None => Place::Empty,
        };
        let mut unbeaten: Vec<_> = seeding_order(teams.len()).into_iter().map(seeded).collect();
        let mut beaten_once = Vec::new();
        let mut bracket = Self { rounds: Vec::new() };
        let is_double = elimination == Elimination::Double;

        while unbeaten.len() > 1 {
            let before_final = unbeaten.len().ilog2() as usize - usize::from(!is_double);
            let terms = rules.of_round(before_final);
            let part = if before_final == 0 {
                BracketPart::Final
            } else {
                BracketPart::Winners
            };
            let round = bracket.add_round(&unbeaten, part, terms, &wins);
            unbeaten = round.winners;
            if is_double {
                beaten_once = bracket.add_losers_rounds(beaten_once, round.losers, terms, &wins);
            }
        }
        if let (&[unbeaten], &[challenger]) = (&unbeaten[..], &beaten_once[..]) {
            bracket.add_finals([unbeaten, challenger], rules.of_round(0), &wins);
        }
        bracket
    }

    /// Plays the newly beaten into the losers' side, until it has as few teams as the winners' next
    /// round will send it.
    fn add_losers_rounds(
        &mut self,
        survivors: Vec<Place<Team>>,
        newly_beaten: Vec<Place<Team>>,
        terms: (BestOf, HomePattern),
        wins: &impl Fn(u16, Team) -> u8,
    ) -> Vec<Place<Team>> {
        let mut survivors = if survivors.is_empty() {
            newly_beaten
        } else {
            // They come in from the other end, which puts off a rematch.
            let pairs = newly_beaten.into_iter().rev().zip(survivors);
            let places: Vec<_> = pairs.flat_map(<[_; 2]>::from).collect();
            self.add_round(&places, BracketPart::Losers, terms, wins)
                .winners
        };
        if survivors.len() > 1 {
            survivors = self
                .add_round(&survivors, BracketPart::Losers, terms, wins)
                .winners;
        }
        survivors
    }

    fn add_finals(
        &mut self,
        finalists: [Place<Team>; 2],
        terms: (BestOf, HomePattern),
        wins: &impl Fn(u16, Team) -> u8,
    ) {
        let first = self.add_round(&finalists, BracketPart::Final, terms, wins);
        if let (Place::Taken(winner), Place::Taken(challenger)) = (first.winners[0], finalists[1])
            && winner.team == challenger.team
        {
            self.add_round(&finalists, BracketPart::SecondFinal, terms, wins);
        }
    }

    /// Pairs off `places` as the next round. A pair of empty places makes no series.
    fn add_round(
        &mut self,
        places: &[Place<Team>],
        part: BracketPart,
        (best_of, home_pattern): (BestOf, HomePattern),
        wins: &impl Fn(u16, Team) -> u8,
    ) -> RoundOutcome<Team> {
        let round = self.rounds.len() as u16 + 1;
        let with_wins = |place| match place {
            Place::Taken(seed) => Some(Seed {
                wins: wins(round, seed.team),
                ..seed
            }),
            Place::Empty | Place::Undecided => None,
        };
        let mut outcome = RoundOutcome {
            winners: Vec::new(),
            losers: Vec::new(),
        };
        let mut all_series = Vec::new();
        let (pairs, _) = places.as_chunks::<2>();
        for (number, &pair) in (1..).zip(pairs) {
            let series = Series {
                round,
                number,
                part,
                best_of,
                home_pattern,
                seeds: pair.map(with_wins),
                has_empty_place: pair.contains(&Place::Empty),
            };
            outcome.losers.push(series.loser());
            if pair == [Place::Empty; 2] {
                outcome.winners.push(Place::Empty);
            } else {
                outcome
                    .winners
                    .push(series.winner().map_or(Place::Undecided, Place::Taken));
                all_series.push(series);
            }
        }
        self.rounds.push(all_series);
        outcome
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
