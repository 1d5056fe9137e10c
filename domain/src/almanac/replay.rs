//! Plays a real season again, a day at a time, with the AI managing every club.

use std::{collections::HashMap, sync::Arc};

use rand::{rngs::ChaCha8Rng, seq::SliceRandom};
use serde::Serialize;

use super::{Almanac, AlmanacError, Batted, RunExpectancy, clubhouse::Clubhouse};
use crate::{
    card::Card,
    dice::RandomDice,
    game::{Choice, Event, Game, PerSide, Setup, Side},
    league::GameRules,
    manager::Computer,
    scoring::BoxScore,
    simulation,
};

const MOST_CLUBS: usize = 100;
const MOST_GAMES: u16 = 200;

pub struct SeasonReplay<'a> {
    clubhouses: Vec<Clubhouse<'a>>,
    seed: u64,
    schedule: ChaCha8Rng,
    fixtures: u64,
    /// In the order of the almanac's clubs.
    pub records: Vec<ClubRecord>,
    pub batting: Batted,
    pub run_expectancy: RunExpectancy,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct ClubRecord {
    pub wins: u16,
    pub losses: u16,
    pub runs: u32,
}

/// A game to be played. A day's games do not depend on each other.
pub struct Fixture {
    clubs: PerSide<usize>,
    setup: Arc<Setup>,
    dice: ChaCha8Rng,
}

pub struct Played {
    clubs: PerSide<usize>,
    end: Game,
    events: Vec<Event>,
}

impl Fixture {
    pub fn play(self) -> Played {
        let mut computer = Computer::bench_coach();
        // A chart's walks include the real intentional ones, so the AI adds none.
        let manage = |game: &Game, _| {
            Some(
                computer
                    .advise_among(game, |choice| *choice != Choice::IntentionalWalk)?
                    .choice,
            )
        };
        let (end, events) = simulation::record(self.setup, &mut RandomDice(self.dice), manage);
        Played {
            clubs: self.clubs,
            end,
            events,
        }
    }
}

impl ClubRecord {
    fn games(self) -> u16 {
        self.wins + self.losses
    }
}

impl<'a> SeasonReplay<'a> {
    /// `play` plays a day's games, and gives them back in their order.
    pub fn run(
        cards: &'a [Card],
        almanac: &'a Almanac,
        seed: u64,
        mut play: impl FnMut(Vec<Fixture>) -> Vec<Played>,
    ) -> Result<Self, AlmanacError> {
        let mut replay = Self::new(cards, almanac, seed)?;
        loop {
            let day = replay.next_day()?;
            if day.is_empty() {
                return Ok(replay);
            }
            play(day).into_iter().for_each(|game| replay.add(game));
        }
    }

    fn new(cards: &'a [Card], almanac: &'a Almanac, seed: u64) -> Result<Self, AlmanacError> {
        let clubs = &almanac.clubs;
        if !(2..=MOST_CLUBS).contains(&clubs.len())
            || clubs
                .iter()
                .any(|club| !(1..=MOST_GAMES).contains(&club.games))
        {
            return Err(AlmanacError::NoSchedule);
        }
        let cards: HashMap<_, _> = cards.iter().map(|card| (card.key.as_str(), card)).collect();
        Ok(Self {
            clubhouses: clubs
                .iter()
                .map(|club| Clubhouse::new(club, &cards))
                .collect::<Result<_, _>>()?,
            seed,
            schedule: simulation::rng(seed, u64::MAX),
            fixtures: 0,
            records: vec![ClubRecord::default(); clubs.len()],
            batting: Batted::default(),
            run_expectancy: RunExpectancy::default(),
        })
    }

    /// None once the season is over. The tables hold no schedule, so each club with a game left meets another
    /// of its league by lot, and the odd ones out meet each other.
    fn next_day(&mut self) -> Result<Vec<Fixture>, AlmanacError> {
        let club = |index: usize| self.clubhouses[index].club;
        let mut free: Vec<_> = (0..self.records.len())
            .filter(|&index| self.records[index].games() < club(index).games)
            .collect();
        free.shuffle(&mut self.schedule);
        free.sort_by_key(|&index| &club(index).league);
        let mut fixtures = Vec::new();
        for &[mut home, mut away] in free.as_chunks().0 {
            self.fixtures += 1;
            if self.fixtures.is_multiple_of(2) {
                (home, away) = (away, home);
            }
            let designated_hitter = club(home).designated_hitter;
            let rules = GameRules {
                designated_hitter,
                ..GameRules::default()
            };
            let rosters = PerSide {
                home: self.clubhouses[home].roster(rules)?,
                away: self.clubhouses[away].roster(rules)?,
            };
            let setup = Arc::new(Setup::new(rules, rosters));
            let dice = simulation::rng(self.seed, self.fixtures);
            fixtures.push(Fixture {
                clubs: PerSide { home, away },
                setup,
                dice,
            });
        }
        Ok(fixtures)
    }

    fn add(&mut self, Played { clubs, end, events }: Played) {
        let score = BoxScore::new(end.setup(), &events);
        let winner = end.state().result().map(|result| result.winner);
        for side in Side::BOTH {
            let team = &score.teams[side];
            let record = &mut self.records[clubs[side]];
            *if winner == Some(side) {
                &mut record.wins
            } else {
                &mut record.losses
            } += 1;
            record.runs += u32::from(team.runs());
            self.clubhouses[clubs[side]].note_game(&end.setup().rosters[side], team);
            self.batting = team
                .batting
                .iter()
                .map(|(_, line)| line.into())
                .chain([self.batting])
                .sum();
        }
        self.run_expectancy.add_game(&events);
    }

    pub fn games(&self) -> u64 {
        self.fixtures
    }

    pub fn runs_a_team_game(&self) -> f64 {
        self.records
            .iter()
            .map(|record| f64::from(record.runs))
            .sum::<f64>()
            / (2 * self.fixtures) as f64
    }

    /// Pearson's, of the clubs' real and replayed shares of games won. `None` if either has no spread.
    pub fn correlation_of_records(&self) -> Option<f64> {
        let share =
            |wins: u16, losses: u16| f64::from(wins) / (f64::from(wins) + f64::from(losses));
        let centred = |shares: Vec<f64>| {
            let mean = shares.iter().sum::<f64>() / shares.len() as f64;
            shares
                .into_iter()
                .map(|share| share - mean)
                .collect::<Vec<_>>()
        };
        let real = centred(
            self.clubhouses
                .iter()
                .map(|house| share(house.club.wins, house.club.losses))
                .collect(),
        );
        let replayed = centred(
            self.records
                .iter()
                .map(|record| share(record.wins, record.losses))
                .collect(),
        );
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        Some(dot(&real, &replayed) / (dot(&real, &real) * dot(&replayed, &replayed)).sqrt())
            .filter(|value| value.is_finite())
    }
}
