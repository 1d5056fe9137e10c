//! The terms that a commissioner gives a season or tournament, and their limits.

use chrono::{DateTime, TimeDelta, Utc};
use domain::{
    competition::{BestOf, Elimination, HomePattern, MOST_ROUNDS, OwnRules, SeriesRules},
    economy::HIGHEST_PRICE,
};
use entity::{
    competition::{Model, Status, Terms},
    game::Mode,
};
use serde::Serialize;

use crate::{Code, Error, Result, UserError};

const MOST_HOURS_A_GAME: u16 = 24 * 60;
const LATEST_START: TimeDelta = TimeDelta::days(365);

/// The terms of a season or tournament as a commissioner gave them, not yet checked.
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
    #[serde(skip_serializing_if = "PlanOptions::is_empty")]
    pub options: PlanOptions,
}

/// The terms that most competitions leave out.
#[derive(Default, PartialEq, Serialize)]
pub struct PlanOptions {
    /// The length of each round, ending with the final. It takes the place of `best_of`.
    pub series_lengths: Vec<i32>,
    pub home_patterns: Vec<HomePattern>,
    pub hours_a_playoff_game: Option<u16>,
    pub elimination: Elimination,
    pub own_rules: OwnRules,
}

impl PlanOptions {
    fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

fn mode_name<S: serde::Serializer>(mode: &Mode, to: S) -> Result<S::Ok, S::Error> {
    sea_orm::ActiveEnum::to_value(mode).serialize(to)
}

impl Plan {
    /// Puts `row` under way on these terms.
    pub(super) fn apply(&self, row: &mut Model, now: DateTime<Utc>) -> Result<()> {
        let teams = row.teams.0.len();
        let starts_at = self.starts_at.unwrap_or(now).max(now);
        let mut faults = Vec::new();
        if self.mode == Mode::VsAi {
            faults.push(invalid("mode", "Its games are LIVE or ASYNC."));
        }
        let is_in_range = |coins| (0..=HIGHEST_PRICE).contains(coins);
        if self.prizes.len() > teams || !self.prizes.iter().all(is_in_range) {
            let message = "Give at most one prize a team, each from 0 to 100,000,000 coins.";
            faults.push(invalid("prizes", message));
        }
        if starts_at > now + LATEST_START {
            faults.push(invalid("startsAt", "Start it within a year."));
        }
        if self
            .options
            .own_rules
            .innings
            .is_some_and(|innings| !(1..=18).contains(&innings))
        {
            faults.push(invalid("rules.innings", "A game has from 1 to 18 innings."));
        }
        if self.options.own_rules.points_cap == Some(0) {
            faults.push(invalid("rules.pointsCap", "A cap is at least 1 point."));
        }
        Error::refuse_any(faults)?;

        row.terms = Terms {
            is_live: self.mode == Mode::Live,
            hours_a_game: self.checked_hours()?,
            playoff_teams: self.checked_playoff_teams(teams)?,
            best_of: series("bestOf", self.best_of)?,
            final_best_of: series("finalBestOf", self.final_best_of.unwrap_or(self.best_of))?,
            prizes: self.prizes.clone(),
            series: self.checked_series()?,
            hours_a_playoff_game: self.options.hours_a_playoff_game,
            elimination: self.options.elimination,
            divisions: Vec::new(),
            own_rules: self.options.own_rules,
        };
        row.status = Status::Active;
        row.starts_at = starts_at;
        row.look_at = Some(starts_at);
        Ok(())
    }

    fn checked_series(&self) -> Result<Option<SeriesRules>, UserError> {
        let PlanOptions {
            series_lengths,
            home_patterns,
            ..
        } = &self.options;
        if series_lengths.is_empty() && home_patterns.is_empty() {
            return Ok(None);
        }
        if series_lengths.len().max(home_patterns.len()) > MOST_ROUNDS {
            return Err(invalid(
                "seriesLengths",
                &format!("A bracket has at most {MOST_ROUNDS} rounds."),
            ));
        }
        let usual = [self.best_of, self.final_best_of.unwrap_or(self.best_of)];
        let lengths = if series_lengths.is_empty() {
            &usual[..]
        } else {
            series_lengths
        };
        let best_of = lengths.iter().map(|&games| series("seriesLengths", games));
        Ok(Some(SeriesRules {
            best_of: best_of.collect::<Result<_, _>>()?,
            home_patterns: home_patterns.clone(),
        }))
    }

    fn checked_hours(&self) -> Result<u16, UserError> {
        match u16::try_from(self.hours_a_game) {
            Ok(hours @ 1..=MOST_HOURS_A_GAME) => Ok(hours),
            _ => {
                let message = format!("Allow from 1 to {MOST_HOURS_A_GAME} hours.");
                Err(invalid("hoursPerGame", &message))
            }
        }
    }

    fn checked_playoff_teams(&self, teams: usize) -> Result<u8, UserError> {
        match u8::try_from(self.playoff_teams) {
            Ok(count) if count != 1 && usize::from(count) <= teams => Ok(count),
            _ => {
                let message = format!("Give 0 for no playoffs, or from 2 to {teams}.");
                Err(Code::InvalidInput.at("playoffTeams", message))
            }
        }
    }
}

fn series(field: &str, games: i32) -> Result<BestOf, UserError> {
    BestOf::new(games).ok_or_else(|| invalid(field, "A series has 1, 3, 5, 7 or 9 games."))
}

fn invalid(field: &str, message: &str) -> UserError {
    Code::InvalidInput.at(&format!("terms.{field}"), message)
}
