//! The query string that says which of a league's games an export covers.

use std::str::FromStr;

use chrono::{DateTime, Utc};
use entity::game::Mode;
use service::{
    Code, UserError,
    games::GameFilter,
    league_life::stats::{Group, Scope},
};

/// Each part is read as text, so that a mistake in one gets a message that names it.
#[derive(serde::Deserialize)]
pub(super) struct Search {
    competition: Option<String>,
    playoffs: Option<String>,
    team: Option<String>,
    opponent: Option<String>,
    for_team: Option<String>,
    mode: Option<String>,
    year: Option<String>,
    from: Option<String>,
    until: Option<String>,
    of: Option<String>,
}

impl Search {
    pub fn scope(&self) -> Result<Scope, UserError> {
        let time =
            |name, text| part::<DateTime<Utc>>(name, text, "a time such as 2026-04-01T00:00:00Z");
        let team = |name, text| part(name, text, "a team's id");
        let games = GameFilter {
            competition: part(
                "competition",
                &self.competition,
                "the id of a season or tournament",
            )?,
            is_playoff: part("playoffs", &self.playoffs, "true or false")?,
            teams: team("team", &self.team)?
                .into_iter()
                .chain(team("opponent", &self.opponent)?)
                .collect(),
            mode: one_of(
                "mode",
                &self.mode,
                &[
                    ("live", Mode::Live),
                    ("async", Mode::Async),
                    ("vs_ai", Mode::VsAi),
                ],
            )?,
            year: part("year", &self.year, "a year")?,
            from: time("from", &self.from)?,
            until: time("until", &self.until)?,
            ..GameFilter::default()
        };
        Ok(Scope {
            for_team: team("for_team", &self.for_team)?,
            ..games.into()
        })
    }

    /// What the rows of a table of stats are.
    pub fn group(&self) -> Result<Option<Group>, UserError> {
        one_of(
            "of",
            &self.of,
            &[
                ("cards", Group::Card),
                ("templates", Group::Template),
                ("teams", Group::Team),
            ],
        )
    }
}

fn part<T: FromStr>(
    name: &str,
    text: &Option<String>,
    expected: &str,
) -> Result<Option<T>, UserError> {
    let parsed = text.as_deref().map(str::parse).transpose();
    parsed.map_err(|_| mistake(name, expected))
}

fn one_of<T: Copy>(
    name: &str,
    text: &Option<String>,
    choices: &[(&str, T)],
) -> Result<Option<T>, UserError> {
    let Some(text) = text else {
        return Ok(None);
    };
    match choices
        .iter()
        .find(|(choice, _)| choice.eq_ignore_ascii_case(text))
    {
        Some(&(_, value)) => Ok(Some(value)),
        None => Err(mistake(
            name,
            &choices
                .iter()
                .map(|&(choice, _)| choice)
                .collect::<Vec<_>>()
                .join(" or "),
        )),
    }
}

fn mistake(name: &str, expected: &str) -> UserError {
    Code::InvalidInput.at(name, format!("`{name}` must be {expected}."))
}
