//! What a trade moves in a franchise league, and what it must leave each team.

use entity::roster_move::Kind;
use sea_orm::{DatabaseTransaction, TransactionTrait};

use super::exchange::{LockedOffer, MOST_CARDS_A_SIDE, TradeSide};
use crate::{
    Code, Result,
    holdings::rosters::{Franchise, Transaction},
};

impl LockedOffer {
    /// Checks that both teams could live with the trade, by making it and taking it back.
    pub async fn check_rosters(&self) -> Result<()> {
        if !self.league.rules.is_franchise() {
            let with_picks = self
                .sides()
                .into_iter()
                .find(|side| !side.goods.picks.is_empty());
            return match with_picks {
                Some(side) => Err(Code::NotAFranchise
                    .at(
                        &format!("{}.pickIds", side.field),
                        "Only a franchise league has picks.",
                    )
                    .into()),
                None => Ok(()),
            };
        }
        let trial = self.txn.begin().await?;
        let outcome = self.move_players_and_picks(&trial).await;
        trial.rollback().await?;
        outcome
    }

    /// In a franchise league, moves the players and picks, and brings both teams' decks up to date.
    pub async fn move_players_and_picks(&self, txn: &DatabaseTransaction) -> Result<()> {
        let Some(franchise) = Franchise::lock_if_one(&self.app, txn, self.league.id).await? else {
            return Ok(());
        };
        if !franchise
            .year
            .is_before_trade_deadline(txn, &self.league.rules)
            .await?
        {
            let message =
                "The trade deadline has passed. Trades open again when the league rolls over.";
            return Err(Code::TradesClosed.at("", message).into());
        }
        for side in self.sides() {
            give(&franchise, &side).await?;
        }
        for side in self.sides() {
            franchise.require_legal(side.giver, side.field).await?;
            require_room_on_injured_list(&franchise, &side).await?;
            if !side.goods.picks.is_empty() {
                franchise
                    .require_picks_for_next_year(side.giver, side.field)
                    .await?;
            }
        }
        Ok(())
    }
}

async fn give(franchise: &Franchise<'_>, side: &TradeSide<'_>) -> Result<()> {
    let TradeSide {
        giver,
        taker,
        goods,
        field,
    } = *side;
    for held in franchise.roster(giver).await?.players {
        if held.is_on_any(&goods.cards) {
            franchise
                .transfer(&held, giver, taker, Kind::Traded)
                .await?;
        }
    }

    let field = format!("{field}.pickIds");
    if goods.picks.len() > MOST_CARDS_A_SIDE.into() {
        return Err(Code::LimitReached
            .at(
                &field,
                format!("A side gives at most {MOST_CARDS_A_SIDE} picks."),
            )
            .into());
    }
    for &pick in &goods.picks {
        franchise.trade_pick(pick, giver, taker, &field).await?;
    }
    if goods.coins > 0 {
        franchise
            .list(Transaction {
                from: Some(giver),
                amount: Some(goods.coins),
                ..Transaction::new(Kind::Traded, taker)
            })
            .await?;
    }
    Ok(())
}

async fn require_room_on_injured_list(
    franchise: &Franchise<'_>,
    side: &TradeSide<'_>,
) -> Result<()> {
    let roster = franchise.roster(side.taker).await?;
    let is_injured = |&card: &_| {
        roster
            .holder_of(card)
            .is_some_and(|held| held.games_out.is_some())
    };
    let is_overfull =
        roster.players.len() - roster.fit().len() > franchise.league.rules.roster.injured.into();
    if is_overfull && side.goods.cards.iter().any(is_injured) {
        let message = format!(
            "{} has no free place on its injured list.",
            franchise.team_name(side.taker)
        );
        return Err(Code::IllegalRoster.at(side.field, message).into());
    }
    Ok(())
}
