//! How far each card is from its player's real line. It is worked out exactly, with no dice.

use serde::Serialize;

use super::{Almanac, FULL_SEASON_GAMES, Mix, SlashLine};
use crate::{
    card::{Card, Outcome},
    matchup::Odds,
};

/// A regular has so many at-bats in a full season, as a hitter or against him as a pitcher.
const REGULARS_AT_BATS: f64 = 300.0;

/// How closely a set's cards give their players' real AVG, OBP and SLG.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Accuracy {
    /// The hitters' errors against the season's mix of pitchers, all fresh.
    pub hitters: Errors,
    /// The pitchers' errors against the season's mix of batters.
    pub pitchers: Errors,
}

/// The mean absolute errors of the regulars.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Errors {
    /// The number of regulars who were measured.
    pub players: usize,
    #[serde(flatten)]
    pub line: SlashLine,
}

impl Accuracy {
    /// Measures `cards` against the real lines in their `almanac`.
    pub fn of(cards: &[Card], almanac: &Almanac) -> Self {
        let hitters = Mix::of(cards, almanac, Card::is_hitter);
        let pitchers = Mix::of(cards, almanac, Card::is_pitcher);
        let hitters_turns = hitters.turns();
        // The turns that no hitter's card took were mostly the pitchers' own.
        let other_turns = (almanac.batting.turns() - hitters_turns).max(0.0);
        let odds_allowed = |pitcher: &Card| {
            Odds::weighted([
                (hitters_turns, hitters.facing(pitcher, 0)),
                (other_turns, Odds::of(pitcher, pitcher, 0)),
            ])
        };
        Self {
            hitters: Errors::of_regulars(&hitters, almanac, |hitter| pitchers.facing(hitter, 0)),
            pitchers: Errors::of_regulars(&pitchers, almanac, odds_allowed),
        }
    }
}

impl Errors {
    /// Compares the line that `odds_of` gives each regular in `mix` with his real one.
    fn of_regulars(mix: &Mix, almanac: &Almanac, odds_of: impl Fn(&Card) -> Odds) -> Self {
        let least_at_bats = least_at_bats_of_a_regular(almanac);
        let mut errors = Vec::new();
        for &(_, card) in &mix.cards {
            let real = almanac.lines[&card.key];
            if f64::from(real.at_bats) >= least_at_bats {
                errors.push(slash_line(odds_of(card)).minus(real.slash_line()));
            }
        }
        let players = errors.len();
        let mean = |figure: fn(&SlashLine) -> f64| {
            let total: f64 = errors.iter().map(|error| figure(error).abs()).sum();
            total / players.max(1) as f64
        };
        let line = SlashLine {
            avg: mean(|error| error.avg),
            obp: mean(|error| error.obp),
            slg: mean(|error| error.slg),
        };
        Self { players, line }
    }
}

/// A short season asks for fewer at-bats, in proportion.
fn least_at_bats_of_a_regular(almanac: &Almanac) -> f64 {
    let most_games = almanac.clubs.iter().map(|club| club.games).max();
    let games = most_games.unwrap_or(0).min(FULL_SEASON_GAMES);
    REGULARS_AT_BATS * f64::from(games) / f64::from(FULL_SEASON_GAMES)
}

/// The line of a batter whose every swing has these odds.
fn slash_line(odds: Odds) -> SlashLine {
    let expected = |count: fn(Outcome) -> u8| -> f64 {
        Outcome::ALL
            .into_iter()
            .map(|outcome| odds[outcome] * f64::from(count(outcome)))
            .sum()
    };
    let hits = expected(|outcome| outcome.bases().min(1));
    let total_bases = expected(Outcome::bases);
    let walks = odds[Outcome::Walk];
    let at_bats = 1.0 - walks;
    SlashLine {
        avg: hits / at_bats,
        obp: hits + walks,
        slg: total_bases / at_bats,
    }
}
