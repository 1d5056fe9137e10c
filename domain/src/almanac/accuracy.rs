//! How far each card is from its player's real line. It is worked out exactly, with no dice.

use serde::Serialize;

use super::{Almanac, Mix, SlashLine};
use crate::{
    card::{Card, Outcome},
    matchup::Odds,
};

/// For, or against, in a season of 162 games.
const REGULARS_AT_BATS: f64 = 300.0;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Accuracy {
    /// Against the season's mix of pitchers, all fresh.
    pub hitters: Errors,
    /// Against its mix of batters.
    pub pitchers: Errors,
}

/// The mean absolute errors of the regulars.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Errors {
    pub players: usize,
    #[serde(flatten)]
    pub line: SlashLine,
}

impl Accuracy {
    pub fn of(cards: &[Card], almanac: &Almanac) -> Self {
        let games = almanac
            .clubs
            .iter()
            .map(|club| club.games)
            .max()
            .unwrap_or(0)
            .min(162);
        let least = REGULARS_AT_BATS * f64::from(games) / 162.0;
        let errors = |mix: &Mix, odds: &dyn Fn(&Card) -> Odds| {
            let lines = mix
                .cards
                .iter()
                .map(|&(_, card)| (card, almanac.lines[&card.key]));
            let regulars = lines.filter(|(_, real)| f64::from(real.at_bats) >= least);
            Errors::between(
                regulars
                    .map(|(card, real)| [slash_line(odds(card)), real.slash_line()])
                    .collect(),
            )
        };
        let hitters = Mix::of(cards, almanac, Card::is_hitter);
        let pitchers = Mix::of(cards, almanac, Card::is_pitcher);
        // The turns that no hitter's card took were mostly the pitchers' own.
        let carded = hitters.turns();
        let others = (almanac.batting.turns() - carded).max(0.0);
        let allowed = |pitcher: &Card| {
            let against_hitters = hitters.facing(pitcher, 0);
            Odds::weighted([
                (carded, against_hitters),
                (others, Odds::of(pitcher, pitcher, 0)),
            ])
        };
        Self {
            hitters: errors(&hitters, &|hitter| pitchers.facing(hitter, 0)),
            pitchers: errors(&pitchers, &allowed),
        }
    }
}

impl Errors {
    fn between(pairs: Vec<[SlashLine; 2]>) -> Self {
        let mean = |of: fn(&SlashLine) -> f64| {
            pairs
                .iter()
                .map(|[a, b]| (of(a) - of(b)).abs())
                .sum::<f64>()
                / pairs.len().max(1) as f64
        };
        let line = SlashLine {
            avg: mean(|line| line.avg),
            obp: mean(|line| line.obp),
            slg: mean(|line| line.slg),
        };
        Self {
            players: pairs.len(),
            line,
        }
    }
}

fn slash_line(odds: Odds) -> SlashLine {
    let total = |worth: fn(Outcome) -> u8| -> f64 {
        Outcome::ALL
            .into_iter()
            .map(|outcome| odds[outcome] * f64::from(worth(outcome)))
            .sum()
    };
    let hits = total(|outcome| outcome.bases().min(1));
    let walks = odds[Outcome::Walk];
    SlashLine {
        avg: hits / (1.0 - walks),
        obp: hits + walks,
        slg: total(Outcome::bases) / (1.0 - walks),
    }
}
