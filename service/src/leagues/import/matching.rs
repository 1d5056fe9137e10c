//! Decides which team each name in the sheets means, makes the new ones, and asks where it cannot tell.

use std::collections::{HashMap, HashSet};

use entity::{
    id::{TeamId, UserId},
    imported_team,
};
use formats::{
    league::Sheets,
    names::{self, team_key},
    plan::{Answer, IGNORE, Question, QuestionKind},
    sheet::Place,
    text::quoted,
};
use sea_orm::{EntityTrait, IntoActiveModel, sea_query::OnConflict};

use super::{
    Importer,
    directory::{KnownTeam, Meaning},
    managers::Users,
};
use crate::{Result, imports::ChangeKind, teams};

const MOST_TEAMS: usize = 200;
/// Each is compared with every team of the league.
const MOST_NAMES: usize = 2 * MOST_TEAMS;
const MOST_CANDIDATES: usize = 8;
const NEW: &str = "new";

/// A team's name, as the sheets first write it.
struct Mention {
    name: String,
    key: String,
    place: Place,
    source: Source,
    rows: usize,
    /// Its GMs as a table of teams writes them: Discord ids and usernames.
    managers: Vec<String>,
}

/// In the order in which names are matched.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    TableOfTeams,
    Roster,
    Schedule,
}

/// What holds unless a person chooses otherwise.
enum Guess {
    Team(TeamId),
    New,
    Ask,
}

/// The name in more rows goes first, so that a slip of the pen finds the team that it was meant for.
fn mentions(sheets: &Sheets) -> Vec<Mention> {
    let listed = sheets.teams.iter().map(|(place, row)| (place, &row.name, Source::TableOfTeams));
    let owning = sheets.rosters.iter().map(|(place, row)| (place, &row.team, Source::Roster));
    let playing = sheets.games.iter().flat_map(|(place, row)| {
        [&row.teams.away, &row.teams.home].map(|name| (place, name, Source::Schedule))
    });
    let mut mentions = Vec::<Mention>::new();
    let mut numbers = HashMap::new();
    for (place, name, source) in listed.chain(owning).chain(playing) {
        let key = team_key(name);
        let number = *numbers.entry(key.clone()).or_insert(mentions.len());
        if number == mentions.len() {
            let row = sheets.teams.iter().take(MOST_NAMES).find(|(own, _)| own == place);
            let mut managers = row.and_then(|(_, row)| row.gms.clone()).unwrap_or_default();
            managers.extend(sheets.usernames.get(&key).into_iter().flatten().cloned());
            mentions.push(Mention {
                name: name.clone(),
                key,
                place: place.clone(),
                source,
                rows: 0,
                managers,
            });
        }
        mentions[number].rows += usize::from(mentions[number].source != Source::TableOfTeams);
    }
    mentions.sort_by_key(|mention| (mention.source, std::cmp::Reverse(mention.rows)));
    mentions
}

impl Importer<'_> {
    pub(super) async fn match_teams(&mut self, sheets: &Sheets, users: &Users) -> Result<()> {
        let mentions = mentions(sheets);
        let listed = mentions.iter().filter(|mention| mention.source == Source::TableOfTeams);
        let listed: Vec<_> = listed.collect();
        let is_first_import = self.teams.all.iter().all(|team| team.imported.is_none());
        let rosters_make_teams = is_first_import && listed.is_empty();
        let keys: HashSet<_> = mentions.iter().map(|mention| mention.key.as_str()).collect();
        for (index, mention) in mentions.iter().enumerate() {
            let meaning = if index >= MOST_NAMES {
                Meaning::Unknown(too_many_teams())
            } else if let Some(team) = self.imported_before(mention, &keys) {
                self.suggest_merging(team);
                Meaning::Team(team)
            } else {
                let candidates = self.candidates(mention, &listed, users, &keys);
                let guess = self.guess(mention, &candidates, users, rosters_make_teams);
                self.decide(mention, &candidates, guess).await?
            };
            self.teams.meanings.insert(mention.key.clone(), meaning);
        }
        Ok(())
    }

    /// By the name that the sheets gave it, which outlasts a renaming here, or else by its name here.
    fn imported_before(&self, mention: &Mention, keys: &HashSet<&str>) -> Option<TeamId> {
        let all = || self.teams.all.iter();
        let by_sheet_name = all().find(|team| team.sheet_key().as_ref() == Some(&mention.key));
        let is_renamed_or_fetched = |team: &&KnownTeam| {
            let is_free =
                team.sheet_key().map_or(team.row.is_brought_over, |key| !keys.contains(&*key));
            is_free && team_key(&team.row.name) == mention.key
        };
        by_sheet_name.or_else(|| all().find(is_renamed_or_fetched)).map(|team| team.row.id)
    }

    fn suggest_merging(&mut self, id: TeamId) {
        let team = self.teams.get(id);
        let is_twin = |other: &&KnownTeam| {
            other.imported.is_none()
                && other.row.id != id
                && team_key(&other.row.name) == team_key(&team.row.name)
        };
        if let Some(twin) = self.teams.all.iter().find(is_twin).filter(|_| team.managers.is_empty())
        {
            self.done.notes.push(format!(
                "{} is taken for the team of an earlier import, which has no GM. If it is the same as {}, merge the two at the desk.",
                quoted(&team.row.name),
                twin.label()
            ));
        }
    }

    /// Best first, each with how it comes to mind.
    fn candidates(
        &self,
        mention: &Mention,
        listed: &[&Mention],
        users: &Users,
        keys: &HashSet<&str>,
    ) -> Vec<(Likeness, TeamId)> {
        let named_users = users.ids_of(&mention.managers);
        let is_listed = mention.source == Source::TableOfTeams;
        // A draft sheet may name a team by its GM.
        let run_by_the_name = listed.iter().filter(|team| {
            !is_listed && team.managers.iter().any(|manager| team_key(manager) == mention.key)
        });
        let run_by_the_name: Vec<_> = run_by_the_name.map(|team| Some(team.key.clone())).collect();
        let mut ranked = Vec::new();
        for team in &self.teams.all {
            let own_key = team_key(&team.row.name);
            let is_another_row = keys.contains(&*team.sheet_key().unwrap_or(own_key.clone()))
                && own_key != mention.key;
            if is_listed && (is_another_row || team.is_new) {
                continue;
            }
            let had_these_managers =
                team.imported.as_ref().and_then(|own| own.managers.as_ref()).is_some_and(
                    |before| !before.is_empty() && *before == users.stored_forms(&mention.managers),
                );
            let likeness = if own_key == mention.key {
                Likeness::SameName
            } else if run_by_the_name.contains(&team.sheet_key())
                || !is_listed
                    && team.managers.iter().any(|user| team_key(&user.username) == mention.key)
            {
                Likeness::NameOfItsManager
            } else if had_these_managers || names::may_be_one_team(&mention.name, &team.row.name) {
                Likeness::Near
            } else if manages(team, &named_users) {
                Likeness::SameManager
            } else {
                Likeness::Remote
            };
            ranked.push((likeness, names::likeness(&own_key, &mention.key), team.row.id));
        }
        ranked.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
        ranked.into_iter().take(MOST_CANDIDATES).map(|(likeness, _, id)| (likeness, id)).collect()
    }

    fn guess(
        &self,
        mention: &Mention,
        candidates: &[(Likeness, TeamId)],
        users: &Users,
        rosters_make_teams: bool,
    ) -> Guess {
        let best = candidates.first().map_or(Likeness::Remote, |&(likeness, _)| likeness);
        let mut alike: Vec<_> =
            candidates.iter().filter(|(own, _)| *own == best).map(|&(_, id)| id).collect();
        let named_users = users.ids_of(&mention.managers);
        // Nobody gets another's roster by naming a team after theirs.
        if !named_users.is_empty() {
            let are_all_known = named_users.len() >= mention.managers.len();
            let is_theirs = |&id: &TeamId| manages(self.teams.get(id), &named_users);
            if are_all_known || alike.iter().any(is_theirs) {
                alike.retain(is_theirs);
            }
        }
        let makes_teams = match mention.source {
            Source::TableOfTeams => true,
            Source::Roster => rosters_make_teams && !names::is_club(&mention.name),
            Source::Schedule => false,
        };
        match (best, &alike[..]) {
            (Likeness::SameName | Likeness::NameOfItsManager, &[team]) => Guess::Team(team),
            (Likeness::SameManager | Likeness::Remote, _) if makes_teams => Guess::New,
            _ => Guess::Ask,
        }
    }

    async fn decide(
        &mut self,
        mention: &Mention,
        candidates: &[(Likeness, TeamId)],
        guess: Guess,
    ) -> Result<Meaning> {
        let key = format!("team:{}", mention.key);
        let is_called = |team: &KnownTeam, value: &str| {
            option_for(team).value == value || team.row.id.to_string() == value
        };
        let chosen = self.choices.get(&key).and_then(|value| {
            self.teams.all.iter().find(|team| is_called(team, value)).map(|team| (value, team))
        });
        let mut options: Vec<_> =
            candidates.iter().map(|&(_, id)| option_for(self.teams.get(id))).collect();
        let labels: Vec<_> = options.iter().take(3).map(|option| option.label.clone()).collect();
        if let Some((value, team)) = chosen {
            options.retain(|option| !is_called(team, &option.value));
            options.insert(0, Answer::new(value, team.label()));
        }
        options.extend([Answer::new(NEW, "Make a new team"), Answer::new(IGNORE, "Leave it out")]);
        let assumed = match guess {
            Guess::Team(id) => Some(option_for(self.teams.get(id)).value),
            Guess::New => Some(NEW.to_owned()),
            Guess::Ask => None,
        };
        let prompt = format!("Which team is {}?", quoted(&mention.name));
        let question =
            Question::new(QuestionKind::Team, key, mention.place.clone(), prompt, options);
        let answer = self.plan.reading.ask(question.assuming(assumed), self.choices);

        let team = self
            .teams
            .all
            .iter()
            .find(|team| answer.as_ref().is_some_and(|value| is_called(team, value)));
        match (team.map(|team| team.row.id), answer.as_deref()) {
            (Some(team), _) => self.adopt(team, mention).await,
            (None, Some(NEW)) => self.make(mention).await,
            (None, Some(_)) => Ok(Meaning::Ignored),
            (None, None) => {
                let is_near =
                    candidates.first().is_some_and(|&(likeness, _)| likeness < Likeness::Remote);
                let hint = if is_near {
                    format!(" The nearest: {}.", labels.join("; "))
                } else {
                    String::new()
                };
                Ok(Meaning::Unknown(format!(
                    "It is not clear which team {} is. Choose one, or have it made.{hint}",
                    quoted(&mention.name)
                )))
            }
        }
    }

    async fn make(&mut self, mention: &Mention) -> Result<Meaning> {
        if self.teams.all.iter().filter(|team| team.row.is_brought_over).count() >= MOST_TEAMS {
            return Ok(Meaning::Unknown(too_many_teams()));
        }
        let now = self.app.clock.now();
        let row = teams::bring_over(self.txn, self.league, mention.name.clone(), None, now).await?;
        let id = row.id;
        self.teams.add(KnownTeam { row, managers: Vec::new(), imported: None, is_new: true });
        self.record(id, &mention.name).await?;
        self.done.teams_added += 1;
        self.plan.add(ChangeKind::TeamMade, &mention.name, format!("{} is made.", mention.name));
        Ok(Meaning::Team(id))
    }

    /// A second name for a team that the sheets know already is only a choice, and is not recorded.
    async fn adopt(&mut self, id: TeamId, mention: &Mention) -> Result<Meaning> {
        let team = self.teams.get(id);
        let is_listed = mention.source == Source::TableOfTeams;
        if is_listed && self.teams.in_sheets().any(|other| other == id) {
            return Ok(Meaning::Unknown(format!(
                "An earlier row is the team {} too.",
                team.label()
            )));
        }
        if is_listed || team.imported.is_none() {
            let description =
                format!("{} in the sheets is the league's {}.", mention.name, team.label());
            self.plan.add(ChangeKind::TeamMatched, &team.row.name, description);
            self.record(id, &mention.name).await?;
        }
        Ok(Meaning::Team(id))
    }

    async fn record(&mut self, id: TeamId, sheet_name: &str) -> Result<()> {
        let before = self.teams.get(id).imported.as_ref();
        let managers = before.map_or(Some(Vec::new()), |before| before.managers.clone());
        self.save_record(imported_team::Model {
            team_id: id,
            sheet_name: sheet_name.into(),
            managers,
        })
        .await
    }

    pub(super) async fn save_record(&mut self, record: imported_team::Model) -> Result<()> {
        use imported_team::Column;

        let replace = OnConflict::column(Column::TeamId)
            .update_columns([Column::SheetName, Column::Managers])
            .to_owned();
        imported_team::Entity::insert(record.clone().into_active_model())
            .on_conflict(replace)
            .exec_without_returning(self.txn)
            .await?;
        let team = self.teams.get_mut(record.team_id);
        team.imported = Some(record);
        Ok(())
    }
}

/// Why a team may be the one that a name means, strongest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    SameName,
    NameOfItsManager,
    /// A similar name, or the GMs that the sheets gave it before.
    Near,
    SameManager,
    Remote,
}

/// A team that a dry run makes has another id in the real one, so a team of the sheets goes by its name there.
fn option_for(team: &KnownTeam) -> Answer {
    let value =
        team.sheet_key().map_or_else(|| team.row.id.to_string(), |key| format!("named:{key}"));
    Answer::new(value, team.label())
}

fn manages(team: &KnownTeam, users: &[UserId]) -> bool {
    team.managers.iter().any(|manager| users.contains(&manager.id))
}

fn too_many_teams() -> String {
    format!("A league may import at most {MOST_TEAMS} teams.")
}
