//! A league's days and weeks. A day may have 23 or 25 hours, and a week starts on Monday.

use std::ops::Range;

use chrono::{DateTime, Datelike, Days, NaiveDate, NaiveTime, TimeDelta, Utc};
use chrono_tz::Tz;
use serde::{Deserialize, Deserializer, de};

/// A league's time zone, which says where its days and weeks begin. The default is UTC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Calendar(Tz);

impl Calendar {
    /// The zone's IANA name, such as `America/Chicago`.
    pub fn time_zone(self) -> &'static str {
        self.0.name()
    }

    /// The league's date at `time`.
    pub fn day_of(self, time: DateTime<Utc>) -> NaiveDate {
        time.with_timezone(&self.0).date_naive()
    }

    /// The Monday of the week, and how many days after it `time` is.
    pub fn week_of(self, time: DateTime<Utc>) -> (NaiveDate, usize) {
        let day = self.day_of(time);
        let since_monday = day.weekday().num_days_from_monday();
        (day - Days::new(since_monday.into()), since_monday as usize)
    }

    /// The first moment of `day`. Where the clocks skip midnight, that is when they go on.
    pub fn start_of(self, day: NaiveDate) -> DateTime<Utc> {
        self.hour_of(day, 0)
    }

    /// The start of an hour of `day`. Where the clocks skip it, that is when they go on.
    pub fn hour_of(self, day: NaiveDate, hour: u8) -> DateTime<Utc> {
        let mut time = day.and_time(NaiveTime::MIN) + TimeDelta::hours(hour.into());
        loop {
            match time.and_local_timezone(self.0).earliest() {
                Some(start) => return start.to_utc(),
                None => time += TimeDelta::minutes(15),
            }
        }
    }

    /// The time from the start of the day `first` until so many `days` later.
    pub fn span(self, first: NaiveDate, days: u64) -> Range<DateTime<Utc>> {
        self.start_of(first)..self.start_of(first + Days::new(days))
    }
}

impl<'de> Deserialize<'de> for Calendar {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        name.parse().map(Self).map_err(|_| {
            de::Error::custom("expected a time zone such as `UTC` or `America/Chicago`")
        })
    }
}
