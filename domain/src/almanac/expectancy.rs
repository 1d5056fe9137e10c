//! The runs that follow each state of bases and outs, to the end of the half.

use std::collections::BTreeMap;

use crate::game::{Event, Play, PlayKind};

/// A table of the runs that followed each state, by outs and by bases written as in `1-3`.
#[derive(Clone, Debug, Default)]
pub struct RunExpectancy(BTreeMap<(u8, String), Seen>);

/// How often a state came up, and all the runs that followed it.
#[derive(Clone, Copy, Debug, Default)]
struct Seen {
    times: u64,
    runs: u64,
}

impl RunExpectancy {
    /// Counts the state before each plate appearance and steal, in the halves that reached three
    /// outs.
    pub fn add_game(&mut self, events: &[Event]) {
        let plays = events.iter().filter_map(|event| match event {
            Event::Played(play) => Some(play),
            _ => None,
        });
        let plays: Vec<&Play> = plays.collect();
        for half in plays.chunk_by(|a, b| a.half == b.half) {
            if let Some(last) = half.last()
                && last.after.outs == 3
            {
                self.add_half(half, last);
            }
        }
    }

    fn add_half(&mut self, plays: &[&Play], last: &Play) {
        let side = last.half.batting();
        for play in plays {
            if play.kind.is_plate_appearance() || play.kind == PlayKind::Steal {
                let state = (play.before.outs, play.before.bases.to_string());
                let seen = self.0.entry(state).or_default();
                seen.times += 1;
                seen.runs += u64::from(last.after.score[side] - play.before.score[side]);
            }
        }
    }

    /// The mean runs from a state to the end of the half, or `None` if it never came up.
    pub fn at(&self, outs: u8, bases: &str) -> Option<f64> {
        let seen = self.0.get(&(outs, bases.to_owned()))?;
        Some(seen.runs as f64 / seen.times as f64)
    }
}
