//! The one kind of roll that the defence makes, and the numbers that go into it.

use serde::{Deserialize, Serialize};

use super::{Base, Game};
use crate::{card::Position, dice::Roll};

const GOING_HOME_BONUS: i16 = 5;
const TWO_OUT_BONUS: i16 = 5;
const STEAL_OF_THIRD_BONUS: i16 = 5;

/// The defence wins if a d20 plus `rating` is strictly above `target`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contest {
    pub rating: i16,
    pub target: i16,
}

impl Contest {
    pub fn total(self, roll: Roll) -> i16 {
        i16::from(roll.face()) + self.rating
    }

    pub fn defence_wins(self, roll: Roll) -> bool {
        self.total(roll) > self.target
    }

    /// The lowest roll that wins it for the defence: 1 if any does, 21 if none does.
    pub fn roll_needed(self) -> i16 {
        (self.target - self.rating + 1).clamp(1, 21)
    }

    /// The offence's chance.
    pub fn safe_chance(self) -> f64 {
        f64::from(self.roll_needed() - 1) / 20.0
    }

    pub fn is_always_safe(self) -> bool {
        self.roll_needed() == 21
    }

    pub fn is_never_safe(self) -> bool {
        self.roll_needed() == 1
    }
}

/// Why runners are trying for a base.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RunningPlay {
    Steal,
    /// The batter struck out on a hit-and-run, so the runners are stealing.
    MissedHitAndRun,
    AfterHit,
    /// As after a hit, and then the batter may take second.
    AfterSinglePlus,
    TagUp,
    /// The man on third, on a ground ball with the infield in.
    OnContact,
}

impl Game {
    /// The contest that the man on `from` faces if he tries for the next base and draws the throw.
    pub fn runner_contest(&self, play: RunningPlay, from: Base) -> Contest {
        let state = &self.state;
        let speed = state
            .bases
            .on(from)
            .map_or(0, |runner| self.card(state.batting(), runner.player).speed())
            .into();
        let bonus = |applies, bonus| if applies { bonus } else { 0 };
        match play {
            RunningPlay::Steal | RunningPlay::MissedHitAndRun => Contest {
                rating: self.defence(&[Position::Catcher])
                    + bonus(from.next() == Base::Third, STEAL_OF_THIRD_BONUS),
                target: speed,
            },
            RunningPlay::AfterHit | RunningPlay::AfterSinglePlus | RunningPlay::TagUp => {
                // A hit makes no out, so the outs now are the outs before the swing.
                let two_out_hit = play != RunningPlay::TagUp && state.outs == 2;
                Contest {
                    rating: self.defence(&Position::OUTFIELD)
                        + state.turn.alignment.outfield_bonus(),
                    target: speed
                        + bonus(from.next() == Base::Home, GOING_HOME_BONUS)
                        + bonus(two_out_hit, TWO_OUT_BONUS),
                }
            }
            RunningPlay::OnContact => {
                Contest { rating: self.defence(&Position::INFIELD), target: speed }
            }
        }
    }

    pub fn double_play_contest(&self) -> Contest {
        Contest {
            rating: self.defence(&Position::INFIELD),
            target: self.batter_card().speed().into(),
        }
    }

    /// The Fielding of the men at `positions` on the side in the field, added up.
    fn defence(&self, positions: &[Position]) -> i16 {
        let side = self.state.fielding();
        let spots = self.state.teams[side]
            .lineup
            .order
            .iter()
            .filter(|spot| positions.contains(&spot.position));
        spots
            .filter_map(|spot| self.card(side, spot.player).fielding_at(spot.position))
            .map(i16::from)
            .sum()
    }
}
