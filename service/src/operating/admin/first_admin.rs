//! A server with no admin gives its operator a link that makes one, once.

use chrono::TimeDelta;
use entity::{admin_entry::Action, user};
use sea_orm::TransactionTrait;
use serde::{Deserialize, Serialize};
use url::Url;

use super::{Appointment, set_role::set_admin};
use crate::{
    App, Code, Result,
    people::{
        accounts::{
            self, Viewer,
            tickets::{self, Ticket},
        },
        admin_log::Official,
        roles,
    },
    platform::sql,
};

#[derive(Serialize, Deserialize)]
struct FirstAdmin {}

impl Ticket for FirstAdmin {
    const PURPOSE: &'static str = "first_admin";
    const LIFETIME: TimeDelta = TimeDelta::days(1);
}

/// A new link that makes an admin of whoever opens it. It is `None` if the server has an admin.
pub async fn link(app: &App) -> Result<Option<Url>> {
    if !roles::admins(&app.db).await?.is_empty() {
        return Ok(None);
    }
    let secret = tickets::new_secret();
    tickets::issue(app, &secret, &FirstAdmin {}).await?;
    let mut url = app.site.page("first-admin");
    url.set_fragment(Some(&format!("code={secret}")));
    Ok(Some(url))
}

/// Makes the viewer an admin, if `code` is that of a link and the server still has none.
pub async fn claim(app: &App, viewer: &Viewer, code: &str) -> Result<user::Model> {
    let txn = app.db.begin().await?;
    sql::lock_name(&txn, FirstAdmin::PURPOSE).await?;
    let is_valid = tickets::redeem::<FirstAdmin>(app, &txn, code)
        .await?
        .is_some();
    if !is_valid || !roles::admins(&txn).await?.is_empty() {
        let message = "This link has been used or has expired, or the server has an admin already.";
        return Err(Code::InvalidToken.at("code", message).into());
    }
    set_admin(&txn, viewer.user, Appointment::Grant).await?;
    let user = accounts::get(&txn, viewer.user).await?;
    let summary = format!(
        "{} is now an admin, by the server's first link.",
        user.username
    );
    Official::OPERATOR
        .log_entry(app, Action::GrantRole, user.id, summary)
        .log(&txn)
        .await?;
    txn.commit().await?;
    Ok(user)
}
