//! Checks, saves and deletes decks.

use chrono::{DateTime, Utc};
use domain::deck::{Deck, LineupEntry};
use entity::{
    deck::{self, Contents},
    id::{CardId, DeckId, TeamId},
    team,
};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait,
    IntoActiveModel, PaginatorTrait, QueryFilter, TransactionTrait,
};
use serde::Serialize;

use super::{CheckedDeck, DeckCards, Verdict, owned};
use crate::{
    App, Code, Error, Result, UserError,
    holdings::{
        cards::OwnedCard,
        jobs::CheckScheduledDecks,
        leagues::{self, League},
        teams,
    },
    people::accounts::Viewer,
    platform::{idempotency::Attempt, queue, text},
};

/// The limit lets the API give a team's decks as a plain list.
pub(crate) const MOST_DECKS: u64 = 50;
/// A longer list is refused unread, so that neither the work nor the errors grow with it.
const LONGEST_LIST: usize = 100;

const FRANCHISE_HAS_ONE_DECK: &str =
    "A franchise team's one deck is its active roster. Change it on the roster page.";

/// A deck as a client sends it. A lineup or a starting pitcher that is left out is chosen from the
/// cards.
#[derive(Serialize)]
pub struct DeckInput {
    pub cards: Vec<CardId>,
    pub lineup: Option<Vec<LineupEntry<CardId>>>,
    pub starting_pitcher: Option<CardId>,
}

pub struct NewDeck {
    pub team: TeamId,
    pub name: String,
    pub contents: DeckInput,
    pub idempotency_key: Option<String>,
}

/// A change to a deck. What is left out stays as it is, as long as the deck still holds the cards
/// that it names.
pub struct DeckEdit {
    pub deck: DeckId,
    pub name: Option<String>,
    pub cards: Option<Vec<CardId>>,
    pub lineup: Option<Vec<LineupEntry<CardId>>>,
    pub starting_pitcher: Option<CardId>,
}

pub(super) fn check_lineup_length(lineup: Option<&[LineupEntry<CardId>]>) -> Result<(), UserError> {
    if lineup.is_some_and(|lineup| lineup.len() > LONGEST_LIST) {
        return Err(Code::InvalidLineupSize.at("lineup", "The lineup has far too many batters."));
    }
    Ok(())
}

/// Checks a deck without saving it.
pub async fn validate(
    app: &App,
    viewer: &Viewer,
    team: TeamId,
    input: DeckInput,
) -> Result<Verdict> {
    let team = teams::managed(&app.db, viewer, team).await?;
    let (_, verdict) = build(&app.db, &team, input).await?;
    Ok(verdict)
}

/// Does what [`validate`] does, but puts any refusal among the verdict's errors.
pub async fn judge(app: &App, viewer: &Viewer, team: TeamId, input: DeckInput) -> Result<Verdict> {
    match validate(app, viewer, team, input).await {
        Err(Error::Refused(errors)) => Ok(Verdict {
            points: 0,
            errors,
            warnings: Vec::new(),
        }),
        verdict => verdict,
    }
}

/// Saves a new deck, if it is valid.
pub async fn create(app: &App, viewer: &Viewer, input: NewDeck) -> Result<CheckedDeck> {
    let txn = app.db.begin().await?;
    let now = app.clock.now();
    let id = DeckId::generate();
    let team = teams::managed(&txn, viewer, input.team).await?;
    let attempt = Attempt {
        user: viewer.user,
        mutation: "deckCreate",
        key: input.idempotency_key.as_deref(),
        input: (input.team, &input.name, &input.contents),
    };
    if let Some(first) = attempt.first_result(&txn, &id, now).await? {
        return owned(&txn, viewer, first).await;
    }
    leagues::get(&txn, team.league_id)
        .await?
        .require_collecting(FRANCHISE_HAS_ONE_DECK)?;
    teams::lock(&txn, &[team.id]).await?;
    let (name, contents) = build_valid(&txn, &team, &input.name, input.contents).await?;

    let saved = deck::Entity::find().filter(deck::Column::TeamId.eq(team.id));
    if saved.count(&txn).await? >= MOST_DECKS {
        let message = format!("A team may keep {MOST_DECKS} decks.");
        return Err(Code::LimitReached.at("teamId", message).into());
    }
    let row = deck::Model {
        id,
        ..deck::Model::new(team.id, name, contents, now)
    };
    row.into_active_model().insert(&txn).await?;
    let deck = owned(&txn, viewer, id).await?;
    txn.commit().await?;
    Ok(deck)
}

/// Changes the deck as it stands, whoever saved it last.
pub async fn update(app: &App, viewer: &Viewer, edit: DeckEdit) -> Result<CheckedDeck> {
    update_from_version(app, viewer, edit, None).await
}

/// Changes the deck. Given the `version` that the change was made from, it does not overwrite a
/// later save.
pub async fn update_from_version(
    app: &App,
    viewer: &Viewer,
    edit: DeckEdit,
    version: Option<i32>,
) -> Result<CheckedDeck> {
    let txn = app.db.begin().await?;
    let team = owned(&txn, viewer, edit.deck).await?.team.id;
    teams::lock(&txn, &[team]).await?;
    // The deck may have been saved again while this waited for the lock.
    let saved = owned(&txn, viewer, edit.deck).await?;
    saved.league.require_collecting(FRANCHISE_HAS_ONE_DECK)?;
    let name = edit.name.clone().unwrap_or_else(|| saved.row.name.clone());
    let input = edit.apply_to(saved.row.contents.0.clone(), &saved.league);
    let built = build_valid(&txn, &saved.team, &name, input).await;

    if version.is_some_and(|version| version != saved.row.version) {
        return match built {
            // A save whose reply was lost may be sent again, and overwrites nothing.
            Ok((name, contents)) if name == saved.row.name && contents == saved.row.contents => {
                Ok(saved)
            }
            Ok(_) | Err(Error::Refused(_)) => Err(stale(&saved.row).into()),
            Err(failure) => Err(failure),
        };
    }
    let (name, contents) = built?;
    let row = deck::Model {
        name,
        ..saved.row.revised(contents, app.clock.now())
    };
    let row = row.into_active_model().reset_all().update(&txn).await?;
    let deck = owned(&txn, viewer, row.id).await?;
    txn.commit().await?;
    Ok(deck)
}

fn stale(deck: &deck::Model) -> UserError {
    let message = format!(
        "The deck \"{}\" has been saved elsewhere since you opened it.",
        deck.name
    );
    Code::StaleDeck.at("version", message)
}

/// Deletes a deck. A game that has begun has its own copies, and is untouched.
pub async fn delete(app: &App, viewer: &Viewer, id: DeckId) -> Result<DeckId> {
    let txn = app.db.begin().await?;
    let saved = owned(&txn, viewer, id).await?;
    saved.league.require_collecting(FRANCHISE_HAS_ONE_DECK)?;
    let team = saved.team.id;
    deck::Entity::delete_by_id(id).exec(&txn).await?;
    queue::enqueue(&txn, CheckScheduledDecks { team }).await?;
    txn.commit().await?;
    Ok(id)
}

pub(crate) async fn create_starter_deck(
    txn: &DatabaseTransaction,
    team: TeamId,
    league: &League,
    cards: Vec<OwnedCard>,
    now: DateTime<Utc>,
) -> Result<()> {
    let ids = cards.iter().map(|card| card.row.id).collect();
    let deck_cards = DeckCards::new(cards);
    let arranged = Deck::arrange(ids, None, None, league.rules.game, deck_cards.of(team));
    let deck = deck::Model::new(team, "Starter deck".into(), Contents(arranged), now);
    deck.into_active_model().insert(txn).await?;
    Ok(())
}

impl DeckEdit {
    pub(super) fn apply_to(self, mut old: Deck<CardId>, league: &League) -> DeckInput {
        let cards = self.cards.unwrap_or(old.cards);
        // Where the pitcher bats, the lineup and the starter must agree, so a new one of either
        // brings the other along.
        let lineup_names_starter = !league.rules.game.designated_hitter && self.lineup.is_some();
        let kept_starter = match old.starting_pitcher {
            Some(starter) if cards.contains(&starter) && !lineup_names_starter => Some(starter),
            _ => None,
        };
        if let Some(starter) = self.starting_pitcher {
            for entry in &mut old.lineup {
                if Some(entry.card) == old.starting_pitcher {
                    entry.card = starter;
                }
            }
        }
        let mut lineup = self.lineup;
        if lineup.is_none() && old.lineup.iter().all(|entry| cards.contains(&entry.card)) {
            lineup = Some(old.lineup);
        }
        DeckInput {
            cards,
            lineup,
            starting_pitcher: self.starting_pitcher.or(kept_starter),
        }
    }
}

/// Fills in what the input leaves out, and checks the deck.
pub(super) async fn build(
    db: &impl ConnectionTrait,
    team: &team::Model,
    input: DeckInput,
) -> Result<(Contents, Verdict)> {
    let mut too_long = Vec::new();
    if input.cards.len() > LONGEST_LIST {
        too_long.push(Code::TooManyCards.at("cardIds", "The deck has far too many cards."));
    }
    if let Err(error) = check_lineup_length(input.lineup.as_deref()) {
        too_long.push(error);
    }
    Error::refuse_any(too_long)?;
    let rules = leagues::get(db, team.league_id).await?.rules;
    let deck_cards = DeckCards::load(db, input.cards.clone()).await?;
    let deck = Deck::arrange(
        input.cards,
        input.lineup,
        input.starting_pitcher,
        rules.game,
        deck_cards.of(team.id),
    );
    let verdict = deck_cards.verdict(&deck, team.id, &rules);
    Ok((Contents(deck), verdict))
}

/// Refuses with every fault of the name and the cards at once.
async fn build_valid(
    db: &impl ConnectionTrait,
    team: &team::Model,
    name: &str,
    input: DeckInput,
) -> Result<(String, Contents)> {
    let name = text::name("name", name);
    let (contents, mut verdict) = build(db, team, input).await?;
    if let Err(error) = &name {
        verdict.errors.insert(0, error.clone());
    }
    Error::refuse_any(verdict.errors)?;
    Ok((name?, contents))
}
