//! Tickets: a team's wish for a game against whoever is nearest in rating.

mod pairing;

use chrono::{DateTime, TimeDelta, Utc};
use entity::{
    game::Mode,
    id::{DeckId, TeamId, TicketId},
    match_ticket::{Column, Connection, Entity, Model, Status},
};
use futures_util::{StreamExt, TryStreamExt};
pub use pairing::{pair_all, until_due};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, Condition, ConnectionTrait, DatabaseTransaction, EntityTrait,
    IntoActiveModel, QueryFilter, QuerySelect, Select, TransactionTrait,
};

use crate::{
    App, Code, Error, Result,
    games::{
        self,
        presence::{self, attendance::GRACE},
    },
    holdings::{
        decks,
        teams::{self, match_tickets},
        upstream,
    },
    people::accounts::Viewer,
    platform::{
        announcements::{self, Announcement},
        sql::statement,
    },
};

/// A live ticket lasts this long after its user was last seen.
const LIVE_TICKET_LASTS: TimeDelta = TimeDelta::seconds(60);
const ASYNC_TICKET_LASTS: TimeDelta = TimeDelta::days(1);

/// The kind of game that a team is looking for, and the deck that it would play.
pub struct Wish {
    pub deck: DeckId,
    pub mode: Mode,
    pub is_ranked: bool,
}

/// Starts a search for an opponent. A team has one ticket at a time: joining again gives the same one, with the deck
/// named last.
pub async fn join(app: &App, viewer: &Viewer, wish: Wish) -> Result<Model> {
    let lasts = match wish.mode {
        Mode::Live => LIVE_TICKET_LASTS,
        Mode::Async => ASYNC_TICKET_LASTS,
        Mode::VsAi => {
            let message = "The computer needs no match.";
            return Err(Code::InvalidInput.at("mode", message).into());
        }
    };
    upstream::refresh(app, viewer, wish.deck).await?;
    let txn = app.db.begin().await?;
    let now = app.clock.now();
    let deck = decks::owned(&txn, viewer, wish.deck).await?;
    deck.to_roster("deckId")?;
    teams::lock(&txn, &[deck.team.id]).await?;
    if wish.mode == Mode::Live {
        games::require_no_live_game(&txn, deck.team.id).await?;
    }
    let is_connected = presence::is_connected(app, &txn, viewer.user).await?;
    let ticket = Model {
        id: TicketId::generate(),
        league_id: deck.team.league_id,
        team_id: deck.team.id,
        user_id: viewer.user,
        deck_id: wish.deck,
        mode: wish.mode,
        is_ranked: wish.is_ranked,
        status: Status::Waiting,
        game_id: None,
        connection: if is_connected {
            Connection::Connected
        } else {
            Connection::Unseen
        },
        created_at: now,
        expires_at: now + lasts,
    };
    let ticket = store(&txn, ticket).await?;
    txn.commit().await?;
    // The ticket is committed, and the timer pairs it if this does not.
    if let Err(error) = pairing::pair_league(app, ticket.league_id).await {
        tracing::warn!(%error, "cannot pair a new ticket");
    }
    get(app, viewer, ticket.id).await
}

/// Inserts the ticket. If its team is waiting already, it takes the id and the place in line of that ticket.
async fn store(txn: &DatabaseTransaction, mut ticket: Model) -> Result<Model> {
    let Some(first) = waiting(ticket.team_id).lock_exclusive().one(txn).await? else {
        return Ok(ticket.into_active_model().insert(txn).await?);
    };
    if first.mode != ticket.mode || first.is_ranked != ticket.is_ranked {
        let message =
            "Your team is already looking for another kind of game. Stop that search first.";
        return Err(Code::TicketExists.at("mode", message).into());
    }
    ticket.id = first.id;
    ticket.created_at = first.created_at;
    Ok(ticket.into_active_model().reset_all().update(txn).await?)
}

/// Stops a search. A ticket that has been matched meanwhile stays so.
pub async fn leave(app: &App, viewer: &Viewer, id: TicketId) -> Result<Model> {
    let team = get(app, viewer, id).await?.team_id;
    let txn = app.db.begin().await?;
    teams::lock(&txn, &[team]).await?;
    match_tickets::close(&txn, Condition::all().add(Column::Id.eq(id)), Status::Left).await?;
    txn.commit().await?;
    get(app, viewer, id).await
}

/// The ticket, if it belongs to one of the viewer's teams.
pub async fn by_id(app: &App, viewer: &Viewer, id: TicketId) -> Result<Option<Model>> {
    let ticket = Entity::find_by_id(id).one(&app.db).await?;
    Ok(ticket.filter(|ticket| viewer.manages(ticket.team_id)))
}

async fn get(app: &App, viewer: &Viewer, id: TicketId) -> Result<Model> {
    let ticket = by_id(app, viewer, id).await?;
    Ok(ticket
        .ok_or_else(|| Code::TicketNotFound.at("ticketId", "Your teams have no such ticket."))?)
}

/// The team's waiting ticket. The caller sees to it that the viewer manages the team.
pub async fn of_team(app: &App, team: TeamId) -> Result<Option<Model>> {
    Ok(waiting(team).one(&app.db).await?)
}

fn waiting(team: TeamId) -> Select<Entity> {
    Entity::find()
        .filter(Column::TeamId.eq(team))
        .filter(Column::Status.eq(Status::Waiting))
}

/// Checks now that the ticket is the viewer's. The future gives it once it has stopped waiting.
pub async fn outcome(
    app: &App,
    viewer: &Viewer,
    id: TicketId,
) -> Result<impl Future<Output = Result<Model>> + use<>> {
    let news = announcements::follow(app, move |news| {
        matches!(news, Announcement::Ticket { id: other } if other == id).then_some(())
    });
    let mut news = news.await?.boxed();
    let ticket = get(app, viewer, id).await?;
    let app = app.clone();
    let viewer = viewer.clone();
    Ok(async move {
        if ticket.status != Status::Waiting {
            return Ok::<_, Error>(ticket);
        }
        news.try_next().await?;
        get(&app, &viewer, id).await
    })
}

/// A live ticket lasts while its user is connected or making requests. Once they drop, only a new socket saves it.
pub(crate) async fn note_presence(
    txn: &DatabaseTransaction,
    requests: &serde_json::Value,
    now: DateTime<Utc>,
) -> Result<()> {
    const NOTE: &str = "
        WITH seen AS (
            SELECT id, user_id IN (SELECT unnest(users) FROM live_nodes) AS is_connected,
                   user_id IN (SELECT user_id FROM jsonb_to_recordset($1) AS (user_id uuid)) AS has_asked
            FROM match_tickets WHERE status = 'waiting' AND mode = 'live'
            FOR UPDATE SKIP LOCKED
        )
        UPDATE match_tickets
        SET connection = CASE WHEN is_connected THEN 'connected' WHEN connection = 'connected' THEN 'dropped' ELSE connection END,
            expires_at = CASE WHEN connection = 'connected' AND NOT is_connected THEN $3 ELSE $2 END
        FROM seen
        WHERE match_tickets.id = seen.id AND (is_connected OR connection = 'connected' OR connection = 'unseen' AND has_asked)";
    let values = [
        requests.clone().into(),
        (now + LIVE_TICKET_LASTS).into(),
        (now + GRACE).into(),
    ];
    txn.execute_raw(statement(NOTE, values)).await?;
    Ok(())
}
