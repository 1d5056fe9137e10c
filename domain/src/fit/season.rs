//! A real season's figures, with each player's stints added together.

use std::{collections::BTreeMap, iter::Sum, ops::Add};

use crate::{
    almanac::Club,
    card::{Hand, Position},
};

// The least that earns a card, in a season of 162 games.
const HITTER_PLATE_APPEARANCES: f64 = 30.0;
const PITCHER_OUTS: f64 = 30.0;
/// A pitcher is also a hitter with this many games elsewhere, and a hitter a pitcher with these outs.
const TWO_WAY_GAMES: f64 = 20.0;
const TWO_WAY_OUTS: f64 = 60.0;

#[derive(Clone, Debug)]
pub struct Season {
    /// The games that a club played.
    pub games: u32,
    /// By id, and without their playing time.
    pub clubs: BTreeMap<String, Club>,
    pub players: Vec<PlayerSeason>,
}

#[derive(Clone, Debug)]
pub struct PlayerSeason {
    pub id: String,
    pub name: String,
    /// The club for which he played the most.
    pub club: String,
    pub bats: Hand,
    pub throws: Hand,
    pub batting: Batting,
    pub pitching: Pitching,
    /// With the designated hitter, and without the pitcher.
    pub defence: BTreeMap<Position, Defence>,
    /// By the club's id.
    pub stints: BTreeMap<String, Stint>,
}

/// A man's work for one club.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stint {
    pub games: u32,
    pub plate_appearances: u32,
    pub games_pitched: u32,
    pub starts: u32,
    pub batters_faced: u32,
}

/// How plate appearances ended. Sacrifice bunts are left out, and a hit batsman is a walk.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub plate_appearances: u32,
    pub strikeouts: u32,
    pub walks: u32,
    pub hits: u32,
    pub doubles: u32,
    pub triples: u32,
    pub home_runs: u32,
    pub sacrifice_flies: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Batting {
    pub tally: Tally,
    pub runs: u32,
    pub stolen_bases: u32,
    pub caught_stealing: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Pitching {
    /// Without doubles and triples, which are not recorded for pitchers.
    pub tally: Tally,
    pub games: u32,
    pub starts: u32,
    pub saves: u32,
    pub outs: u32,
    pub double_plays: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Defence {
    pub games: u32,
    pub outs_played: u32,
    pub putouts: u32,
    pub assists: u32,
    pub errors: u32,
    pub steals_allowed: u32,
    pub caught_stealing: u32,
}

impl Season {
    /// 1 for a season of 162 games.
    pub(super) fn length(&self) -> f64 {
        f64::from(self.games) / 162.0
    }

    fn reaches(&self, count: u32, cut_off: f64) -> bool {
        f64::from(count) >= (cut_off * self.length()).max(1.0)
    }

    pub(super) fn hitters(&self) -> impl Iterator<Item = &PlayerSeason> {
        self.players.iter().filter(|player| {
            self.reaches(
                player.batting.tally.plate_appearances,
                HITTER_PLATE_APPEARANCES,
            ) && (!player.mostly_pitches() || self.reaches(player.games_as_hitter(), TWO_WAY_GAMES))
        })
    }

    /// Of those who have no hitter's card.
    pub(super) fn pitchers_batting(&self) -> Tally {
        let only_pitches = |player: &&PlayerSeason| {
            player.mostly_pitches() && !self.reaches(player.games_as_hitter(), TWO_WAY_GAMES)
        };
        self.players
            .iter()
            .filter(only_pitches)
            .map(|player| player.batting.tally)
            .sum()
    }

    pub(super) fn pitchers(&self) -> impl Iterator<Item = &PlayerSeason> {
        self.players.iter().filter(|player| {
            self.reaches(
                player.pitching.outs,
                if player.mostly_pitches() {
                    PITCHER_OUTS
                } else {
                    TWO_WAY_OUTS
                },
            )
        })
    }
}

impl PlayerSeason {
    pub(super) fn games_as_hitter(&self) -> u32 {
        self.defence.values().map(|defence| defence.games).sum()
    }

    fn mostly_pitches(&self) -> bool {
        self.pitching.games > self.games_as_hitter()
    }
}

impl Tally {
    pub(super) fn at_bats(&self) -> u32 {
        self.plate_appearances
            .saturating_sub(self.walks + self.sacrifice_flies)
    }

    pub(super) fn singles(&self) -> u32 {
        self.hits
            .saturating_sub(self.doubles + self.triples + self.home_runs)
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            plate_appearances: self.plate_appearances + other.plate_appearances,
            strikeouts: self.strikeouts + other.strikeouts,
            walks: self.walks + other.walks,
            hits: self.hits + other.hits,
            doubles: self.doubles + other.doubles,
            triples: self.triples + other.triples,
            home_runs: self.home_runs + other.home_runs,
            sacrifice_flies: self.sacrifice_flies + other.sacrifice_flies,
        }
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), Add::add)
    }
}
