//! A manager asks for another game against the same opponent, on the same terms.

use std::sync::Arc;

use domain::game::Side;
use entity::{
    game::{self, Status},
    id::{DeckId, GameId, TeamId},
};
use sea_orm::{
    ActiveValue::Set, ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait, QueryFilter,
    QuerySelect, TransactionTrait,
};

use super::{
    challenges::check_room,
    closing,
    opening::{Opening, Opponent},
    seating::{self, Entrant, Preparation},
};
use crate::{
    App, Code, Result,
    games::{autoplay, lobby, record::GameRecord, storage},
    holdings::{
        decks::{self, CheckedDeck},
        teams,
    },
    people::accounts::Viewer,
    platform::{
        rate_limits::{self, Limit},
        sql::statement,
    },
};

/// The last of the rematches that follow from a game, or the game itself if it has none.
const LATEST: &str = "
    WITH RECURSIVE chain (id, depth) AS (
        SELECT $1::uuid, 0
        UNION ALL SELECT games.id, depth + 1 FROM chain JOIN games ON games.rematch_of = chain.id
    )
    SELECT * FROM games WHERE id = (SELECT id FROM chain ORDER BY depth DESC LIMIT 1)";

/// Whoever asks first plays at home, and the other's asking accepts it.
///
/// Two teams have one rematch going at a time. Once that is played or called off, asking makes another.
pub async fn rematch(
    app: &App,
    viewer: &Viewer,
    id: GameId,
    deck: Option<DeckId>,
) -> Result<Arc<GameRecord>> {
    rate_limits::spend(app, Limit::GamesByUser, viewer.user, 1).await?;
    let first = storage::get(app, id).await?;
    let side = first.managed_side(viewer)?;
    let row = &first.row;
    if row.status != Status::Completed {
        let message = "Only a game that has been played to a result has a rematch.";
        return Err(Code::GameNotCompleted.at("gameId", message).into());
    }
    let teams: Vec<_> = Side::BOTH
        .into_iter()
        .filter_map(|side| first.team(side))
        .collect();

    let txn = app.db.begin().await?;
    teams::lock(&txn, &teams).await?;
    let latest = game::Entity::find()
        .from_raw_sql(statement(LATEST, [id.into()]))
        .one(&txn)
        .await?;
    let latest = latest.ok_or_else(storage::not_found)?;
    let follows = match latest.status {
        Status::Completed => Some(latest.id),
        Status::Abandoned => give_up_place(&txn, &latest).await?,
        Status::Pending | Status::Active => {
            txn.rollback().await?;
            return join(app, viewer, &first, latest.id, deck).await;
        }
    };
    let deck = deck_for_rematch(&txn, viewer, &first, deck).await?;
    let own = deck.team.id;
    let opponent = match first.team(side.opponent()) {
        Some(other) => {
            seating::require_no_common_manager(&txn, viewer, own, other, "gameId").await?;
            closing::require_open_opponent(&txn, &first, side).await?;
            Opponent::Challenged(other)
        }
        None => Opponent::Computer(row.terms.level),
    };
    check_room(&txn, own).await?;
    let opening = Opening {
        id: GameId::generate(),
        home: Entrant::new(viewer.user, deck, row.mode, &Preparation::default())?,
        opponent,
        mode: row.mode,
        visibility: row.visibility,
        clock: row.clock.as_ref().map(|clock| clock.0.control()),
        is_ranked: row.is_ranked,
        rematch_of: follows,
    };
    let record = opening.open(app, &txn).await?;
    txn.commit().await?;
    Ok(autoplay::play_first_decisions(app, record).await)
}

/// A rematch that was called off makes way for another. This gives the game that it followed.
async fn give_up_place(
    txn: &DatabaseTransaction,
    called_off: &game::Model,
) -> Result<Option<GameId>> {
    game::Entity::update_many()
        .set(game::ActiveModel {
            rematch_of: Set(None),
            ..Default::default()
        })
        .filter(game::Column::Id.eq(called_off.id))
        .exec(txn)
        .await?;
    Ok(called_off.rematch_of)
}

/// Accepts the rematch that is going, unless the viewer's side has already.
async fn join(
    app: &App,
    viewer: &Viewer,
    first: &GameRecord,
    rematch: GameId,
    deck: Option<DeckId>,
) -> Result<Arc<GameRecord>> {
    let record = storage::get(app, rematch).await?;
    if record.has_accepted(record.managed_side(viewer)?) {
        return Ok(Arc::new(record));
    }
    let deck = deck_for_rematch(&app.db, viewer, first, deck).await?;
    lobby::accept(
        app,
        viewer,
        rematch,
        None,
        deck.row.id,
        Preparation::default(),
    )
    .await
}

/// The deck that is named, or else that of the first game, or else the team's usual one.
async fn deck_for_rematch(
    db: &impl ConnectionTrait,
    viewer: &Viewer,
    first: &GameRecord,
    named: Option<DeckId>,
) -> Result<CheckedDeck> {
    let side = first.managed_side(viewer)?;
    let team = first.team(side).ok_or_else(storage::not_found)?;
    if let Some(named) = named {
        return of_team(decks::owned(db, viewer, named).await?, team);
    }
    if let Some(played) = first.seat(side).deck
        && let Some(deck) = decks::find(db, played).await?.filter(CheckedDeck::is_valid)
    {
        return Ok(deck);
    }
    let none = || Code::InvalidDeck.at("deckId", "Your team needs a legal deck for a rematch.");
    Ok(decks::usual(db, team).await?.ok_or_else(none)?)
}

fn of_team(deck: CheckedDeck, team: TeamId) -> Result<CheckedDeck> {
    if deck.team.id == team {
        return Ok(deck);
    }
    let message = format!(
        "This deck belongs to {}, which did not play this game.",
        deck.team.name
    );
    Err(Code::DeckNotOwned.at("deckId", message).into())
}

/// A share code opens one game, so a private rematch is for its managers alone.
pub async fn find_rematch(
    app: &App,
    viewer: Option<&Viewer>,
    first: &GameRecord,
) -> Result<Option<Arc<GameRecord>>> {
    if first.row.status != Status::Completed || first.check_visible_to(viewer.into()).is_err() {
        return Ok(None);
    }
    let rematch = game::Entity::find().filter(game::Column::RematchOf.eq(first.row.id));
    match rematch
        .select_only()
        .column(game::Column::Id)
        .into_tuple()
        .one(&app.db)
        .await?
    {
        Some(id) => storage::by_id(app, viewer, id).await,
        None => Ok(None),
    }
}
