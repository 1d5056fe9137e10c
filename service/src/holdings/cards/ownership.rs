//! Cards change hands only here, so that each keeps its whole chain of owners.

use chrono::{DateTime, Utc};
use entity::{
    card::{self, Origin},
    card_template::{self, StoredRarity},
    card_transfer::{self, Reason},
    id::{CardId, TeamId},
};
use sea_orm::{
    ActiveValue::Set, ColumnTrait, DatabaseTransaction, EntityTrait, IntoActiveModel,
    PaginatorTrait, QueryFilter, Select,
};

use super::OwnedCard;
use crate::{
    App, Error, Result,
    holdings::jobs::CheckScheduledDecks,
    platform::{
        paging::{Page, PageRequest},
        queue,
    },
};

/// A copy that is about to be issued.
pub(crate) struct NewCard {
    pub id: CardId,
    pub template: card_template::Model,
    pub rarity: StoredRarity,
    pub is_tradeable: bool,
}

impl NewCard {
    /// A tradeable copy at its template's own rarity.
    pub fn of(id: CardId, template: card_template::Model) -> Self {
        Self {
            id,
            rarity: template.rarity,
            template,
            is_tradeable: true,
        }
    }
}

/// Gives a team new copies.
pub(crate) async fn issue(
    txn: &DatabaseTransaction,
    team: TeamId,
    origin: Origin,
    copies: Vec<NewCard>,
    now: DateTime<Utc>,
) -> Result<Vec<OwnedCard>> {
    let owned = |copy: NewCard| OwnedCard {
        row: card::Model {
            id: copy.id,
            template_id: copy.template.id,
            team_id: Some(team),
            rarity: copy.rarity,
            origin,
            is_tradeable: copy.is_tradeable,
            acquired_at: now,
            crafted_into: None,
        },
        template: copy.template,
    };
    let cards: Vec<_> = copies.into_iter().map(owned).collect();
    let rows = cards
        .iter()
        .map(|card| card.row.clone().into_active_model());
    card::Entity::insert_many(rows)
        .exec_without_returning(txn)
        .await?;
    let reason = match origin {
        Origin::StarterPack => Reason::StarterPack,
        Origin::Pack => Reason::Pack,
        Origin::Craft => Reason::Craft,
        Origin::Import => Reason::Import,
        Origin::Upstream => Reason::Upstream,
        Origin::Signing => Reason::Signing,
    };
    let ids: Vec<_> = cards.iter().map(|card| card.row.id).collect();
    log(txn, &ids, None, Some(team), reason, now).await?;
    Ok(cards)
}

/// Moves cards to another team, or with `None` uses them up. The caller holds the teams' locks.
pub(crate) async fn hand_over(
    txn: &DatabaseTransaction,
    cards: &[CardId],
    from: TeamId,
    to: Option<TeamId>,
    reason: Reason,
    now: DateTime<Utc>,
) -> Result<()> {
    let moved = card::Entity::update_many().set(card::ActiveModel {
        team_id: Set(to),
        acquired_at: Set(now),
        ..Default::default()
    });
    let moved = moved
        .filter(card::Column::Id.is_in(cards.iter().copied()))
        .filter(card::Column::TeamId.eq(from))
        .exec(txn)
        .await?;
    if moved.rows_affected != cards.len() as u64 {
        let fault = format!("{from} does not hold all that it hands over");
        return Err(Error::internal(fault));
    }
    // Crafting and quick-selling refuse a card that is in a deck, and a release mends the deck.
    if !cards.is_empty() && !matches!(reason, Reason::Craft | Reason::QuickSell | Reason::Release) {
        queue::enqueue(txn, CheckScheduledDecks { team: from }).await?;
    }
    log(txn, cards, Some(from), to, reason, now).await
}

/// Does what [`hand_over`] does, for more cards than one statement can name.
pub(crate) async fn hand_over_many(
    txn: &DatabaseTransaction,
    cards: &[CardId],
    from: TeamId,
    to: Option<TeamId>,
    reason: Reason,
    now: DateTime<Utc>,
) -> Result<()> {
    const CARDS_A_STATEMENT: usize = 1000;
    for some in cards.chunks(CARDS_A_STATEMENT) {
        hand_over(txn, some, from, to, reason, now).await?;
    }
    Ok(())
}

async fn log(
    txn: &DatabaseTransaction,
    cards: &[CardId],
    from: Option<TeamId>,
    to: Option<TeamId>,
    reason: Reason,
    now: DateTime<Utc>,
) -> Result<()> {
    let transfers = cards.iter().map(|&card| card_transfer::ActiveModel {
        card_id: Set(card),
        from_team_id: Set(from),
        to_team_id: Set(to),
        reason: Set(reason),
        created_at: Set(now),
        ..Default::default()
    });
    card_transfer::Entity::insert_many(transfers)
        .exec_without_returning(txn)
        .await?;
    Ok(())
}

/// A card's changes of owner, oldest first.
pub struct OwnerList(pub CardId);

impl OwnerList {
    pub async fn page(
        &self,
        app: &App,
        request: &PageRequest,
    ) -> Result<Page<card_transfer::Model>> {
        let rows = request
            .narrow_by_number(self.select(), card_transfer::Column::Id)?
            .all(&app.db)
            .await?;
        Ok(request.page(rows.into_iter().map(|row| (row.id.to_string(), row))))
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        Ok(self.select().count(&app.db).await?)
    }

    fn select(&self) -> Select<card_transfer::Entity> {
        card_transfer::Entity::find().filter(card_transfer::Column::CardId.eq(self.0))
    }
}
