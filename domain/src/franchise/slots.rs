//! The places on a roster, and what a card is worth in each over a season.
//!
//! Worth is in runs a game, above a player whom any team could have for nothing.

use super::player::{Player, RatedCard};
use crate::{
    card::{Card, Position},
    deck::TURNS_AT_BAT_AN_INNING,
    fit::POINTS_A_RUN,
    game::{BATTING_SLOTS, GAMES_REMEMBERED},
    league::LeagueRules,
};

/// What such a player adds in a turn at bat, and allows in an inning.
const SPARE_RUNS_A_TURN: f64 = -0.08;
const SPARE_RUNS_AN_INNING: f64 = 0.7;

/// The innings a game that each reliever pitches, from the best. Any more would not be used.
const RELIEF_INNINGS: [f64; 9] = [0.45, 0.45, 0.4, 0.4, 0.35, 0.3, 0.25, 0.2, 0.15];

/// A card's chart says nothing of speed or misplays, and its points say nothing of how bad the
/// cheapest cards are. So its worth is a mean of the two, in which the chart has these shares.
const SHARE_OF_HITTERS_CHART: f64 = 0.6;
const SHARE_OF_PITCHERS_CHART: f64 = 0.45;
const SHARE_OF_POINTS: f64 = 0.4;

/// The turns at bat that a hitter on the bench gets in a game.
const BENCH_TURNS: f64 = 0.15;

/// What any hitter is worth as cover in a place that the bullpen does not need.
const COVER_ON_THE_BENCH: f64 = 0.015;

/// The share of a player's worth that he has in reserve, as cover and as something to trade.
const RESERVE_SHARE: f64 = 0.03;

/// One place on a roster.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Slot {
    pub job: Job,
    /// Who must fill it for the deck to be legal. With `None` it may stay empty, or take anyone.
    pub requires: Option<Kind>,
}

/// What the player in a slot does. A hitter in a pitcher's slot is on the bench.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Job {
    Bats(Position),
    /// A deck needs nine hitters even where only eight of them bat.
    PinchHits,
    Starts,
    /// The number is his rank in the bullpen, from 0.
    Relieves(usize),
    Reserve,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Hitter,
    Starter,
    Pitcher,
}

impl Slot {
    /// Every place on a roster under these rules, but for the injured list.
    pub fn all(rules: &LeagueRules) -> Vec<Self> {
        let ninth = if rules.game.designated_hitter {
            Job::Bats(Position::DesignatedHitter)
        } else {
            Job::PinchHits
        };
        let hitters = Position::FIELD.map(Job::Bats).into_iter().chain([ninth]);
        let mut slots: Vec<_> = hitters
            .map(|job| Self {
                job,
                requires: Some(Kind::Hitter),
            })
            .collect();

        let rotation = rotation_size(rules);
        for index in 0..rules.deck.max_cards.saturating_sub(BATTING_SLOTS) {
            let job = index
                .checked_sub(rotation)
                .map_or(Job::Starts, Job::Relieves);
            let requires = if index < rules.deck.min_starters {
                Some(Kind::Starter)
            } else {
                (index < rules.deck.min_pitchers).then_some(Kind::Pitcher)
            };
            slots.push(Self { job, requires });
        }

        let reserve = Self {
            job: Job::Reserve,
            requires: None,
        };
        slots.extend(std::iter::repeat_n(reserve, rules.roster.reserve.into()));
        slots
    }

    /// What the card is worth here, or `None` if it cannot fill the slot.
    pub fn worth(self, rated: &RatedCard, rules: &LeagueRules) -> Option<f64> {
        let is_fit = match self.requires {
            Some(Kind::Hitter) => rated.card.is_hitter(),
            Some(Kind::Starter) => rated.card.is_starter(),
            Some(Kind::Pitcher) => rated.card.is_pitcher(),
            None => true,
        };
        let is_allowed = self.job == Job::Reserve || rules.deck.allows_rarity_of(&rated.card);
        if !is_fit || !is_allowed {
            return None;
        }
        self.job.worth(rated, rules)
    }

    /// What the card costs against the cap here.
    pub fn points(self, card: &Card, rules: &LeagueRules) -> u32 {
        match self.job {
            Job::Reserve => 0,
            Job::Bats(_) => card.points.into(),
            _ if card.is_hitter() => rules.deck.bench_points(card.points),
            _ => card.points.into(),
        }
    }

    /// The player's worth here less what his points cost at `price`, with the better of his cards.
    pub fn net_worth(self, player: &Player, price: f64, rules: &LeagueRules) -> Option<f64> {
        let net = |rated: &RatedCard| {
            Some(self.worth(rated, rules)? - price * f64::from(self.points(&rated.card, rules)))
        };
        player.rated_cards().iter().filter_map(net).reduce(f64::max)
    }

    /// The slot in words, for a list of what a roster lacks.
    pub fn name(self) -> &'static str {
        match (self.job, self.requires) {
            (Job::Bats(position), _) => position.name(),
            (Job::PinchHits, _) => "hitter",
            (_, Some(Kind::Starter)) => "starter",
            _ => "pitcher",
        }
    }
}

impl Job {
    fn worth(self, rated: &RatedCard, rules: &LeagueRules) -> Option<f64> {
        let by_points = SHARE_OF_POINTS * f64::from(rated.card.points) / POINTS_A_RUN;
        let batting = |position: Position, turns: f64| {
            let by_chart = (rated.runs_a_turn[position as usize]? - SPARE_RUNS_A_TURN) * turns;
            let share_of_a_game = turns / (TURNS_AT_BAT_AN_INNING * f64::from(rules.game.innings));
            Some(SHARE_OF_HITTERS_CHART * by_chart + by_points * share_of_a_game)
        };
        let pitching = |innings: f64| {
            let by_chart = (SPARE_RUNS_AN_INNING - rated.runs_an_inning?) * innings;
            let usual_innings = if rated.card.is_starter() {
                innings_in_rotation(&rated.card, rules)?
            } else {
                RELIEF_INNINGS[0]
            };
            Some(
                SHARE_OF_PITCHERS_CHART * by_chart + by_points * (innings / usual_innings).min(1.0),
            )
        };
        match self {
            Self::Reserve => Some(RESERVE_SHARE * talent(rated, rules)),
            Self::Bats(position) => batting(
                position,
                TURNS_AT_BAT_AN_INNING * f64::from(rules.game.innings),
            ),
            Self::PinchHits => batting(Position::DesignatedHitter, 1.0),
            Self::Relieves(rank) if rank >= RELIEF_INNINGS.len() => {
                let as_hitter = batting(Position::DesignatedHitter, BENCH_TURNS)
                    .filter(|_| rated.card.is_hitter());
                Some(as_hitter.map_or(0.0, |worth| worth.max(0.0) + COVER_ON_THE_BENCH))
            }
            _ if rated.card.is_hitter() => batting(Position::DesignatedHitter, BENCH_TURNS),
            Self::Starts => pitching(innings_in_rotation(&rated.card, rules)?),
            Self::Relieves(rank) => pitching(RELIEF_INNINGS[rank]),
        }
    }
}

/// What a card is worth as a regular, whatever it costs.
pub(super) fn talent(rated: &RatedCard, rules: &LeagueRules) -> f64 {
    let jobs: &[Job] = if rated.card.is_hitter() {
        &[Job::Bats(Position::DesignatedHitter)]
    } else {
        &[Job::Starts, Job::Relieves(0)]
    };
    jobs.iter()
        .filter_map(|job| job.worth(rated, rules))
        .fold(0.0, f64::max)
}

/// The innings that a pitcher gives in an average game, as one of the rotation.
fn innings_in_rotation(card: &Card, rules: &LeagueRules) -> Option<f64> {
    let innings = f64::from(card.pitcher()?.ip.max(1)).min(rules.game.innings.into());
    Some(innings / rotation_size(rules) as f64)
}

/// How many starters take turns.
fn rotation_size(rules: &LeagueRules) -> usize {
    if rules.rest.is_by_workload() {
        usize::from(rules.rest.rotation).max(1)
    } else {
        GAMES_REMEMBERED + 1
    }
}
