//! Points: the runs a game that a card adds to a spare player's, against its own season and under this game's rules.

use crate::{
    almanac::{Almanac, Mix},
    card::{Card, Outcome, Position, Role},
    forecast::{self, Batter},
    game::{Alignment, BATTING_SLOTS, Base, Defence, Outing, RunningPlay},
    matchup::Odds,
};

const POINTS_A_RUN: f64 = 800.0;
const INNINGS: u16 = 9;
/// A spare hitter is so many runs a game below the average one.
const SPARE_HITTER: f64 = 0.26;
/// The innings that a pitcher does not take go to a tired one.
const SPARE_TIREDNESS: u16 = 2;
/// How much of his best outing a pitcher gets to give, in a deck with other arms. With these, a point buys
/// about as much win probability in a hitter, a starter and a reliever.
const SHARE_OF_STARTS: f64 = 0.4;
const SHARE_OF_RELIEF: f64 = 0.6;
/// An ordinary lineup's, mixed so that no one runner's limits show.
const SPEEDS: [u8; BATTING_SLOTS] = [18, 12, 15, 10, 13, 9, 16, 11, 21];
const ARMS: std::ops::RangeInclusive<i16> = 2..=11;
/// The runs that a steal of second gains, and that being caught loses.
const STEAL: (f64, f64) = (0.2, 0.4);
/// A man's tries at second in a game, if he were on first after every turn at bat.
const CHANCES_TO_STEAL: f64 = 3.5;

pub(super) struct Pricer<'a> {
    hitters: Mix<'a>,
    pitchers: Mix<'a>,
    average: Odds,
    spare_inning: f64,
    /// The runs a game that one point of Fielding saves.
    infield: f64,
    outfield: f64,
}

impl<'a> Pricer<'a> {
    pub fn new(cards: &'a [Card], almanac: &Almanac) -> Self {
        let hitters = Mix::of(cards, almanac, Card::is_hitter);
        let pitchers = Mix::of(cards, almanac, Card::is_pitcher);
        let against = |tiredness| {
            Odds::weighted(
                hitters
                    .cards
                    .iter()
                    .map(|&(turns, hitter)| (turns, pitchers.facing(hitter, tiredness))),
            )
        };
        let average = against(0);
        let runs = |defence| forecast::runs_of(&lineup(average), defence, INNINGS);
        let a_point = |with: fn(i16) -> Defence| (runs(with(-3)) - runs(with(3))) / 6.0;
        Self {
            spare_inning: runs_an_inning(against(SPARE_TIREDNESS)),
            infield: a_point(|more| Defence::ORDINARY.plus(0, more, 0)),
            outfield: a_point(|more| Defence::ORDINARY.plus(0, 0, more)),
            hitters,
            pitchers,
            average,
        }
    }

    pub fn points(&self, card: &Card) -> u16 {
        let runs = match card.pitcher() {
            None => SPARE_HITTER + self.bat_and_legs(card) + self.glove(card),
            Some(pitcher) => {
                let starts = if pitcher.role == Role::Starter {
                    SHARE_OF_STARTS
                } else {
                    0.0
                };
                starts * self.outing(card, Outing::START)
                    + (1.0 - starts) * SHARE_OF_RELIEF * self.outing(card, Outing::relief(1))
            }
        };
        (runs * POINTS_A_RUN / 10.0).round().clamp(1.0, 300.0) as u16 * 10
    }

    /// What he adds to a lineup of average hitters, taken over its slots.
    fn bat_and_legs(&self, card: &Card) -> f64 {
        let odds = self.pitchers.facing(card, 0);
        let runs = |order| forecast::runs_of(&order, Defence::ORDINARY, INNINGS);
        let in_slot = |slot: usize| {
            let mut order = lineup(self.average);
            order[slot] = Batter {
                odds,
                speed: card.speed(),
            };
            runs(order)
        };
        let with_him = (0..BATTING_SLOTS).map(in_slot).sum::<f64>() / BATTING_SLOTS as f64;
        let steals =
            ARMS.map(|arm| steals(odds, card.speed(), arm)).sum::<f64>() / ARMS.count() as f64;
        with_him - runs(lineup(self.average)) + steals
    }

    /// At his best position, against a man at +0 there.
    fn glove(&self, card: &Card) -> f64 {
        let stolen = |arm| {
            BATTING_SLOTS as f64
                * self
                    .hitters
                    .mean(|hitter| steals(self.average, hitter.speed(), arm))
        };
        let saved = |(position, rating): (Position, i8)| match position {
            Position::Catcher => stolen(*ARMS.start()) - stolen(rating.into()),
            _ if Position::INFIELD.contains(&position) => self.infield * f64::from(rating),
            _ => self.outfield * f64::from(rating),
        };
        card.hitter()
            .iter()
            .flat_map(|hitter| hitter.fielding.listed())
            .map(saved)
            .fold(0.0, f64::max)
    }

    /// The runs that he saves, if he leaves when it is best and allowed.
    fn outing(&self, card: &Card, outing: Outing) -> f64 {
        let mut saved = 0.0;
        let mut runs = 0.0;
        let mut best = f64::MIN;
        for inning in 1..=INNINGS {
            let tiredness = Outing {
                runs: runs as u16,
                ..outing
            }
            .tiredness(card, inning);
            if outing.may_end(inning, tiredness) {
                best = best.max(saved);
            }
            let allowed = runs_an_inning(self.hitters.facing(card, tiredness));
            saved = saved + self.spare_inning - allowed;
            runs = runs + allowed;
        }
        best.max(saved)
    }
}

fn lineup(odds: Odds) -> [Batter; BATTING_SLOTS] {
    SPEEDS.map(|speed| Batter { odds, speed })
}

fn runs_an_inning(odds: Odds) -> f64 {
    forecast::runs_of(&lineup(odds), Defence::ORDINARY, 1)
}

/// The runs a game that a man gains by stealing second whenever it pays.
fn steals(odds: Odds, speed: u8, arm: i16) -> f64 {
    let defence = Defence::default().plus(arm, 0, 0);
    let safe = defence
        .against_runner(RunningPlay::Steal, Base::First, speed, 0, Alignment::Normal)
        .safe_chance();
    let on_first = odds[Outcome::Walk] + odds[Outcome::Single];
    CHANCES_TO_STEAL * on_first * (safe * STEAL.0 - (1.0 - safe) * STEAL.1).max(0.0)
}
