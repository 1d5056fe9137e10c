//! Points: the runs a game that a card adds to a spare player's, against its own season and under
//! this game's rules.

use crate::{
    almanac::{Almanac, Mix},
    card::{Card, Outcome, Position},
    forecast::{self, Batter},
    game::{Alignment, BATTING_SLOTS, Base, Defence, Outing, RunningPlay},
    matchup::Odds,
};

/// The points for one run a game.
const POINTS_A_RUN: f64 = 800.0;
/// A card's points are a multiple of this, up to [`MOST_POINTS`].
const POINTS_STEP: u16 = 10;
const MOST_POINTS: u16 = 3000;
const INNINGS: u16 = 9;
/// A spare hitter is so many runs a game below the average one.
const SPARE_HITTER: f64 = 0.26;
/// The innings that a pitcher does not take go to one who is this tired.
const SPARE_TIREDNESS: u16 = 2;
/// How much of his best outing a pitcher gets to give, in a deck with other pitchers. With these, a
/// point buys about as much win probability in a hitter, a starter and a reliever.
const SHARE_OF_STARTS: f64 = 0.4;
const SHARE_OF_RELIEF: f64 = 0.6;
/// The Speeds of an ordinary lineup, mixed so that no one runner's limits show.
const SPEEDS: [u8; BATTING_SLOTS] = [18, 12, 15, 10, 13, 9, 16, 11, 21];
/// The Arms that catchers have.
const ARMS: std::ops::RangeInclusive<i16> = 2..=11;
const RUNS_GAINED_BY_A_STEAL: f64 = 0.2;
const RUNS_LOST_WHEN_CAUGHT: f64 = 0.4;
/// A man's tries at second in a game, if he were on first after every turn at bat.
const CHANCES_TO_STEAL: f64 = 3.5;

/// Prices the cards of one season against each other.
pub(super) struct Pricer<'a> {
    hitters: Mix<'a>,
    pitchers: Mix<'a>,
    /// The season's average swing, against a fresh pitcher.
    average: Odds,
    /// The runs in an inning that is left to a spare pitcher.
    spare_inning: f64,
    /// The runs a game that one point of Fielding saves in the infield.
    infield_point: f64,
    /// The same in the outfield.
    outfield_point: f64,
}

impl<'a> Pricer<'a> {
    pub fn new(cards: &'a [Card], almanac: &Almanac) -> Self {
        let hitters = Mix::of(cards, almanac, Card::is_hitter);
        let pitchers = Mix::of(cards, almanac, Card::is_pitcher);
        let average_swing = |tiredness| {
            let swings = hitters
                .cards
                .iter()
                .map(|&(turns, hitter)| (turns, pitchers.facing(hitter, tiredness)));
            Odds::weighted(swings)
        };
        let average = average_swing(0);
        Self {
            spare_inning: runs_an_inning(average_swing(SPARE_TIREDNESS)),
            infield_point: runs_saved_by_a_point(average, Defence::plus_infield),
            outfield_point: runs_saved_by_a_point(average, Defence::plus_outfield),
            hitters,
            pitchers,
            average,
        }
    }

    pub fn points(&self, card: &Card) -> u16 {
        let runs = if card.is_hitter() {
            SPARE_HITTER + self.runs_added_on_offence(card) + self.runs_saved_in_field(card)
        } else {
            self.runs_saved_on_mound(card)
        };
        let steps = (runs * POINTS_A_RUN / f64::from(POINTS_STEP)).round();
        let most_steps = f64::from(MOST_POINTS / POINTS_STEP);
        steps.clamp(1.0, most_steps) as u16 * POINTS_STEP
    }

    /// What his batting and running add to a lineup of average hitters, taken over its slots.
    fn runs_added_on_offence(&self, card: &Card) -> f64 {
        let odds = self.pitchers.facing(card, 0);
        let speed = card.speed();
        let runs = |order| forecast::expected_runs(&order, Defence::ORDINARY, INNINGS);
        let runs_with_him_in = |slot: usize| {
            let mut order = lineup(self.average);
            order[slot] = Batter { odds, speed };
            runs(order)
        };
        let with_him = (0..BATTING_SLOTS).map(runs_with_him_in).sum::<f64>() / BATTING_SLOTS as f64;
        let without_him = runs(lineup(self.average));
        let against_each_arm = ARMS.map(|arm| runs_from_steals(odds, speed, arm));
        let from_steals = against_each_arm.sum::<f64>() / ARMS.count() as f64;
        with_him - without_him + from_steals
    }

    /// What he saves at his best position, against a man at +0 there or the weakest catcher.
    fn runs_saved_in_field(&self, card: &Card) -> f64 {
        let Some(hitter) = card.hitter() else {
            return 0.0;
        };
        let listed = hitter.fielding.listed();
        listed
            .map(|(position, rating)| self.runs_saved_at(position, rating))
            .fold(0.0, f64::max)
    }

    fn runs_saved_at(&self, position: Position, rating: i8) -> f64 {
        if position == Position::Catcher {
            self.runs_stolen_against(*ARMS.start()) - self.runs_stolen_against(rating.into())
        } else if Position::INFIELD.contains(&position) {
            self.infield_point * f64::from(rating)
        } else {
            self.outfield_point * f64::from(rating)
        }
    }

    /// The runs a game that a whole lineup gains by stealing against this Arm.
    fn runs_stolen_against(&self, arm: i16) -> f64 {
        let by_one_man = self
            .hitters
            .mean(|hitter| runs_from_steals(self.average, hitter.speed(), arm));
        BATTING_SLOTS as f64 * by_one_man
    }

    /// What a pitcher saves in a game. A starter starts some games, and relieves in the others.
    fn runs_saved_on_mound(&self, card: &Card) -> f64 {
        let starts = if card.is_starter() {
            SHARE_OF_STARTS
        } else {
            0.0
        };
        let in_a_start = self.runs_saved_in_outing(card, Outing::START);
        let in_relief = self.runs_saved_in_outing(card, Outing::relief(1));
        starts * in_a_start + (1.0 - starts) * SHARE_OF_RELIEF * in_relief
    }

    /// The runs that he saves in one outing, if he leaves when it is best and allowed.
    fn runs_saved_in_outing(&self, card: &Card, mut outing: Outing) -> f64 {
        let mut saved = 0.0;
        let mut given_up = 0.0;
        let mut most_saved = f64::MIN;
        for inning in 1..=INNINGS {
            outing.runs = given_up as u16;
            let tiredness = outing.tiredness(card, inning);
            if outing.may_end(inning, tiredness) {
                most_saved = most_saved.max(saved);
            }
            let this_inning = runs_an_inning(self.hitters.facing(card, tiredness));
            saved += self.spare_inning;
            saved -= this_inning;
            given_up += this_inning;
        }
        most_saved.max(saved)
    }
}

/// Nine batters who all swing with these odds.
fn lineup(odds: Odds) -> [Batter; BATTING_SLOTS] {
    SPEEDS.map(|speed| Batter { odds, speed })
}

fn runs_an_inning(odds: Odds) -> f64 {
    forecast::expected_runs(&lineup(odds), Defence::ORDINARY, 1)
}

/// The runs a game that one point of Fielding saves, where `add_points` puts it.
///
/// It is the slope from three points below an ordinary defence to three above.
fn runs_saved_by_a_point(odds: Odds, add_points: fn(Defence, i16) -> Defence) -> f64 {
    let runs_against = |points| {
        let defence = add_points(Defence::ORDINARY, points);
        forecast::expected_runs(&lineup(odds), defence, INNINGS)
    };
    (runs_against(-3) - runs_against(3)) / 6.0
}

/// The runs a game that a man gains by stealing second whenever it pays.
fn runs_from_steals(odds: Odds, speed: u8, arm: i16) -> f64 {
    let defence = Defence::default().plus_arm(arm);
    let throw =
        defence.against_runner(RunningPlay::Steal, Base::First, speed, 0, Alignment::Normal);
    let safe = throw.safe_chance();
    let runs_a_try = safe * RUNS_GAINED_BY_A_STEAL - (1.0 - safe) * RUNS_LOST_WHEN_CAUGHT;
    let on_first = odds[Outcome::Walk] + odds[Outcome::Single];
    CHANCES_TO_STEAL * on_first * runs_a_try.max(0.0)
}
