//! Brings a season that has not been started up to date with its sheet. What people have entered here stays.

use std::collections::{HashMap, HashSet};

use chrono::{DateTime, Utc};
use domain::game::PerSide;
use entity::{
    competition::{Model, Status, Teams},
    fixture::{self, Outcome},
    id::{CompetitionId, FixtureId, TeamId},
    imported_fixture,
};
use formats::text::quoted;
use sea_orm::{ActiveModelTrait, ColumnTrait, EntityTrait, IntoActiveModel, QueryFilter};

use super::{
    Importer,
    season::{self, Schedule, SheetGame},
};
use crate::{
    Code, Result,
    holdings::imports::ChangeKind,
    league_life::competitions::{self, Competition, MOST_FIXTURES, MOST_TEAMS},
};

/// What imports last wrote into each fixture.
type Records = HashMap<FixtureId, imported_fixture::Model>;

/// What becomes of a value that both the sheet and people here can set.
enum Merge<T> {
    Unchanged,
    FromSheet(T),
    /// People have changed it since the last import, and the sheet says otherwise.
    Kept,
}

/// An empty cell erases nothing.
fn merge<T: PartialEq>(in_sheet: Option<T>, last_imported: Option<T>, here: Option<T>) -> Merge<T> {
    match in_sheet {
        Some(value) if here.as_ref() == Some(&value) => Merge::Unchanged,
        Some(value) if here == last_imported => Merge::FromSheet(value),
        Some(_) => Merge::Kept,
        None => Merge::Unchanged,
    }
}

impl Importer<'_> {
    pub(super) async fn load_schedule(&mut self, schedule: Schedule) -> Result<()> {
        let name = &schedule.name;
        let (row, old_fixtures) = match &schedule.season {
            Some(old) if old.row.status != Status::Draft => {
                self.leave_alone(old, &schedule.games);
                return Ok(());
            }
            Some(old) => (old.row.clone(), &old.fixtures[..]),
            None => {
                let description =
                    format!("The season {name} is made. It waits for a commissioner to start it.");
                self.plan.add(ChangeKind::Season, name, description);
                let now = self.app.clock.now();
                (
                    competitions::draft_season(self.league.id, name.clone(), Vec::new(), now),
                    &[][..],
                )
            }
        };
        if row.name != *name {
            self.plan.add(
                ChangeKind::Season,
                name,
                format!("The season {} is renamed {name}.", row.name),
            );
        }

        let stored = imported_fixture::Entity::find()
            .filter(imported_fixture::Column::CompetitionId.eq(row.id));
        let mut records: Records = stored
            .all(self.txn)
            .await?
            .into_iter()
            .map(|record| (record.fixture_id, record))
            .collect();
        let fixtures = self.merged_fixtures(&schedule, row.id, old_fixtures, &mut records);
        self.done.season = Some(row.clone());
        if fixtures == old_fixtures && row.name == *name {
            return Ok(());
        }
        let teams = entrants(&fixtures);
        if fixtures.len() > MOST_FIXTURES || teams.len() > MOST_TEAMS {
            return Err(Code::LimitReached.at("files", season::too_large()).into());
        }
        let row = Model {
            teams: Teams(teams),
            name: name.clone(),
            ..row
        }
        .into_active_model()
        .reset_all();
        let row = if schedule.season.is_some() {
            row.update(self.txn)
        } else {
            row.insert(self.txn)
        }
        .await?;
        self.done.fixtures = fixtures.len();
        self.done.results = fixtures
            .iter()
            .filter(|fixture| fixture.result.is_some())
            .count();
        self.done.season = Some(row.clone());

        imported_fixture::Entity::delete_many()
            .filter(imported_fixture::Column::CompetitionId.eq(row.id))
            .exec(self.txn)
            .await?;
        let records = fixtures
            .iter()
            .filter_map(|fixture| records.remove(&fixture.id));
        imported_fixture::Entity::insert_many(records.map(IntoActiveModel::into_active_model))
            .exec_without_returning(self.txn)
            .await?;
        competitions::write_schedule(self.txn, &Competition { row, fixtures }).await
    }

    /// In the order of play.
    fn merged_fixtures(
        &mut self,
        schedule: &Schedule,
        season: CompetitionId,
        old: &[fixture::Model],
        records: &mut Records,
    ) -> Vec<fixture::Model> {
        let mut fixtures = Vec::new();
        for (game, pair) in schedule
            .games
            .iter()
            .zip(season::pair_up(&schedule.games, old))
        {
            let fixture = match pair {
                Some(fixture) => self.update(&schedule.name, fixture.clone(), game, records),
                None => self.add(&schedule.name, season, game, records),
            };
            fixtures.push(fixture);
        }

        let in_sheet: HashSet<_> = fixtures.iter().map(|fixture| fixture.id).collect();
        let rounds: HashSet<_> = schedule.games.iter().map(|game| game.round).collect();
        let starts_with_the_season = old
            .first()
            .is_none_or(|first| rounds.iter().any(|&round| round <= first.round));
        for fixture in old.iter().filter(|fixture| !in_sheet.contains(&fixture.id)) {
            let game = self.game_in_words(fixture.round, fixture.teams());
            let last_imported = records.get(&fixture.id).and_then(|record| record.result);
            let is_covered =
                schedule.is_whole && (starts_with_the_season || rounds.contains(&fixture.round));
            let is_played_here = fixture.game_id.is_some() || fixture.result != last_imported;
            if is_covered && !is_played_here {
                self.plan.add(
                    ChangeKind::Fixture,
                    &schedule.name,
                    format!("{game} is removed, since the sheet no longer has it."),
                );
                continue;
            } else if is_covered {
                self.plan.add(ChangeKind::Kept, &schedule.name, format!("{game} is not in the sheet, and stays, since it has a game or a result here."));
            }
            fixtures.push(fixture.clone());
        }

        // The sort is stable, so a round keeps its order, with its new games last.
        fixtures.sort_by_key(|fixture| (fixture.round, fixture.slot));
        for (fixture, slot) in fixtures.iter_mut().zip(1..) {
            fixture.slot = slot;
        }
        let is_same = |(new, old): (&fixture::Model, &fixture::Model)| {
            *old == fixture::Model {
                slot: old.slot,
                ..new.clone()
            }
        };
        let is_unchanged = fixtures.len() == old.len() && fixtures.iter().zip(old).all(is_same);
        if is_unchanged { old.to_vec() } else { fixtures }
    }

    fn add(
        &mut self,
        name: &str,
        season: CompetitionId,
        game: &SheetGame,
        records: &mut Records,
    ) -> fixture::Model {
        let SheetGame {
            round,
            teams,
            deadline,
            result,
        } = *game;
        let fixture = fixture::Model {
            deadline,
            result,
            ..competitions::new_fixture(season, round, i32::MAX, teams)
        };
        let record = imported_fixture::Model {
            fixture_id: fixture.id,
            competition_id: season,
            deadline,
            result,
        };
        records.insert(fixture.id, record);
        let due = deadline.map_or(String::new(), |deadline| {
            format!(", due on {}", self.day_of(deadline))
        });
        let description = format!("{} is added{due}.", self.game_in_words(round, teams));
        self.plan.add(ChangeKind::Fixture, name, description);
        if let Some(result) = result {
            self.plan.add(
                ChangeKind::Result,
                name,
                format!("{}.", self.result_in_words(game, result)),
            );
        }
        fixture
    }

    fn update(
        &mut self,
        name: &str,
        mut fixture: fixture::Model,
        game: &SheetGame,
        records: &mut Records,
    ) -> fixture::Model {
        let in_words = self.game_in_words(fixture.round, game.teams);
        let record = records
            .entry(fixture.id)
            .or_insert(imported_fixture::Model {
                fixture_id: fixture.id,
                competition_id: fixture.competition_id,
                deadline: None,
                result: None,
            });
        if fixture.round != game.round {
            self.plan.add(
                ChangeKind::Fixture,
                name,
                format!("{in_words} moves to round {}.", game.round),
            );
            fixture.round = game.round;
        }
        match merge(game.deadline, record.deadline, fixture.deadline) {
            Merge::FromSheet(deadline) => {
                fixture.deadline = Some(deadline);
                record.deadline = Some(deadline);
                self.plan.add(
                    ChangeKind::Fixture,
                    name,
                    format!("{in_words} is now due on {}.", self.day_of(deadline)),
                );
            }
            Merge::Kept => self.plan.add(
                ChangeKind::Kept,
                name,
                format!("{in_words} keeps the deadline that it was given here."),
            ),
            Merge::Unchanged => {}
        }
        match merge(game.result, record.result, fixture.result) {
            Merge::FromSheet(result) if fixture.game_id.is_none() => {
                fixture.result = Some(result);
                record.result = Some(result);
                self.plan.add(
                    ChangeKind::Result,
                    name,
                    format!("{}.", self.result_in_words(game, result)),
                );
            }
            Merge::FromSheet(_) | Merge::Kept => {
                self.plan.add(
                    ChangeKind::Kept,
                    name,
                    format!("{in_words} keeps the game or the result that it has here."),
                );
            }
            Merge::Unchanged => {}
        }
        fixture
    }

    /// A season that has begun is run here, so the plan only says where the sheet differs.
    fn leave_alone(&mut self, season: &Competition, games: &[SheetGame]) {
        let name = &season.row.name;
        self.done.season = Some(season.row.clone());
        self.done.notes.push(format!(
            "The season {} has begun here, so its schedule stays as it is. A new season needs a name of its own.",
            quoted(name)
        ));
        for (game, fixture) in games.iter().zip(season::pair_up(games, &season.fixtures)) {
            let difference = match (fixture, game.result) {
                (None, _) => format!(
                    "{} is not added",
                    self.game_in_words(game.round, game.teams)
                ),
                (Some(fixture), Some(result)) if fixture.result != Some(result) => {
                    format!(
                        "{}. That result is not taken",
                        self.result_in_words(game, result)
                    )
                }
                _ => continue,
            };
            self.plan.add(
                ChangeKind::Kept,
                name,
                format!("{difference}, since {name} has begun."),
            );
        }
    }

    fn game_in_words(&self, round: i32, teams: PerSide<TeamId>) -> String {
        format!(
            "{} at {} in round {round}",
            self.teams.name(teams.away),
            self.teams.name(teams.home)
        )
    }

    fn result_in_words(&self, game: &SheetGame, result: Outcome) -> String {
        let winner = result.winner;
        let loser = winner.opponent();
        format!(
            "{} beat {} {}-{} in round {}",
            self.teams.name(game.teams[winner]),
            self.teams.name(game.teams[loser]),
            result.runs[winner],
            result.runs[loser],
            game.round
        )
    }

    fn day_of(&self, deadline: DateTime<Utc>) -> String {
        self.league
            .rules
            .calendar
            .day_of(deadline)
            .format("%-d %B %Y")
            .to_string()
    }
}

/// In the order of their first games.
fn entrants(fixtures: &[fixture::Model]) -> Vec<TeamId> {
    let mut seen = HashSet::new();
    let teams = fixtures
        .iter()
        .flat_map(|fixture| [fixture.away_team_id, fixture.home_team_id]);
    teams.filter(|&team| seen.insert(team)).collect()
}
