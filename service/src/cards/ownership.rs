//! Cards change hands only here, so that each keeps its whole chain of owners.

use chrono::{DateTime, Utc};
use entity::{
    card::{self, Origin},
    card_template,
    card_transfer::{self, Reason},
    id::{CardId, TeamId},
};
use sea_orm::{ActiveValue::Set, DatabaseTransaction, EntityTrait, IntoActiveModel};

use super::OwnedCard;
use crate::Result;

/// Starter cards cannot be traded, so a team can always field a deck.
pub(crate) async fn grant_starter_pack(
    txn: &DatabaseTransaction,
    team: TeamId,
    pack: Vec<card_template::Model>,
    now: DateTime<Utc>,
) -> Result<Vec<OwnedCard>> {
    let copy = |template: card_template::Model| OwnedCard {
        row: card::Model {
            id: CardId::generate(),
            template_id: template.id,
            team_id: Some(team),
            rarity: template.rarity,
            origin: Origin::StarterPack,
            is_tradeable: false,
            acquired_at: now,
        },
        template,
    };
    let cards: Vec<_> = pack.into_iter().map(copy).collect();
    let transfers = cards.iter().map(|card| card_transfer::ActiveModel {
        card_id: Set(card.row.id),
        to_team_id: Set(Some(team)),
        reason: Set(Reason::StarterPack),
        created_at: Set(now),
        ..Default::default()
    });
    card::Entity::insert_many(cards.iter().map(|card| card.row.clone().into_active_model()))
        .exec_without_returning(txn)
        .await?;
    card_transfer::Entity::insert_many(transfers).exec_without_returning(txn).await?;
    Ok(cards)
}
