//! The users whom a league's commissioners keep from chatting at its games.

use chrono::TimeDelta;
use entity::{
    admin_entry::Action,
    chat_mute::{Entity, Model},
    id::{LeagueId, UserId},
    user,
};
use sea_orm::{
    EntityTrait, IntoActiveModel, PaginatorTrait, QueryFilter, Select, TransactionTrait,
    sea_query::Expr,
};

use crate::{
    App, Code, Result,
    holdings::leagues,
    people::accounts::{self, Viewer},
    platform::{
        paging::{Page, PageRequest},
        sql, text,
    },
};

const MOST_HOURS: u16 = 24 * 365;

/// What a commissioner does about one user.
#[derive(Clone, Copy)]
pub enum Muting {
    ForHours(u16),
    UntilLifted,
    Lift,
}

/// Mutes a user in the league's chats, or lifts that.
pub async fn set(
    app: &App,
    viewer: &Viewer,
    league: LeagueId,
    username: &str,
    muting: Muting,
) -> Result<user::Model> {
    let (_, by) = leagues::run_by(app, viewer, league).await?;
    let user = accounts::named(app, "username", username).await?;
    let name = &user.username;
    let mute = |expires_at| {
        Model {
            league_id: league,
            user_id: user.id,
            expires_at,
        }
        .into_active_model()
    };

    let txn = app.db.begin().await?;
    let summary = match muting {
        Muting::ForHours(hours @ 1..=MOST_HOURS) => {
            sql::upsert(
                &txn,
                mute(Some(app.clock.now() + TimeDelta::hours(hours.into()))),
            )
            .await?;
            format!("Muted {name} for {}.", text::counted(hours, "hour"))
        }
        Muting::ForHours(_) => {
            let message = format!("A mute lasts from 1 to {MOST_HOURS} hours.");
            return Err(Code::InvalidInput.at("hours", message).into());
        }
        Muting::UntilLifted => {
            sql::upsert(&txn, mute(None)).await?;
            format!("Muted {name}.")
        }
        Muting::Lift => {
            Entity::delete_by_id((league, user.id)).exec(&txn).await?;
            format!("Let {name} chat again.")
        }
    };
    by.log_entry(app, Action::ModerateChat, user.id, summary)
        .in_league(league)
        .log(&txn)
        .await?;
    txn.commit().await?;
    Ok(user)
}

pub(crate) async fn require_unmuted(app: &App, league: LeagueId, user: UserId) -> Result<()> {
    let mute = Entity::find_by_id((league, user)).one(&app.db).await?;
    let message = match mute.map(|mute| mute.expires_at) {
        Some(None) => "A commissioner has muted you in this league.".into(),
        Some(Some(end)) if end > app.clock.now() => {
            format!(
                "A commissioner has muted you in this league until {}.",
                end.format("%F %R UTC")
            )
        }
        _ => return Ok(()),
    };
    Err(Code::Muted.at("", message).into())
}

/// The users who are muted in a league now, by username.
pub struct MutedList(pub LeagueId);

impl MutedList {
    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<user::Model>> {
        accounts::by_username_order()
            .read(&app.db, self.select(app), request)
            .await
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        Ok(self.select(app).count(&app.db).await?)
    }

    fn select(&self, app: &App) -> Select<user::Entity> {
        let is_muted = "users.id IN (SELECT user_id FROM chat_mutes WHERE league_id = $1 AND coalesce(expires_at > $2, true))";
        let values: [sea_orm::Value; 2] = [self.0.into(), app.clock.now().into()];
        user::Entity::find().filter(Expr::cust_with_values(is_muted, values))
    }
}
