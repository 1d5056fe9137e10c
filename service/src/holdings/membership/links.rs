//! A league's link, which a commissioner hands round and anyone may join by.

use entity::{
    admin_entry::Action,
    id::LeagueId,
    league_invitation,
    league_link::{Column, Entity, Model},
};
use sea_orm::{
    ColumnTrait, DatabaseTransaction, EntityTrait, IntoActiveModel, QueryFilter, TransactionTrait,
};
use url::Url;

use crate::{
    App, Code, Result,
    holdings::leagues::{self, League},
    people::{accounts::Viewer, roles},
    platform::sql,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LinkChange {
    /// The league gets a new link, and the old one stops working.
    Renew,
    Withdraw,
}

/// The league's link. It is `None` if there is none, and for all but a commissioner.
pub async fn url(app: &App, viewer: &Viewer, league: LeagueId) -> Result<Option<Url>> {
    if !roles::is_commissioner(app, viewer, league).await? {
        return Ok(None);
    }
    let with_code = |link: Model| {
        // A fragment is sent to no server, so the code stays out of logs.
        let mut url = app.site.page("join");
        url.set_fragment(Some(&format!("code={}", link.code)));
        url
    };
    Ok(Entity::find_by_id(league)
        .one(&app.db)
        .await?
        .map(with_code))
}

/// The league whose link has this code.
pub async fn league_of(app: &App, code: &str) -> Result<Option<League>> {
    // Postgres refuses text that holds a NUL.
    let link = Entity::find().filter(Column::Code.eq(code.replace('\0', " ")));
    match link.one(&app.db).await? {
        Some(link) => leagues::get(&app.db, link.league_id).await.map(Some),
        None => Ok(None),
    }
}

pub async fn change(
    app: &App,
    viewer: &Viewer,
    id: LeagueId,
    change: LinkChange,
) -> Result<League> {
    let (league, by) = leagues::run_by(app, viewer, id).await?;
    let txn = app.db.begin().await?;
    let summary = match change {
        LinkChange::Renew => {
            renew(&txn, id).await?;
            "Made a new link to join by."
        }
        LinkChange::Withdraw => {
            Entity::delete_by_id(id).exec(&txn).await?;
            "Withdrew the link to join by."
        }
    };
    by.log_entry(app, Action::InviteToLeague, id, summary.into())
        .in_league(id)
        .log(&txn)
        .await?;
    txn.commit().await?;
    Ok(league)
}

pub(crate) async fn renew(txn: &DatabaseTransaction, league_id: LeagueId) -> Result<()> {
    let code = hex::encode(rand::random::<[u8; 16]>());
    sql::upsert(txn, Model { league_id, code }.into_active_model()).await
}

/// Gives the viewer an invitation, if `code` is that of the league's link.
pub(super) async fn redeem(
    app: &App,
    viewer: &Viewer,
    league_id: LeagueId,
    code: &str,
) -> Result<()> {
    if league_of(app, code)
        .await?
        .is_none_or(|league| league.id != league_id)
    {
        let message = "This link no longer works. Ask the commissioner for a new one.";
        return Err(Code::InvalidToken.at("code", message).into());
    }
    let invitation = league_invitation::Model {
        user_id: viewer.user,
        league_id,
    };
    sql::insert_if_absent(&app.db, invitation.into_active_model()).await?;
    Ok(())
}
