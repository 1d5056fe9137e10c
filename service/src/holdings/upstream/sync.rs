//! Brings a team up to date with the service. All of it is fetched before any of it is stored.

use std::{collections::HashSet, time::Duration};

use chrono::Datelike;
use domain::{card::Card, game::MAX_ROSTER};
use entity::{
    admin_entry::Action,
    card::Origin,
    card_template,
    card_transfer::Reason,
    deck,
    id::{CardId, CardSetId, DeckId, LeagueId},
    team,
};
use formats::upstream::{self as wire, Id};
use futures_util::{StreamExt, TryStreamExt, stream};
use sea_orm::{
    ActiveModelTrait, ActiveValue::Set, ColumnTrait, DatabaseTransaction, EntityTrait,
    IntoActiveModel, QueryFilter, TransactionTrait,
};

use super::client::{Client, failed};
use crate::{
    App, Code, Error, Result,
    holdings::{
        cards::{self, NewCard},
        decks,
        leagues::{self, League},
        membership, sign_up,
        teams::{self, claims},
    },
    people::{accounts::Viewer, admin_log::Official, roles},
    platform::{
        rate_limits::{self, Limit},
        sql,
    },
};

const WHOLE_TEAM_WITHIN: Duration = Duration::from_secs(20);
const REQUESTS_AT_ONCE: usize = 8;

/// For a commissioner, or for a user whose Discord account the service names as the team's GM.
pub async fn sync_team_for(
    app: &App,
    viewer: &Viewer,
    league: LeagueId,
    id: &str,
) -> Result<team::Model> {
    let league = leagues::found(app, league).await?;
    if roles::is_commissioner(app, viewer, league.id).await? {
        return sync_team(app, Official::user(viewer), &league, id).await;
    }
    let account = sign_up::discord::account_of(app, viewer.user).await?;
    let account = account.ok_or_else(|| {
        Code::DiscordRequired.at("", "Sign in with Discord, or link it, to get your team.")
    })?;
    rate_limits::spend(app, Limit::GamesByUser, viewer.user, 1).await?;
    sync(app, &league, id, Some(&account.snowflake), None).await
}

pub async fn sync_team(app: &App, by: Official, league: &League, id: &str) -> Result<team::Model> {
    sync(app, league, id, None, Some(by)).await
}

/// Before a manager takes this deck into a game, if its team is one of the service's.
pub(crate) async fn refresh(app: &App, viewer: &Viewer, deck: DeckId) -> Result<()> {
    let team = deck::Entity::find_by_id(deck)
        .find_also_related(team::Entity)
        .one(&app.db)
        .await?
        .and_then(|(_, team)| team);
    let Some(team::Model {
        upstream_id: Some(id),
        league_id,
        ..
    }) = team.filter(|team| viewer.manages(team.id))
    else {
        return Ok(());
    };
    let league = leagues::get(&app.db, league_id).await?;
    if league.rules.upstream.is_none() {
        return Ok(());
    }
    rate_limits::spend(app, Limit::GamesByUser, viewer.user, 1).await?;
    let team = Box::pin(sync(app, &league, &id, None, None)).await?;
    let is_replaced = !teams::manager_ids(&app.db, &[team.id])
        .await?
        .contains(&viewer.user);
    Error::refuse_any(is_replaced.then(not_its_gm))
}

fn not_its_gm() -> crate::UserError {
    Code::TeamNotManaged.at(
        "",
        "The league's own service does not name you as this team's GM.",
    )
}

async fn sync(
    app: &App,
    league: &League,
    id: &str,
    gm: Option<&String>,
    by: Option<Official>,
) -> Result<team::Model> {
    let id = Id::try_from(serde_json::Value::from(id))
        .map_err(|why| Code::InvalidInput.at("upstreamId", format!("This is no id: {why}.")))?;
    let client = Client::of(app, league).await?;
    let fetch = async {
        let heading: wire::Team = client.get(&format!("/api/teams/{}", id.as_str())).await?;
        Error::refuse_any(
            gm.filter(|gm| !heading.gms.contains(gm))
                .map(|_| not_its_gm()),
        )?;
        Result::<_>::Ok((heading, fetch_roster(&client, league, &id).await?))
    };
    let (heading, roster) = tokio::time::timeout(WHOLE_TEAM_WITHIN, fetch)
        .await
        .map_err(|_| failed("did not send the whole team in time"))??;

    let txn = app.db.begin().await?;
    let templates = store_players(app, &txn, league, &roster).await?;
    let known = team::Entity::find()
        .filter(team::Column::LeagueId.eq(league.id))
        .filter(team::Column::UpstreamId.eq(id.as_str()));
    let team = match known.one(&txn).await? {
        Some(team) => {
            team::ActiveModel {
                name: Set(heading.name),
                ..team.into_active_model()
            }
            .update(&txn)
            .await?
        }
        None => {
            membership::bring_over(
                &txn,
                league,
                heading.name,
                Some(id.as_str().into()),
                app.clock.now(),
            )
            .await?
        }
    };
    teams::lock(&txn, &[team.id]).await?;
    if let Some(gm) = gm {
        claims::renew(&txn, team.id, gm).await?;
    }
    claims::set(&txn, team.id, &heading.gms).await?;
    store_roster(app, &txn, league, &team, templates).await?;
    if let Some(by) = by {
        let summary = format!("Fetched {}, with {} players.", team.name, roster.len());
        by.did(app, Action::SyncUpstream, team.id, summary)
            .in_league(league.id)
            .log(&txn)
            .await?;
    }
    txn.commit().await?;
    Ok(team)
}

async fn fetch_roster(client: &Client<'_>, league: &League, team: &Id) -> Result<Vec<Card>> {
    let path = format!("/api/teams/{}/roster", team.as_str());
    let wire::Roster { players } = client.get(&path).await?;
    let different: HashSet<_> = players.iter().map(Id::as_str).collect();
    if !(1..=MAX_ROSTER).contains(&players.len()) || different.len() < players.len() {
        return Err(failed(&format!(
            "must list from 1 to {MAX_ROSTER} players at {path}, each once"
        )));
    }
    stream::iter(players)
        .map(|id| fetch_player(client, league, id))
        .buffered(REQUESTS_AT_ONCE)
        .try_collect()
        .await
}

async fn fetch_player(client: &Client<'_>, league: &League, id: Id) -> Result<Card> {
    let path = format!("/api/players/{}", id.as_str());
    let player: wire::Player = client.get(&path).await?;
    let card = match &player.card_id {
        Some(card) => client.get(&format!("/api/cards/{}", card.as_str())).await?,
        None => wire::Card::default(),
    };
    player
        .sketch(id, card)
        .into_card(&league.rules)
        .map_err(|fault| failed(&format!("sent a player at {path} who {fault}")))
}

/// In a set of their own, which no pack is drawn from. Its row's lock makes a league's syncs take turns.
async fn store_players(
    app: &App,
    txn: &DatabaseTransaction,
    league: &League,
    roster: &[Card],
) -> Result<Vec<card_template::Model>> {
    let own_set = "INSERT INTO card_sets AS old (id, slug, name, season, credit, league_id, revision) VALUES ($1, $2, $3, $4, '', $5, 1)
        ON CONFLICT (slug) DO UPDATE SET revision = old.revision RETURNING id";
    // No imported set can have a colon in its slug.
    let slug = format!("upstream:{}", league.rules.slug);
    let values = [
        CardSetId::generate().into(),
        slug.into(),
        league.rules.name.as_str().into(),
        app.clock.now().year().into(),
        league.id.into(),
    ];
    let set = sql::column(txn, own_set, values)
        .await?
        .pop()
        .unwrap_or_default();
    cards::store_cards(txn, set, roster).await?;
    let stored = card_template::Entity::find().filter(card_template::Column::SetId.eq(set));
    Ok(stored
        .filter(card_template::Column::Key.is_in(roster.iter().map(|card| &card.key)))
        .all(txn)
        .await?)
}

/// The service says who owns these cards, so they cannot be traded here.
async fn store_roster(
    app: &App,
    txn: &DatabaseTransaction,
    league: &League,
    team: &team::Model,
    mut roster: Vec<card_template::Model>,
) -> Result<()> {
    let mut held = cards::of_team(txn, team.id).await?;
    let now = app.clock.now();
    held.retain(|card| card.row.origin == Origin::Upstream);
    let gone: Vec<_> = held
        .iter()
        .filter(|card| {
            roster
                .iter()
                .all(|template| template.id != card.template.id)
        })
        .map(|card| card.row.id)
        .collect();
    roster.retain(|template| held.iter().all(|card| card.template.id != template.id));
    let is_changed = !gone.is_empty() || !roster.is_empty();
    cards::hand_over(txn, &gone, team.id, None, Reason::Upstream, now).await?;
    let new = roster.into_iter().map(|template| NewCard {
        is_tradeable: false,
        ..NewCard::of(CardId::generate(), template)
    });
    cards::issue(txn, team.id, Origin::Upstream, new.collect(), now).await?;
    if is_changed || decks::usual(txn, team.id).await?.is_none() {
        decks::keep_roster_deck(app, txn, team.id, league).await?;
    }
    Ok(())
}
