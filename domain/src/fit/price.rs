//! Points: the runs a game that a card adds to a spare player's, against its own season and under
//! this game's rules, with misplays on and pitchers resting by their workload.

use std::collections::BTreeMap;

use super::scouting::rank;
use crate::{
    almanac::{Almanac, Mix},
    card::{Card, Outcome, Position, Rarity},
    deck::RELIEF_INNINGS_A_GAME,
    forecast::{self, Batter, Mishaps},
    game::{
        Alignment, BATTING_SLOTS, Base, ContestRules, DefaultRatings, Defence, Gloves,
        LONGEST_ROTATION, Outing, RunningPlay,
    },
    matchup::Odds,
};

/// The points for one run a game.
pub(crate) const POINTS_A_RUN: f64 = 900.0;
/// A card's points are a multiple of this, up to [`MOST_POINTS`].
const POINTS_STEP: u16 = 10;
const MOST_POINTS: u16 = 3000;
const INNINGS: u16 = 9;
/// A spare hitter is so many runs a game below the average one.
const SPARE_HITTER: f64 = 0.26;
/// The innings that a pitcher does not take go to one who is this tired.
const SPARE_TIREDNESS: u16 = 2;
/// A reliever's runs count for so many times more, since a good one is kept for close games.
const LEVERAGE_IN_RELIEF: f64 = 1.5;
/// The Speeds of an ordinary lineup, mixed so that no one runner's limits show.
const SPEEDS: [u8; BATTING_SLOTS] = [18, 12, 15, 10, 13, 9, 16, 11, 21];
/// The Arms that catchers have.
const ARMS: std::ops::RangeInclusive<i16> = 2..=11;
const RUNS_GAINED_BY_A_STEAL: f64 = 0.2;
const RUNS_LOST_WHEN_CAUGHT: f64 = 0.4;
/// A man's tries at second in a game, if he were on first after every turn at bat.
const CHANCES_TO_STEAL: f64 = 3.5;

/// Gives each card its points, and its rarity by its rank among the cards of its kind.
pub(super) fn price(cards: &mut [Card], almanac: &Almanac, era: ContestRules) {
    let pricer = Pricer::new(cards, almanac, era);
    let points: Vec<_> = cards.iter().map(|card| pricer.points(card)).collect();
    let points_of_kind = |is_kind: fn(&Card) -> bool| -> Vec<f64> {
        let of_kind = cards.iter().zip(&points).filter(|(card, _)| is_kind(card));
        of_kind.map(|(_, &points)| points.into()).collect()
    };
    let hitters = points_of_kind(Card::is_hitter);
    let pitchers = points_of_kind(Card::is_pitcher);
    for (card, points) in cards.iter_mut().zip(points) {
        let kind = if card.is_hitter() {
            &hitters
        } else {
            &pitchers
        };
        card.points = points;
        card.rarity = Rarity::for_rank(rank(points.into(), kind));
    }
}

/// Prices the cards of one season against each other.
struct Pricer<'a> {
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
    era: ContestRules,
    /// The runs in an average inning with an average glove of this season at each position.
    mean_gloves: BTreeMap<Position, f64>,
}

impl<'a> Pricer<'a> {
    fn new(cards: &'a [Card], almanac: &Almanac, era: ContestRules) -> Self {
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
        let mean_gloves = Position::NUMBERED.map(|position| {
            let plays_there = |card: &&Card| match position {
                Position::Pitcher => card.is_pitcher(),
                _ => card.is_listed_at(position),
            };
            let men: Vec<_> = cards.iter().filter(plays_there).collect();
            let runs = men
                .iter()
                .map(|card| runs_against_glove(card, position, average, era));
            (position, runs.sum::<f64>() / men.len().max(1) as f64)
        });
        Self {
            era,
            mean_gloves: mean_gloves.into(),
            spare_inning: runs_an_inning(average_swing(SPARE_TIREDNESS), era),
            infield_point: runs_saved_by_a_point(average, era, Defence::plus_infield),
            outfield_point: runs_saved_by_a_point(average, era, Defence::plus_outfield),
            hitters,
            pitchers,
            average,
        }
    }

    fn points(&self, card: &Card) -> u16 {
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
        let runs =
            |order| forecast::expected_runs(&order, Defence::ORDINARY.under(self.era), INNINGS);
        let runs_with_him_in = |slot: usize| {
            let mut order = lineup(self.average);
            order[slot] = Batter::plain(odds, speed);
            runs(order)
        };
        let with_him = (0..BATTING_SLOTS).map(runs_with_him_in).sum::<f64>() / BATTING_SLOTS as f64;
        let without_him = runs(lineup(self.average));
        let against_each_arm = ARMS.map(|arm| runs_from_steals(odds, speed, arm, self.era));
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
            .map(|(position, rating)| {
                let errors = self.runs_an_inning_by_misplays(card, position) * f64::from(INNINGS);
                self.runs_saved_at(position, rating) - errors
            })
            .fold(0.0, f64::max)
    }

    /// What his misplays at `position` cost, beyond those of the season's average man there.
    fn runs_an_inning_by_misplays(&self, card: &Card, position: Position) -> f64 {
        runs_against_glove(card, position, self.average, self.era) - self.mean_gloves[&position]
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
            .mean(|hitter| runs_from_steals(self.average, hitter.speed(), arm, self.era));
        BATTING_SLOTS as f64 * by_one_man
    }

    /// What a pitcher saves in an average game of a season, most of which he sits out.
    fn runs_saved_on_mound(&self, card: &Card) -> f64 {
        if card.is_starter() {
            return self.runs_saved_in_a_start(card) / f64::from(LONGEST_ROTATION);
        }
        let saved_an_inning = self.spare_inning - self.runs_in_his_inning(card, 0);
        saved_an_inning * RELIEF_INNINGS_A_GAME * LEVERAGE_IN_RELIEF
    }

    fn runs_in_his_inning(&self, card: &Card, tiredness: u16) -> f64 {
        let by_swings = runs_an_inning(self.hitters.facing(card, tiredness), self.era);
        by_swings + self.runs_an_inning_by_misplays(card, Position::Pitcher)
    }

    /// The runs that he saves in the innings before he tires.
    fn runs_saved_in_a_start(&self, card: &Card) -> f64 {
        let runs = self.runs_in_his_inning(card, 0);
        let is_fresh = |&inning: &u16| {
            let outing = Outing {
                runs: (runs * f64::from(inning - 1)) as u16,
                ..Outing::START
            };
            outing.tiredness(card, inning) == 0
        };
        let innings = (1..=INNINGS).take_while(is_fresh).count();
        (self.spare_inning - runs) * innings as f64
    }
}

/// Nine batters who all swing with these odds.
fn lineup(odds: Odds) -> [Batter; BATTING_SLOTS] {
    SPEEDS.map(|speed| Batter::plain(odds, speed))
}

fn runs_an_inning(odds: Odds, era: ContestRules) -> f64 {
    forecast::expected_runs(&lineup(odds), Defence::ORDINARY.under(era), 1)
}

/// The runs in an inning of these `odds`, with `card` at `position` among ordinary gloves.
fn runs_against_glove(card: &Card, position: Position, odds: Odds, era: ContestRules) -> f64 {
    let defaults = DefaultRatings::default();
    let gloves = Gloves::ordinary(defaults, era).with(card, position, defaults);
    let mut order = lineup(odds);
    for (slot, batter) in order.iter_mut().enumerate() {
        let is_left_handed = slot % 3 == 0;
        batter.mishaps = Mishaps::new(&gloves, is_left_handed);
        batter.charts = Some([odds; 2]);
    }
    forecast::expected_runs(&order, Defence::ORDINARY.under(era), 1)
}

/// The runs a game that one point of Fielding saves, where `add_points` puts it.
///
/// It is the slope from three points below an ordinary defence to three above.
fn runs_saved_by_a_point(
    odds: Odds,
    era: ContestRules,
    add_points: fn(Defence, i16) -> Defence,
) -> f64 {
    let runs_against = |points| {
        let defence = add_points(Defence::ORDINARY.under(era), points);
        forecast::expected_runs(&lineup(odds), defence, INNINGS)
    };
    (runs_against(-3) - runs_against(3)) / 6.0
}

/// The runs a game that a man gains by stealing second whenever it pays and he gets a jump.
fn runs_from_steals(odds: Odds, speed: u8, arm: i16, era: ContestRules) -> f64 {
    let defence = Defence::default().under(era).plus_arm(arm);
    let throw =
        defence.against_runner(RunningPlay::Steal, Base::First, speed, 0, Alignment::Normal);
    let safe = throw.safe_chance();
    let runs_a_try = safe * RUNS_GAINED_BY_A_STEAL - (1.0 - safe) * RUNS_LOST_WHEN_CAUGHT;
    let on_first = odds[Outcome::Walk] + odds[Outcome::Single];
    let jumps = f64::from(era.jump) / 20.0;
    CHANCES_TO_STEAL * jumps * on_first * runs_a_try.max(0.0)
}
