//! A trade, as the league's webhooks and its Discord channel hear of it.

use entity::{draft_pick, webhook::Event};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter};
use serde_json::json;

use super::exchange::LockedOffer;
use crate::{
    Result,
    holdings::{
        cards,
        league_events::{Listeners, Move, pick_json, player_json, team_json},
    },
};

impl LockedOffer {
    /// `who_got_what` is the trade in a sentence.
    pub(super) async fn tell_listeners(&self, who_got_what: &str) -> Result<()> {
        let listeners = Listeners::of(&self.txn, self.league.id, Event::Transaction).await?;
        if !listeners.are_any() {
            return Ok(());
        }
        let mut moves = Vec::new();
        for side in self.sides() {
            let blank = || Move {
                team: team_json(side.taker, self.team_name(side.taker)),
                from_team: Some(team_json(side.giver, self.team_name(side.giver))),
                ..Move::default()
            };
            for card in cards::many(&self.txn, side.goods.cards.iter().copied()).await? {
                let player = Some(player_json(&card.template));
                moves.push(Move { player, ..blank() });
            }
            let is_given = draft_pick::Column::Id.eq_any(side.goods.picks.iter().copied());
            for pick in draft_pick::Entity::find()
                .filter(is_given)
                .all(&self.txn)
                .await?
            {
                let pick = Some(pick_json(&pick));
                moves.push(Move { pick, ..blank() });
            }
            // Only a franchise's list of transactions makes the coins public.
            if side.goods.coins > 0 && self.league.rules.is_franchise() {
                let amount = Some(side.goods.coins);
                moves.push(Move { amount, ..blank() });
            }
        }
        let summary = format!("Trade: {who_got_what}");
        let data = json!({ "kind": "traded", "moves": moves });
        listeners
            .queue_webhooks(&self.txn, &summary, data, self.now)
            .await?;
        listeners
            .queue_transaction_line(&self.txn, &summary, self.now)
            .await
    }
}
