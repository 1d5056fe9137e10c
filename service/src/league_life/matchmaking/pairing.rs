//! Turns pairs of tickets into games. Any number of nodes may try at once: each pair is checked again under its teams' locks.

use domain::rating::Seeker;
use entity::{
    game::{Mode, Visibility},
    id::{GameId, LeagueId},
    match_ticket::{ActiveModel, Column, Connection, Entity, Model, Status},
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
    platform::announcements::{Announcement, announce},
};

const TICKETS_A_ROUND: u64 = 1000;

/// Ends the tickets whose time is up, and pairs those whose windows have widened enough.
pub async fn pair_all(app: &App) -> Result<()> {
    let leagues = Entity::find()
        .filter(Column::Status.eq(Status::Waiting))
        .select_only()
        .column(Column::LeagueId);
    let leagues: Vec<LeagueId> = leagues.distinct().into_tuple().all(&app.db).await?;
    if !leagues.is_empty() {
        let txn = app.db.begin().await?;
        close(
            &txn,
            Condition::all().add(Column::ExpiresAt.lte(app.clock.now())),
            Status::Expired,
        )
        .await?;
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
    let managers_of = |ticket: &Model| {
        seats
            .iter()
            .filter(|seat| seat.team_id == ticket.team_id)
            .map(|seat| seat.user_id)
            .collect::<Vec<_>>()
    };
    let managers: Vec<_> = tickets.iter().map(managers_of).collect();
    let seeker = |ticket: &Model| Seeker {
        rating: teams
            .iter()
            .find(|team| team.id == ticket.team_id)
            .map_or(0, |team| team.rating),
        waited: (now - ticket.created_at).to_std().unwrap_or_default(),
    };
    let kind = |index: usize| (tickets[index].mode, tickets[index].is_ranked);
    let may_meet =
        |a, b| kind(a) == kind(b) && !managers[a].iter().any(|user| managers[b].contains(user));

    let rules = leagues::get(&app.db, league).await?.rules.ranked;
    for (first, second) in rules.pair(&tickets.iter().map(seeker).collect::<Vec<_>>(), may_meet) {
        // One pair that cannot be started must not hold up the others.
        if let Err(error) = start(app, [&tickets[first], &tickets[second]]).await {
            tracing::warn!(%error, "cannot start a matched game");
        }
    }
    Ok(())
}

/// The team that has waited longer plays at home.
async fn start(app: &App, pair: [&Model; 2]) -> Result<()> {
    let txn = app.db.begin().await?;
    let teams = pair.map(|ticket| ticket.team_id);
    if pair[0].mode == Mode::Live {
        games::hold_live_lobbies(&txn, &teams).await?;
    }
    teams::lock(&txn, &teams).await?;
    close_if_playing_live(&txn, Condition::all().add(Column::TeamId.is_in(teams))).await?;
    let still = available(app).filter(Column::Id.is_in(pair.map(|ticket| ticket.id)));
    let still = still
        .order_by_asc(Column::CreatedAt)
        .order_by_asc(Column::Id)
        .lock_exclusive()
        .all(&txn)
        .await?;
    let Ok([home, away]) = <[Model; 2]>::try_from(still) else {
        return Ok(txn.commit().await?);
    };
    if teams::share_a_manager(&txn, &teams).await? {
        return Ok(());
    }
    let mut opened = None;
    if let (Some(host), Some(visitor)) = (entrant(&txn, &home).await?, entrant(&txn, &away).await?)
    {
        let id = GameId::generate();
        let mode = home.mode;
        let opening = Opening {
            id,
            home: host,
            opponent: Opponent::Matched(visitor.into()),
            mode,
            visibility: Visibility::Public,
            clock: None,
            is_ranked: home.is_ranked,
            rematch_of: None,
        };
        opened = Some(opening.open(app, &txn).await?);
        for ticket in [home, away] {
            announce(&txn, Announcement::Ticket { id: ticket.id }).await?;
            ActiveModel {
                status: Set(Status::Matched),
                game_id: Set(Some(id)),
                ..ticket.into_active_model()
            }
            .update(&txn)
            .await?;
        }
    }
    txn.commit().await?;
    if let Some(record) = opened {
        games::play_first_decisions(app, record).await;
    }
    Ok(())
}

/// Ends the ticket instead, if its deck is gone or no longer legal.
async fn entrant(txn: &DatabaseTransaction, ticket: &Model) -> Result<Option<Entrant>> {
    let deck = decks::find(txn, ticket.deck_id).await?;
    match deck.map(|deck| Entrant::new(ticket.user_id, deck, ticket.mode, &Preparation::default()))
    {
        None | Some(Err(Error::Refused(_))) => close(
            txn,
            Condition::all().add(Column::Id.eq(ticket.id)),
            Status::InvalidDeck,
        )
        .await
        .map(|()| None),
        entrant => entrant.transpose(),
    }
}
