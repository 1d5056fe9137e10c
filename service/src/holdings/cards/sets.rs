//! Reads and stores card sets and their templates.

use std::{
    collections::HashMap,
    sync::{Arc, OnceLock},
};

use domain::{
    card::{Card, CardSet, Position},
    franchise::Player,
};
use entity::{
    card_set,
    card_template::{self, Printed},
    id::{CardSetId, LeagueId, TemplateId},
};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, Condition, ConnectionTrait, DatabaseTransaction, EntityTrait,
    IntoActiveModel, QueryFilter, QueryOrder, QuerySelect, sea_query::OnConflict,
};

use crate::{App, Error, Result, holdings::leagues::League, platform::text};

/// Keeps one statement well under Postgres's limit on parameters.
const TEMPLATES_A_STATEMENT: usize = 1000;

/// A whole set in memory, to draw packs from.
pub(crate) struct LoadedSet {
    pub cards: Vec<Card>,
    templates: HashMap<String, card_template::Model>,
    players: OnceLock<Vec<Player>>,
}

impl LoadedSet {
    /// Its cards gathered into players, in the order of their ids.
    pub fn players(&self) -> &[Player] {
        self.players.get_or_init(|| Player::all_of(&self.cards))
    }

    pub fn player(&self, id: &str) -> Option<&Player> {
        let index = self
            .players()
            .binary_search_by(|player| player.id().cmp(id));
        self.players().get(index.ok()?)
    }

    /// The player on one of this set's templates.
    pub fn player_on(&self, id: TemplateId) -> Option<&Player> {
        let template = self.templates.values().find(|template| template.id == id)?;
        self.player(&template.card.0.player)
    }

    /// The template of one of this set's `cards`.
    pub fn template(&self, card: &Card) -> &card_template::Model {
        &self.templates[&card.key]
    }
}

pub async fn sets_by_ids(app: &App, ids: &[CardSetId]) -> Result<Vec<card_set::Model>> {
    Ok(card_set::Entity::find()
        .filter(card_set::Column::Id.is_in(ids.iter().copied()))
        .all(&app.db)
        .await?)
}

/// The shipped sets and the league's own, newest season first.
pub async fn sets_open_to(app: &App, league: Option<LeagueId>) -> Result<Vec<card_set::Model>> {
    const MOST_LISTED: u64 = 100;

    let owner = card_set::Column::LeagueId;
    let is_open = Condition::any()
        .add(owner.is_null())
        .add_option(league.map(|league| owner.eq(league)));
    let sets = card_set::Entity::find()
        .filter(is_open)
        .order_by_desc(card_set::Column::Season)
        .order_by_desc(card_set::Column::Slug);
    Ok(sets.limit(MOST_LISTED).all(&app.db).await?)
}

/// The set that the league's cards are drawn from.
pub async fn set_of(app: &App, league: &League) -> Result<card_set::Model> {
    find_set(&app.db, league).await
}

async fn find_set(db: &impl ConnectionTrait, league: &League) -> Result<card_set::Model> {
    let slug = &league.rules.card_set;
    let set = find_set_by_slug(db, slug).await?;
    set.ok_or_else(|| Error::missing(format!("the card set `{slug}`")))
}

pub(crate) async fn find_set_by_slug(
    db: &impl ConnectionTrait,
    slug: &str,
) -> Result<Option<card_set::Model>> {
    let set = card_set::Entity::find().filter(card_set::Column::Slug.eq(slug));
    Ok(set.one(db).await?)
}

/// The league's set with all its cards, from this node's cache if it is there.
pub(crate) async fn loaded_set(
    app: &App,
    db: &impl ConnectionTrait,
    league: &League,
) -> Result<Arc<LoadedSet>> {
    let card_set::Model { id, revision, .. } = find_set(db, league).await?;
    if let Some(set) = app.holdings.card_sets.get(&(id, revision)) {
        return Ok(set);
    }
    let templates = templates_of(db, id).await?;
    let cards = templates
        .iter()
        .map(|template| template.card.0.clone())
        .collect();
    let set = Arc::new(LoadedSet {
        players: OnceLock::new(),
        cards,
        templates: templates
            .into_iter()
            .map(|template| (template.key.clone(), template))
            .collect(),
    });
    app.holdings.card_sets.insert((id, revision), set.clone());
    Ok(set)
}

async fn templates_of(
    db: &impl ConnectionTrait,
    set: CardSetId,
) -> Result<Vec<card_template::Model>> {
    let templates = card_template::Entity::find().filter(card_template::Column::SetId.eq(set));
    Ok(templates
        .order_by_asc(card_template::Column::Key)
        .all(db)
        .await?)
}

/// Imports take turns, and so do changes to a league's rules, which name a set. Readers do not
/// wait.
pub(crate) async fn lock_sets(txn: &DatabaseTransaction) -> Result<()> {
    txn.execute_unprepared("LOCK card_sets IN SHARE ROW EXCLUSIVE MODE")
        .await?;
    Ok(())
}

pub(crate) async fn cards_of(db: &impl ConnectionTrait, set: CardSetId) -> Result<Vec<Card>> {
    Ok(templates_of(db, set)
        .await?
        .into_iter()
        .map(|template| template.card.0)
        .collect())
}

pub async fn set_by_slug(app: &App, slug: &str) -> Result<Option<card_set::Model>> {
    // Postgres refuses text that holds a NUL.
    find_set_by_slug(&app.db, &slug.replace('\0', " ")).await
}

/// A set with all its cards, as a set file holds it.
pub async fn whole_set(app: &App, slug: &str) -> Result<Option<CardSet>> {
    let Some(set) = set_by_slug(app, slug).await? else {
        return Ok(None);
    };
    Ok(Some(CardSet {
        era: set.era(),
        format: CardSet::FORMAT,
        slug: set.slug,
        name: set.name,
        season: set.season as u16,
        credit: set.credit,
        cards: cards_of(&app.db, set.id).await?,
        almanac: None,
    }))
}

/// Stores a shipped set, which no league owns.
pub(crate) async fn install_set(txn: &DatabaseTransaction, set: CardSet) -> Result<()> {
    set.check().map_err(Error::internal)?;
    let id = CardSetId::generate();
    let row = card_set::Model {
        id,
        slug: set.slug,
        name: set.name,
        season: set.season.into(),
        credit: set.credit,
        league_id: None,
        revision: 1,
        era: set.era.map(card_set::Era),
    };
    row.into_active_model().insert(txn).await?;
    store_cards(txn, id, &set.cards).await
}

/// Adds or updates templates. A card whose key the set has already keeps its id, and so its copies.
pub(crate) async fn store_cards(
    txn: &DatabaseTransaction,
    set: CardSetId,
    cards: &[Card],
) -> Result<()> {
    use card_template::Column::*;

    let mut replace = OnConflict::columns([SetId, Key]);
    replace.update_columns([Card, SearchName, SearchClub, Points, Rarity, Positions]);
    for cards in cards.chunks(TEMPLATES_A_STATEMENT) {
        let rows = cards
            .iter()
            .map(|card| template(set, card).into_active_model());
        card_template::Entity::insert_many(rows)
            .on_conflict(replace.clone())
            .exec_without_returning(txn)
            .await?;
    }
    Ok(())
}

fn template(set_id: CardSetId, card: &Card) -> card_template::Model {
    card_template::Model {
        id: TemplateId::generate(),
        set_id,
        key: card.key.clone(),
        card: Printed(card.clone()),
        search_name: text::searchable(&card.name),
        search_club: text::searchable(&card.club),
        points: card.points.into(),
        rarity: card.rarity.into(),
        positions: positions_of(card).iter().map(ToString::to_string).collect(),
    }
}

/// The positions under which a search finds the card.
fn positions_of(card: &Card) -> Vec<Position> {
    let Some(hitter) = card.hitter() else {
        return vec![Position::Pitcher];
    };
    let listed: Vec<_> = hitter
        .fielding
        .listed()
        .map(|(position, _)| position)
        .collect();
    if listed.is_empty() {
        vec![Position::DesignatedHitter]
    } else {
        listed
    }
}
