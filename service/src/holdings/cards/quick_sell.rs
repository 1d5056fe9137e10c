//! Sells cards to the league's mint, at the fixed price of their rarity.

use entity::{
    card_transfer,
    id::{CardId, TeamId},
    ledger_transfer::Reason,
};
use sea_orm::TransactionTrait;

use super::{CardUse, OwnedCard, hand_over};
use crate::{
    App, Code, Result,
    holdings::{
        ledger::{self, Party, Transfer},
        teams,
    },
    people::accounts::Viewer,
    platform::{idempotency::Attempt, text},
};

pub struct QuickSale<'a> {
    pub team: TeamId,
    pub cards: &'a [CardId],
    /// What the seller was told that the cards would pay in all.
    pub confirmed_price: Option<i32>,
}

/// Uses up all of `cards`, or none, and gives the coins that they paid.
pub async fn quick_sell(
    app: &App,
    viewer: &Viewer,
    team: TeamId,
    cards: &[CardId],
    key: Option<&str>,
) -> Result<i32> {
    let sale = QuickSale {
        team,
        cards,
        confirmed_price: None,
    };
    quick_sell_as_quoted(app, viewer, sale, key).await
}

/// Does what [`quick_sell`] does, but refuses if the league has changed its prices since the seller
/// saw them.
pub async fn quick_sell_as_quoted(
    app: &App,
    viewer: &Viewer,
    sale: QuickSale<'_>,
    key: Option<&str>,
) -> Result<i32> {
    let QuickSale {
        team,
        cards,
        confirmed_price,
    } = sale;
    let txn = app.db.begin().await?;
    let now = app.clock.now();
    let attempt = Attempt {
        user: viewer.user,
        mutation: "cardsQuickSell",
        key,
        input: (team, cards),
    };
    if let Some(first) = attempt.first_result(&txn, &0, now).await? {
        return Ok(first);
    }
    if cards.is_empty() {
        let message = "Name a card to sell.";
        return Err(Code::InvalidCardCount.at("cardIds", message).into());
    }
    let league = teams::lock_managed(&txn, viewer, team).await?;
    league.require_collecting("A franchise league has no quick sales. Drop the player instead.")?;
    let sold = super::usable(&txn, team, cards, CardUse::QuickSell, "cardIds").await?;
    let amount = sold
        .iter()
        .map(|card| i32::from(league.rules.packs.quick_sell_price(card.row.rarity.into())))
        .sum();
    let names: Vec<_> = sold.iter().map(OwnedCard::name).collect();
    ledger::check_price(&text::few_names(&names), amount, confirmed_price)?;
    let reason = card_transfer::Reason::QuickSell;
    hand_over(&txn, cards, team, None, reason, now).await?;
    let payment = Transfer {
        from: Party::Mint(league.id),
        to: Party::Team(team),
        amount,
        reason: Reason::QuickSell,
        subject: None,
    };
    payment.post(&txn, now).await?;
    attempt.settle(&txn, &amount).await?;
    txn.commit().await?;
    Ok(amount)
}
