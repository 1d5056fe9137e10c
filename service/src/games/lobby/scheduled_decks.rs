//! The deck that each side takes into a scheduled game, and what its managers are told if that is not the one they saved.

use domain::{competition::OwnRules, game::Side};
use entity::{
    game::{self, Seat, Status},
    id::TeamId,
    notification::{Kind, subject_with_topic},
};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, sea_query::Expr};

use super::seating;
use crate::{
    App, Result,
    games::{filter::played_by, names, record::GameRecord, storage},
    holdings::decks::{self, CheckedDeck, MendedDeck},
    people::{
        accounts::Viewer,
        inbox,
        jobs::{Notify, Recipient},
    },
};

/// The subject of a warning to a team that has no deck. Its link leads to the page that makes one.
const NEW_DECK: &str = "new";

pub(crate) enum ScheduledDeck {
    Legal(Box<CheckedDeck>),
    Mended(Box<MendedDeck>),
    /// The team's cards make no legal deck.
    BeyondMending(Box<CheckedDeck>),
    /// The team has deleted all its decks.
    Missing,
}

impl ScheduledDeck {
    /// The seated deck, or the team's latest if that is gone.
    pub async fn of(app: &App, record: &GameRecord, side: Side) -> Result<Self> {
        let Some(team) = record.team(side) else {
            return Ok(Self::Missing);
        };
        Self::of_team(app, team, record.seat(side), record.row.terms.own_rules).await
    }

    pub async fn of_team(
        app: &App,
        team: TeamId,
        seat: &Seat,
        own_rules: OwnRules,
    ) -> Result<Self> {
        let seated = seating::seated_deck(&app.db, seat)
            .await?
            .map(|deck| deck.under(own_rules));
        let deck = match seated.filter(CheckedDeck::is_fit_for_a_fixture) {
            None => decks::for_a_fixture(&app.db, team, own_rules).await?,
            seated => seated,
        };
        let Some(deck) = deck else {
            return Ok(Self::Missing);
        };
        if deck.is_valid() {
            return Ok(Self::Legal(deck.into()));
        }
        if let Some(mended) = decks::mend(app, deck.clone()).await? {
            return Ok(Self::Mended(mended.into()));
        }
        let usual = decks::usual(&app.db, team)
            .await?
            .map(|deck| deck.under(own_rules));
        Ok(match usual.filter(CheckedDeck::is_valid) {
            Some(other) => Self::Legal(other.into()),
            None => Self::BeyondMending(deck.into()),
        })
    }

    pub fn playable(&self) -> Option<&CheckedDeck> {
        match self {
            Self::Legal(deck) => Some(deck),
            Self::Mended(mended) => Some(&mended.playable),
            Self::BeyondMending(_) | Self::Missing => None,
        }
    }

    /// The saved deck, if it is not legal.
    fn broken(&self) -> Option<&CheckedDeck> {
        match self {
            Self::Mended(mended) => Some(&mended.saved),
            Self::BeyondMending(deck) => Some(deck),
            Self::Legal(_) | Self::Missing => None,
        }
    }

    fn warning(&self, opponent: &str) -> Option<String> {
        let forfeit = format!("by the deadline, or you forfeit your game against {opponent}.");
        match self {
            Self::Legal(_) => None,
            Self::Mended(mended) => Some(format!(
                "{} Unless you edit it first, your game against {opponent} will be played {}.",
                what_is_wrong(&mended.saved),
                how_it_is_played(mended),
            )),
            Self::BeyondMending(deck) => Some(format!(
                "{} Your other cards cannot fill the gap. Get the cards for a legal deck {forfeit}",
                what_is_wrong(deck),
            )),
            Self::Missing => Some(format!("Your team has no deck. Make one {forfeit}")),
        }
    }
}

fn what_is_wrong(deck: &CheckedDeck) -> String {
    let name = &deck.row.name;
    let lost: Vec<_> = deck
        .lost_cards()
        .map(|card| card.template.card.0.name.as_str())
        .collect();
    if lost.is_empty() {
        format!("Your deck \"{name}\" is no longer legal. {}", deck.faults())
    } else {
        format!("Your deck \"{name}\" has lost {}.", names::listed(&lost))
    }
}

fn how_it_is_played(mended: &MendedDeck) -> String {
    let newcomers = mended.newcomers();
    if newcomers.is_empty() {
        "with a legal lineup from the deck's other cards".into()
    } else {
        format!(
            "with {} brought in from your collection",
            names::listed(&newcomers)
        )
    }
}

/// What is wrong with the deck of the viewer's side, and what will come of it.
pub struct DeckWarning {
    pub message: String,
    /// The saved deck, unless the team has none.
    pub deck: Option<CheckedDeck>,
}

/// Gives `None` unless the game is scheduled, has yet to start, and the viewer's deck for it is not legal.
pub async fn deck_warning(
    app: &App,
    viewer: &Viewer,
    record: &GameRecord,
) -> Result<Option<DeckWarning>> {
    match record.side_of(viewer) {
        Some(side) if record.is_open_scheduled_lobby() => warning_for(app, record, side).await,
        _ => Ok(None),
    }
}

async fn warning_for(app: &App, record: &GameRecord, side: Side) -> Result<Option<DeckWarning>> {
    let deck = ScheduledDeck::of(app, record, side).await?;
    let opponent = names::of_side(&app.db, record, side.opponent()).await?;
    let warning = deck.warning(&opponent);
    Ok(warning.map(|message| DeckWarning {
        message,
        deck: deck.broken().cloned(),
    }))
}

/// Warns the team of each scheduled game for which its deck is not legal. The same warning is given once.
pub async fn warn_of_broken_decks(app: &App, team: TeamId) -> Result<()> {
    let lobbies = game::Entity::find()
        .filter(played_by(&[team]))
        .filter(game::Column::Status.eq(Status::Pending))
        .filter(Expr::cust("terms ->> 'fixture' IS NOT NULL"));
    for row in lobbies.all(&app.db).await? {
        let record = storage::without_copies(row)?;
        if !record.is_open_scheduled_lobby() {
            continue;
        }
        let warning = warning_for(app, &record, record.side_of_team(team)).await?;
        let Some(DeckWarning { message, deck }) = warning else {
            continue;
        };
        let game = record.row.id;
        let subject = match &deck {
            Some(deck) => subject_with_topic(deck.row.id, format!("{game}.{}", deck.row.version)),
            None => subject_with_topic(NEW_DECK, game),
        };
        // Each further card that the deck loses is news again.
        let serial = deck.map_or(0, |deck| deck.lost_cards().count() as i32);
        let news = Notify {
            to: Recipient::Team(team),
            kind: Kind::DeckAtRisk,
            subject,
            serial,
            message,
        };
        inbox::deliver(app, news).await?;
    }
    Ok(())
}

/// Tells a team that its game is starting with a mended deck.
pub(crate) fn news_of_mending(record: &GameRecord, mended: &MendedDeck, opponent: &str) -> Notify {
    Notify {
        to: Recipient::Team(mended.saved.team.id),
        kind: Kind::DeckMended,
        subject: subject_with_topic(mended.saved.row.id, record.row.id),
        serial: 0,
        message: format!(
            "{} Your game against {opponent} started {}. The saved deck is unchanged, so edit it before your next game.",
            what_is_wrong(&mended.saved),
            how_it_is_played(mended),
        ),
    }
}
