//! The ways in which a use case fails, and how the database's errors map to them.

use std::{fmt::Display, time::Duration};

use domain::{card::Position, game::RosterSlot};
use entity::id::CardId;
use sea_orm::{DbErr, RuntimeErr, sqlx};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// The input is wrong, and nothing was changed.
    #[error("{}", .0.iter().map(|error| error.message.as_str()).collect::<Vec<_>>().join(" "))]
    Refused(Vec<UserError>),
    #[error("Sign in to do this.")]
    Unauthenticated,
    #[error("{0}")]
    Forbidden(&'static str),
    #[error("Too many requests. Try again in {} s.", .0.as_secs_f64().ceil())]
    RateLimited(Duration),
    /// The failure may pass, so the request is worth trying again. The text is for the log.
    #[error("{0}")]
    Unavailable(String),
    /// The server is at fault. The text is for the log.
    #[error("{0}")]
    Internal(String),
}

/// One thing wrong with an input, and what a client needs to mend it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UserError {
    pub code: Code,
    /// The path to the fault within the input. It is empty if no one field is at fault.
    pub field: Vec<String>,
    pub message: String,
    pub card: Option<CardId>,
    pub roster_slot: Option<RosterSlot>,
    pub valid_positions: Option<Vec<Position>>,
    pub current_price: Option<i32>,
    /// The line of a league's file that is at fault.
    pub line: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    InvalidInput,
    IdempotencyKeyReused,
    LimitReached,
    InvalidEmail,
    InvalidUsername,
    WeakPassword,
    EmailExists,
    UsernameExists,
    InvalidCredentials,
    InvalidRefreshToken,
    LeagueNotFound,
    TeamNotFound,
    TeamNotManaged,
    TeamExists,
    DeckNotFound,
    DeckNotOwned,
    CardNotFound,
    CardNotOwned,
    DuplicateCards,
    PointsExceeded,
    TooManyCards,
    InsufficientPitchers,
    InsufficientHitters,
    InvalidLineupSize,
    CardNotInDeck,
    PitcherInLineup,
    InvalidStartingPitcher,
    InvalidPosition,
    InvalidDeck,
    InvalidOpponent,
    GameNotFound,
    GameNotPending,
    GameNotAccepted,
    GameNotActive,
    InvalidNonce,
    NonceLocked,
    NotYourTurn,
    StaleDecision,
    InvalidOption,
    IllegalChange,
    FeatureDisabled,
    GamesRequired,
    InsufficientBalance,
    InvalidPrice,
    PackNotFound,
    InvalidRecipe,
    InvalidCardCount,
    CardIsListed,
    CardInDeck,
    CardNotTradeable,
    CardsNotSameTemplate,
    CardsNotSameRarity,
    MaxRarityReached,
    ListingNotFound,
    ListingNotAvailable,
    CannotBuyOwnListing,
    PriceChanged,
    WrongLeague,
    OfferNotFound,
    OfferNotOpen,
    StaleOffer,
    JobNotFound,
    UserNotFound,
    AccountBanned,
    InvalidToken,
    DiscordAlreadyLinked,
    PasswordRequired,
    FreshSignInRequired,
    HostNotAllowed,
    GameNotCompleted,
    CannotUndo,
    TicketNotFound,
    TicketExists,
    InvitationNotFound,
    InvalidRow,
    PlanChanged,
    CardSetNotOwned,
    CardSetUnfit,
    InvalidRules,
    StaleRules,
    LeagueExists,
    InvitationRequired,
    DiscordRequired,
    GamePaused,
    GameIsScheduled,
    IllegalMove,
    InvalidSituation,
    PitcherResting,
    NothingToDispute,
    DisputeNotFound,
    UpstreamFailed,
    CompetitionNotFound,
    CompetitionClosed,
    FixtureNotFound,
    ResultIsFinal,
    GauntletNotFound,
    GauntletUnderWay,
    GauntletClosed,
    FeatNotDone,
    PotsClosed,
    StakeExists,
    CannotStakeOnOwnGame,
    StepNotFound,
    StaleDeck,
    LiveGameUnderWay,
    DeadlineInPast,
    StalePick,
    TeamClosed,
    TeamHasPlayed,
    TeamInCompetition,
    TeamRemoved,
}

impl Code {
    /// This error about `field`, a dotted path that may be empty.
    pub fn at(self, field: &str, message: impl Display) -> UserError {
        UserError {
            code: self,
            field: field.split_terminator('.').map(str::to_owned).collect(),
            message: message.to_string(),
            card: None,
            roster_slot: None,
            valid_positions: None,
            current_price: None,
            line: None,
        }
    }
}

impl Error {
    pub(crate) fn internal(error: impl Display) -> Self {
        Self::Internal(error.to_string())
    }

    /// The error for a row that must exist, and does not.
    pub(crate) fn missing(what: impl Display) -> Self {
        Self::Internal(format!("{what} is missing"))
    }

    /// Makes a refusal point at another field.
    pub(crate) fn moved_to(mut self, field: &str) -> Self {
        if let Self::Refused(errors) = &mut self {
            for error in errors {
                error.field = vec![field.into()];
            }
        }
        self
    }

    /// Makes a refusal point at a part of `field`.
    pub(crate) fn within(mut self, field: &str) -> Self {
        if let Self::Refused(errors) = &mut self {
            for error in errors {
                error.field.insert(0, field.into());
            }
        }
        self
    }

    /// Refuses if there is anything in `errors`.
    pub(crate) fn refuse_any(errors: impl IntoIterator<Item = UserError>) -> Result<()> {
        let errors: Vec<_> = errors.into_iter().collect();
        if errors.is_empty() {
            Ok(())
        } else {
            Err(Self::Refused(errors))
        }
    }

    /// Refuses an import's files, naming the first of their bad rows.
    pub(crate) fn refuse_rows(problems: &[impl Display]) -> Result<()> {
        const MOST_NAMED: usize = 100;
        let named = problems.iter().take(MOST_NAMED);
        Self::refuse_any(named.map(|problem| Code::InvalidRow.at("files", problem)))
    }
}

impl From<UserError> for Error {
    fn from(error: UserError) -> Self {
        Self::Refused(vec![error])
    }
}

impl From<DbErr> for Error {
    fn from(error: DbErr) -> Self {
        if matches!(&error, DbErr::Custom(message) if message == TOO_SLOW) {
            return Code::LimitReached.at("", TOO_SLOW).into();
        }
        if is_transient(&error) {
            Self::Unavailable(error.to_string())
        } else {
            Self::internal(error)
        }
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::internal(error)
    }
}

/// Whether the same statement may succeed later.
fn is_transient(error: &DbErr) -> bool {
    /// These are lost connections, deadlocks, exhausted resources, shutdowns, disk faults and a
    /// standby.
    const TRANSIENT_SQL_STATES: [&str; 6] = ["08", "40", "53", "57", "58", "25006"];

    if matches!(error, DbErr::ConnectionAcquire(_) | DbErr::Conn(_)) {
        return true;
    }
    match driver_error(error) {
        Some(sqlx::Error::Io(_) | sqlx::Error::PoolTimedOut | sqlx::Error::Protocol(_)) => true,
        Some(sqlx::Error::Database(error)) => {
            let code = error.code().unwrap_or_default();
            TRANSIENT_SQL_STATES
                .iter()
                .any(|prefix| code.starts_with(prefix))
        }
        _ => false,
    }
}

fn driver_error(error: &DbErr) -> Option<&sqlx::Error> {
    match error {
        DbErr::Exec(RuntimeErr::SqlxError(error)) | DbErr::Query(RuntimeErr::SqlxError(error)) => {
            Some(error)
        }
        _ => None,
    }
}

/// Whether a statement met its time limit, or was cancelled.
pub(crate) fn was_cancelled(error: &DbErr) -> bool {
    const QUERY_CANCELED: &str = "57014";
    let code = driver_error(error).and_then(|error| error.as_database_error()?.code());
    code.is_some_and(|code| code == QUERY_CANCELED)
}

/// The name of the constraint that a statement broke.
pub(crate) fn broken_constraint(error: &DbErr) -> Option<&str> {
    driver_error(error)?.as_database_error()?.constraint()
}

/// The text of the `DbErr::Custom` for a read that was stopped in the slow lane.
pub(crate) const TOO_SLOW: &str =
    "This takes the server more than 10 seconds to read. Narrow the filter, or ask for less.";
