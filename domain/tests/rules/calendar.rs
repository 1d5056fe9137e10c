//! A league's days and weeks, where the clocks change.

use chrono::{DateTime, NaiveDate, Utc};
use dugout_domain::calendar::Calendar;

use crate::shipped::rules_with;

fn calendar_in(zone: &str) -> Calendar {
    let rules = rules_with(&format!("time_zone = '{zone}'")).unwrap();
    rules.calendar
}

fn date(text: &str) -> NaiveDate {
    text.parse().unwrap()
}

fn time(text: &str) -> DateTime<Utc> {
    text.parse().unwrap()
}

#[track_caller]
fn assert_week(calendar: Calendar, monday: NaiveDate, ends_at: &str, hours: i64) {
    let week = calendar.span(monday, 7);
    assert_eq!(week.end, time(ends_at));
    assert_eq!((week.end - week.start).num_hours(), hours);
}

#[test]
fn days_and_weeks_follow_the_clocks_of_their_zone() {
    let chicago = calendar_in("America/Chicago");
    let spring = date("2026-03-02");
    assert_eq!(chicago.week_of(time("2026-03-09T04:59:59Z")), (spring, 6));
    assert_week(chicago, spring, "2026-03-09T05:00:00Z", 167);

    let autumn = date("2026-10-26");
    assert_eq!(chicago.week_of(time("2026-11-02T05:30:00Z")), (autumn, 6));
    assert_week(chicago, autumn, "2026-11-02T06:00:00Z", 169);

    let auckland = calendar_in("Pacific/Auckland");
    let monday = date("2026-06-08");
    assert_eq!(auckland.week_of(time("2026-06-07T12:00:00Z")), (monday, 0));
    assert_week(auckland, monday, "2026-06-14T12:00:00Z", 168);
}

#[test]
fn a_day_starts_once_where_midnight_is_skipped_or_repeated() {
    // Havana has no midnight on the first day, and two on the second.
    let havana = calendar_in("America/Havana");
    assert_eq!(
        havana.start_of(date("2026-03-08")),
        time("2026-03-08T05:00:00Z")
    );
    assert_eq!(
        havana.start_of(date("2026-11-01")),
        time("2026-11-01T04:00:00Z")
    );
}

#[test]
fn an_unknown_zone_is_named() {
    let error = rules_with("time_zone = 'Mars/Olympus'").unwrap_err();
    let expected = "Line 5, `time_zone`: expected a time zone";
    assert!(error.to_string().starts_with(expected), "{error}");
}
