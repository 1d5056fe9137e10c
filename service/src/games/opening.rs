//! Creates a game: a challenge to another team, or a game against the computer that starts at once.

use std::sync::Arc;

use domain::{
    clock::{GameClock, TimeControl, TimeControlError},
    deck,
    game::{PerSide, Roster, Setup, Side},
};
use entity::{
    game::{self, Mode, Seat, Seats, SecretSeed, Status, StoredClock, Visibility},
    game_setup::Copies,
    id::{DeckId, GameId, TeamId},
    notification::Kind,
    team,
};
use rand::RngExt;
use sea_orm::{
    ActiveEnum, ActiveModelTrait, ColumnTrait, DatabaseTransaction, EntityTrait, IntoActiveModel,
    PaginatorTrait, QueryFilter, TransactionTrait,
};

use super::{FORMAT, GameRecord, draft::Draft, store};
use crate::{
    App, Code, Error, Result,
    accounts::Viewer,
    cards::{self, LoadedSet},
    decks::{self, CheckedDeck},
    idempotency::Attempt,
    leagues::League,
    queue::{self, NotifyOfGame},
    teams,
};

/// Of those that a team has created.
const MOST_OPEN_GAMES: u64 = 1000;
/// The computer plays the one of so many starter packs that is nearest its opponent in points.
const COMPUTER_DECKS_DRAWN: usize = 5;

pub struct NewGame {
    pub deck: DeckId,
    pub opponent: Option<TeamId>,
    pub mode: Mode,
    pub visibility: Visibility,
    /// Seconds for a decision and in the bank, in place of the league's.
    pub clock: Option<(i32, i32)>,
    pub idempotency_key: Option<String>,
}

/// The deck names the team, which plays at home.
pub async fn create(app: &App, viewer: &Viewer, input: NewGame) -> Result<Arc<GameRecord>> {
    let (txn, now, id) = (app.db.begin().await?, app.clock.now(), GameId::generate());
    let fingerprint = (
        input.deck,
        input.opponent,
        input.mode.to_value(),
        input.visibility.to_value(),
        input.clock,
    );
    let attempt = Attempt {
        user: viewer.user,
        mutation: "gameCreate",
        key: input.idempotency_key.as_deref(),
        input: fingerprint,
    };
    if let Some(first) = attempt.first_result(&txn, &id, now).await? {
        txn.rollback().await?;
        return Ok(Arc::new(store::find(app, first).await?.ok_or_else(store::not_found)?));
    }
    let deck = decks::owned(&txn, viewer, input.deck).await?;
    let home = deck.to_roster("deckId")?;
    check_opponent(&txn, viewer, &input, &deck).await?;
    check_room(&txn, deck.team.id).await?;

    let home_seat =
        Seat { deck: Some(input.deck), is_ready: input.mode != Mode::Live, ..Seat::default() };
    let row = game::Model {
        id,
        league_id: deck.league().id,
        league_version: deck.league().version,
        mode: input.mode,
        visibility: input.visibility,
        status: Status::Pending,
        home_team_id: deck.team.id,
        away_team_id: input.opponent,
        seed: SecretSeed(app.rng().random::<[u8; 32]>().into()),
        format: FORMAT,
        seats: Seats(PerSide {
            home: home_seat,
            away: Seat { is_ready: input.mode == Mode::VsAi, ..Seat::default() },
        }),
        clock: time_control(&input, deck.league())?
            .map(|control| StoredClock(GameClock::new(control))),
        state: None,
        version: 0,
        sequence: 0,
        decision: 0,
        deadline: None,
        check_at: None,
        created_at: now,
        started_at: None,
        ended_at: None,
    };
    let mut draft =
        Draft::new(GameRecord::new(row.into_active_model().insert(&txn).await?, None), now);
    if input.mode == Mode::VsAi {
        let set = cards::loaded_set(app, &txn, deck.league()).await?;
        let away = computer_roster(app, &set, deck.league(), home.points())?;
        let setup =
            Arc::new(Setup { rules: deck.league().rules.game, rosters: PerSide { home, away } });
        draft.start(Copies {
            setup,
            cards: PerSide { home: deck.row.contents.0.cards.clone(), away: Vec::new() },
        })?;
        store::save(&txn, &mut draft).await?;
    } else {
        queue::enqueue(
            &txn,
            NotifyOfGame { game: id, kind: Kind::Challenge, side: Side::Away, sequence: 0 },
        )
        .await?;
    }
    txn.commit().await?;
    Ok(Arc::new(draft.record))
}

async fn check_opponent(
    txn: &DatabaseTransaction,
    viewer: &Viewer,
    input: &NewGame,
    deck: &CheckedDeck,
) -> Result<()> {
    let refuse = |code: Code, message| Err(code.at("opponentTeamId", message).into());
    match (input.mode, input.opponent) {
        (Mode::VsAi, None) => Ok(()),
        (Mode::VsAi, Some(_)) => {
            refuse(Code::InvalidOpponent, "A game against the computer takes no opponent.")
        }
        (_, None) => refuse(Code::InvalidOpponent, "Name the team to challenge."),
        (_, Some(opponent)) if viewer.manages(opponent) => {
            refuse(Code::InvalidOpponent, "You cannot challenge a team that you manage.")
        }
        (_, Some(opponent)) => match team::Entity::find_by_id(opponent).one(txn).await? {
            None => refuse(Code::TeamNotFound, "There is no such team."),
            Some(team) if team.league_id != deck.team.league_id => {
                refuse(Code::InvalidOpponent, "That team plays in another league.")
            }
            Some(_) => Ok(()),
        },
    }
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

fn time_control(input: &NewGame, league: &League) -> Result<Option<TimeControl>> {
    let usual = league.rules.clock;
    Ok(match (input.clock, input.mode) {
        (None, Mode::Live) => Some(usual.live),
        (None, Mode::Async) => Some(usual.correspondence),
        (None, Mode::VsAi) => None,
        (Some((decision, bank)), _) => {
            Some(TimeControl::new(decision.into(), bank.into()).map_err(|error| {
                Code::InvalidInput.at(
                    if error == TimeControlError::Bank {
                        "clock.bankSeconds"
                    } else {
                        "clock.decisionSeconds"
                    },
                    error,
                )
            })?)
        }
    })
}

fn computer_roster(app: &App, set: &LoadedSet, league: &League, points: u32) -> Result<Roster> {
    let packs = (0..COMPUTER_DECKS_DRAWN).filter_map(|_| {
        deck::draw_starter_pack(&set.cards, league.rules.starter_pack, &mut app.rng()).ok()
    });
    let pack = packs
        .min_by_key(|pack| deck::points(pack.iter().copied()).abs_diff(points))
        .ok_or_else(|| Error::internal(deck::NoStarterPack))?;
    deck::roster_of("Computer", &pack, &league.rules)
        .map_err(|faults| Error::internal(format!("the computer's deck is not valid: {faults:?}")))
}
