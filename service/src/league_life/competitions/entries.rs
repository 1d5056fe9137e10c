//! A team's places in seasons and tournaments, when it is merged or removed.

use chrono::{DateTime, Utc};
use entity::{
    competition::Status,
    fixture,
    id::{CompetitionId, TeamId},
    team,
};
use sea_orm::{ColumnTrait, Condition, DatabaseTransaction, EntityTrait, QueryFilter};

use super::{Competition, results::close_lobby_of};
use crate::{Code, Result, holdings::teams, platform::sql};

/// The competitions that a team is in, locked.
pub(crate) struct Entries(Vec<Competition>);

impl Entries {
    /// Locks the team's competitions. This comes before the team's own lock.
    pub async fn lock(txn: &DatabaseTransaction, team: TeamId) -> Result<Self> {
        let find = "SELECT id FROM competitions
            WHERE league_id = (SELECT league_id FROM teams WHERE id = $1) AND teams @> jsonb_build_array($1) ORDER BY id";
        let mut competitions = Vec::new();
        for id in sql::column::<CompetitionId>(txn, find, [team.into()]).await? {
            competitions.push(super::lock(txn, id).await?);
        }
        Ok(Self(competitions))
    }

    /// Gives `heir` the team's fixtures, results, seeds and titles. Lobbies are opened afresh for it.
    pub async fn hand_over(
        self,
        txn: &DatabaseTransaction,
        team: &team::Model,
        heir: &team::Model,
        now: DateTime<Utc>,
    ) -> Result<()> {
        for mut competition in self.0 {
            if !competition.row.teams.0.contains(&heir.id) {
                competition.replace_team(txn, team.id, heir.id, now).await?;
                competition.require_no_shared_manager(txn, heir).await?;
            } else if !competition.is_over() {
                let message = format!(
                    "{} and {} are both in {}, and a team cannot play itself. Call it off first.",
                    team.name, heir.name, competition.row.name
                );
                return Err(Code::TeamInCompetition.at("intoTeamId", message).into());
            }
        }
        Ok(())
    }

    /// Takes the team and its fixtures out of each schedule that is still being played. Gives how many fixtures went.
    pub async fn withdraw(
        self,
        txn: &DatabaseTransaction,
        team: &team::Model,
        now: DateTime<Utc>,
    ) -> Result<u32> {
        let mut dropped = 0;
        for mut competition in self.0 {
            let row = &competition.row;
            let is_in_bracket = row.seeds.0.contains(&team.id);
            let is_out_of_playoffs = !row.seeds.0.is_empty() && !is_in_bracket;
            if competition.is_over() || is_out_of_playoffs {
                continue;
            }
            if is_in_bracket || row.teams.0.len() <= 2 {
                let message = format!(
                    "{} cannot go on without {}. Call it off first, or merge the team into another.",
                    row.name, team.name
                );
                return Err(Code::TeamInCompetition.at("teamId", message).into());
            }
            dropped += competition.drop_team(txn, team.id, now).await?;
        }
        Ok(dropped)
    }
}

impl Competition {
    async fn replace_team(
        &mut self,
        txn: &DatabaseTransaction,
        team: TeamId,
        heir: TeamId,
        now: DateTime<Utc>,
    ) -> Result<()> {
        let replace = |id: &mut TeamId| {
            if *id == team {
                *id = heir;
            }
        };
        for mut fixture in self.fixtures_of(team) {
            close_lobby_of(txn, &fixture, now).await?;
            fixture.game_id = None;
            if fixture.result.is_none() {
                fixture.is_overdue = false;
            }
            replace(&mut fixture.home_team_id);
            replace(&mut fixture.away_team_id);
            self.save_fixture(txn, fixture).await?;
        }
        self.row.teams.0.iter_mut().for_each(replace);
        for division in &mut self.row.terms.divisions {
            division.teams.iter_mut().for_each(replace);
        }
        self.row.seeds.0.iter_mut().for_each(replace);
        self.row.champion_id.iter_mut().for_each(replace);
        self.save_and_check_soon(txn, now).await
    }

    async fn require_no_shared_manager(
        &self,
        txn: &DatabaseTransaction,
        heir: &team::Model,
    ) -> Result<()> {
        if self.row.status != Status::Active {
            return Ok(());
        }
        for &rival in self.row.teams.0.iter().filter(|&&team| team != heir.id) {
            if teams::share_a_manager(txn, &[heir.id, rival]).await? {
                let message = format!(
                    "{} cannot enter {}, because it has a manager in common with {}.",
                    heir.name,
                    self.row.name,
                    teams::get(txn, rival).await?.name
                );
                return Err(Code::InvalidOpponent.at("intoTeamId", message).into());
            }
        }
        Ok(())
    }

    /// Deletes the team's fixtures, and gives how many there were.
    async fn drop_team(
        &mut self,
        txn: &DatabaseTransaction,
        team: TeamId,
        now: DateTime<Utc>,
    ) -> Result<u32> {
        let mut dropped = 0;
        for fixture in self.fixtures_of(team) {
            close_lobby_of(txn, &fixture, now).await?;
            dropped += 1;
        }
        let is_its_own = Condition::any()
            .add(fixture::Column::HomeTeamId.eq(team))
            .add(fixture::Column::AwayTeamId.eq(team));
        fixture::Entity::delete_many()
            .filter(fixture::Column::CompetitionId.eq(self.row.id))
            .filter(is_its_own)
            .exec(txn)
            .await?;
        self.fixtures.retain(|fixture| !fixture.has(team));
        self.row.teams.0.retain(|&other| other != team);
        for division in &mut self.row.terms.divisions {
            division.teams.retain(|&other| other != team);
        }
        self.row
            .terms
            .divisions
            .retain(|division| !division.teams.is_empty());
        let teams_left = u8::try_from(self.row.teams.0.len()).unwrap_or(u8::MAX);
        self.row.terms.playoff_teams = self.row.terms.playoff_teams.min(teams_left);
        self.save_and_check_soon(txn, now).await?;
        Ok(dropped)
    }

    fn fixtures_of(&self, team: TeamId) -> Vec<fixture::Model> {
        self.fixtures
            .iter()
            .filter(|fixture| fixture.has(team))
            .cloned()
            .collect()
    }
}
