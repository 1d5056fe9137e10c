//! Card sets, their templates, and the copies that teams own.

mod browse;
mod collection;
mod import;
mod import_changes;
mod import_target;
mod in_decks;
mod name_search;
mod owners;
mod ownership;
pub mod picture;
mod quick_sell;
pub mod real_lines;
pub mod scouting;
mod sets;
mod usable;

pub use browse::{CardKind, CardList, Filter, Sort, SortField, TemplateList};
pub use collection::{Completion, CraftableList, Duplicates, completion};
use entity::{
    card, card_template,
    id::{CardId, TeamId, TemplateId},
};
pub(crate) use import::check_fit_for;
pub use import::{Import, Imported, import, import_as_commissioner, import_as_planned};
pub(crate) use in_decks::find as find_in_decks;
pub use in_decks::{CardInDecks, cards_in_decks};
pub use owners::CopyList;
pub use ownership::OwnerList;
pub(crate) use ownership::{NewCard, hand_over, hand_over_many, issue};
pub use quick_sell::{QuickSale, quick_sell, quick_sell_as_quoted};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder, Select};
pub(crate) use sets::{
    LoadedSet, cards_of, find_set_by_slug, install_set, loaded_set, lock_sets, store_cards,
};
pub use sets::{set_by_slug, set_of, sets_by_ids, sets_open_to, whole_set};
pub(crate) use usable::{CardUse, listed, usable};

use crate::{App, Error, Result};

/// One owned copy, with what is printed on it.
#[derive(Clone, Debug)]
pub struct OwnedCard {
    pub row: card::Model,
    pub template: card_template::Model,
}

impl OwnedCard {
    /// The name of the player on the card.
    pub(crate) fn name(&self) -> &str {
        &self.template.card.0.name
    }

    fn joined((row, template): (card::Model, Option<card_template::Model>)) -> Option<Self> {
        Some(Self {
            row,
            template: template?,
        })
    }
}

pub async fn by_id(app: &App, id: CardId) -> Result<Option<OwnedCard>> {
    Ok(many(&app.db, [id]).await?.pop())
}

pub async fn by_ids(app: &App, ids: &[CardId]) -> Result<Vec<OwnedCard>> {
    many(&app.db, ids.iter().copied()).await
}

/// The copies that each of `crafted` was made from.
pub async fn parents(app: &App, crafted: &[CardId]) -> Result<Vec<OwnedCard>> {
    let is_parent = card::Column::CraftedInto.eq_any(crafted.iter().copied());
    load(&app.db, card::Entity::find().filter(is_parent)).await
}

pub async fn template(app: &App, id: TemplateId) -> Result<Option<card_template::Model>> {
    Ok(card_template::Entity::find_by_id(id).one(&app.db).await?)
}

pub async fn templates(app: &App, ids: &[TemplateId]) -> Result<Vec<card_template::Model>> {
    Ok(card_template::Entity::find()
        .filter(card_template::Column::Id.eq_any(ids.iter().copied()))
        .all(&app.db)
        .await?)
}

pub(crate) async fn many(
    db: &impl ConnectionTrait,
    ids: impl IntoIterator<Item = CardId>,
) -> Result<Vec<OwnedCard>> {
    let cards = card::Entity::find().filter(card::Column::Id.eq_any(ids));
    load(db, cards).await
}

/// The player's name on a card that a row refers to.
pub(crate) async fn name_of(db: &impl ConnectionTrait, id: CardId) -> Result<String> {
    let card = many(db, [id]).await?.pop();
    Ok(card.ok_or_else(|| Error::missing(id))?.name().into())
}

/// All that these teams own, oldest first.
pub(crate) async fn of_teams(
    db: &impl ConnectionTrait,
    teams: &[TeamId],
) -> Result<Vec<OwnedCard>> {
    let cards = card::Entity::find()
        .filter(card::Column::TeamId.eq_any(teams.iter().copied()))
        .order_by_asc(card::Column::Id);
    load(db, cards).await
}

/// All that a team owns, oldest first.
pub(crate) async fn of_team(db: &impl ConnectionTrait, team: TeamId) -> Result<Vec<OwnedCard>> {
    of_teams(db, &[team]).await
}

async fn load(db: &impl ConnectionTrait, cards: Select<card::Entity>) -> Result<Vec<OwnedCard>> {
    let cards = cards
        .find_also_related(card_template::Entity)
        .all(db)
        .await?;
    Ok(cards.into_iter().filter_map(OwnedCard::joined).collect())
}
