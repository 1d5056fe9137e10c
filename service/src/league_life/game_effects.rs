//! The one table of the jobs that follow from each effect of a change to a game.

use domain::game::Side;
use entity::notification::Kind;

use crate::{
    games::{
        Effect, GameRecord, Occasion,
        jobs::{NotifyOfGame, PackGame},
    },
    league_life::jobs::{AdvanceCompetition, RecordResult, RewardGame, UpdatePots},
    platform::queue::{Job, Queued},
};

/// The jobs to commit with a change that has this effect. `record` still has the version from before the change.
pub(crate) fn jobs_of(record: &GameRecord, effect: &Effect) -> Vec<Queued> {
    let game = record.row.id;
    let mut jobs = Jobs {
        record,
        // News of an opening comes before that of the game's first version.
        serial: match effect {
            Effect::Opened(_) => 0,
            _ => record.row.version + 1,
        },
        queued: Vec::new(),
    };
    match effect {
        Effect::Opened(Occasion::Requested) => {}
        Effect::Opened(Occasion::Challenged) => jobs.tell(Side::Away, Kind::Challenge),
        Effect::Opened(Occasion::Matched) => jobs.tell_both(Kind::MatchFound),
        Effect::Opened(Occasion::CarriedOver) => jobs.tell_both(Kind::GameStarted),
        Effect::Opened(Occasion::Scheduled) => {
            jobs.update_pots();
            jobs.tell_both(Kind::Scheduled);
        }
        Effect::Started => jobs.update_pots(),
        Effect::StartedWhileWaiting(side) => jobs.tell(*side, Kind::GameStarted),
        // The job finds out whose turn it is, and takes the notice back from a side whose turn it is not.
        Effect::TurnPassed(side) | Effect::TurnTakenBack(side) => jobs.tell(*side, Kind::YourTurn),
        Effect::DeadlineNear(side) => jobs.tell(*side, Kind::DeadlineNear),
        Effect::Resumed(side) => {
            jobs.tell(*side, Kind::YourTurn);
            jobs.advance_competition();
        }
        // A simulated game pays nothing, and is no news to those who asked for it.
        Effect::Finished if record.row.terms.is_simulated => {
            jobs.add(&RecordResult { game });
            jobs.add(&PackGame { game });
            jobs.update_pots();
        }
        Effect::Finished => {
            jobs.add(&RewardGame { game });
            jobs.add(&RecordResult { game });
            jobs.add(&PackGame { game });
            jobs.tell_both(Kind::GameOver);
            jobs.update_pots();
        }
        Effect::CalledOff => {
            jobs.add(&PackGame { game });
            jobs.tell_both(Kind::GameOver);
            jobs.update_pots();
            jobs.advance_competition();
        }
        Effect::DeckMended(news) => jobs.add(news),
        Effect::SideWentAway(_)
        | Effect::SideCameBack(_)
        | Effect::Simulated
        | Effect::Paused
        | Effect::Overseen(_) => {}
    }
    jobs.queued
}

struct Jobs<'a> {
    record: &'a GameRecord,
    /// The serial of any news, by which later news of the game replaces it.
    serial: i32,
    queued: Vec<Queued>,
}

impl Jobs<'_> {
    fn add(&mut self, job: &impl Job) {
        self.queued.push(job.queued());
    }

    fn tell(&mut self, side: Side, kind: Kind) {
        self.add(&NotifyOfGame {
            game: self.record.row.id,
            kind,
            side,
            serial: self.serial,
        });
    }

    fn tell_both(&mut self, kind: Kind) {
        for side in Side::BOTH {
            self.tell(side, kind);
        }
    }

    fn update_pots(&mut self) {
        let row = &self.record.row;
        if row.terms.has_pots {
            self.add(&UpdatePots { game: row.id });
        }
    }

    fn advance_competition(&mut self) {
        if let Some(fixture) = self.record.row.terms.fixture {
            self.add(&AdvanceCompetition { after: fixture });
        }
    }
}
