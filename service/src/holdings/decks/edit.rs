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

use super::{CheckedDeck, Holdings, Verdict, owned};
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

/// So that `Team.decks` can be a plain list.
pub(crate) const MOST_DECKS: u64 = 50;
/// A longer list is refused unread, so that neither the work nor the errors grow with it.
const LONGEST_LIST: usize = 100;

/// A lineup or a starting pitcher that is left out is chosen from the cards.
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

/// What is left out stays as it is, as long as the deck still holds the cards that it names.
pub struct DeckEdit {
    pub deck: DeckId,
    pub name: Option<String>,
    pub cards: Option<Vec<CardId>>,
    pub lineup: Option<Vec<LineupEntry<CardId>>>,
    pub starting_pitcher: Option<CardId>,
}

pub(super) fn overlong(lineup: &[LineupEntry<CardId>]) -> Option<UserError> {
    (lineup.len() > LONGEST_LIST)
        .then(|| Code::InvalidLineupSize.at("lineup", "The lineup has far too many batters."))
}

/// Checks a deck without saving it.
pub async fn validate(
    app: &App,
    viewer: &Viewer,
    team: TeamId,
    input: DeckInput,
) -> Result<Verdict> {
    Ok(build(
        &app.db,
        &teams::managed(&app.db, viewer, team).await?,
        input,
    )
    .await?
    .1)
}

/// The same, with any refusal among the verdict's errors.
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
    teams::lock(&txn, &[team.id]).await?;
    let (name, contents) = build_valid(&txn, &team, &input.name, input.contents).await?;

    if deck::Entity::find()
        .filter(deck::Column::TeamId.eq(team.id))
        .count(&txn)
        .await?
        >= MOST_DECKS
    {
        return Err(Code::LimitReached
            .at("teamId", format!("A team may keep {MOST_DECKS} decks."))
            .into());
    }
    deck::Model {
        id,
        ..deck::Model::new(team.id, name, contents, now)
    }
    .into_active_model()
    .insert(&txn)
    .await?;
    let deck = owned(&txn, viewer, id).await?;
    txn.commit().await?;
    Ok(deck)
}

/// Changes the deck as it stands, whoever saved it last.
pub async fn update(app: &App, viewer: &Viewer, edit: DeckEdit) -> Result<CheckedDeck> {
    update_from_version(app, viewer, edit, None).await
}

/// With the `version` that the change was made from, it does not overwrite a later save.
pub async fn update_from_version(
    app: &App,
    viewer: &Viewer,
    edit: DeckEdit,
    version: Option<i32>,
) -> Result<CheckedDeck> {
    let txn = app.db.begin().await?;
    teams::lock(&txn, &[owned(&txn, viewer, edit.deck).await?.team.id]).await?;
    let saved = owned(&txn, viewer, edit.deck).await?;
    let name = edit.name.clone().unwrap_or_else(|| saved.row.name.clone());
    let input = edit.over(saved.row.contents.0.clone(), &saved.league);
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

/// A game that has begun has its own copies, and is untouched.
pub async fn delete(app: &App, viewer: &Viewer, id: DeckId) -> Result<DeckId> {
    let txn = app.db.begin().await?;
    let team = owned(&txn, viewer, id).await?.team.id;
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
    let contents = Contents(Deck::arrange(
        ids,
        None,
        None,
        league.rules.game,
        Holdings::new(cards).of(team),
    ));
    let deck = deck::Model::new(team, "Starter deck".into(), contents, now);
    deck.into_active_model().insert(txn).await?;
    Ok(())
}

impl DeckEdit {
    pub(super) fn over(self, mut old: Deck<CardId>, league: &League) -> DeckInput {
        let cards = self.cards.unwrap_or(old.cards);
        // Where the pitcher bats, the lineup and the starter must agree, so a new one of either brings the other along.
        let pitcher_bats = !league.rules.game.designated_hitter;
        let kept_starter = old
            .starting_pitcher
            .filter(|starter| cards.contains(starter) && !(pitcher_bats && self.lineup.is_some()));
        if let Some(starter) = self.starting_pitcher {
            old.lineup
                .iter_mut()
                .filter(|entry| Some(entry.card) == old.starting_pitcher)
                .for_each(|entry| entry.card = starter);
        }
        let kept_lineup = Some(old.lineup)
            .filter(|lineup| lineup.iter().all(|entry| cards.contains(&entry.card)));
        DeckInput {
            lineup: self.lineup.or(kept_lineup),
            starting_pitcher: self.starting_pitcher.or(kept_starter),
            cards,
        }
    }
}

pub(super) async fn build(
    db: &impl ConnectionTrait,
    team: &team::Model,
    input: DeckInput,
) -> Result<(Contents, Verdict)> {
    let too_long = [
        (input.cards.len() > LONGEST_LIST)
            .then(|| Code::TooManyCards.at("cardIds", "The deck has far too many cards.")),
        input.lineup.as_deref().and_then(overlong),
    ];
    Error::refuse_any(too_long.into_iter().flatten())?;
    let rules = leagues::get(db, team.league_id).await?.rules;
    let holdings = Holdings::load(db, input.cards.clone()).await?;
    let deck = Deck::arrange(
        input.cards,
        input.lineup,
        input.starting_pitcher,
        rules.game,
        holdings.of(team.id),
    );
    let verdict = holdings.verdict(&deck, team.id, &rules);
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
    let (contents, verdict) = build(db, team, input).await?;
    Error::refuse_any(name.clone().err().into_iter().chain(verdict.errors))?;
    Ok((name?, contents))
}
