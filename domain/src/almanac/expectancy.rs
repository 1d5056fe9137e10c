//! The runs that follow each state of bases and outs, to the end of the half.

use std::collections::BTreeMap;

use crate::game::{Event, Play, PlayKind};

/// By outs and bases, written as in `1-3`.
#[derive(Clone, Debug, Default)]
pub struct RunExpectancy(BTreeMap<(u8, String), Seen>);

#[derive(Clone, Copy, Debug, Default)]
struct Seen {
    times: u64,
    runs: u64,
}

impl RunExpectancy {
    /// It counts the state before each plate appearance and steal, in the halves that reached three outs.
    pub fn add_game(&mut self, events: &[Event]) {
        let plays = events.iter().filter_map(|event| match event {
            Event::Played(play) => Some(play),
            _ => None,
        });
        let plays: Vec<&Play> = plays.collect();
        for half in plays.chunk_by(|a, b| a.half == b.half) {
            let Some(last) = half.last().filter(|last| last.after.outs == 3) else {
                continue;
            };
            let side = last.half.batting();
            for play in half
                .iter()
                .filter(|play| play.kind.is_plate_appearance() || play.kind == PlayKind::Steal)
            {
                let seen = self
                    .0
                    .entry((play.before.outs, play.before.bases.to_string()))
                    .or_default();
                seen.times += 1;
                seen.runs += u64::from(last.after.score[side] - play.before.score[side]);
            }
        }
    }

    /// `None` if the state never came up.
    pub fn at(&self, outs: u8, bases: &str) -> Option<f64> {
        self.0
            .get(&(outs, bases.to_owned()))
            .map(|seen| seen.runs as f64 / seen.times as f64)
    }
}
