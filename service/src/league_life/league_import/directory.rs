//! The league's teams, and which of them each name in the sheets means.

use std::collections::{HashMap, HashSet};

use entity::{
    id::{LeagueId, TeamId},
    imported_team, team, team_manager, user,
};
use formats::{names::team_key, sheet::Place, text::quoted};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder};

use super::Importer;
use crate::{
    Error, Result,
    holdings::teams,
    platform::{sql, text},
};

/// A team of the league, with all that helps to match it to a name.
pub(super) struct KnownTeam {
    pub row: team::Model,
    pub managers: Vec<user::Model>,
    /// What an import last knew of it.
    pub imported: Option<imported_team::Model>,
    /// Whether this import has made it.
    pub is_new: bool,
    pub was_imported_before: bool,
}

impl KnownTeam {
    pub fn of(row: team::Model) -> Self {
        Self {
            row,
            managers: Vec::new(),
            imported: None,
            is_new: false,
            was_imported_before: false,
        }
    }

    /// The team's name with its GMs, which tell it from a namesake.
    pub fn label(&self) -> String {
        if self.managers.is_empty() {
            return self.row.name.clone();
        }
        let managers: Vec<_> = self.managers.iter().map(|user| &user.username).collect();
        format!("{} (GM {})", self.row.name, text::few_names(&managers))
    }

    /// The key of the name that the sheets last gave it.
    pub fn sheet_key(&self) -> Option<String> {
        self.imported
            .as_ref()
            .map(|imported| team_key(&imported.sheet_name))
    }
}

/// What a name in the sheets has been found to mean.
#[derive(Clone)]
pub(super) enum Meaning {
    Team(TeamId),
    Ignored,
    /// The name means no team, for the reason given.
    Unknown(String),
}

/// The league's teams, and what is known so far of the names in the sheets.
pub(super) struct Directory {
    /// Every team of the league, oldest first.
    pub all: Vec<KnownTeam>,
    /// The index of each team in `all`.
    by_id: HashMap<TeamId, usize>,
    /// The meaning of each name in the sheets, by its key.
    pub meanings: HashMap<String, Meaning>,
    /// The teams that this import has locked, and may change.
    pub locked: HashSet<TeamId>,
}

impl Directory {
    pub async fn load(db: &impl ConnectionTrait, league: LeagueId) -> Result<Self> {
        let rows = teams::in_league(league)
            .order_by_asc(team::Column::Id)
            .all(db)
            .await?;
        let ids: Vec<_> = rows.iter().map(|team| team.id).collect();
        let mut directory = Self {
            all: Vec::new(),
            by_id: HashMap::new(),
            meanings: HashMap::new(),
            locked: HashSet::new(),
        };
        for row in rows {
            directory.add(KnownTeam::of(row));
        }
        let records = imported_team::Entity::find()
            .filter(imported_team::Column::TeamId.eq_any(ids.iter().copied()));
        for record in records.all(db).await? {
            let team = directory.get_mut(record.team_id);
            team.imported = Some(record);
            team.was_imported_before = true;
        }
        let seats = team_manager::Entity::find()
            .filter(team_manager::Column::TeamId.eq_any(ids))
            .find_also_related(user::Entity)
            .order_by_asc(user::Column::Id);
        for (seat, user) in seats.all(db).await? {
            if let Some(user) = user {
                directory.get_mut(seat.team_id).managers.push(user);
            }
        }
        Ok(directory)
    }

    pub fn add(&mut self, team: KnownTeam) {
        self.by_id.insert(team.row.id, self.all.len());
        self.all.push(team);
    }

    /// Panics unless the team is in the directory.
    pub fn get(&self, id: TeamId) -> &KnownTeam {
        &self.all[self.by_id[&id]]
    }

    pub fn get_mut(&mut self, id: TeamId) -> &mut KnownTeam {
        &mut self.all[self.by_id[&id]]
    }

    /// A team that has joined since the directory was loaded is called "another team".
    pub fn name(&self, id: TeamId) -> String {
        self.by_id
            .get(&id)
            .map_or("another team", |&index| &self.all[index].row.name)
            .to_owned()
    }

    /// The teams' names, both as they are and as the sheets had them.
    pub fn names(&self) -> Vec<String> {
        let in_sheets = self.all.iter().filter_map(|team| team.imported.as_ref());
        let in_sheets = in_sheets.map(|imported| imported.sheet_name.clone());
        self.all
            .iter()
            .map(|team| team.row.name.clone())
            .chain(in_sheets)
            .collect()
    }

    /// The teams that the names in the sheets mean.
    pub fn in_sheets(&self) -> impl Iterator<Item = TeamId> {
        self.meanings.values().filter_map(|meaning| match meaning {
            Meaning::Team(id) => Some(*id),
            _ => None,
        })
    }
}

impl Importer<'_> {
    /// The team that a name in the sheets means. If there is none, the row is reported or passed over.
    pub(super) fn team_named(&mut self, name: &str, place: &Place) -> Option<TeamId> {
        match self.teams.meanings.get(&team_key(name)).cloned() {
            Some(Meaning::Team(id)) => return Some(id),
            Some(Meaning::Ignored) => {
                self.pass_over(place.clone(), format!("{} is left out.", quoted(name)));
            }
            Some(Meaning::Unknown(why)) => self.report(place.clone(), why),
            None => self.report(place.clone(), format!("There is no team {}.", quoted(name))),
        }
        None
    }

    /// Locks the teams in the sheets, and those from which an imported card could be moved.
    pub(super) async fn lock_teams(&mut self) -> Result<()> {
        let holders = "SELECT DISTINCT team_id FROM cards JOIN teams ON teams.id = team_id
            WHERE league_id = $1 AND origin = 'import'";
        let mut ids: Vec<TeamId> = sql::column(self.txn, holders, [self.league.id.into()]).await?;
        ids.extend(self.teams.in_sheets());
        let locked = teams::lock(self.txn, &ids).await?;
        let present = locked.iter().filter(|team| team.removed_at.is_none());
        self.teams.locked = present.map(|team| team.id).collect();
        if self
            .teams
            .in_sheets()
            .any(|team| !self.teams.locked.contains(&team))
        {
            return Err(Error::Unavailable("a team has just been removed".into()));
        }
        Ok(())
    }
}
