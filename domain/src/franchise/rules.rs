//! The settings of a franchise league, and the times that follow from them.

use chrono::{DateTime, Datelike, Days, TimeDelta, Utc};
use serde::{Deserialize, Serialize};

use crate::calendar::Calendar;

/// The places on a roster besides the active ones, which are a deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RosterRules {
    /// The players whom a team may hold outside its deck and its cap.
    pub reserve: u8,
    /// The places on the injured list.
    pub injured: u8,
    /// The most players that a team takes into the next year.
    pub keepers: u8,
}

impl Default for RosterRules {
    fn default() -> Self {
        Self {
            reserve: 6,
            injured: 3,
            keepers: 5,
        }
    }
}

/// How a league drafts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DraftRules {
    pub format: DraftFormat,
    /// The rounds of a snake draft that keep one order before it starts to turn.
    pub linear_rounds: u8,
    pub order: DraftOrder,
    /// The rounds of the first draft. A later one has fewer, by the number of keepers.
    pub rounds: u8,
    /// The time for a pick, a nomination or a bid.
    pub pick_seconds: u32,
    /// The hour at which the clock stops each day. It never stops if this equals `quiet_until`.
    pub quiet_from: u8,
    pub quiet_until: u8,
    /// What each team may spend in an auction.
    pub budget: u16,
}

impl Default for DraftRules {
    fn default() -> Self {
        Self {
            format: DraftFormat::Snake,
            linear_rounds: 0,
            order: DraftOrder::ReverseStandings,
            rounds: 32,
            pick_seconds: 600,
            quiet_from: 0,
            quiet_until: 0,
            budget: 260,
        }
    }
}

/// How the teams take turns in a draft.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DraftFormat {
    /// Every round has the same order.
    Linear,
    /// Each round reverses the order of the one before it.
    Snake,
    /// Teams nominate players in turn, and all make sealed bids.
    Auction,
}

/// Where the order of a draft comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DraftOrder {
    /// The commissioner gives it.
    Given,
    Drawn,
    /// Last season's worst team is first. With no last season, the order is drawn.
    ReverseStandings,
}

impl DraftRules {
    /// When a clock that has `time` on it at `now` runs out. Quiet hours do not count.
    pub fn deadline(
        self,
        calendar: Calendar,
        now: DateTime<Utc>,
        time: TimeDelta,
    ) -> DateTime<Utc> {
        let mut deadline = now + time;
        for quiet in self.quiet_spans_from(calendar, now) {
            if quiet.start >= deadline {
                break;
            }
            deadline += quiet.end - quiet.start.max(now);
        }
        deadline
    }

    /// The time that a clock has at `now`, if it runs out at `deadline`.
    pub fn time_left(
        self,
        calendar: Calendar,
        now: DateTime<Utc>,
        deadline: DateTime<Utc>,
    ) -> TimeDelta {
        let quiet_time: TimeDelta = self
            .quiet_spans_from(calendar, now)
            .take_while(|quiet| quiet.start < deadline)
            .map(|quiet| quiet.end.min(deadline) - quiet.start.max(now))
            .sum();
        (deadline - now - quiet_time).max(TimeDelta::zero())
    }

    /// Each day's quiet hours that have not ended by `now`, in order.
    fn quiet_spans_from(
        self,
        calendar: Calendar,
        now: DateTime<Utc>,
    ) -> impl Iterator<Item = std::ops::Range<DateTime<Utc>>> {
        let yesterday = calendar.day_of(now) - Days::new(1);
        let runs_past_midnight = self.quiet_until < self.quiet_from;
        yesterday
            .iter_days()
            .take_while(move |_| self.quiet_from != self.quiet_until)
            .map(move |day| {
                let last_day = day + Days::new(runs_past_midnight.into());
                calendar.hour_of(day, self.quiet_from)..calendar.hour_of(last_day, self.quiet_until)
            })
            .filter(move |quiet| quiet.end > now)
    }
}

/// How players change teams between drafts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MoveRules {
    pub claims_day: ClaimsDay,
    /// The hour of that day at which claims are settled, in the league's time zone.
    pub claims_hour: u8,
    pub free_agents: FreeAgents,
    /// Trades close once this week of the schedule has been played. With 0, they never do.
    pub trade_deadline_week: u16,
}

impl Default for MoveRules {
    fn default() -> Self {
        Self {
            claims_day: ClaimsDay::Monday,
            claims_hour: 6,
            free_agents: FreeAgents::FirstCome,
            trade_deadline_week: 0,
        }
    }
}

/// The day on which claims are settled. The weekdays are in the order that chrono counts them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ClaimsDay {
    Monday,
    Tuesday,
    Wednesday,
    Thursday,
    Friday,
    Saturday,
    Sunday,
    Daily,
}

/// How a team gets a free agent who is not on waivers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FreeAgents {
    FirstCome,
    Claims,
}

impl MoveRules {
    /// The first time after `now` at which claims are settled.
    pub fn next_claims_at(self, calendar: Calendar, now: DateTime<Utc>) -> DateTime<Utc> {
        let mut day = calendar.day_of(now);
        loop {
            let is_the_day = self.claims_day == ClaimsDay::Daily
                || day.weekday().num_days_from_monday() == self.claims_day as u32;
            let time = calendar.hour_of(day, self.claims_hour);
            if is_the_day && time > now {
                return time;
            }
            day = day + Days::new(1);
        }
    }
}
