//! The games of a schedule, and the season that they belong to.

use std::collections::HashMap;

use chrono::{DateTime, TimeDelta, Utc};
use domain::game::{PerSide, Side};
use entity::{
    competition::{Column, Entity, Kind, Model, Status},
    fixture::{self, Outcome},
    id::TeamId,
};
use formats::{league::GameRow, names::team_key, sheet::Place, text::quoted};
use sea_orm::{
    ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect, sea_query::LockType,
};

use super::Importer;
use crate::{
    Result,
    league_life::competitions::{self, Competition, MOST_FIXTURES, MOST_TEAMS},
};

const DEFAULT_NAME: &str = "Imported season";
/// How many of a league's latest seasons a schedule is compared with.
const SEASONS_COMPARED: usize = 10;
/// Two games further apart than this are of different seasons.
const LONGEST_POSTPONEMENT: TimeDelta = TimeDelta::days(120);

/// One row of a schedule, with its teams found.
pub(super) struct SheetGame {
    pub round: i32,
    pub teams: PerSide<TeamId>,
    pub deadline: Option<DateTime<Utc>>,
    pub result: Option<Outcome>,
}

/// A sheet's games, and the season that they go into.
pub(super) struct Schedule {
    /// The games in the order of play. There is at least one.
    pub games: Vec<SheetGame>,
    /// The season, locked, or `None` if it is new.
    pub season: Option<Competition>,
    pub name: String,
    /// False if a row was bad or left out, and so may be a fixture that the season has.
    pub is_whole: bool,
}

impl Importer<'_> {
    /// Finds and locks the season that these rows belong to. `None` if they hold no game.
    pub(super) async fn prepare_schedule(
        &mut self,
        rows: Vec<(Place, GameRow)>,
        name: Option<String>,
    ) -> Result<Option<Schedule>> {
        let has_bad_rows = self.has_problem_in_sheets_of(&rows);
        let row_count = rows.len();
        let games = self.games(rows);
        if games.is_empty() {
            return Ok(None);
        }
        let is_whole = !has_bad_rows && games.len() == row_count;

        let seasons = Entity::find()
            .filter(Column::LeagueId.eq(self.league.id))
            .filter(Column::Kind.eq(Kind::Season))
            .filter(Column::Status.ne(Status::Cancelled));
        let seasons = seasons.order_by_desc(Column::Id).all(self.txn).await?;
        let mut season = None;
        if let Some(found) = self.season_of(&games, name.as_deref(), &seasons).await? {
            let locked = Entity::find_by_id(found.id)
                .lock(LockType::NoKeyUpdate)
                .one(self.txn)
                .await?;
            season = Some(competitions::with_fixtures(self.txn, locked.unwrap_or(found)).await?);
        }
        let old_name = season.as_ref().map(|season| season.row.name.clone());
        let name = name.or(old_name).unwrap_or_else(|| free_name(&seasons));
        Ok(Some(Schedule {
            games,
            season,
            name,
            is_whole,
        }))
    }

    fn has_problem_in_sheets_of(&self, rows: &[(Place, GameRow)]) -> bool {
        let is_same_sheet = |a: &Place, b: &Place| a.file == b.file && a.sheet == b.sheet;
        let mut bad_sheets: Vec<_> = self
            .done
            .problems
            .iter()
            .map(|problem| &problem.place)
            .collect();
        bad_sheets.dedup_by(|a, b| is_same_sheet(a, b));
        bad_sheets
            .into_iter()
            .any(|bad| rows.iter().any(|(place, _)| is_same_sheet(place, bad)))
    }

    /// The season of that name, or else one that the games show to be theirs. `seasons` are newest first.
    async fn season_of(
        &self,
        games: &[SheetGame],
        name: Option<&str>,
        seasons: &[Model],
    ) -> Result<Option<Model>> {
        let is_named =
            |season: &&Model| name.is_some_and(|name| team_key(name) == team_key(&season.name));
        if let Some(named) = seasons.iter().find(is_named) {
            return Ok(Some(named.clone()));
        }
        for row in seasons.iter().take(SEASONS_COMPARED) {
            let season = competitions::with_fixtures(self.txn, row.clone()).await?;
            let overlap = Overlap::of(games, &season);
            // Two seasons may have the same pairings, so another name needs more than those to be overruled.
            let may_be_renamed = row.status == Status::Draft && row.name == DEFAULT_NAME;
            let is_proven = name.is_none() || may_be_renamed || overlap.same_results > 0;
            if overlap.games * 2 >= games.len() && is_proven {
                return Ok(Some(season.row));
            }
        }
        let is_draft = |season: &&Model| name.is_none() && season.status == Status::Draft;
        Ok(seasons.iter().find(is_draft).cloned())
    }

    /// Turns rows into games, in the order of play. A game without a round comes in the one after its teams' last.
    fn games(&mut self, mut rows: Vec<(Place, GameRow)>) -> Vec<SheetGame> {
        rows.sort_by_key(|(_, row)| (row.round, row.date.is_none(), row.date));
        let mut last_rounds = HashMap::new();
        let mut games = Vec::new();
        for (place, row) in rows {
            let Some(away) = self.team_named(&row.teams.away, &place) else {
                continue;
            };
            let Some(home) = self.team_named(&row.teams.home, &place) else {
                continue;
            };
            let newcomers = [home, away]
                .iter()
                .filter(|team| !last_rounds.contains_key(*team))
                .count();
            if home == away {
                let message = format!("{} cannot play itself.", quoted(&row.teams.home));
                self.report(place, message);
            } else if games.len() >= MOST_FIXTURES || last_rounds.len() + newcomers > MOST_TEAMS {
                self.report(place, too_large());
            } else {
                let next = |team| last_rounds.get(&team).map_or(1, |round: &i32| round + 1);
                let round = row.round.map_or(next(home).max(next(away)), i32::from);
                last_rounds.extend([(home, round), (away, round)]);
                let end_of =
                    |date| self.league.rules.calendar.span(date, 1).end - TimeDelta::seconds(1);

                games.push(SheetGame {
                    round,
                    teams: PerSide { home, away },
                    deadline: row.date.map(end_of),
                    result: row.runs.map(outcome_of),
                });
            }
        }
        games.sort_by_key(|game| game.round);
        games
    }
}

fn outcome_of(runs: PerSide<u16>) -> Outcome {
    let winner = if runs.home > runs.away {
        Side::Home
    } else {
        Side::Away
    };
    Outcome { winner, runs }
}

pub(super) fn too_large() -> String {
    format!("A season has at most {MOST_TEAMS} teams and {MOST_FIXTURES} games.")
}

/// The default name, with a number if a season has it already.
fn free_name(seasons: &[Model]) -> String {
    let mut name = DEFAULT_NAME.to_owned();
    let mut number = 1;
    while seasons.iter().any(|season| season.name == name) {
        number += 1;
        name = format!("{DEFAULT_NAME} {number}");
    }
    name
}

/// For each game, the fixture between the same teams in the same round, or else in another round that no game has.
pub(super) fn pair_up<'f>(
    games: &[SheetGame],
    fixtures: &'f [fixture::Model],
) -> Vec<Option<&'f fixture::Model>> {
    let mut free = HashMap::<_, Vec<_>>::new();
    for fixture in fixtures.iter().filter(|fixture| !fixture.is_playoff) {
        free.entry((fixture.home_team_id, fixture.away_team_id))
            .or_default()
            .push(fixture);
    }
    let first_round = fixtures.first().map_or(1, |fixture| fixture.round);
    // A sheet that starts later than the season adds to it, and must not take an earlier meeting for its own.
    let earliest = games.first().map_or(1, |game| game.round).max(first_round);
    let mut pairs = vec![None; games.len()];
    for needs_same_round in [true, false] {
        for (game, pair) in games.iter().zip(&mut pairs) {
            if pair.is_some() {
                continue;
            }
            let meetings = free.entry((game.teams.home, game.teams.away)).or_default();
            let fits = |fixture: &&fixture::Model| {
                fixture.round == game.round || (!needs_same_round && fixture.round >= earliest)
            };
            *pair = meetings
                .iter()
                .position(fits)
                .map(|index| meetings.remove(index));
        }
    }
    pairs
}

/// How much of a schedule a season has.
#[derive(Default)]
struct Overlap {
    games: usize,
    same_results: usize,
}

impl Overlap {
    fn of(games: &[SheetGame], season: &Competition) -> Self {
        let mut overlap = Self::default();
        for (game, fixture) in games.iter().zip(pair_up(games, &season.fixtures)) {
            let Some(fixture) = fixture.filter(|fixture| fixture.round == game.round) else {
                continue;
            };
            let results = game.result.zip(fixture.result);
            let has_other_result = results.is_some_and(|(own, other)| own != other);
            let is_far_apart = game
                .deadline
                .zip(fixture.deadline)
                .is_some_and(|(own, other)| (own - other).abs() > LONGEST_POSTPONEMENT);
            let is_contradicted =
                season.row.status == Status::Completed && (has_other_result || is_far_apart);
            if !is_contradicted {
                overlap.games += 1;
            }
            if results.is_some() && !has_other_result {
                overlap.same_results += 1;
            }
        }
        overlap
    }
}
