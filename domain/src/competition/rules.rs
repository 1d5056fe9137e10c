//! The settings of seasons and tournaments.

use serde::{Deserialize, Serialize};

use crate::{card::Rarity, league::LeagueRules};

/// A bracket of 64 teams has so many rounds.
pub const MOST_ROUNDS: usize = 6;

/// How a league's seasons are laid out, unless the commissioner who opens one says otherwise.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SeasonRules {
    pub games_a_team: u16,
    /// Each week, a team plays so many games against one opponent.
    pub series_games: u8,
    /// The weeks in which teams play only within their divisions. They are half the season at most.
    pub division_weeks: u8,
    /// The winners of the divisions, and the wild cards.
    pub playoff_teams: u8,
    /// The length of each playoff round, ending with the final.
    pub best_of: Vec<u8>,
    /// Who is at home in each playoff round, ending with the final.
    pub home_patterns: Vec<HomePattern>,
    pub hours_a_week: u16,
    pub hours_a_playoff_game: u16,
    /// Whether its games are played live.
    pub live: bool,
}

impl Default for SeasonRules {
    fn default() -> Self {
        Self {
            games_a_team: 72,
            series_games: 4,
            division_weeks: 3,
            playoff_teams: 8,
            best_of: vec![5, 7, 7],
            home_patterns: vec![HomePattern::TwoThreeTwo],
            hours_a_week: 168,
            hours_a_playoff_game: 48,
            live: false,
        }
    }
}

/// The length of a series: an odd number of games, up to 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BestOf(pub(super) u8);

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

/// Which games of a series the better seed hosts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HomePattern {
    /// The odd ones.
    #[default]
    Alternating,
    /// The first two and the last two of seven. Five games go 2-2-1, and three alternate.
    #[serde(rename = "2-3-2")]
    TwoThreeTwo,
    /// The first two, and the odd ones after the fourth. Three games alternate.
    #[serde(rename = "2-2-1")]
    TwoTwoOne,
    /// All of them.
    BetterSeed,
}

impl HomePattern {
    /// Whether the better seed is at home in this `game`, counted from 1.
    pub fn is_better_seed_at_home(self, best_of: BestOf, game: u8) -> bool {
        let is_odd = game % 2 == 1;
        match (self, best_of.games()) {
            (Self::BetterSeed, _) => true,
            (Self::Alternating, _) | (_, ..=3) => is_odd,
            (Self::TwoThreeTwo, 7) => !(3..=5).contains(&game),
            (Self::TwoThreeTwo | Self::TwoTwoOne, _) => game <= 2 || (game > 4 && is_odd),
        }
    }
}

/// The length and the hosts of each round of a bracket.
///
/// Each list ends with the final. The rounds before those that it reaches take its first item.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeriesRules {
    pub best_of: Vec<BestOf>,
    pub home_patterns: Vec<HomePattern>,
}

impl SeriesRules {
    /// The terms of the round that comes so many before the final.
    pub fn of_round(&self, before_final: usize) -> (BestOf, HomePattern) {
        fn from_end<T: Copy>(list: &[T], back: usize) -> Option<T> {
            list.iter().rev().nth(back).or(list.first()).copied()
        }
        let best_of = from_end(&self.best_of, before_final).unwrap_or(BestOf::ONE);
        (
            best_of,
            from_end(&self.home_patterns, before_final).unwrap_or_default(),
        )
    }
}

/// The rules that one season or tournament has in place of its league's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct OwnRules {
    pub points_cap: Option<u32>,
    pub highest_rarity: Option<Rarity>,
    pub innings: Option<u16>,
}

impl OwnRules {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn apply_to(self, rules: &mut LeagueRules) {
        rules.deck.points_cap = self.points_cap.or(rules.deck.points_cap);
        rules.deck.highest_rarity = self.highest_rarity.or(rules.deck.highest_rarity);
        rules.game.innings = self.innings.unwrap_or(rules.game.innings);
    }
}
