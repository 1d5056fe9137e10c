//! Each card's career line, which grows with every game that it plays.

use domain::{
    game::{RosterSlot, Side},
    progression::Career,
    scoring::BoxScore,
};
use entity::{
    card_career::{self, Column, Line},
    game_setup::Copies,
    id::CardId,
};
use sea_orm::{
    ColumnTrait, DatabaseTransaction, EntityTrait, IntoActiveModel, QueryFilter, QueryOrder,
    QuerySelect, sea_query::OnConflict,
};

use crate::{App, Result};

/// The career lines of these cards. A card that has not played has none.
pub async fn careers(app: &App, cards: &[CardId]) -> Result<Vec<card_career::Model>> {
    Ok(card_career::Entity::find()
        .filter(Column::CardId.eq_any(cards.iter().copied()))
        .all(&app.db)
        .await?)
}

/// Adds a game to the career of each card in it.
///
/// A card may have changed hands since the game, so its row has a lock of its own, taken in the order of ids.
pub(super) async fn add_game(
    txn: &DatabaseTransaction,
    copies: &Copies,
    score: &BoxScore,
) -> Result<()> {
    let mut ids = [copies.cards.home.as_slice(), &copies.cards.away].concat();
    ids.sort_unstable();
    let blanks = ids.iter().map(|&card_id| {
        let line = Line(Career::default());
        card_career::Model { card_id, line }.into_active_model()
    });
    card_career::Entity::insert_many(blanks)
        .on_conflict_do_nothing()
        .exec_without_returning(txn)
        .await?;

    let mut rows = card_career::Entity::find()
        .filter(Column::CardId.is_in(ids))
        .order_by_asc(Column::CardId)
        .lock_exclusive()
        .all(txn)
        .await?;
    for side in Side::BOTH {
        for (card, slot) in copies.cards[side].iter().zip(0..) {
            if let Some(row) = rows.iter_mut().find(|row| row.card_id == *card) {
                row.line.0.add_game(&score.teams[side], RosterSlot(slot));
            }
        }
    }
    let replace = OnConflict::column(Column::CardId)
        .update_column(Column::Line)
        .to_owned();
    card_career::Entity::insert_many(rows.into_iter().map(IntoActiveModel::into_active_model))
        .on_conflict(replace)
        .exec_without_returning(txn)
        .await?;
    Ok(())
}
