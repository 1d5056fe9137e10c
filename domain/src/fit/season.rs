//! A real season's figures, with each player's stints added together.

use std::{collections::BTreeMap, iter::Sum, ops::Add};

use crate::{
    almanac::{Club, Counts, Customs, FULL_SEASON_GAMES},
    card::{Hand, Position},
};

// These are the least that earn a card, in a full season.
const HITTER_PLATE_APPEARANCES: f64 = 30.0;
const PITCHER_OUTS: f64 = 30.0;
/// A pitcher also gets a hitter's card with this many games at other positions.
const TWO_WAY_GAMES: f64 = 20.0;
/// A hitter also gets a pitcher's card with this many outs pitched.
const TWO_WAY_OUTS: f64 = 60.0;

/// One real season, from which a set of cards is fitted.
#[derive(Clone, Debug)]
pub struct Season {
    /// The games that a club played.
    pub games: u32,
    /// The clubs by id. Their playing time is left empty, for the fit to fill in.
    pub clubs: BTreeMap<String, Club>,
    pub players: Vec<PlayerSeason>,
    /// The totals of all clubs. One that was not kept in that era is an estimate.
    pub counts: Counts,
    /// The errors at each position. All those of the outfield are under center field.
    pub errors: BTreeMap<Position, u32>,
    pub customs: Customs,
}

/// All that one man did in a season.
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
    /// His work at each position. Designated hitter counts as one, and pitcher does not.
    pub defence: BTreeMap<Position, Defence>,
    /// His work for each club, by the club's id.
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

/// What a man did at bat and on the bases.
#[derive(Clone, Copy, Debug, Default)]
pub struct Batting {
    pub tally: Tally,
    pub runs: u32,
    pub stolen_bases: u32,
    pub caught_stealing: u32,
    pub hit_by_pitch: u32,
}

/// What a man did on the mound.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pitching {
    /// What batters did against him, without doubles and triples, which are not recorded.
    pub tally: Tally,
    pub games: u32,
    pub starts: u32,
    pub saves: u32,
    pub outs: u32,
    pub double_plays: u32,
    pub wins: u32,
    pub hit_batters: u32,
    pub wild_pitches: u32,
    pub balks: u32,
    /// How he fielded his position.
    pub fielding: Defence,
}

/// What a man did in the field at one position.
#[derive(Clone, Copy, Debug, Default)]
pub struct Defence {
    pub games: u32,
    /// The outs made while he was there, or 0 if that is not recorded.
    pub outs_played: u32,
    pub putouts: u32,
    pub assists: u32,
    pub errors: u32,
    pub steals_allowed: u32,
    pub caught_stealing: u32,
    pub passed_balls: u32,
}

impl Season {
    /// The season's length as a share of a full one.
    pub(super) fn length(&self) -> f64 {
        f64::from(self.games) / f64::from(FULL_SEASON_GAMES)
    }

    /// The league of the club for which `player` played the most.
    pub(super) fn league_of(&self, player: &PlayerSeason) -> Option<&str> {
        let (club, _) = player.stints.iter().max_by_key(|(_, stint)| stint.games)?;
        Some(&self.clubs.get(club)?.league)
    }

    /// Whether `count` reaches a cut-off that is given for a full season.
    fn reaches(&self, count: u32, cut_off: f64) -> bool {
        f64::from(count) >= (cut_off * self.length()).max(1.0)
    }

    /// The players who get a hitter's card.
    pub(super) fn hitters(&self) -> impl Iterator<Item = &PlayerSeason> {
        self.players.iter().filter(|player| {
            let plate_appearances = player.batting.tally.plate_appearances;
            self.reaches(plate_appearances, HITTER_PLATE_APPEARANCES) && !self.only_pitches(player)
        })
    }

    /// The players who get a pitcher's card.
    pub(super) fn pitchers(&self) -> impl Iterator<Item = &PlayerSeason> {
        self.players.iter().filter(|player| {
            let least_outs = if player.mostly_pitches() {
                PITCHER_OUTS
            } else {
                TWO_WAY_OUTS
            };
            self.reaches(player.pitching.outs, least_outs)
        })
    }

    fn only_pitches(&self, player: &PlayerSeason) -> bool {
        player.mostly_pitches() && !self.reaches(player.games_as_hitter(), TWO_WAY_GAMES)
    }

    /// The batting of the pitchers who are not two-way players.
    pub(super) fn pitchers_batting(&self) -> Tally {
        self.players
            .iter()
            .filter(|player| self.only_pitches(player))
            .map(|player| player.batting.tally)
            .sum()
    }

    /// The batting of every player, with or without a card.
    pub(super) fn everyones_batting(&self) -> Tally {
        self.players.iter().map(|player| player.batting.tally).sum()
    }
}

impl PlayerSeason {
    /// The key of his card as a hitter.
    pub(super) fn hitter_key(&self) -> String {
        format!("{}-h", self.id)
    }

    /// The key of his card as a pitcher.
    pub(super) fn pitcher_key(&self) -> String {
        format!("{}-p", self.id)
    }

    pub(super) fn times_on_first(&self) -> f64 {
        f64::from(self.batting.tally.singles() + self.batting.tally.walks)
    }

    pub(super) fn games_as_hitter(&self) -> u32 {
        self.defence.values().map(|defence| defence.games).sum()
    }

    fn mostly_pitches(&self) -> bool {
        self.pitching.games > self.games_as_hitter()
    }
}

impl Tally {
    /// The plate appearances, as a weight.
    pub(super) fn turns(&self) -> f64 {
        f64::from(self.plate_appearances)
    }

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
