//! A manager asks for a game: of a team, of anyone, or of the computer.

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
    ActiveEnum, ColumnTrait, DatabaseTransaction, EntityTrait, PaginatorTrait, QueryFilter,
    TransactionTrait,
};

use super::{
    opening::{Opening, Opponent},
    seating::{self, Entrant, Preparation},
};
use crate::{
    App, Code, Result,
    games::{autoplay, record::GameRecord, storage},
    holdings::{
        decks::{self, CheckedDeck},
        teams, upstream,
    },
    people::accounts::Viewer,
    platform::{
        idempotency::Attempt,
        rate_limits::{self, Limit},
    },
};

/// A team may have created this many games that are not over.
const MOST_OPEN_GAMES: u64 = 1000;

/// The game that a manager asks for.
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

/// Makes a game. The deck names the team, which plays at home.
pub async fn create(app: &App, viewer: &Viewer, input: NewGame) -> Result<Arc<GameRecord>> {
    rate_limits::spend(app, Limit::GamesByUser, viewer.user, 1).await?;
    upstream::refresh(app, viewer, input.deck).await?;
    let txn = app.db.begin().await?;
    let id = GameId::generate();
    let NewGame {
        deck,
        opponent,
        mode,
        visibility,
        clock,
        is_ranked,
        level,
        ..
    } = input;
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
        return Ok(Arc::new(storage::get(app, first).await?));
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
    let opening = Opening {
        id,
        home,
        opponent,
        mode,
        visibility,
        clock,
        is_ranked,
        rematch_of: None,
    };
    let record = opening.open(app, &txn).await?;
    txn.commit().await?;
    Ok(autoplay::play_first_decisions(app, record).await)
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
    seating::require_no_common_manager(txn, viewer, deck.team.id, opponent, "opponentTeamId")
        .await?;
    match team::Entity::find_by_id(opponent).one(txn).await? {
        None => refuse(
            Code::TeamNotFound,
            "opponentTeamId",
            "There is no such team.",
        ),
        Some(team) if team.league_id != deck.team.league_id => {
            let message = format!("{} plays in another league.", team.name);
            Err(Code::InvalidOpponent.at("opponentTeamId", message).into())
        }
        Some(_) => {
            teams::require_open(txn, opponent, "opponentTeamId").await?;
            if teams::profiles::get(txn, opponent).await?.is_autopilot {
                let message = "The computer runs this team, and plays only its scheduled games.";
                return Err(Code::InvalidOpponent.at("opponentTeamId", message).into());
            }
            Ok(Opponent::Challenged(opponent))
        }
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

pub(crate) async fn check_room(txn: &DatabaseTransaction, team: TeamId) -> Result<()> {
    for locked in teams::lock(txn, &[team]).await? {
        teams::require_present(&locked, "deckId")?;
    }
    let open = game::Entity::find()
        .filter(game::Column::HomeTeamId.eq(team))
        .filter(game::Column::Status.is_in([Status::Pending, Status::Active]));
    if open.count(txn).await? >= MOST_OPEN_GAMES {
        let message = format!(
            "Your team has created {MOST_OPEN_GAMES} games that are not over. Finish one, or call one off."
        );
        return Err(Code::LimitReached.at("", message).into());
    }
    Ok(())
}
