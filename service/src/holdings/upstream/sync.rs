//! Brings a team up to date with its league's own service. All of it is fetched before any of it is
//! stored.

use std::{collections::HashSet, time::Duration};

use chrono::Datelike;
use domain::{
    card::{Card, ScoutingEntry},
    game::MAX_ROSTER,
};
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
    App, Code, Result, UserError,
    holdings::{
        cards::{self, NewCard, scouting},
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

/// On whose behalf a team is fetched.
#[derive(Clone, Copy)]
enum Requester<'a> {
    /// The fetch is logged.
    Official(Official),
    /// A user asks for their team, and the service must name this Discord id as its GM.
    Gm(&'a String),
    /// A game is about to be played with the team.
    Game,
}

/// All that the service says of a player.
struct FetchedPlayer {
    card: Card,
    scouting: Vec<ScoutingEntry>,
}

/// The slug of the set that holds the service's players. No imported set can have a colon in its slug.
pub(crate) fn set_slug(league: &League) -> String {
    format!("upstream:{}", league.rules.slug)
}

/// Fetches a team for a commissioner, or for a user whose Discord account the service names as the
/// team's GM.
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
    sync(app, &league, id, Requester::Gm(&account.snowflake)).await
}

/// Fetches a team, which is made if it is new, and logs that.
pub async fn sync_team(app: &App, by: Official, league: &League, id: &str) -> Result<team::Model> {
    sync(app, league, id, Requester::Official(by)).await
}

/// Fetches the deck's team again before a manager takes it into a game, if the team is one of the
/// service's.
pub(crate) async fn refresh(app: &App, viewer: &Viewer, deck: DeckId) -> Result<()> {
    let deck = deck::Entity::find_by_id(deck).find_also_related(team::Entity);
    let Some((_, Some(team))) = deck.one(&app.db).await? else {
        return Ok(());
    };
    let id = match &team.upstream_id {
        Some(id) if viewer.manages(team.id) => id,
        _ => return Ok(()),
    };
    let league = leagues::get(&app.db, team.league_id).await?;
    if league.rules.upstream.is_none() {
        return Ok(());
    }
    rate_limits::spend(app, Limit::GamesByUser, viewer.user, 1).await?;
    let team = Box::pin(sync(app, &league, id, Requester::Game)).await?;
    // The service may have named other GMs meanwhile.
    if !teams::is_manager(&app.db, team.id, viewer.user).await? {
        return Err(not_its_gm().into());
    }
    Ok(())
}

fn not_its_gm() -> UserError {
    let message = "The league's own service does not name you as this team's GM.";
    Code::TeamNotManaged.at("", message)
}

async fn sync(
    app: &App,
    league: &League,
    id: &str,
    requester: Requester<'_>,
) -> Result<team::Model> {
    let id = Id::try_from(serde_json::Value::from(id))
        .map_err(|why| Code::InvalidInput.at("upstreamId", format!("This is no id: {why}.")))?;
    let client = Client::of(app, league).await?;
    let fetch = async {
        let heading: wire::Team = client.get(&format!("/api/teams/{}", id.as_str())).await?;
        if let Requester::Gm(gm) = requester
            && !heading.gms.contains(gm)
        {
            return Err(not_its_gm().into());
        }
        Result::<_>::Ok((heading, fetch_roster(&client, league, &id).await?))
    };
    let (heading, roster) = tokio::time::timeout(WHOLE_TEAM_WITHIN, fetch)
        .await
        .map_err(|_| failed("did not send the whole team in time"))??;

    let txn = app.db.begin().await?;
    let templates = store_players(app, &txn, league, &roster).await?;
    let team = store_team(app, &txn, league, &id, heading.name).await?;
    teams::lock(&txn, &[team.id]).await?;
    if let Requester::Gm(gm) = requester {
        claims::renew(&txn, team.id, gm).await?;
    }
    claims::set(&txn, team.id, &heading.gms).await?;
    store_roster(app, &txn, league, &team, templates).await?;
    if let Requester::Official(by) = requester {
        let summary = format!("Fetched {}, with {} players.", team.name, roster.len());
        by.log_entry(app, Action::SyncUpstream, team.id, summary)
            .in_league(league.id)
            .log(&txn)
            .await?;
    }
    txn.commit().await?;
    Ok(team)
}

/// Renames the team that has this id in the service, or makes it.
async fn store_team(
    app: &App,
    txn: &DatabaseTransaction,
    league: &League,
    id: &Id,
    name: String,
) -> Result<team::Model> {
    let known = team::Entity::find()
        .filter(team::Column::LeagueId.eq(league.id))
        .filter(team::Column::UpstreamId.eq(id.as_str()));
    let Some(team) = known.one(txn).await? else {
        let upstream_id = Some(id.as_str().into());
        return membership::bring_over(txn, league, name, upstream_id, app.clock.now()).await;
    };
    let mut team = team.into_active_model();
    team.name = Set(name);
    Ok(team.update(txn).await?)
}

async fn fetch_roster(
    client: &Client<'_>,
    league: &League,
    team: &Id,
) -> Result<Vec<FetchedPlayer>> {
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

async fn fetch_player(client: &Client<'_>, league: &League, id: Id) -> Result<FetchedPlayer> {
    let path = format!("/api/players/{}", id.as_str());
    let player: wire::Player = client.get(&path).await?;
    let card = match &player.card_id {
        Some(card) => client.get(&format!("/api/cards/{}", card.as_str())).await?,
        None => wire::Card::default(),
    };
    let scouting = player.scouting(&card);
    let card = player
        .sketch(id, card)
        .into_card(&league.rules)
        .map_err(|fault| failed(&format!("sent a player at {path} who {fault}")))?;
    Ok(FetchedPlayer { card, scouting })
}

/// Stores the players in a set of their own, which no pack is drawn from. Its row's lock makes a
/// league's syncs take turns.
async fn store_players(
    app: &App,
    txn: &DatabaseTransaction,
    league: &League,
    roster: &[FetchedPlayer],
) -> Result<Vec<card_template::Model>> {
    let own_set = "
        INSERT INTO card_sets AS old (id, slug, name, season, credit, league_id, revision)
        VALUES ($1, $2, $3, $4, '', $5, 1)
        ON CONFLICT (slug) DO UPDATE SET revision = old.revision RETURNING id";
    let values = [
        CardSetId::generate().into(),
        set_slug(league).into(),
        league.rules.name.as_str().into(),
        app.clock.now().year().into(),
        league.id.into(),
    ];
    let set: CardSetId = sql::value(txn, own_set, values).await?;
    let cards: Vec<_> = roster.iter().map(|player| player.card.clone()).collect();
    cards::store_cards(txn, set, &cards).await?;
    let templates = card_template::Entity::find()
        .filter(card_template::Column::SetId.eq(set))
        .filter(card_template::Column::Key.is_in(cards.iter().map(|card| &card.key)))
        .all(txn)
        .await?;

    let reports = templates.iter().filter_map(|template| {
        let player = roster
            .iter()
            .find(|player| player.card.key == template.key)?;
        Some((template.id, player.scouting.clone()))
    });
    scouting::store(txn, reports.collect()).await?;
    Ok(templates)
}

/// Makes the team's copies match its roster. The service says who owns these cards, so they cannot
/// be traded here.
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
    let is_on_roster = |id| roster.iter().any(|template| template.id == id);
    let gone = held.iter().filter(|card| !is_on_roster(card.template.id));
    let gone: Vec<_> = gone.map(|card| card.row.id).collect();
    roster.retain(|template| held.iter().all(|card| card.template.id != template.id));
    let is_changed = !gone.is_empty() || !roster.is_empty();
    cards::hand_over(txn, &gone, team.id, None, Reason::Upstream, now).await?;
    let new = roster.into_iter().map(|template| NewCard {
        is_tradeable: false,
        ..NewCard::of(CardId::generate(), template)
    });
    cards::issue(txn, team.id, Origin::Upstream, new.collect(), now).await?;
    if is_changed || decks::usual(txn, team.id).await?.is_none() {
        decks::update_roster_deck(app, txn, team.id, league).await?;
    }
    Ok(())
}
