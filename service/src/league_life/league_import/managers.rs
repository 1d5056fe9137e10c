//! A team's GMs. Only what the sheet has changed since the last import is applied, so a replaced GM does not come back.

use std::collections::HashMap;

use entity::{
    discord_account,
    id::{TeamId, UserId},
    imported_team, user,
};
use formats::{
    league::Sheets,
    names,
    plan::{Answer, IGNORE, Question, QuestionKind},
    sheet::Place,
    text::{is_snowflake, quoted},
};
use sea_orm::{
    ColumnTrait, DatabaseTransaction, EntityTrait, QueryFilter,
    sea_query::{Expr, ExprTrait, Func},
};

use super::Importer;
use crate::{
    Result,
    holdings::{
        imports::ChangeKind,
        teams::{self, appointments, claims},
    },
    people::accounts,
};

const MOST_CANDIDATES: usize = 5;
const ALSO: &str = "also";

/// The users whom the sheets name, by Discord id and by username in lower case.
pub(super) struct NamedUsers(HashMap<String, UserId>);

impl NamedUsers {
    fn id_of(&self, written: &str) -> Option<UserId> {
        self.0.get(&written.to_lowercase()).copied()
    }

    pub fn ids_of(&self, written: &[String]) -> Vec<UserId> {
        written
            .iter()
            .filter_map(|manager| self.id_of(manager))
            .collect()
    }

    /// The GMs as `imported_teams` has them: a Discord id as it is, and a user by id.
    pub fn stored_forms(&self, written: &[String]) -> Vec<String> {
        let (snowflakes, usernames): (Vec<_>, Vec<_>) =
            written.iter().cloned().partition(|id| is_snowflake(id));
        let users = self.ids_of(&usernames);
        ManagerList { snowflakes, users }.stored()
    }
}

/// Looks up every user whom the sheets name as a GM.
pub(super) async fn users_named(txn: &DatabaseTransaction, sheets: &Sheets) -> Result<NamedUsers> {
    let snowflakes = sheets
        .teams
        .iter()
        .flat_map(|(_, row)| row.gms.iter().flatten().cloned());
    let accounts = discord_account::Entity::find()
        .filter(discord_account::Column::Snowflake.eq_any(snowflakes))
        .all(txn)
        .await?;
    let usernames = sheets.usernames.values().flatten().map(String::as_str);
    let users = with_usernames(txn, usernames).await?;
    let by_discord = accounts
        .into_iter()
        .map(|account| (account.snowflake, account.user_id));
    let by_name = users
        .into_iter()
        .map(|user| (user.username.to_lowercase(), user.id));
    Ok(NamedUsers(by_discord.chain(by_name).collect()))
}

async fn with_usernames(
    txn: &DatabaseTransaction,
    usernames: impl Iterator<Item = &str>,
) -> Result<Vec<user::Model>> {
    let lowered = Func::lower(Expr::cust(r#"username COLLATE "C""#));
    let found = user::Entity::find()
        .filter(lowered.is_in(usernames.map(str::to_lowercase)))
        .filter(user::Column::DeletedAt.is_null())
        .filter(user::Column::BannedAt.is_null());
    Ok(found.all(txn).await?)
}

/// The GMs that one row names.
pub(super) struct NamedManagers<'a> {
    pub place: &'a Place,
    pub snowflakes: &'a [String],
    pub usernames: &'a [String],
}

/// A team's GMs, in the two ways that a sheet can name them.
#[derive(Clone)]
struct ManagerList {
    snowflakes: Vec<String>,
    users: Vec<UserId>,
}

impl ManagerList {
    fn from_stored(stored: &[String]) -> Self {
        Self {
            snowflakes: stored
                .iter()
                .filter(|id| is_snowflake(id))
                .cloned()
                .collect(),
            users: stored.iter().filter_map(|id| id.parse().ok()).collect(),
        }
    }

    /// The GMs of this list that are not in `other`.
    fn without(&self, other: &Self) -> Self {
        Self {
            snowflakes: without(&self.snowflakes, &other.snowflakes),
            users: without(&self.users, &other.users),
        }
    }

    fn stored(&self) -> Vec<String> {
        self.snowflakes
            .iter()
            .cloned()
            .chain(self.users.iter().map(UserId::to_string))
            .collect()
    }
}

/// Those of `these` that are not among `others`.
fn without<T: Clone + PartialEq>(these: &[T], others: &[T]) -> Vec<T> {
    these
        .iter()
        .filter(|item| !others.contains(item))
        .cloned()
        .collect()
}

impl Importer<'_> {
    /// Applies the sheet's changes to a team's GMs. Gives true if anything changed.
    pub(super) async fn update_managers(
        &mut self,
        team: TeamId,
        named: NamedManagers<'_>,
        users: &NamedUsers,
    ) -> Result<bool> {
        let mut in_sheet = self.managers_meant(&named, users).await?;
        let claimed = claims::snowflakes(self.txn, team).await?;
        let seated = teams::manager_ids(self.txn, &[team]).await?;
        let record = self.teams.get(team).imported.clone();
        let last_sheet = match record.as_ref().map(|record| &record.managers) {
            Some(Some(stored)) => ManagerList::from_stored(stored),
            // The GMs were replaced by hand and the last sheet's are not known, so the sheet counts as unchanged.
            Some(None) => in_sheet.clone(),
            None => ManagerList::from_stored(&claimed),
        };
        let added = in_sheet.without(&last_sheet);
        let dropped = last_sheet.without(&in_sheet);

        let mut snowflakes = without(&claimed, &dropped.snowflakes);
        snowflakes.extend(without(&added.snowflakes, &claimed));
        // A user whom the sheet now names by Discord id stays.
        for user in without(&dropped.users, &users.ids_of(&snowflakes)) {
            if seated.contains(&user) {
                appointments::dismiss(self.txn, team, user).await?;
            }
        }
        claims::set_keeping(self.txn, team, &snowflakes, &in_sheet.users).await?;
        let name = self.teams.name(team);
        for user in added.users {
            if let Err(refusal) = appointments::appoint(self.txn, team, user).await? {
                self.plan.add(ChangeKind::Kept, &name, refusal.message);
                // The next import tries again.
                in_sheet.users.retain(|&other| other != user);
            }
        }

        let before = ManagerList {
            snowflakes: claimed,
            users: seated,
        };
        let after = ManagerList {
            snowflakes,
            users: teams::manager_ids(self.txn, &[team]).await?,
        };
        let is_changed = self
            .describe_managers(&name, &before, &after, users)
            .await?;
        if !without(&in_sheet.stored(), &after.stored()).is_empty() {
            let description = format!(
                "A GM whom the sheet names has since left {name} or been replaced, and does not come back."
            );
            self.plan.add(ChangeKind::Kept, &name, description);
        }
        let record = imported_team::Model {
            team_id: team,
            sheet_name: record.map_or(name, |record| record.sheet_name),
            managers: Some(in_sheet.stored()),
        };
        self.save_record(record).await?;
        Ok(is_changed)
    }

    /// The GMs that a row means, asking where a name is unclear.
    async fn managers_meant(
        &mut self,
        named: &NamedManagers<'_>,
        users: &NamedUsers,
    ) -> Result<ManagerList> {
        let mut meant = Vec::new();
        let only_names_the_ids = named.usernames.len() <= named.snowflakes.len();
        let by_discord = users.ids_of(named.snowflakes);
        for username in named.usernames {
            match users.id_of(username) {
                Some(user) if by_discord.contains(&user) => {}
                Some(user) => {
                    if !only_names_the_ids || self.is_another_manager(username, named.place) {
                        meant.push(user);
                    }
                }
                None if only_names_the_ids => {}
                None => {
                    if let Some(user) = self.user_meant(username, named.place).await? {
                        meant.push(user);
                    }
                }
            }
        }
        Ok(ManagerList {
            snowflakes: named.snowflakes.to_vec(),
            users: meant,
        })
    }

    /// Beside a Discord id, a name most likely says whose id it is, and a user of that name may be anybody.
    fn is_another_manager(&mut self, username: &str, place: &Place) -> bool {
        let key = format!("gm-beside-id:{}", names::team_key(username));
        let prompt = format!(
            "The row has a Discord id too. Is the user {} a GM as well?",
            quoted(username)
        );
        let options = vec![
            Answer::new(ALSO, "Make this user a GM too"),
            Answer::new(IGNORE, "Only the Discord id counts"),
        ];
        let question = Question::new(QuestionKind::Manager, key, place.clone(), prompt, options);
        let question = question.assuming(Some(IGNORE));
        let answer = self.plan.reading.ask(question, self.choices);
        answer.as_deref() == Some(ALSO)
    }

    /// Asks who is meant by a name that is nobody's username. It holds nothing up, since that GM may not have
    /// registered yet.
    async fn user_meant(&mut self, written: &str, place: &Place) -> Result<Option<UserId>> {
        let key = format!("gm:{}", names::team_key(written));
        let chosen = with_usernames(self.txn, self.choices.get(&key).into_iter())
            .await?
            .pop();
        let nearest = self.members_named_like(written, chosen.as_ref().map(|user| user.id));
        let option = |user: &user::Model| Answer::new(user.username.to_lowercase(), &user.username);
        let mut options: Vec<_> = chosen.iter().chain(nearest).map(option).collect();
        options.push(Answer::new(IGNORE, "Nobody for now"));
        let prompt = format!("No user is called {}. Who is this GM?", quoted(written));
        let question = Question::new(QuestionKind::Manager, key, place.clone(), prompt, options);
        let answer = self.plan.reading.ask(question, self.choices);
        if answer.is_none() {
            self.done.notes.push(format!(
                "{place}: no user is called {}. Import again once they have registered.",
                quoted(written)
            ));
        }
        match answer.as_deref() {
            None | Some(IGNORE) => Ok(None),
            Some(_) => Ok(chosen.map(|user| user.id)),
        }
    }

    /// The few managers in the league whose usernames are most like `written`, best first.
    fn members_named_like(&self, written: &str, except: Option<UserId>) -> Vec<&user::Model> {
        let mut members: Vec<_> = self
            .teams
            .all
            .iter()
            .flat_map(|team| &team.managers)
            .collect();
        members.sort_by_key(|user| user.id);
        members.dedup_by_key(|user| user.id);
        members.retain(|user| Some(user.id) != except);

        let wanted = names::folded(written);
        let mut ranked = Vec::new();
        for user in members {
            let likeness = names::likeness(&wanted, &names::folded(&user.username));
            ranked.push((likeness, user));
        }
        ranked.sort_by(|(a, _), (b, _)| b.total_cmp(a));
        ranked.truncate(MOST_CANDIDATES);
        ranked.into_iter().map(|(_, user)| user).collect()
    }

    /// Adds each change of GM to the plan. Gives true if there was any.
    async fn describe_managers(
        &mut self,
        team: &str,
        before: &ManagerList,
        after: &ManagerList,
        users: &NamedUsers,
    ) -> Result<bool> {
        let removed = before.without(after);
        let added = after.without(before);
        let mut changes = Vec::new();
        for user in removed.users {
            let username = accounts::get(self.txn, user).await?.username;
            changes.push(format!("{username} is removed as a GM of {team}."));
        }
        for user in added.users {
            let username = accounts::get(self.txn, user).await?.username;
            changes.push(format!("{username} becomes a GM of {team}."));
        }
        let has_no_seat = |id: &String| {
            users
                .id_of(id)
                .is_none_or(|user| !after.users.contains(&user))
        };
        for id in removed.snowflakes.into_iter().filter(has_no_seat) {
            changes.push(format!("{team} is no longer kept for Discord user {id}."));
        }
        for id in added.snowflakes.into_iter().filter(has_no_seat) {
            changes.push(format!("{team} waits for Discord user {id} to sign in."));
        }
        let is_changed = !changes.is_empty();
        for description in changes {
            self.plan.add(ChangeKind::Manager, team, description);
        }
        Ok(is_changed)
    }
}
