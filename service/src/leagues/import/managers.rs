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
    imports::ChangeKind,
    teams::{self, appointments, claims},
    text,
};

const MOST_CANDIDATES: usize = 5;

/// The users whom the sheets name, by Discord id and by username in lower case.
pub(super) struct Users(HashMap<String, UserId>);

impl Users {
    fn id_of(&self, written: &str) -> Option<UserId> {
        self.0.get(&written.to_lowercase()).copied()
    }

    pub fn ids_of(&self, written: &[String]) -> Vec<UserId> {
        written.iter().filter_map(|manager| self.id_of(manager)).collect()
    }

    /// As `imported_teams` has them: a Discord id as it is, and a user by id.
    pub fn stored_forms(&self, written: &[String]) -> Vec<String> {
        let stored = |manager: &String| match is_snowflake(manager) {
            true => Some(manager.clone()),
            false => self.id_of(manager).map(|user| user.to_string()),
        };
        written.iter().filter_map(stored).collect()
    }
}

pub(super) async fn users_named(txn: &DatabaseTransaction, sheets: &Sheets) -> Result<Users> {
    let snowflakes = sheets.teams.iter().flat_map(|(_, row)| row.gms.iter().flatten().cloned());
    let accounts = discord_account::Entity::find()
        .filter(discord_account::Column::Snowflake.eq_any(snowflakes))
        .all(txn)
        .await?;
    let usernames = sheets.usernames.values().flatten().map(String::as_str);
    let users = with_usernames(txn, usernames).await?;
    let by_discord = accounts.into_iter().map(|account| (account.snowflake, account.user_id));
    let by_name = users.into_iter().map(|user| (user.username.to_lowercase(), user.id));
    Ok(Users(by_discord.chain(by_name).collect()))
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

impl Importer<'_> {
    /// True if anything changed.
    pub(super) async fn update_managers(
        &mut self,
        team: TeamId,
        named: NamedManagers<'_>,
        users: &Users,
    ) -> Result<bool> {
        let name = self.teams.name(team);
        let mut in_sheet = named.snowflakes.to_vec();
        // Beside as many Discord ids, a column of names only says who those are.
        if named.usernames.len() > named.snowflakes.len() {
            for username in named.usernames {
                let user = self.user_meant(username, named.place, users).await?;
                let has_discord_id =
                    user.is_some_and(|user| users.ids_of(named.snowflakes).contains(&user));
                in_sheet.extend(user.filter(|_| !has_discord_id).map(|user| user.to_string()));
            }
        }
        let claimed = claims::snowflakes(self.txn, team).await?;
        let record = self.teams.get(team).imported.clone();
        let before = match &record {
            Some(record) => record.managers.clone().unwrap_or_else(|| in_sheet.clone()),
            None => claimed.clone(),
        };

        let mut snowflakes = claimed.clone();
        snowflakes.retain(|id| in_sheet.contains(id) || !before.contains(id));
        snowflakes.extend(
            named
                .snowflakes
                .iter()
                .filter(|id| !before.contains(id) && !claimed.contains(id))
                .cloned(),
        );
        let user_ids = |managers: &[String]| {
            Vec::<UserId>::from_iter(managers.iter().filter_map(|id| id.parse().ok()))
        };
        let wanted_users = user_ids(&in_sheet);
        let users_before = user_ids(&before);
        let seated_before = teams::manager_ids(self.txn, &[team]).await?;

        let mut staying = wanted_users.clone();
        staying.extend(users.ids_of(&snowflakes));
        for &user in users_before
            .iter()
            .filter(|user| !staying.contains(user) && seated_before.contains(user))
        {
            appointments::dismiss(self.txn, team, user).await?;
        }
        claims::set_keeping(self.txn, team, &snowflakes, &wanted_users).await?;
        for &user in wanted_users.iter().filter(|user| !users_before.contains(user)) {
            if let Err(refusal) = appointments::appoint(self.txn, team, user).await? {
                self.plan.add(ChangeKind::Kept, &name, refusal.message);
                // The next import tries again.
                in_sheet.retain(|manager| *manager != user.to_string());
            }
        }

        let changes_before = self.plan.changes.len();
        self.describe_seats(team, &seated_before).await?;
        self.describe_claims(team, &claimed, &snowflakes, users).await?;
        let is_changed = self.plan.changes.len() > changes_before;
        let seated = teams::manager_ids(self.txn, &[team]).await?;
        let has_gone = named.snowflakes.iter().any(|id| !snowflakes.contains(id))
            || user_ids(&in_sheet).iter().any(|user| !seated.contains(user));
        if has_gone {
            let description = format!(
                "A GM whom the sheet names has since left {name} or been replaced, and does not come back."
            );
            self.plan.add(ChangeKind::Kept, &name, description);
        }
        let sheet_name = record.map_or(name, |record| record.sheet_name);
        self.save_record(imported_team::Model {
            team_id: team,
            sheet_name,
            managers: Some(in_sheet),
        })
        .await?;
        Ok(is_changed)
    }

    /// A name that is nobody's username holds nothing up, since that GM may not have registered yet.
    async fn user_meant(
        &mut self,
        written: &str,
        place: &Place,
        users: &Users,
    ) -> Result<Option<UserId>> {
        if let Some(user) = users.id_of(written) {
            return Ok(Some(user));
        }
        let key = format!("gm:{}", names::team_key(written));
        let chosen = with_usernames(self.txn, self.choices.get(&key).into_iter()).await?.pop();
        let mut members: Vec<_> = self.teams.all.iter().flat_map(|team| &team.managers).collect();
        let wanted = names::folded(written);
        members.sort_by_key(|user| user.id);
        members.dedup_by_key(|user| user.id);
        members.retain(|user| chosen.as_ref().is_none_or(|chosen| chosen.id != user.id));
        let mut ranked: Vec<_> = members
            .iter()
            .map(|&user| (names::likeness(&wanted, &names::folded(&user.username)), user))
            .collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let nearest = ranked.into_iter().take(MOST_CANDIDATES).map(|(_, user)| user);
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
        Ok(chosen.filter(|_| answer.is_some_and(|answer| answer != IGNORE)).map(|user| user.id))
    }

    async fn describe_seats(&mut self, team: TeamId, before: &[UserId]) -> Result<()> {
        let name = self.teams.name(team);
        let after = teams::manager_ids(self.txn, &[team]).await?;
        for (these, others, verb) in
            [(before, &after[..], "is removed as"), (&after[..], before, "becomes")]
        {
            for &user in these.iter().filter(|user| !others.contains(user)) {
                let username = crate::accounts::get(self.txn, user).await?.username;
                self.plan.add(
                    ChangeKind::Manager,
                    &name,
                    format!("{username} {verb} a GM of {name}."),
                );
            }
        }
        Ok(())
    }

    /// Of Discord users who have not signed in. The others have seats.
    async fn describe_claims(
        &mut self,
        team: TeamId,
        before: &[String],
        after: &[String],
        users: &Users,
    ) -> Result<()> {
        let name = self.teams.name(team);
        let seated = teams::manager_ids(self.txn, &[team]).await?;
        let lacking = |these: &[String], others: &[String]| {
            let ids = these.iter().filter(|id| !others.contains(id));
            let waiting =
                ids.filter(|id| users.id_of(id).is_none_or(|user| !seated.contains(&user)));
            text::few_names(&waiting.collect::<Vec<_>>())
        };
        let dropped = lacking(before, after);
        if !dropped.is_empty() {
            self.plan.add(
                ChangeKind::Manager,
                &name,
                format!("{name} is no longer kept for Discord user {dropped}."),
            );
        }
        let added = lacking(after, before);
        if !added.is_empty() {
            self.plan.add(
                ChangeKind::Manager,
                &name,
                format!("{name} waits for Discord user {added} to sign in."),
            );
        }
        Ok(())
    }
}
