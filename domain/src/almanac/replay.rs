//! Plays a real season again, a day at a time, with the AI managing every club.

use std::{collections::HashMap, sync::Arc};

use rand::{rngs::ChaCha8Rng, seq::SliceRandom};
use serde::Serialize;

use super::{Almanac, AlmanacError, Batted, Club, RunExpectancy, clubhouse::Clubhouse};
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
/// The schedule is drawn from this stream of the seed. Each game's dice have that of its number.
const SCHEDULE_STREAM: u64 = u64::MAX;

/// A season that has been played again with its cards, and the totals that came of it.
pub struct SeasonReplay<'a> {
    clubhouses: Vec<Clubhouse<'a>>,
    seed: u64,
    schedule_rng: ChaCha8Rng,
    games_scheduled: u64,
    /// Each club's record, in the order of the almanac's clubs.
    pub records: Vec<ClubRecord>,
    /// The batting of all the clubs together.
    pub batting: Batted,
    pub run_expectancy: RunExpectancy,
}

/// A club's results in a replay.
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

/// A [`Fixture`] that has been played to its end.
pub struct Played {
    clubs: PerSide<usize>,
    end: Game,
    events: Vec<Event>,
}

impl Fixture {
    /// Plays the game, with the bench coach managing both sides.
    pub fn play(self) -> Played {
        let mut computer = Computer::bench_coach();
        // A chart's walks include the real intentional ones, so the AI adds none.
        let is_allowed = |choice: &Choice| *choice != Choice::IntentionalWalk;
        let manage = |game: &Game, _| {
            let advice = computer.advise_among(game, is_allowed)?;
            Some(advice.choice)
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
    /// Replays the whole season.
    ///
    /// `play` is given a day's games, which it may play in parallel. It returns them in their
    /// order.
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
            for game in play(day) {
                replay.add(game);
            }
        }
    }

    fn new(cards: &'a [Card], almanac: &'a Almanac, seed: u64) -> Result<Self, AlmanacError> {
        let clubs = &almanac.clubs;
        let has_games = |club: &Club| (1..=MOST_GAMES).contains(&club.games);
        if !(2..=MOST_CLUBS).contains(&clubs.len()) || !clubs.iter().all(has_games) {
            return Err(AlmanacError::NoSchedule);
        }
        let cards: HashMap<_, _> = cards.iter().map(|card| (card.key.as_str(), card)).collect();
        Ok(Self {
            clubhouses: clubs
                .iter()
                .map(|club| Clubhouse::new(club, &cards))
                .collect::<Result<_, _>>()?,
            seed,
            schedule_rng: simulation::rng(seed, SCHEDULE_STREAM),
            games_scheduled: 0,
            records: vec![ClubRecord::default(); clubs.len()],
            batting: Batted::default(),
            run_expectancy: RunExpectancy::default(),
        })
    }

    /// The next day's games. There are none once the season is over.
    ///
    /// The tables hold no schedule, so each club with a game left meets another of its league by
    /// lot, and the odd ones out meet each other.
    fn next_day(&mut self) -> Result<Vec<Fixture>, AlmanacError> {
        let club = |index: usize| self.clubhouses[index].club;
        let mut playing: Vec<_> = (0..self.records.len())
            .filter(|&index| self.records[index].games() < club(index).games)
            .collect();
        playing.shuffle(&mut self.schedule_rng);
        playing.sort_by_key(|&index| &club(index).league);
        let (pairs, _odd_one_out) = playing.as_chunks();
        pairs
            .iter()
            .map(|&[first, second]| self.schedule_game(first, second))
            .collect()
    }

    /// The next game, between two clubs. The first hosts the odd games, and the second the even.
    fn schedule_game(&mut self, first: usize, second: usize) -> Result<Fixture, AlmanacError> {
        self.games_scheduled += 1;
        let clubs = if self.games_scheduled.is_multiple_of(2) {
            PerSide {
                home: second,
                away: first,
            }
        } else {
            PerSide {
                home: first,
                away: second,
            }
        };
        let rules = GameRules {
            designated_hitter: self.clubhouses[clubs.home].club.designated_hitter,
            ..GameRules::default()
        };
        let rosters = PerSide {
            home: self.clubhouses[clubs.home].roster(rules)?,
            away: self.clubhouses[clubs.away].roster(rules)?,
        };
        Ok(Fixture {
            clubs,
            setup: Arc::new(Setup::new(rules, rosters)),
            dice: simulation::rng(self.seed, self.games_scheduled),
        })
    }

    fn add(&mut self, played: Played) {
        let Played { clubs, end, events } = played;
        let score = BoxScore::new(end.setup(), &events);
        for side in Side::BOTH {
            let team = &score.teams[side];
            let record = &mut self.records[clubs[side]];
            if end.state().is_won_by(side) {
                record.wins += 1;
            } else {
                record.losses += 1;
            }
            record.runs += u32::from(team.runs());
            self.clubhouses[clubs[side]].note_game(&end.setup().rosters[side], team);
            let lines = team.batting.iter().map(|(_, line)| Batted::from(line));
            self.batting = lines.chain([self.batting]).sum();
        }
        self.run_expectancy.add_game(&events);
    }

    /// The number of games that were played.
    pub fn games(&self) -> u64 {
        self.games_scheduled
    }

    /// The runs that one club scored in one game, on average.
    pub fn runs_a_team_game(&self) -> f64 {
        let runs: f64 = self
            .records
            .iter()
            .map(|record| f64::from(record.runs))
            .sum();
        runs / (2 * self.games()) as f64
    }

    /// The correlation of the clubs' real and replayed shares of games won, or `None` if either has
    /// no spread.
    pub fn correlation_of_records(&self) -> Option<f64> {
        let clubs = self.clubhouses.iter().map(|clubhouse| clubhouse.club);
        let real: Vec<_> = clubs
            .map(|club| share_won(club.wins, club.losses))
            .collect();
        let replayed: Vec<_> = self
            .records
            .iter()
            .map(|record| share_won(record.wins, record.losses))
            .collect();
        let correlation = pearson_correlation(&real, &replayed);
        correlation.is_finite().then_some(correlation)
    }
}

fn share_won(wins: u16, losses: u16) -> f64 {
    f64::from(wins) / (f64::from(wins) + f64::from(losses))
}

fn pearson_correlation(xs: &[f64], ys: &[f64]) -> f64 {
    let xs = deviations_from_mean(xs);
    let ys = deviations_from_mean(ys);
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    dot(&xs, &ys) / (dot(&xs, &xs) * dot(&ys, &ys)).sqrt()
}

fn deviations_from_mean(values: &[f64]) -> Vec<f64> {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    values.iter().map(|value| value - mean).collect()
}
