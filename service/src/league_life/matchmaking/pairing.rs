//! Turns pairs of tickets into games. Any number of nodes may try at once: each pair is checked again under its teams' locks.

use domain::rating::Seeker;
use entity::{
    game::{Mode, Visibility},
    id::{GameId, LeagueId, UserId},
    match_ticket::{Column, Connection, Entity, Model, Status},
    team_manager,
};
use sea_orm::{
    ActiveModelTrait, ActiveValue::Set, ColumnTrait, Condition, DatabaseTransaction, EntityTrait,
    IntoActiveModel, QueryFilter, QueryOrder, QuerySelect, Select, TransactionTrait,
};

use crate::{
    App, Error, Result,
    games::{self, Entrant, Opening, Opponent, Preparation},
    holdings::{
        decks, leagues,
        teams::{self, match_tickets::close},
    },
    platform::{
        announcements::{Announcement, announce},
        wakeups::{self, Due},
    },
};

const TICKETS_A_ROUND: u64 = 1000;

/// Waits until [`pair_all`] may have something to do.
pub async fn until_due(app: &App) {
    // A lone ticket for a game over days can only run out.
    const NEXT_DUE: &str = "
        SELECT min(due_at) FROM (
            SELECT CASE WHEN mode = 'live' OR count(*) > 1 THEN min(created_at) ELSE min(expires_at) END AS due_at
            FROM match_tickets WHERE status = 'waiting' GROUP BY league_id, mode, is_ranked
        ) AS queues";
    wakeups::until_due(app, &["match_tickets"], || Due::read(app, NEXT_DUE)).await;
}

/// Ends the tickets whose time is up, and pairs those whose windows have widened enough.
pub async fn pair_all(app: &App) -> Result<()> {
    let leagues = Entity::find()
        .filter(Column::Status.eq(Status::Waiting))
        .select_only()
        .column(Column::LeagueId);
    let leagues: Vec<LeagueId> = leagues.distinct().into_tuple().all(&app.db).await?;
    if !leagues.is_empty() {
        let txn = app.db.begin().await?;
        let is_past = Condition::all().add(Column::ExpiresAt.lte(app.clock.now()));
        close(&txn, is_past, Status::Expired).await?;
        close_if_playing_live(&txn, Condition::all()).await?;
        txn.commit().await?;
    }
    for league in leagues {
        pair_league(app, league).await?;
    }
    Ok(())
}

/// A team that has started a live game by other means must not be given a second one.
async fn close_if_playing_live(txn: &DatabaseTransaction, among: Condition) -> Result<()> {
    let playing = among
        .add(Column::Mode.eq(Mode::Live))
        .add(Column::TeamId.in_subquery(games::teams_playing_live()));
    close(txn, playing, Status::LiveGameStarted).await
}

/// The tickets that may be paired now.
fn available(app: &App) -> Select<Entity> {
    Entity::find()
        .filter(Column::Status.eq(Status::Waiting))
        .filter(Column::Connection.ne(Connection::Dropped))
        .filter(Column::ExpiresAt.gt(app.clock.now()))
}

pub(super) async fn pair_league(app: &App, league: LeagueId) -> Result<()> {
    let oldest_first = available(app)
        .filter(Column::LeagueId.eq(league))
        .order_by_asc(Column::CreatedAt)
        .order_by_asc(Column::Id);
    let tickets = oldest_first.limit(TICKETS_A_ROUND).all(&app.db).await?;
    if tickets.len() < 2 {
        return Ok(());
    }
    let ids: Vec<_> = tickets.iter().map(|ticket| ticket.team_id).collect();
    let teams = teams::by_ids(app, &ids).await?;
    let now = app.clock.now();
    let seats = team_manager::Entity::find()
        .filter(team_manager::Column::TeamId.eq_any(ids))
        .all(&app.db)
        .await?;
    let mut seekers = Vec::new();
    let mut managers = Vec::<Vec<UserId>>::new();
    for ticket in &tickets {
        let team = teams.iter().find(|team| team.id == ticket.team_id);
        seekers.push(Seeker {
            rating: team.map_or(0, |team| team.rating),
            waited: (now - ticket.created_at).to_std().unwrap_or_default(),
        });
        let own_seats = seats.iter().filter(|seat| seat.team_id == ticket.team_id);
        managers.push(own_seats.map(|seat| seat.user_id).collect());
    }
    let may_meet = |a: usize, b: usize| {
        tickets[a].mode == tickets[b].mode
            && tickets[a].is_ranked == tickets[b].is_ranked
            && !managers[a].iter().any(|user| managers[b].contains(user))
    };

    let rules = leagues::get(&app.db, league).await?.rules.ranked;
    for (first, second) in rules.pair(&seekers, may_meet) {
        // One pair that cannot be started must not hold up the others.
        if let Err(error) = start(app, [&tickets[first], &tickets[second]]).await {
            tracing::warn!(%error, "cannot start a matched game");
        }
    }
    Ok(())
}

/// Starts the game of two tickets, if both are still available. The team that has waited longer plays at home.
async fn start(app: &App, pair: [&Model; 2]) -> Result<()> {
    let txn = app.db.begin().await?;
    let teams = pair.map(|ticket| ticket.team_id);
    if pair[0].mode == Mode::Live {
        games::hold_live_lobbies(&txn, &teams).await?;
    }
    teams::lock(&txn, &teams).await?;
    close_if_playing_live(&txn, Condition::all().add(Column::TeamId.is_in(teams))).await?;
    let still_available = available(app)
        .filter(Column::Id.is_in(pair.map(|ticket| ticket.id)))
        .order_by_asc(Column::CreatedAt)
        .order_by_asc(Column::Id)
        .lock_exclusive()
        .all(&txn)
        .await?;
    let Ok([home, away]) = <[Model; 2]>::try_from(still_available) else {
        return Ok(txn.commit().await?);
    };
    if teams::share_a_manager(&txn, &teams).await? {
        return Ok(());
    }
    let host = entrant(&txn, &home).await?;
    let visitor = entrant(&txn, &away).await?;
    let (Some(host), Some(visitor)) = (host, visitor) else {
        return Ok(txn.commit().await?);
    };
    let id = GameId::generate();
    let opening = Opening {
        id,
        home: host,
        opponent: Opponent::Matched(visitor.into()),
        mode: home.mode,
        visibility: Visibility::Public,
        clock: None,
        is_ranked: home.is_ranked,
        rematch_of: None,
    };
    let record = opening.open(app, &txn).await?;
    mark_matched(&txn, home, id).await?;
    mark_matched(&txn, away, id).await?;
    txn.commit().await?;
    games::play_first_decisions(app, record).await;
    Ok(())
}

async fn mark_matched(txn: &DatabaseTransaction, ticket: Model, game: GameId) -> Result<()> {
    announce(txn, Announcement::Ticket { id: ticket.id }).await?;
    let mut ticket = ticket.into_active_model();
    ticket.status = Set(Status::Matched);
    ticket.game_id = Set(Some(game));
    ticket.update(txn).await?;
    Ok(())
}

/// The ticket's side in a new game. If its deck is gone or no longer legal, this ends the ticket instead.
async fn entrant(txn: &DatabaseTransaction, ticket: &Model) -> Result<Option<Entrant>> {
    if let Some(deck) = decks::find(txn, ticket.deck_id).await? {
        match Entrant::new(ticket.user_id, deck, ticket.mode, &Preparation::default()) {
            Ok(entrant) => return Ok(Some(entrant)),
            Err(Error::Refused(_)) => {}
            Err(error) => return Err(error),
        }
    }
    let this_ticket = Condition::all().add(Column::Id.eq(ticket.id));
    close(txn, this_ticket, Status::InvalidDeck).await?;
    Ok(None)
}
