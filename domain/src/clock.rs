//! How long each side has to decide. The caller reads the time; this only does the sums.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::game::{PerSide, Side};

const WEEK_SECONDS: u32 = 7 * 24 * 60 * 60;

/// With less time than this for a decision, a warning would come too late to help.
const WARNS_FROM: Duration = Duration::from_secs(10);
/// However long a side has, it is warned no more than this before its deadline.
const EARLIEST_WARNING: Duration = Duration::from_secs(2 * 60 * 60);

/// What happens to a side whose time runs out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ExpiryPolicy {
    /// The AI decides for it.
    #[default]
    BenchCoach,
    /// It takes the plain choice, and its next die counts as a 1.
    PenaltyRoll,
    /// It loses the game.
    Forfeit,
}

/// What a league does about managers who do not answer. A game keeps its own copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AbsenceRules {
    pub on_expiry: ExpiryPolicy,
    /// A side whose time runs out so many times in a row forfeits a live game.
    pub live_expiries: u8,
    /// After so many expiries in a row, the coach plays an async game until the manager returns.
    pub async_expiries: u8,
    /// How long a live player who drops has to return.
    pub return_seconds: u16,
    /// How long a live challenge or open game waits to start.
    pub live_lobby_minutes: u16,
    /// How long an async challenge or open game waits to start.
    pub async_lobby_days: u8,
}

impl Default for AbsenceRules {
    fn default() -> Self {
        Self {
            on_expiry: ExpiryPolicy::BenchCoach,
            live_expiries: 10,
            async_expiries: 3,
            return_seconds: 60,
            live_lobby_minutes: 60,
            async_lobby_days: 7,
        }
    }
}

/// A game's time limits: so many seconds a decision, and a bank that each side draws on when those
/// run out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Seconds")]
pub struct TimeControl {
    pub(crate) decision_seconds: u32,
    pub(crate) bank_seconds: u32,
}

/// A time control as it is written, before its bounds are checked.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Seconds {
    decision_seconds: i64,
    bank_seconds: i64,
}

/// The part of a time control that is out of bounds.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum TimeControlError {
    #[error("A decision takes from 1 second to 7 days.")]
    Decision,
    #[error("A bank holds from 0 seconds to 7 days.")]
    Bank,
}

impl TimeControl {
    pub(crate) const LIVE: Self = Self {
        decision_seconds: 15,
        bank_seconds: 120,
    };
    pub(crate) const A_DAY: Self = Self {
        decision_seconds: 24 * 60 * 60,
        bank_seconds: 0,
    };

    /// Checks that a decision has at least a second, and that neither time is over a week.
    pub fn new(decision_seconds: i64, bank_seconds: i64) -> Result<Self, TimeControlError> {
        let within = |seconds: i64, least| {
            u32::try_from(seconds)
                .ok()
                .filter(|seconds| (least..=WEEK_SECONDS).contains(seconds))
        };
        Ok(Self {
            decision_seconds: within(decision_seconds, 1).ok_or(TimeControlError::Decision)?,
            bank_seconds: within(bank_seconds, 0).ok_or(TimeControlError::Bank)?,
        })
    }

    pub fn decision_seconds(self) -> u32 {
        self.decision_seconds
    }

    pub fn bank_seconds(self) -> u32 {
        self.bank_seconds
    }
}

impl TryFrom<Seconds> for TimeControl {
    type Error = TimeControlError;

    fn try_from(seconds: Seconds) -> Result<Self, Self::Error> {
        Self::new(seconds.decision_seconds, seconds.bank_seconds)
    }
}

/// The time that each side of a game has left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameClock {
    pub(crate) control: TimeControl,
    pub(crate) sides: PerSide<Allowance>,
}

/// What one side has left for its current decision, and in its bank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Allowance {
    pub decision_ms: u32,
    pub bank_ms: u32,
}

impl GameClock {
    /// A clock on which both sides have their whole time.
    pub fn new(control: TimeControl) -> Self {
        let full = Allowance {
            decision_ms: control.decision_seconds * 1000,
            bank_ms: control.bank_seconds * 1000,
        };
        Self {
            control,
            sides: PerSide {
                home: full,
                away: full,
            },
        }
    }

    pub fn control(&self) -> TimeControl {
        self.control
    }

    /// What `side` has left in its bank.
    pub fn bank(&self, side: Side) -> Duration {
        Duration::from_millis(self.sides[side].bank_ms.into())
    }

    /// The time from a question to `side` until its deadline.
    pub fn time_to_decide(&self, side: Side) -> Duration {
        Duration::from_millis(self.sides[side].decision_ms.into()) + self.bank(side)
    }

    /// How long before its deadline `side` is warned: with a quarter of its time left, and two
    /// hours at most.
    ///
    /// A side that has very little time gets no warning.
    pub fn warning(&self, side: Side) -> Option<Duration> {
        let time = self.time_to_decide(side);
        if time < WARNS_FROM {
            return None;
        }
        Some((time / 4).min(EARLIEST_WARNING))
    }

    /// Stops the clock of `side`, which acted with `left` to go.
    ///
    /// What it used comes from the decision's time first, and then from the bank.
    pub fn stop(&mut self, side: Side, left: Duration) {
        let left_ms = u32::try_from(left.as_millis()).unwrap_or(u32::MAX);
        let allowance = &mut self.sides[side];
        let left_above_bank_ms = left_ms.saturating_sub(allowance.bank_ms);
        allowance.decision_ms = allowance.decision_ms.min(left_above_bank_ms);
        allowance.bank_ms = allowance.bank_ms.min(left_ms);
    }

    /// Gives `side` a whole decision's time again. A lineup change does not earn this.
    pub fn reset(&mut self, side: Side) {
        self.sides[side].decision_ms = self.control.decision_seconds * 1000;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn seconds(seconds: u64) -> Duration {
        Duration::from_secs(seconds)
    }

    #[test]
    fn the_bank_pays_only_for_time_past_the_decision() {
        let mut clock = GameClock::new(TimeControl::new(15, 120).unwrap());
        clock.stop(Side::Home, seconds(125));
        assert_eq!(
            (clock.time_to_decide(Side::Home), clock.bank(Side::Home)),
            (seconds(125), seconds(120))
        );

        clock.stop(Side::Home, seconds(100));
        clock.reset(Side::Home);
        assert_eq!(
            (clock.time_to_decide(Side::Home), clock.bank(Side::Home)),
            (seconds(115), seconds(100))
        );
        assert_eq!(clock.time_to_decide(Side::Away), seconds(135));
    }

    #[test]
    fn a_time_control_is_bounded() {
        assert_eq!(TimeControl::new(0, 0), Err(TimeControlError::Decision));
        assert_eq!(TimeControl::new(1, -1), Err(TimeControlError::Bank));
        assert_eq!(TimeControl::new(1, i64::MAX), Err(TimeControlError::Bank));
    }
}
