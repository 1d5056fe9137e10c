//! The games on a scoreboard, in the order of their last changes.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use chrono::{DateTime, TimeDelta, Utc};
use domain::game::{Bases, Half, PerSide};
use entity::{game::Status, id::GameId};

use crate::games::record::GameRecord;

/// A game that is over stays for the readers who are behind, and so that it is not read again.
const RESULTS_KEPT_FOR: TimeDelta = TimeDelta::minutes(1);

/// Which changes to a game a subscriber wants.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// Those to its score, inning, outs or status.
    Score,
    WithRunners,
}

/// What a scoreboard shows of a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct ScoreLine {
    status: Status,
    field: Option<(u16, Half, u8, PerSide<u16>)>,
    runners: Option<Bases>,
}

impl ScoreLine {
    pub fn of(record: &GameRecord, detail: Detail) -> Self {
        let state = record.play.as_ref().map(|game| game.state());
        Self {
            status: record.row.status,
            field: state.map(|state| (state.inning, state.half, state.outs, state.score())),
            runners: state
                .map(|state| state.bases)
                .filter(|_| detail == Detail::WithRunners),
        }
    }
}

#[derive(Default)]
pub(super) struct Board {
    /// Each game's latest record, under the number of the last change to its line.
    games: BTreeMap<u64, Arc<GameRecord>>,
    numbers: HashMap<GameId, u64>,
    last_change: u64,
}

impl Board {
    /// Keeps the record unless it is old, or is of a game beyond the `most` that fit. Gives whether its line has changed.
    pub fn put(&mut self, record: &Arc<GameRecord>, most: usize) -> bool {
        let line = |record| ScoreLine::of(record, Detail::WithRunners);
        match self.numbers.get(&record.row.id) {
            Some(number) if self.games[number].row.version >= record.row.version => return false,
            Some(number) if line(&self.games[number]) == line(record) => {
                self.games.insert(*number, record.clone());
                return false;
            }
            Some(number) => drop(self.games.remove(number)),
            None if self.games.len() >= most => return false,
            None => {}
        }
        self.last_change += 1;
        self.numbers.insert(record.row.id, self.last_change);
        self.games.insert(self.last_change, record.clone());
        true
    }

    pub fn last_change(&self) -> u64 {
        self.last_change
    }

    /// The first change after this `number` that no later one has replaced.
    pub fn change_after(&self, number: u64) -> Option<(u64, Arc<GameRecord>)> {
        let (&number, record) = self.games.range(number + 1..).next()?;
        Some((number, record.clone()))
    }

    pub fn versions(&self) -> HashMap<GameId, i32> {
        self.games
            .values()
            .map(|record| (record.row.id, record.row.version))
            .collect()
    }

    pub fn unfinished(&self) -> Vec<GameId> {
        let unfinished = self.games.values().filter(|record| !record.is_over());
        unfinished.map(|record| record.row.id).collect()
    }

    pub fn forget_old_results(&mut self, now: DateTime<Utc>) {
        self.games.retain(|_, record| {
            record
                .row
                .ended_at
                .is_none_or(|ended_at| now - ended_at < RESULTS_KEPT_FOR)
        });
        self.numbers
            .retain(|_, number| self.games.contains_key(number));
    }
}
