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

/// Sorts a new fixture after the others of its round, until the slots are numbered again.
const LAST_SLOT: i32 = i32::MAX;

/// What imports last wrote into each fixture.
type Records = HashMap<FixtureId, imported_fixture::Model>;

/// What becomes of a value that both the sheet and people here can set.
enum Merge<T> {
    Unchanged,
    FromSheet(T),
    /// People have changed it since the last import, and the sheet says otherwise.
    Kept,
}

/// Decides between the sheet's value and the one here. An empty cell erases nothing.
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
        let old = match &schedule.season {
            Some(old) if old.row.status != Status::Draft => {
                self.leave_alone(old, &schedule.games);
                return Ok(());
            }
            Some(old) => old.clone(),
            None => self.new_season(name),
        };
        let is_renamed = old.row.name != *name;
        if is_renamed {
            let description = format!("The season {} is renamed {name}.", old.row.name);
            self.plan.add(ChangeKind::Season, name, description);
        }

        let mut records = self.load_records(old.row.id).await?;
        let fixtures = self.merged_fixtures(&schedule, old.row.id, &old.fixtures, &mut records);
        self.done.season = Some(old.row.clone());
        if fixtures == old.fixtures && !is_renamed {
            return Ok(());
        }
        let teams = entrants(&fixtures);
        if fixtures.len() > MOST_FIXTURES || teams.len() > MOST_TEAMS {
            return Err(Code::LimitReached.at("files", season::too_large()).into());
        }
        let row = Model {
            teams: Teams(teams),
            name: name.clone(),
            ..old.row
        };
        let row = row.into_active_model().reset_all();
        let row = if schedule.season.is_some() {
            row.update(self.txn).await?
        } else {
            row.insert(self.txn).await?
        };
        self.done.fixtures = fixtures.len();
        self.done.results = fixtures
            .iter()
            .filter(|fixture| fixture.result.is_some())
            .count();
        self.done.season = Some(row.clone());

        let season = Competition { row, fixtures };
        self.save_records(&season, records).await?;
        competitions::write_schedule(self.txn, &season).await
    }

    /// An empty season, which is not stored yet.
    fn new_season(&mut self, name: &str) -> Competition {
        let description =
            format!("The season {name} is made. It waits for a commissioner to start it.");
        self.plan.add(ChangeKind::Season, name, description);
        let now = self.app.clock.now();
        Competition {
            row: competitions::draft_season(self.league.id, name.to_owned(), Vec::new(), now),
            fixtures: Vec::new(),
        }
    }

    async fn load_records(&self, season: CompetitionId) -> Result<Records> {
        let stored = imported_fixture::Entity::find()
            .filter(imported_fixture::Column::CompetitionId.eq(season))
            .all(self.txn)
            .await?;
        let by_fixture = stored.into_iter().map(|record| (record.fixture_id, record));
        Ok(by_fixture.collect())
    }

    /// Replaces the season's records with those of the fixtures that it now has.
    async fn save_records(&self, season: &Competition, mut records: Records) -> Result<()> {
        imported_fixture::Entity::delete_many()
            .filter(imported_fixture::Column::CompetitionId.eq(season.row.id))
            .exec(self.txn)
            .await?;
        let kept = season
            .fixtures
            .iter()
            .filter_map(|fixture| records.remove(&fixture.id));
        imported_fixture::Entity::insert_many(kept.map(IntoActiveModel::into_active_model))
            .exec_without_returning(self.txn)
            .await?;
        Ok(())
    }

    /// The season's fixtures with the sheet applied, in the order of play.
    fn merged_fixtures(
        &mut self,
        schedule: &Schedule,
        season: CompetitionId,
        old: &[fixture::Model],
        records: &mut Records,
    ) -> Vec<fixture::Model> {
        let mut fixtures = Vec::new();
        let pairs = season::pair_up(&schedule.games, old);
        for (game, pair) in schedule.games.iter().zip(pairs) {
            let fixture = match pair {
                Some(fixture) => {
                    self.update_fixture(&schedule.name, fixture.clone(), game, records)
                }
                None => self.add_fixture(&schedule.name, season, game, records),
            };
            fixtures.push(fixture);
        }
        let in_sheet: HashSet<_> = fixtures.iter().map(|fixture| fixture.id).collect();
        fixtures.extend(self.kept_fixtures(schedule, old, &in_sheet, records));

        // The sort is stable, so a round keeps its order, with its new games last.
        fixtures.sort_by_key(|fixture| (fixture.round, fixture.slot));
        for (fixture, slot) in fixtures.iter_mut().zip(1..) {
            fixture.slot = slot;
        }
        if differ_only_in_slots(&fixtures, old) {
            old.to_vec()
        } else {
            fixtures
        }
    }

    /// The old fixtures that stay though the sheet lacks them: it does not cover their round, or they were played here.
    fn kept_fixtures(
        &mut self,
        schedule: &Schedule,
        old: &[fixture::Model],
        in_sheet: &HashSet<FixtureId>,
        records: &Records,
    ) -> Vec<fixture::Model> {
        let name = &schedule.name;
        let rounds: HashSet<_> = schedule.games.iter().map(|game| game.round).collect();
        let starts_with_the_season = old
            .first()
            .is_none_or(|first| rounds.iter().any(|&round| round <= first.round));
        let mut kept = Vec::new();
        for fixture in old.iter().filter(|fixture| !in_sheet.contains(&fixture.id)) {
            let game = self.game_in_words(fixture.round, fixture.teams());
            let last_imported = records.get(&fixture.id).and_then(|record| record.result);
            let is_covered =
                schedule.is_whole && (starts_with_the_season || rounds.contains(&fixture.round));
            let is_played_here = fixture.game_id.is_some() || fixture.result != last_imported;
            if !is_covered {
                kept.push(fixture.clone());
            } else if is_played_here {
                let description = format!(
                    "{game} is not in the sheet, and stays, since it has a game or a result here."
                );
                self.plan.add(ChangeKind::Kept, name, description);
                kept.push(fixture.clone());
            } else {
                let description = format!("{game} is removed, since the sheet no longer has it.");
                self.plan.add(ChangeKind::Fixture, name, description);
            }
        }
        kept
    }

    fn add_fixture(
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
            ..competitions::new_fixture(season, round, LAST_SLOT, teams)
        };
        let record = imported_fixture::Model {
            fixture_id: fixture.id,
            competition_id: season,
            deadline,
            result,
        };
        records.insert(fixture.id, record);
        let due = match deadline {
            Some(deadline) => format!(", due on {}", self.day_of(deadline)),
            None => String::new(),
        };
        let description = format!("{} is added{due}.", self.game_in_words(round, teams));
        self.plan.add(ChangeKind::Fixture, name, description);
        if let Some(result) = result {
            let description = format!("{}.", self.result_in_words(game, result));
            self.plan.add(ChangeKind::Result, name, description);
        }
        fixture
    }

    fn update_fixture(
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
            let description = format!("{in_words} moves to round {}.", game.round);
            self.plan.add(ChangeKind::Fixture, name, description);
            fixture.round = game.round;
        }
        match merge(game.deadline, record.deadline, fixture.deadline) {
            Merge::FromSheet(deadline) => {
                fixture.deadline = Some(deadline);
                record.deadline = Some(deadline);
                let description = format!("{in_words} is now due on {}.", self.day_of(deadline));
                self.plan.add(ChangeKind::Fixture, name, description);
            }
            Merge::Kept => {
                let description = format!("{in_words} keeps the deadline that it was given here.");
                self.plan.add(ChangeKind::Kept, name, description);
            }
            Merge::Unchanged => {}
        }
        match merge(game.result, record.result, fixture.result) {
            Merge::FromSheet(result) if fixture.game_id.is_none() => {
                fixture.result = Some(result);
                record.result = Some(result);
                let description = format!("{}.", self.result_in_words(game, result));
                self.plan.add(ChangeKind::Result, name, description);
            }
            Merge::FromSheet(_) | Merge::Kept => {
                let description =
                    format!("{in_words} keeps the game or the result that it has here.");
                self.plan.add(ChangeKind::Kept, name, description);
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
            let description = format!("{difference}, since {name} has begun.");
            self.plan.add(ChangeKind::Kept, name, description);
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
        let day = self.league.rules.calendar.day_of(deadline);
        day.format("%-d %B %Y").to_string()
    }
}

/// The teams of these fixtures, in the order of their first games.
fn entrants(fixtures: &[fixture::Model]) -> Vec<TeamId> {
    let mut seen = HashSet::new();
    let teams = fixtures
        .iter()
        .flat_map(|fixture| [fixture.away_team_id, fixture.home_team_id]);
    teams.filter(|&team| seen.insert(team)).collect()
}

fn differ_only_in_slots(new: &[fixture::Model], old: &[fixture::Model]) -> bool {
    new.len() == old.len()
        && new.iter().zip(old).all(|(new, old)| {
            let in_old_slot = fixture::Model {
                slot: old.slot,
                ..new.clone()
            };
            in_old_slot == *old
        })
}
