//! The teams of the league that a name in the sheets may mean.

use entity::id::{TeamId, UserId};
use formats::names::{self, team_key};

use super::{
    directory::{Directory, KnownTeam},
    managers::NamedUsers,
    mentions::{Mention, Mentions, Source},
};

const MOST_CANDIDATES: usize = 8;

/// Why a team may be the one that a name means, strongest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    SameName,
    /// The name is that of the team's GM, which is how a draft sheet may name a team.
    NameOfItsManager,
    /// The team has a similar name, or the sheets gave it the same GMs before.
    Near,
    SameManager,
    Remote,
}

/// A team that a name may mean, and why.
pub(super) struct Candidate {
    pub team: TeamId,
    pub likeness: Likeness,
    /// Orders candidates of the same likeness.
    name_similarity: f64,
}

/// What a name is taken to mean, unless a person chooses otherwise.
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
    pub users: &'a NamedUsers,
}

impl Search<'_> {
    /// The team that an earlier import knew by this name.
    ///
    /// It is found by the name that the sheets gave it, which outlasts a renaming here, or else by its name here.
    pub fn imported_before(&self) -> Option<TeamId> {
        let key = &self.mention.key;
        let teams = &self.teams.all;
        if let Some(team) = teams
            .iter()
            .find(|team| team.sheet_key().as_ref() == Some(key))
        {
            return Some(team.row.id);
        }
        let is_renamed_or_fetched = |team: &&KnownTeam| {
            let is_free = match team.sheet_key() {
                Some(old_key) => !self.mentions.has(&old_key),
                None => team.row.is_brought_over,
            };
            is_free && team_key(&team.row.name) == *key
        };
        teams
            .iter()
            .find(is_renamed_or_fetched)
            .map(|team| team.row.id)
    }

    /// The teams that the name may mean, best first.
    pub fn candidates(&self) -> Vec<Candidate> {
        let run_by_the_name = self.listed_teams_run_by_the_name();
        let mut candidates = Vec::new();
        for team in &self.teams.all {
            if self.is_of_another_row(team) {
                continue;
            }
            let likeness = self.likeness(team, &run_by_the_name);
            // A team that this import makes is no candidate for another of its names, unless the two are alike.
            if team.is_new && likeness == Likeness::Remote && self.may_make_a_team() {
                continue;
            }
            candidates.push(Candidate {
                team: team.row.id,
                likeness,
                name_similarity: names::likeness(&team_key(&team.row.name), &self.mention.key),
            });
        }
        candidates.sort_by(|a, b| {
            let by_name = b.name_similarity.total_cmp(&a.name_similarity);
            a.likeness.cmp(&b.likeness).then(by_name)
        });
        candidates.truncate(MOST_CANDIDATES);
        candidates
    }

    /// The keys of the teams in a table of teams whose GM has this name.
    fn listed_teams_run_by_the_name(&self) -> Vec<&String> {
        let has_the_name = |manager: &String| team_key(manager) == self.mention.key;
        self.mentions
            .listed()
            .filter(|listed| listed.managers.iter().any(has_the_name))
            .map(|listed| &listed.key)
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

    /// What the name most likely means, given its `candidates`.
    pub fn guess(&self, candidates: &[Candidate]) -> Guess {
        let best = candidates
            .first()
            .map_or(Likeness::Remote, |candidate| candidate.likeness);
        let mut alike: Vec<_> = candidates
            .iter()
            .filter(|candidate| candidate.likeness == best)
            .map(|candidate| candidate.team)
            .collect();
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
