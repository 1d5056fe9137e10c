//! Free-form choices that are made up at random. Most of them are against the rules.

use rand::{
    RngExt,
    rngs::ChaCha8Rng,
    seq::{IndexedRandom, IteratorRandom},
};

// The tests of the exports have this file too, and know the rules' crate by another name.
use crate::domain::{
    card::{Outcome, Position},
    game::*,
};

/// Made-up changes name roster slots below this, some of which no starter deck has.
const MADE_UP_SLOTS: u8 = 18;
const BASES: [Base; 4] = [Base::First, Base::Second, Base::Third, Base::Home];
const OTHER_RESULTS: [ScoredResult; 10] = [
    ScoredResult::LineOut,
    ScoredResult::Error,
    ScoredResult::HitByPitch,
    ScoredResult::Interference,
    ScoredResult::StrikeoutWildPitch,
    ScoredResult::StrikeoutPassedBall,
    ScoredResult::WildPitch,
    ScoredResult::PassedBall,
    ScoredResult::Balk,
    ScoredResult::PickOff,
];

pub fn scorecard(game: &Game, rng: &mut ChaCha8Rng) -> Scorecard {
    let mut scorecard = Scorecard::from(&declaration(game, rng));
    if rng.random() {
        scorecard.result = *OTHER_RESULTS.choose(rng).unwrap();
    }
    let is_everyone_out = rng.random_ratio(1, 6);
    if is_everyone_out && rng.random() {
        scorecard.result = ScoredResult::Swing(Outcome::GroundBall);
    }
    for runner in &mut scorecard.moves {
        runner.is_out |= is_everyone_out;
        if runner.is_out && rng.random_ratio(1, 3) {
            runner.to = runner.from;
        }
    }
    let base = *BASES.choose(rng).unwrap();
    scorecard.batter = match rng.random_range(0..8) {
        0 => Some(Fate::Safe(base)),
        1 => Some(Fate::OutAt(base)),
        _ => None,
    };
    if rng.random_ratio(1, 3) {
        scorecard.error = Position::ALL.choose(rng).copied();
    }
    if rng.random_ratio(1, 3) {
        let count = rng.random_range(1..5);
        let positions: Vec<_> = Position::NUMBERED.sample(rng, count).copied().collect();
        scorecard.fielders = Fielders::new(&positions).unwrap();
    }
    scorecard
}

pub fn declaration(game: &Game, rng: &mut ChaCha8Rng) -> Declaration {
    let mut moves = Vec::new();
    for (from, _) in game.state().bases.runners() {
        let to = *[Base::Second, Base::Third, Base::Home].choose(rng).unwrap();
        if rng.random_ratio(3, 4) {
            let is_out = rng.random_ratio(1, 4);
            moves.push(Move { from, to, is_out });
        }
    }
    Declaration {
        outcome: *Outcome::ALL.choose(rng).unwrap(),
        moves,
        is_batter_safe: rng.random_ratio(1, 8),
    }
}

pub fn change(game: &Game, side: Side, rng: &mut ChaCha8Rng) -> LineupChange {
    let lineup = game.state().teams[side].lineup;
    let mut change = LineupChange::default();
    for _ in 0..rng.random_range(0..4) {
        let (slot, mut spot) = lineup.spots().choose(rng).unwrap();
        let keeps_player: bool = rng.random();
        if !keeps_player {
            spot.player = RosterSlot(rng.random_range(0..MADE_UP_SLOTS));
        }
        let keeps_position: bool = rng.random();
        if !keeps_position {
            spot.position = *Position::ALL.choose(rng).unwrap();
        }
        change.spots.push((slot, spot));
    }
    if rng.random_ratio(1, 8) {
        change.pitcher = Some(RosterSlot(rng.random_range(0..MADE_UP_SLOTS)));
    }
    change
}
