//! A manager asks for a game: of a team, of anyone, of the computer, or of the last opponent again.

use std::sync::Arc;

use domain::{
    clock::{TimeControl, TimeControlError},
    manager::Level,
};
use entity::{
    game::{self, Mode, Status, Visibility},
    id::{DeckId, GameId, TeamId},
    team,
};
use sea_orm::{
    ActiveEnum, ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait, PaginatorTrait,
    QueryFilter, QuerySelect, TransactionTrait,
};

use super::{
    GameRecord, Opening, Opponent, lobby,
    seating::{self, Entrant, Preparation},
    store,
};
use crate::{
    App, Code, Result,
    accounts::Viewer,
    decks::{self, CheckedDeck},
    idempotency::Attempt,
    rate_limits::{self, Limit},
    teams, upstream,
};

/// Of those that a team has created.
const MOST_OPEN_GAMES: u64 = 1000;

pub struct NewGame {
    pub deck: DeckId,
    /// Without one, the seat is open to any team of the league.
    pub opponent: Option<TeamId>,
    pub mode: Mode,
    pub visibility: Visibility,
    /// Seconds for a decision and in the bank, in place of the league's.
    pub clock: Option<(i32, i32)>,
    pub is_ranked: bool,
    pub level: Option<Level>,
    pub preparation: Preparation,
    pub idempotency_key: Option<String>,
}

/// The deck names the team, which plays at home.
pub async fn create(app: &App, viewer: &Viewer, input: NewGame) -> Result<Arc<GameRecord>> {
    rate_limits::spend(app, Limit::GamesByUser, viewer.user, 1).await?;
    upstream::refresh(app, viewer, input.deck).await?;
    let (txn, id) = (app.db.begin().await?, GameId::generate());
    let NewGame { deck, opponent, mode, visibility, clock, is_ranked, level, .. } = input;
    let attempt = Attempt {
        user: viewer.user,
        mutation: "gameCreate",
        key: input.idempotency_key.as_deref(),
        input: (
            deck,
            opponent,
            mode.to_value(),
            visibility.to_value(),
            clock,
            is_ranked,
            level,
            &input.preparation,
        ),
    };
    if let Some(first) = attempt.first_result(&txn, &id, app.clock.now()).await? {
        txn.rollback().await?;
        return Ok(Arc::new(store::get(app, first).await?));
    }
    let home = Entrant::new(
        viewer.user,
        decks::owned(&txn, viewer, deck).await?,
        mode,
        &input.preparation,
    )?;
    let opponent = check_opponent(&txn, viewer, &input, &home.deck).await?;
    check_room(&txn, home.deck.team.id).await?;
    let clock = clock.map(time_control).transpose()?;
    let opening =
        Opening { id, home, opponent, mode, visibility, clock, is_ranked, rematch_of: None };
    let record = opening.open(app, &txn).await?;
    txn.commit().await?;
    Ok(super::get_going(app, record).await)
}

/// A game has one rematch, on the same terms. Whoever asks first plays at home, and the other's asking accepts it.
pub async fn rematch(
    app: &App,
    viewer: &Viewer,
    id: GameId,
    deck: Option<DeckId>,
) -> Result<Arc<GameRecord>> {
    rate_limits::spend(app, Limit::GamesByUser, viewer.user, 1).await?;
    let first = store::get(app, id).await?;
    let (side, row) = (first.managed_side(viewer)?, &first.row);
    if row.status != Status::Completed {
        return Err(Code::GameNotCompleted
            .at("gameId", "Only a completed game has a rematch.")
            .into());
    }
    let (own, deck) =
        (first.team(side).unwrap_or_default(), deck.or(first.seat(side).deck).unwrap_or_default());

    let txn = app.db.begin().await?;
    teams::lock(&txn, &[row.home_team_id, row.away_team_id.unwrap_or_default()]).await?;
    if let Some(second) = rematch_of(&txn, id).await? {
        txn.rollback().await?;
        let second = store::get(app, second).await?;
        let side = second.managed_side(viewer)?;
        if second.has_accepted(side) || second.is_over() {
            return Ok(Arc::new(second));
        }
        return lobby::accept(app, viewer, second.row.id, None, deck, Preparation::default()).await;
    }
    let deck = decks::owned(&txn, viewer, deck).await?;
    if deck.team.id != own {
        return Err(Code::DeckNotOwned.at("deckId", "This deck belongs to another team.").into());
    }
    let opponent = match first.team(side.opponent()) {
        Some(other) => seating::require_strangers(&txn, viewer, own, other, "gameId")
            .await
            .map(|()| Opponent::Challenged(other))?,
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
        rematch_of: Some(id),
    };
    let record = opening.open(app, &txn).await?;
    txn.commit().await?;
    Ok(super::get_going(app, record).await)
}

async fn rematch_of(db: &impl ConnectionTrait, id: GameId) -> Result<Option<GameId>> {
    let rematch = game::Entity::find().filter(game::Column::RematchOf.eq(id));
    Ok(rematch.select_only().column(game::Column::Id).into_tuple().one(db).await?)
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
    let Some(id) = rematch_of(&app.db, first.row.id).await? else { return Ok(None) };
    super::by_id(app, viewer, id).await
}

async fn check_opponent(
    txn: &DatabaseTransaction,
    viewer: &Viewer,
    input: &NewGame,
    deck: &CheckedDeck,
) -> Result<Opponent> {
    let refuse = |code: Code, field, message| Err(code.at(field, message).into());
    let opponent = match (input.mode, input.opponent) {
        (Mode::VsAi, Some(_)) => {
            return refuse(
                Code::InvalidOpponent,
                "opponentTeamId",
                "A game against the computer takes no opponent.",
            );
        }
        (Mode::VsAi, None) if input.is_ranked => {
            return refuse(
                Code::InvalidInput,
                "isRanked",
                "A game against the computer cannot be ranked.",
            );
        }
        (Mode::VsAi, None) => return Ok(Opponent::Computer(input.level.unwrap_or_default())),
        _ if input.level.is_some() => {
            return refuse(
                Code::InvalidInput,
                "computerLevel",
                "Only a game against the computer has a level.",
            );
        }
        (_, None) => return Ok(Opponent::Open),
        (_, Some(opponent)) => opponent,
    };
    teams::lock(txn, &[deck.team.id, opponent]).await?;
    seating::require_strangers(txn, viewer, deck.team.id, opponent, "opponentTeamId").await?;
    match team::Entity::find_by_id(opponent).one(txn).await? {
        None => refuse(Code::TeamNotFound, "opponentTeamId", "There is no such team."),
        Some(team) if team.league_id != deck.team.league_id => {
            refuse(Code::InvalidOpponent, "opponentTeamId", "That team plays in another league.")
        }
        Some(_) => Ok(Opponent::Challenged(opponent)),
    }
}

fn time_control((decision, bank): (i32, i32)) -> Result<TimeControl> {
    TimeControl::new(decision.into(), bank.into()).map_err(|error| {
        let field = if error == TimeControlError::Bank {
            "clock.bankSeconds"
        } else {
            "clock.decisionSeconds"
        };
        Code::InvalidInput.at(field, error).into()
    })
}

async fn check_room(txn: &DatabaseTransaction, team: TeamId) -> Result<()> {
    teams::lock(txn, &[team]).await?;
    let open = game::Entity::find()
        .filter(game::Column::HomeTeamId.eq(team))
        .filter(game::Column::Status.is_in([Status::Pending, Status::Active]));
    if open.count(txn).await? >= MOST_OPEN_GAMES {
        return Err(Code::LimitReached
            .at(
                "",
                format!("A team may have {MOST_OPEN_GAMES} unfinished games of its own making."),
            )
            .into());
    }
    Ok(())
}
