//! Who owns each player and each pick of a franchise league.
//!
//! Every change is made through a [`Franchise`], which holds the league's lock and all its teams'.

mod free_agents;
mod injuries;
mod lineups;
mod ownership;
pub mod picks;
mod roster;
mod transaction_events;
mod transactions;
mod years;

use std::{collections::HashSet, sync::Arc};

use chrono::{DateTime, Utc};
use domain::franchise::{Player, RosterLimits};
use entity::{
    draft, franchise,
    id::{LeagueId, TeamId, TemplateId},
    roster_player, team,
};
pub use free_agents::{FreeAgent, FreeAgentList};
pub use injuries::rule_out;
pub(crate) use injuries::{count_games_out, games_until_a_return};
pub use lineups::{RosterChoice, RosterEdit, set_roster};
pub use roster::{Roster, RosterPlayer, RosterStatus, of_teams};
pub(crate) use roster::{plans, read as read_rosters};
use sea_orm::{
    ColumnTrait, DatabaseTransaction, EntityTrait, QueryFilter, QueryOrder, QuerySelect,
    sea_query::LockType,
};
pub(crate) use transactions::Transaction;
pub use transactions::TransactionList;
pub use years::{Phase, Year, years};
pub(crate) use years::{follow_rules, open_franchise};

use crate::{
    App, Code, Error, Result, UserError,
    holdings::{
        cards::{self, LoadedSet},
        leagues::{self, League},
        teams,
    },
    people::accounts::Viewer,
};

/// A franchise league, locked with all its teams. The lock comes after any competition's.
pub(crate) struct Franchise<'a> {
    pub app: &'a App,
    pub txn: &'a DatabaseTransaction,
    pub league: League,
    pub year: Year,
    /// Its teams, oldest first.
    pub teams: Vec<team::Model>,
    pub set: Arc<LoadedSet>,
    pub now: DateTime<Utc>,
    /// The ids of the players whom some team owns.
    owned: Arc<HashSet<String>>,
}

/// Takes the locks of a [`Franchise`], for a caller that must have them before it locks any team.
///
/// It gives `None`, and locks nothing, for a collecting league.
pub(crate) async fn lock_league(
    txn: &DatabaseTransaction,
    league: LeagueId,
) -> Result<Option<(franchise::Model, Vec<team::Model>)>> {
    let row = franchise::Entity::find_by_id(league).lock(LockType::NoKeyUpdate);
    let Some(row) = row.one(txn).await? else {
        return Ok(None);
    };
    let teams = teams::in_league(league).order_by_asc(team::Column::Id);
    Ok(Some((
        row,
        teams.lock(LockType::NoKeyUpdate).all(txn).await?,
    )))
}

/// The ids of the players whom some team of the league owns.
pub(crate) async fn owned_players(
    db: &impl sea_orm::ConnectionTrait,
    league: LeagueId,
) -> Result<HashSet<String>> {
    let owned = roster_player::Entity::find().filter(roster_player::Column::LeagueId.eq(league));
    let ids: Vec<String> = owned
        .select_only()
        .column(roster_player::Column::Player)
        .into_tuple()
        .all(db)
        .await?;
    Ok(ids.into_iter().collect())
}

impl<'a> Franchise<'a> {
    /// Locks a league, and refuses one that is not a franchise.
    pub async fn lock(
        app: &'a App,
        txn: &'a DatabaseTransaction,
        league: LeagueId,
    ) -> Result<Self> {
        let found = Self::lock_if_one(app, txn, league).await?;
        Ok(found.ok_or_else(|| Code::NotAFranchise.at("", "Only a franchise league has this."))?)
    }

    /// Locks the league of the team that the input's `teamId` names, if the viewer manages it.
    pub async fn lock_for_gm(
        app: &'a App,
        txn: &'a DatabaseTransaction,
        viewer: &Viewer,
        team: TeamId,
    ) -> Result<Self> {
        let team = teams::managed(txn, viewer, team).await?;
        teams::require_present(&team, "teamId")?;
        Self::lock(app, txn, team.league_id).await
    }

    pub async fn lock_if_one(
        app: &'a App,
        txn: &'a DatabaseTransaction,
        league: LeagueId,
    ) -> Result<Option<Self>> {
        let Some((row, teams)) = lock_league(txn, league).await? else {
            return Ok(None);
        };
        let owned = owned_players(txn, league).await?;
        let year = years::read(txn, vec![row])
            .await?
            .pop()
            .ok_or_else(|| Error::missing(league))?;
        let league = leagues::get(txn, league).await?;
        Ok(Some(Self {
            set: cards::loaded_set(app, txn, &league).await?,
            now: app.clock.now(),
            owned: Arc::new(owned),
            app,
            txn,
            league,
            year,
            teams,
        }))
    }

    pub fn team_ids(&self) -> Vec<TeamId> {
        self.teams.iter().map(|team| team.id).collect()
    }

    pub fn team_name(&self, id: TeamId) -> &str {
        self.teams
            .iter()
            .find(|team| team.id == id)
            .map_or("", |team| &team.name)
    }

    pub fn limits(&self) -> RosterLimits<'_> {
        RosterLimits::of(&self.league.rules)
    }

    pub async fn roster(&self, team: TeamId) -> Result<Roster> {
        roster::read(self.txn, &[team])
            .await?
            .pop()
            .ok_or_else(|| Error::missing(team))
    }

    pub fn is_owned(&self, player: &str) -> bool {
        self.owned.contains(player)
    }

    /// The player on the template that the input's `field` names, if nobody owns him.
    pub async fn free_agent(&self, template: TemplateId, field: &str) -> Result<Player> {
        let Some(player) = self.set.player_on(template) else {
            return Err(Code::CardNotFound
                .at(field, "The league's set has no such card.")
                .into());
        };
        match self.owner_of(player.id()).await? {
            Some(owner) => Err(self.taken(player, owner, field).into()),
            None => Ok(player.clone()),
        }
    }

    pub async fn owner_of(&self, player: &str) -> Result<Option<TeamId>> {
        if !self.is_owned(player) {
            return Ok(None);
        }
        let row = roster_player::Entity::find_by_id((self.league.id, player.to_owned()));
        Ok(row.one(self.txn).await?.map(|row| row.team_id))
    }

    fn taken(&self, player: &Player, owner: TeamId, field: &str) -> UserError {
        Code::PlayerTaken.at(
            field,
            format!("{} belongs to {}.", player.name(), self.team_name(owner)),
        )
    }

    /// Refuses what must wait until this year's draft is over.
    pub fn require_drafted(&self) -> Result<()> {
        if self.year.phase() == Phase::Draft {
            return Err(Code::WrongPhase
                .at("", "This must wait until the draft is over.")
                .into());
        }
        Ok(())
    }

    /// Whether this year's draft has started, and is not over.
    pub fn is_draft_under_way(&self) -> bool {
        matches!(
            self.year.draft_status(),
            Some(draft::Status::Active | draft::Status::Paused)
        )
    }

    /// Weighs `players` against the free agents, off the async threads. `work` gets both, in that order.
    pub async fn weigh<T: Send + 'static>(
        &self,
        players: Vec<Player>,
        work: impl for<'p> FnOnce(&RosterLimits, &[&'p Player], &[&'p Player]) -> T + Send + 'static,
    ) -> Result<T> {
        let rules = self.league.rules.clone();
        let set = self.set.clone();
        let owned = self.owned.clone();
        let with_pool = move || {
            let roster: Vec<_> = players.iter().collect();
            let pool: Vec<_> = set
                .players()
                .iter()
                .filter(|player| !owned.contains(player.id()))
                .collect();
            work(&RosterLimits::of(&rules), &roster, &pool)
        };
        self.app.quick_cores.run(with_pool).await
    }
}
