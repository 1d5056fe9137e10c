//! The terms that a commissioner gives a season or tournament, and their limits.

use chrono::{DateTime, TimeDelta, Utc};
use domain::{competition::BestOf, economy::HIGHEST_PRICE};
use entity::{
    competition::{Model, Status, Terms},
    game::Mode,
};
use serde::Serialize;

use crate::{Code, Error, Result};

const MOST_HOURS_A_GAME: u16 = 24 * 60;
const LATEST_START: TimeDelta = TimeDelta::days(365);

#[derive(Serialize)]
pub struct Plan {
    #[serde(serialize_with = "mode_name")]
    pub mode: Mode,
    pub starts_at: Option<DateTime<Utc>>,
    pub hours_a_game: i32,
    pub playoff_teams: i32,
    pub best_of: i32,
    pub final_best_of: Option<i32>,
    pub prizes: Vec<i32>,
}

fn mode_name<S: serde::Serializer>(mode: &Mode, to: S) -> Result<S::Ok, S::Error> {
    sea_orm::ActiveEnum::to_value(mode).serialize(to)
}

impl Plan {
    /// Puts `row` under way on these terms.
    pub(super) fn apply(&self, row: &mut Model, now: DateTime<Utc>) -> Result<()> {
        let teams = row.teams.0.len();
        let invalid =
            |field: &str, message: &str| Code::InvalidInput.at(&format!("terms.{field}"), message);
        let series = |field, games| {
            BestOf::new(games).ok_or_else(|| invalid(field, "A series has 1, 3, 5, 7 or 9 games."))
        };
        let hours = u16::try_from(self.hours_a_game)
            .ok()
            .filter(|hours| (1..=MOST_HOURS_A_GAME).contains(hours));
        let playoff_teams = u8::try_from(self.playoff_teams)
            .ok()
            .filter(|&count| count != 1 && usize::from(count) <= teams);
        let are_prizes_fit = self.prizes.len() <= teams
            && self
                .prizes
                .iter()
                .all(|coins| (0..=HIGHEST_PRICE).contains(coins));
        let starts_at = self.starts_at.unwrap_or(now).max(now);
        let faults = [
            (self.mode == Mode::VsAi).then(|| invalid("mode", "Its games are LIVE or ASYNC.")),
            (!are_prizes_fit).then(|| {
                invalid(
                    "prizes",
                    "Give at most one prize a team, each from 0 to 100,000,000 coins.",
                )
            }),
            (starts_at > now + LATEST_START)
                .then(|| invalid("startsAt", "Start it within a year.")),
        ];
        Error::refuse_any(faults.into_iter().flatten())?;
        row.terms = Terms {
            is_live: self.mode == Mode::Live,
            hours_a_game: hours.ok_or_else(|| {
                invalid(
                    "hoursPerGame",
                    &format!("Allow from 1 to {MOST_HOURS_A_GAME} hours."),
                )
            })?,
            playoff_teams: playoff_teams.ok_or_else(|| {
                Code::InvalidInput.at(
                    "playoffTeams",
                    format!("Give 0 for no playoffs, or from 2 to {teams}."),
                )
            })?,
            best_of: series("bestOf", self.best_of)?,
            final_best_of: series("finalBestOf", self.final_best_of.unwrap_or(self.best_of))?,
            prizes: self.prizes.clone(),
        };
        row.status = Status::Active;
        row.starts_at = starts_at;
        row.look_at = Some(starts_at);
        Ok(())
    }
}
