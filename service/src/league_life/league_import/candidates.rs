//! The teams of the league that a name in the sheets may mean.

use entity::id::{TeamId, UserId};
use formats::names::{self, team_key};

use super::{
    directory::{Directory, KnownTeam},
    managers::Users,
    mentions::{Mention, Mentions, Source},
};

const MOST_CANDIDATES: usize = 8;

/// Why a team may be the one that a name means, strongest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    SameName,
    /// A draft sheet may name a team by its GM.
    NameOfItsManager,
    /// A similar name, or the GMs that the sheets gave it before.
    Near,
    SameManager,
    Remote,
}

pub(super) struct Candidate {
    pub team: TeamId,
    pub likeness: Likeness,
}

/// What holds unless a person chooses otherwise.
pub(super) enum Guess {
    Team(TeamId),
    New,
    Ask,
}

/// One name, and all that tells what it means.
pub(super) struct Search<'a> {
    pub mention: &'a Mention,
    pub mentions: &'a Mentions,
    pub teams: &'a Directory,
    pub users: &'a Users,
}

impl Search<'_> {
    /// By the name that the sheets gave it, which outlasts a renaming here, or else by its name here.
    pub fn imported_before(&self) -> Option<TeamId> {
        let key = &self.mention.key;
        let all = || self.teams.all.iter();
        let by_sheet_name = all().find(|team| team.sheet_key().as_ref() == Some(key));
        let is_renamed_or_fetched = |team: &&KnownTeam| {
            let is_free = team
                .sheet_key()
                .map_or(team.row.is_brought_over, |own| !self.mentions.has(&own));
            is_free && team_key(&team.row.name) == *key
        };
        by_sheet_name
            .or_else(|| all().find(is_renamed_or_fetched))
            .map(|team| team.row.id)
    }

    /// Best first.
    pub fn candidates(&self) -> Vec<Candidate> {
        let is_run_by_the_name = |listed: &&Mention| {
            listed
                .managers
                .iter()
                .any(|manager| team_key(manager) == self.mention.key)
        };
        let run_by_the_name: Vec<_> = self
            .mentions
            .listed()
            .filter(is_run_by_the_name)
            .map(|listed| &listed.key)
            .collect();
        let mut ranked = Vec::new();
        for team in self
            .teams
            .all
            .iter()
            .filter(|team| !self.is_of_another_row(team))
        {
            let candidate = Candidate {
                team: team.row.id,
                likeness: self.likeness(team, &run_by_the_name),
            };
            // A team that this import makes is no candidate for another of its names, unless the two are alike.
            if team.is_new && candidate.likeness == Likeness::Remote && self.may_make_a_team() {
                continue;
            }
            ranked.push((
                candidate,
                names::likeness(&team_key(&team.row.name), &self.mention.key),
            ));
        }
        ranked.sort_by(|a, b| a.0.likeness.cmp(&b.0.likeness).then(b.1.total_cmp(&a.1)));
        ranked
            .into_iter()
            .take(MOST_CANDIDATES)
            .map(|(candidate, _)| candidate)
            .collect()
    }

    /// Two rows of a table of teams are two teams, however alike.
    fn is_of_another_row(&self, team: &KnownTeam) -> bool {
        let key = team.sheet_key().unwrap_or_else(|| team_key(&team.row.name));
        self.mention.is_listed() && key != self.mention.key && self.mentions.has(&key)
    }

    /// `run_by_the_name` has the keys of the listed teams whose GM has this name.
    fn likeness(&self, team: &KnownTeam, run_by_the_name: &[&String]) -> Likeness {
        let mention = self.mention;
        let is_its_manager = team
            .sheet_key()
            .is_some_and(|key| run_by_the_name.contains(&&key))
            || team
                .managers
                .iter()
                .any(|user| team_key(&user.username) == mention.key);
        let managers_before = team.imported.as_ref().and_then(|own| own.managers.as_ref());
        let had_these_managers = managers_before.is_some_and(|before| {
            !before.is_empty() && *before == self.users.stored_forms(&mention.managers)
        });
        if team_key(&team.row.name) == mention.key {
            Likeness::SameName
        } else if is_its_manager && !mention.is_listed() {
            Likeness::NameOfItsManager
        } else if had_these_managers || names::may_be_one_team(&mention.name, &team.row.name) {
            Likeness::Near
        } else if is_managed_by(team, &self.users.ids_of(&mention.managers)) {
            Likeness::SameManager
        } else {
            Likeness::Remote
        }
    }

    pub fn guess(&self, candidates: &[Candidate]) -> Guess {
        let best = candidates
            .first()
            .map_or(Likeness::Remote, |candidate| candidate.likeness);
        let alike = candidates
            .iter()
            .filter(|candidate| candidate.likeness == best);
        let mut alike: Vec<_> = alike.map(|candidate| candidate.team).collect();
        // Nobody gets another's roster by naming a team after theirs.
        let named_users = self.users.ids_of(&self.mention.managers);
        let are_all_known =
            !named_users.is_empty() && named_users.len() >= self.mention.managers.len();
        let is_theirs = |&team: &TeamId| is_managed_by(self.teams.get(team), &named_users);
        if are_all_known || alike.iter().any(is_theirs) {
            alike.retain(is_theirs);
        }
        match (best, &alike[..]) {
            (Likeness::SameName | Likeness::NameOfItsManager, &[team]) => Guess::Team(team),
            (Likeness::SameManager | Likeness::Remote, _) if self.may_make_a_team() => Guess::New,
            _ => Guess::Ask,
        }
    }

    /// Rosters stand in for a table of teams only at a first import that has none.
    fn may_make_a_team(&self) -> bool {
        let is_first_import = || self.teams.all.iter().all(|team| !team.was_imported_before);
        match self.mention.source {
            Source::TableOfTeams => true,
            Source::Roster => {
                self.mentions.listed().next().is_none()
                    && is_first_import()
                    && !names::is_club(&self.mention.name)
            }
            Source::Schedule => false,
        }
    }
}

fn is_managed_by(team: &KnownTeam, users: &[UserId]) -> bool {
    team.managers
        .iter()
        .any(|manager| users.contains(&manager.id))
}
