//! The schedule and its results so far, as a season that waits for its commissioner to start it.

use std::collections::HashMap;

use chrono::TimeDelta;
use domain::game::{PerSide, Side};
use entity::{
    competition::{Column, Entity, Kind, Model, Status},
    fixture::{self, Outcome},
    id::{CompetitionId, TeamId},
};
use formats::{league::GameRow, sheet::Place, text::quoted};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, DatabaseTransaction, EntityTrait, IntoActiveModel, QueryFilter,
    QuerySelect, sea_query::LockType,
};

use super::Importer;
use crate::{
    Result,
    competitions::{self, Competition, MOST_FIXTURES, MOST_TEAMS},
    leagues::League,
};

/// The league's season of this name, if it has one.
pub(super) async fn lock_season(
    txn: &DatabaseTransaction,
    league: &League,
    name: &str,
) -> Result<Option<Competition>> {
    let seasons =
        Entity::find().filter(Column::LeagueId.eq(league.id)).filter(Column::Kind.eq(Kind::Season));
    let season = seasons.filter(Column::Name.eq(name)).filter(Column::Status.ne(Status::Cancelled));
    match season.lock(LockType::NoKeyUpdate).one(txn).await? {
        Some(row) => competitions::with_fixtures(txn, row).await.map(Some),
        None => Ok(None),
    }
}

impl Importer<'_> {
    /// It replaces the schedule of a season that has not been started.
    pub(super) async fn load_schedule(
        &mut self,
        rows: Vec<(Place, GameRow)>,
        name: String,
        old: Option<Competition>,
    ) -> Result<()> {
        let draft = || {
            competitions::draft_season(
                self.league.id,
                name.clone(),
                Vec::new(),
                self.app.clock.now(),
            )
        };
        let row = old.as_ref().map_or_else(draft, |old| old.row.clone());
        let (teams, fixtures) = self.read_fixtures(row.id, rows);
        if fixtures.is_empty() {
            return Ok(());
        }
        let gist = |fixtures: &[fixture::Model]| {
            Vec::from_iter(
                fixtures.iter().map(|game| (game.round, game.teams(), game.deadline, game.result)),
            )
        };
        if let Some(old) = &old {
            self.done.season = Some(old.row.clone());
            if old.row.status != Status::Draft
                || old.fixtures.iter().any(|fixture| fixture.game_id.is_some())
            {
                self.done.notes.push(format!(
                    "The season {} has begun here, so its schedule stays as it is.",
                    quoted(&name)
                ));
                return Ok(());
            } else if gist(&old.fixtures) == gist(&fixtures) {
                return Ok(());
            }
        }
        let row = Model { teams: entity::competition::Teams(teams), ..row }
            .into_active_model()
            .reset_all();
        let row = if old.is_some() { row.update(self.txn) } else { row.insert(self.txn) }.await?;
        self.done.fixtures = fixtures.len();
        self.done.results = fixtures.iter().filter(|fixture| fixture.result.is_some()).count();
        self.done.season = Some(row.clone());
        competitions::write_schedule(self.txn, &Competition { row, fixtures }).await
    }

    /// In the order of play. A game without a round comes in the one after its teams' last.
    fn read_fixtures(
        &mut self,
        season: CompetitionId,
        mut rows: Vec<(Place, GameRow)>,
    ) -> (Vec<TeamId>, Vec<fixture::Model>) {
        rows.sort_by_key(|(_, row)| (row.round, row.date.is_none(), row.date));
        let (mut entered, mut last_round, mut fixtures) = (Vec::new(), HashMap::new(), Vec::new());
        for (place, row) in rows {
            let teams = self
                .team_named(&row.teams.home)
                .and_then(|home| Ok(PerSide { home, away: self.team_named(&row.teams.away)? }));
            let newcomers: Vec<_> = teams
                .iter()
                .flat_map(|teams| [teams.away, teams.home])
                .filter(|team| !entered.contains(team))
                .collect();
            match teams {
                Err(message) => self.report(place, message),
                Ok(teams) if teams.home == teams.away => {
                    self.report(place, format!("{} cannot play itself.", quoted(&row.teams.home)))
                }
                Ok(_)
                    if fixtures.len() >= MOST_FIXTURES
                        || entered.len() + newcomers.len() > MOST_TEAMS =>
                {
                    self.report(
                        place,
                        format!(
                            "A season has at most {MOST_TEAMS} teams and {MOST_FIXTURES} games."
                        ),
                    );
                }
                Ok(teams) => {
                    let next = Side::BOTH
                        .map(|side| last_round.get(&teams[side]).map_or(1, |round| round + 1));
                    let round = row.round.map_or(next[0].max(next[1]), i32::from);
                    last_round.extend(Side::BOTH.map(|side| (teams[side], round)));
                    entered.extend(newcomers);
                    fixtures.push(fixture::Model {
                        deadline: row.date.map(|date| {
                            self.league.rules.calendar.span(date, 1).end - TimeDelta::seconds(1)
                        }),
                        result: row.runs.map(|runs| Outcome {
                            winner: if runs.home > runs.away { Side::Home } else { Side::Away },
                            runs,
                        }),
                        ..competitions::new_fixture(season, round, fixtures.len() as i32 + 1, teams)
                    });
                }
            }
        }
        fixtures.sort_by_key(|fixture| fixture.round);
        (entered, fixtures)
    }
}
