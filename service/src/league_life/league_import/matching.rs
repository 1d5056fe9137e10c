//! Decides which team each name in the sheets means, makes the new ones, and asks where it cannot tell.

use entity::{id::TeamId, imported_team};
use formats::{
    league::Sheets,
    names::team_key,
    plan::{Answer, IGNORE, Question, QuestionKind},
    text::quoted,
};
use sea_orm::{EntityTrait, IntoActiveModel, sea_query::OnConflict};

use super::{
    Importer,
    candidates::{Candidate, Guess, Likeness, Search},
    directory::{KnownTeam, Meaning},
    managers::NamedUsers,
    mentions::{Mention, Mentions},
};
use crate::{
    Result,
    holdings::{imports::ChangeKind, membership},
};

const MOST_TEAMS: usize = 200;
/// Names are limited because each is compared with every team of the league.
const MOST_NAMES: usize = 2 * MOST_TEAMS;
const NEW: &str = "new";

impl Importer<'_> {
    /// Gives each name in the sheets its meaning in the directory.
    pub(super) async fn match_teams(&mut self, sheets: &Sheets, users: &NamedUsers) -> Result<()> {
        let mentions = Mentions::of(sheets);
        for (index, mention) in mentions.in_order.iter().enumerate() {
            let search = Search {
                mention,
                mentions: &mentions,
                teams: &self.teams,
                users,
            };
            let meaning = if index >= MOST_NAMES {
                Meaning::Unknown(too_many_teams())
            } else if let Some(team) = search.imported_before() {
                self.suggest_merging(team);
                Meaning::Team(team)
            } else {
                let candidates = search.candidates();
                let guess = search.guess(&candidates);
                self.decide(mention, &candidates, guess).await?
            };
            self.teams.meanings.insert(mention.key.clone(), meaning);
            // A league may have thousands of teams to compare with.
            tokio::task::yield_now().await;
        }
        Ok(())
    }

    /// Notes a namesake of an imported team that has no GM, since the two may be one team.
    fn suggest_merging(&mut self, id: TeamId) {
        let team = self.teams.get(id);
        if !team.managers.is_empty() {
            return;
        }
        let is_twin = |other: &&KnownTeam| {
            other.imported.is_none()
                && other.row.id != id
                && team_key(&other.row.name) == team_key(&team.row.name)
        };
        if let Some(twin) = self.teams.all.iter().find(is_twin) {
            self.done.notes.push(format!(
                "{} is taken for the team of an earlier import, which has no GM. If it is the same as {}, merge the two at the desk.",
                quoted(&team.row.name),
                twin.label()
            ));
        }
    }

    async fn decide(
        &mut self,
        mention: &Mention,
        candidates: &[Candidate],
        guess: Guess,
    ) -> Result<Meaning> {
        let question = self.question(mention, candidates, guess);
        let Some(answer) = self.plan.reading.ask(question, self.choices) else {
            return Ok(Meaning::Unknown(self.why_unclear(mention, candidates)));
        };
        match self.team_with_value(&answer).map(|team| team.row.id) {
            Some(team) => self.match_existing(team, mention).await,
            None if answer == NEW => self.make_team(mention).await,
            None => Ok(Meaning::Ignored),
        }
    }

    /// Asks which team a name means. Any team of the league may be chosen, a candidate or not.
    fn question(&self, mention: &Mention, candidates: &[Candidate], guess: Guess) -> Question {
        let key = format!("team:{}", mention.key);
        let mut options: Vec<_> = candidates
            .iter()
            .map(|candidate| option_for(self.teams.get(candidate.team)))
            .collect();
        if let Some(value) = self.choices.get(&key)
            && let Some(team) = self.team_with_value(value)
            && options.iter().all(|option| option.value != value)
        {
            options.retain(|option| *option != option_for(team));
            options.push(Answer::new(value, team.label()));
        }
        options.extend([
            Answer::new(NEW, "Make a new team"),
            Answer::new(IGNORE, "Leave it out"),
        ]);
        let assumed = match guess {
            Guess::Team(team) => Some(option_for(self.teams.get(team)).value),
            Guess::New => Some(NEW.to_owned()),
            Guess::Ask => None,
        };
        let prompt = format!("Which team is {}?", quoted(&mention.name));
        let place = mention.place.clone();
        Question::new(QuestionKind::Team, key, place, prompt, options).assuming(assumed)
    }

    /// The team that an answer names, by its id or by its name in the sheets.
    fn team_with_value(&self, value: &str) -> Option<&KnownTeam> {
        let id = value.parse().ok();
        self.teams
            .all
            .iter()
            .find(|team| Some(team.row.id) == id || option_for(team).value == value)
    }

    fn why_unclear(&self, mention: &Mention, candidates: &[Candidate]) -> String {
        let near = candidates
            .iter()
            .filter(|candidate| candidate.likeness < Likeness::Remote);
        let near: Vec<_> = near
            .map(|candidate| self.teams.get(candidate.team).label())
            .collect();
        let name = quoted(&mention.name);
        if near.is_empty() {
            format!("There is no team {name}. Choose one, or have it made.")
        } else {
            format!(
                "{name} may be {}. Choose a team, or have one made.",
                near.join(" or ")
            )
        }
    }

    async fn make_team(&mut self, mention: &Mention) -> Result<Meaning> {
        let brought_over = self
            .teams
            .all
            .iter()
            .filter(|team| team.row.is_brought_over);
        if brought_over.count() >= MOST_TEAMS {
            return Ok(Meaning::Unknown(too_many_teams()));
        }
        let now = self.app.clock.now();
        let row =
            membership::bring_over(self.txn, self.league, mention.name.clone(), None, now).await?;
        let id = row.id;
        self.teams.add(KnownTeam {
            is_new: true,
            ..KnownTeam::of(row)
        });
        self.record_sheet_name(id, &mention.name).await?;
        self.done.teams_added += 1;
        let description = format!("{} is made.", mention.name);
        self.plan
            .add(ChangeKind::TeamMade, &mention.name, description);
        Ok(Meaning::Team(id))
    }

    /// Takes the name to mean this team. A second name for a team that the sheets know already is only a choice, and
    /// is not recorded.
    async fn match_existing(&mut self, id: TeamId, mention: &Mention) -> Result<Meaning> {
        let team = self.teams.get(id);
        let is_listed = mention.is_listed();
        if is_listed && self.teams.in_sheets().any(|other| other == id) {
            return Ok(Meaning::Unknown(format!(
                "An earlier row is the team {} too.",
                team.label()
            )));
        }
        if is_listed || team.imported.is_none() {
            let description = format!(
                "{} in the sheets is the league's {}.",
                mention.name,
                team.label()
            );
            self.plan
                .add(ChangeKind::TeamMatched, &team.row.name, description);
            self.record_sheet_name(id, &mention.name).await?;
        }
        Ok(Meaning::Team(id))
    }

    async fn record_sheet_name(&mut self, id: TeamId, sheet_name: &str) -> Result<()> {
        let managers = match &self.teams.get(id).imported {
            Some(before) => before.managers.clone(),
            None => Some(Vec::new()),
        };
        let record = imported_team::Model {
            team_id: id,
            sheet_name: sheet_name.into(),
            managers,
        };
        self.save_record(record).await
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

/// A team that a dry run makes has another id in the real one, so a team of the sheets goes by its name there.
fn option_for(team: &KnownTeam) -> Answer {
    let value = match team.sheet_key() {
        Some(key) => format!("named:{key}"),
        None => team.row.id.to_string(),
    };
    Answer::new(value, team.label())
}

fn too_many_teams() -> String {
    format!("A league may import at most {MOST_TEAMS} teams.")
}
