//! Plays a real season again, a day at a time, with the AI managing every club.

use std::{collections::HashMap, sync::Arc};

use rand::{rngs::ChaCha8Rng, seq::SliceRandom};
use serde::Serialize;

use super::{
    Almanac, AlmanacError, Batted, Chances, Club, Counts, Customs, RunExpectancy, Usage,
    clubhouse::Clubhouse,
};
use crate::{
    card::Card,
    dice::RandomDice,
    game::{Choice, ContestRules, Event, Game, PerSide, Setup, Side},
    league::GameRules,
    manager::{Computer, Habits},
    scoring::BoxScore,
    simulation,
};

const MOST_CLUBS: usize = 100;
const MOST_GAMES: u16 = 200;
/// The schedule is drawn from this stream of the seed. Each game's dice have that of its number.
const SCHEDULE_STREAM: u64 = u64::MAX;

/// How a season is replayed. The default is the published game, with each man's real playing time.
#[derive(Clone, Copy, Debug, Default)]
pub struct Conditions {
    /// The season's own numbers. With them, misplays are on, and the AI manages for a whole season.
    pub era: Option<ContestRules>,
    pub rosters: Rosters,
    /// The most games that a club plays, where part of a season is enough.
    pub most_games: Option<u16>,
}

/// Who plays for a club in a replay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rosters {
    /// All its men, each for his real share of the work. The AI has the real managers' habits.
    #[default]
    ByPlayingTime,
    /// The same 26 every day, as in a league: under the rest rule and the plain bench coach.
    Fixed,
}

/// A season that has been played again with its cards, and the totals that came of it.
pub struct SeasonReplay<'a> {
    clubhouses: Vec<Clubhouse<'a>>,
    conditions: Conditions,
    customs: Customs,
    seed: u64,
    schedule_rng: ChaCha8Rng,
    games_scheduled: u64,
    /// Each club's record, in the order of the almanac's clubs.
    pub records: Vec<ClubRecord>,
    /// The batting of all the clubs together.
    pub batting: Batted,
    pub counts: Counts,
    pub usage: Usage,
    pub run_expectancy: RunExpectancy,
    pub(crate) chances: Chances,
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
    habits: Habits,
    may_walk_batters: bool,
}

/// A [`Fixture`] that has been played to its end.
pub struct Played {
    clubs: PerSide<usize>,
    end: Game,
    events: Vec<Event>,
    expected: Chances,
}

impl Fixture {
    /// Plays the game, with the bench coach managing both sides.
    pub fn play(self) -> Played {
        let mut computer = Computer::bench_coach().with_habits(self.habits);
        let is_allowed =
            |choice: &Choice| self.may_walk_batters || *choice != Choice::IntentionalWalk;
        let mut expected = Chances::default();
        let manage = |game: &Game, _| {
            let advice = computer.advise_among(game, is_allowed)?;
            if let Some(odds) = game.pitch_odds(&advice.choice) {
                expected.expect(&odds.swings);
            }
            Some(advice.choice)
        };
        let (end, events) = simulation::record(self.setup, &mut RandomDice(self.dice), manage);
        Played {
            clubs: self.clubs,
            end,
            events,
            expected,
        }
    }
}

impl ClubRecord {
    fn games(self) -> u16 {
        self.wins + self.losses
    }
}

impl<'a> SeasonReplay<'a> {
    /// Replays the whole season by the published rules.
    ///
    /// `play` is given a day's games, which it may play in parallel. It returns them in their
    /// order.
    pub fn run(
        cards: &'a [Card],
        almanac: &'a Almanac,
        seed: u64,
        play: impl FnMut(Vec<Fixture>) -> Vec<Played>,
    ) -> Result<Self, AlmanacError> {
        Self::run_under(Conditions::default(), cards, almanac, seed, play)
    }

    /// Does the same under any `conditions`.
    pub fn run_under(
        conditions: Conditions,
        cards: &'a [Card],
        almanac: &'a Almanac,
        seed: u64,
        mut play: impl FnMut(Vec<Fixture>) -> Vec<Played>,
    ) -> Result<Self, AlmanacError> {
        let mut replay = Self::new(conditions, cards, almanac, seed)?;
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

    fn new(
        conditions: Conditions,
        cards: &'a [Card],
        almanac: &'a Almanac,
        seed: u64,
    ) -> Result<Self, AlmanacError> {
        let clubs = &almanac.clubs;
        let has_games = |club: &Club| (1..=MOST_GAMES).contains(&club.games);
        if !(2..=MOST_CLUBS).contains(&clubs.len()) || !clubs.iter().all(has_games) {
            return Err(AlmanacError::NoSchedule);
        }
        let cards: HashMap<_, _> = cards.iter().map(|card| (card.key.as_str(), card)).collect();
        Ok(Self {
            clubhouses: clubs
                .iter()
                .map(|club| Clubhouse::new(club, &cards, conditions.rosters))
                .collect::<Result<_, _>>()?,
            conditions,
            customs: almanac.customs,
            seed,
            schedule_rng: simulation::rng(seed, SCHEDULE_STREAM),
            games_scheduled: 0,
            records: vec![ClubRecord::default(); clubs.len()],
            batting: Batted::default(),
            counts: Counts::default(),
            usage: Usage::default(),
            run_expectancy: RunExpectancy::default(),
            chances: Chances::default(),
        })
    }

    /// The next day's games. There are none once the season is over.
    ///
    /// The tables hold no schedule, so each club with a game left meets another of its league by
    /// lot, and the odd ones out meet each other.
    fn next_day(&mut self) -> Result<Vec<Fixture>, AlmanacError> {
        let club = |index: usize| self.clubhouses[index].club;
        let most_games = self.conditions.most_games.unwrap_or(MOST_GAMES);
        let mut playing: Vec<_> = (0..self.records.len())
            .filter(|&index| self.records[index].games() < club(index).games.min(most_games))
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
        let era = self.conditions.era;
        let rules = GameRules {
            designated_hitter: self.clubhouses[clubs.home].club.designated_hitter,
            extra_innings_runner: self.customs.extra_innings_runner,
            contests: era.unwrap_or_default(),
            misplays: era.is_some(),
            ..GameRules::default()
        };
        let rosters = PerSide {
            home: self.clubhouses[clubs.home].roster(rules)?,
            away: self.clubhouses[clubs.away].roster(rules)?,
        };
        let has_real_managers = self.conditions.rosters == Rosters::ByPlayingTime;
        let setup = Setup {
            counts_workload: era.is_some() || !has_real_managers,
            ..Setup::new(rules, rosters)
        };
        let habits = if has_real_managers {
            self.customs.habits
        } else {
            Habits::default()
        };
        Ok(Fixture {
            clubs,
            setup: Arc::new(setup),
            habits,
            // The charts of a set without an era were fitted to hold all the intentional walks.
            may_walk_batters: era.is_some() || !has_real_managers,
            dice: simulation::rng(self.seed, self.games_scheduled),
        })
    }

    fn add(&mut self, played: Played) {
        let Played {
            clubs,
            end,
            events,
            expected,
        } = played;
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
            self.clubhouses[clubs[side]].note_game(&end, side, team);
            self.counts.add(team);
            self.usage
                .add(clubs[side], &end.setup().rosters[side], team);
            let lines = team
                .batting
                .iter()
                .map(|(_, line)| Batted::from(line).scored_with(self.customs.sacrifice_flies));
            self.batting = lines.chain([self.batting]).sum();
        }
        self.run_expectancy.add_game(&events);
        self.chances.add_game(&events, &expected);
        self.counts.add_plays(&events);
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
