//! Collects the table of results, and works out the figures that go into it.

use std::{cell::RefCell, fmt, time::Duration};

/// The rows of a Markdown table.
#[derive(Default)]
pub struct Report(RefCell<Vec<String>>);

impl Report {
    /// Adds a result that has a target.
    pub fn target(&self, measure: &str, result: String, target: &str, is_met: bool) {
        let verdict = if is_met { "met" } else { "**missed**" };
        self.row(measure, &result, &format!("{target}: {verdict}"));
    }

    /// Adds a result that has no target.
    pub fn figure(&self, measure: &str, result: String) {
        self.row(measure, &result, "");
    }

    fn row(&self, measure: &str, result: &str, target: &str) {
        eprintln!("  {measure}: {result}");
        self.0
            .borrow_mut()
            .push(format!("| {measure} | {result} | {target} |"));
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "| Measure | Result | Target |\n|---|---|---|\n{}",
            self.0.borrow().join("\n")
        )
    }
}

pub fn ms(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

/// Gives the least of `samples` that `percent` of them do not pass.
pub fn percentile(samples: &[f64], percent: usize) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank = (sorted.len() * percent).div_ceil(100);
    sorted
        .get(rank.saturating_sub(1))
        .copied()
        .unwrap_or(f64::NAN)
}

pub fn median(samples: &[f64]) -> f64 {
    percentile(samples, 50)
}

/// Rounds a number, and writes it with commas.
pub fn whole(number: f64) -> String {
    indicatif::HumanCount(number.round() as u64).to_string()
}

pub fn count(number: usize) -> String {
    whole(number as f64)
}
