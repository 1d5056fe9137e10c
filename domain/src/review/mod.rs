//! A finished game's luck and skill.
//!
//! Each step of a game has a choice, and then perhaps dice. The choice moves the forecast from what
//! it expected to what that option is worth, and the dice move it on to what happened. So the parts
//! add up to the whole change, from the first pitch to the result.

mod impact;

use std::sync::Arc;

pub use impact::{Impact, Role, impacts};

use crate::{
    commentary,
    forecast::Forecaster,
    game::{Choice, Decider, Event, Game, Half, PerSide, Replay, Setup, Side, standing_by},
    manager::{self, Computer},
    tension::USUAL_SWING,
};

const MOST_COSTLY_CHOICES_A_SIDE: usize = 3;
/// A smaller cost is within what the forecast can be wrong by, and is not listed.
const LEAST_COST_LISTED: f64 = 0.005;
const TURNING_POINTS: usize = 5;

/// Where a game's result came from. Every chance here is the home side's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Review {
    pub opening: f64,
    pub dice: f64,
    /// What each side's decisions added to the home side's chance.
    pub decisions: PerSide<f64>,
    /// The plays that stand, in order.
    pub plays: Vec<ReviewedPlay>,
}

/// The forecast around one play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReviewedPlay {
    pub sequence: i32,
    pub chance_after: f64,
    /// How much hung on its turn at bat, where 1 is usual.
    pub leverage: f64,
}

/// One decision, against the best option that its side had.
#[derive(Clone, Debug, PartialEq)]
pub struct ReviewedChoice {
    pub sequence: i32,
    pub side: Side,
    pub by: Decider,
    pub inning: u16,
    pub half: Half,
    /// The win probability that the side gave up. It is never negative.
    pub cost: f64,
    /// The labels of what was chosen and of the best option, if the cost is worth listing.
    pub labels: Option<(String, String)>,
}

impl Review {
    /// Reviews a finished game from its numbered events, and gives its decisions too.
    ///
    /// It is `None` if the record is not what today's rules give.
    pub fn of<'a>(
        setup: Arc<Setup>,
        record: &'a [(i32, &'a Event)],
    ) -> Option<(Self, Vec<ReviewedChoice>)> {
        let standing = standing_by(record, |(_, event)| event);
        let sequences: Vec<_> = standing.iter().map(|(sequence, _)| *sequence).collect();
        let events: Vec<_> = standing.iter().map(|&&(_, event)| event.clone()).collect();

        let mut replay = Replay::new(setup);
        let mut reviewer = Reviewer::new(&replay.game);
        let mut done = 0;
        while done < events.len() {
            let before = replay.game.clone();
            let step = done..done + replay.step(&events[done..]).ok()?;
            reviewer.add_step(
                &before,
                &replay.game,
                &sequences[step.clone()],
                &events[step.clone()],
            );
            done = step.end;
        }
        replay.game.state().result()?;
        Some((reviewer.review, reviewer.choices))
    }

    /// Each play, with the change in the home side's chance since the play before it.
    pub fn swings(&self) -> impl Iterator<Item = (ReviewedPlay, f64)> {
        let before = self.plays.iter().map(|play| play.chance_after);
        let before = std::iter::once(self.opening).chain(before);
        self.plays
            .iter()
            .zip(before)
            .map(|(&play, before)| (play, play.chance_after - before))
    }

    /// The plays with the largest swings, in the order of play.
    pub fn turning_points(&self) -> Vec<(ReviewedPlay, f64)> {
        let mut swings: Vec<_> = self.swings().collect();
        swings.sort_by(|(_, one), (_, other)| other.abs().total_cmp(&one.abs()));
        swings.truncate(TURNING_POINTS);
        swings.sort_by_key(|(play, _)| play.sequence);
        swings
    }
}

/// The few choices that cost `side` the most, costliest first.
pub fn costliest(choices: &[ReviewedChoice], side: Side) -> Vec<&ReviewedChoice> {
    let is_listed = |choice: &&ReviewedChoice| choice.side == side && choice.labels.is_some();
    let mut listed: Vec<_> = choices.iter().filter(is_listed).collect();
    listed.sort_by(|one, other| other.cost.total_cmp(&one.cost));
    listed.truncate(MOST_COSTLY_CHOICES_A_SIDE);
    listed
}

/// A review that is being made, a step at a time.
struct Reviewer {
    forecaster: Forecaster,
    review: Review,
    choices: Vec<ReviewedChoice>,
    /// The home side's chance now.
    chance: f64,
    /// The leverage of the present turn at bat.
    leverage: f64,
}

impl Reviewer {
    fn new(first_pitch: &Game) -> Self {
        let mut forecaster = Forecaster::default();
        let opening = forecaster.chance(first_pitch, Side::Home);
        Self {
            forecaster,
            review: Review {
                opening,
                ..Review::default()
            },
            choices: Vec::new(),
            chance: opening,
            leverage: 0.0,
        }
    }

    fn add_step(&mut self, before: &Game, after: &Game, sequences: &[i32], events: &[Event]) {
        match &events[0] {
            Event::Decided {
                side,
                choice,
                label,
                by,
                ..
            } => {
                if let Some(swing) = self.forecaster.mean_swing(before) {
                    self.leverage = swing / USUAL_SWING;
                }
                // A result that is read off a card is the dice's doing.
                if before.selection().is_none() {
                    let state = before.state();
                    let decision = ReviewedChoice {
                        sequence: sequences[0],
                        side: *side,
                        by: *by,
                        inning: state.inning,
                        half: state.half,
                        cost: 0.0,
                        labels: None,
                    };
                    self.add_decision(before, decision, choice, label);
                }
                let chance = self.forecaster.chance(after, Side::Home);
                self.review.dice += self.move_to(chance);
            }
            // To concede, or to run out of time, is the loser's own doing.
            Event::Ended { result, .. } => {
                let change = self.move_to((result.winner == Side::Home).into());
                self.review.decisions[result.winner.opponent()] += change;
            }
            _ => {}
        }

        for (&sequence, event) in sequences.iter().zip(events) {
            if matches!(event, Event::Played(_)) {
                self.review.plays.push(ReviewedPlay {
                    sequence,
                    chance_after: self.chance,
                    leverage: self.leverage,
                });
            }
        }
    }

    fn add_decision(
        &mut self,
        game: &Game,
        mut decision: ReviewedChoice,
        chosen: &Choice,
        label: &str,
    ) {
        let others = manager::worth_weighing(game).filter(|option| option != chosen);
        let options: Vec<_> = std::iter::once(chosen.clone()).chain(others).collect();
        let chances = self.forecaster.weigh(game, &options);
        let Some(own_chance) = chances[0] else {
            return;
        };
        let home_chance = match decision.side {
            Side::Home => own_chance,
            Side::Away => 1.0 - own_chance,
        };
        let change = self.move_to(home_chance);
        self.review.decisions[decision.side] += change;

        // Options are compared as the AI compares them, less what they use up for later.
        let coach = Computer::bench_coach();
        let worth =
            |option: &Choice, chance: f64| chance - coach.unseen_cost(game, option, own_chance);
        let chosen_worth = worth(chosen, own_chance);
        let gains = options
            .iter()
            .zip(chances)
            .filter_map(|(option, chance)| Some((option, worth(option, chance?) - chosen_worth)));
        if let Some((best, gain)) = gains.max_by(|(_, one), (_, other)| one.total_cmp(other)) {
            decision.cost = gain;
            decision.labels =
                (gain >= LEAST_COST_LISTED).then(|| (label.into(), commentary::label(game, best)));
        }
        self.choices.push(decision);
    }

    /// Moves the forecast to `chance`, and gives the change.
    fn move_to(&mut self, chance: f64) -> f64 {
        chance - std::mem::replace(&mut self.chance, chance)
    }
}
