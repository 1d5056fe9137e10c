//! Cards that a commissioner moves from one team to another.

use entity::{
    admin_entry::Action,
    card_transfer::Reason,
    id::{CardId, TeamId},
    notification::Kind,
    team,
};
use sea_orm::TransactionTrait;

use crate::{
    App, Code, Result,
    economy::market,
    holdings::rosters::Franchise,
    holdings::{
        cards::{self, CardUse, OwnedCard},
        teams,
    },
    people::{accounts::Viewer, inbox},
    platform::text,
};

/// Moves cards of one team to another, and gives the team that got them.
///
/// They come off the market. Cards that cannot be traded cannot be moved, so a team keeps its starter cards.
pub async fn move_cards(
    app: &App,
    viewer: &Viewer,
    ids: &[CardId],
    to: TeamId,
    reason: &str,
) -> Result<team::Model> {
    let by = teams::require_commissioner_over(app, viewer, to).await?;
    let txn = app.db.begin().await?;
    let now = app.clock.now();
    let first = cards::many(&txn, ids.first().copied()).await?.pop();
    let Some(from) = first.and_then(|card| card.row.team_id) else {
        let message = "Name cards that one team owns.";
        return Err(Code::CardNotFound.at("cardIds", message).into());
    };
    let league = teams::get(&txn, to).await?.league_id;
    let franchise = Franchise::lock_if_one(app, &txn, league).await?;
    teams::lock(&txn, &[from, to]).await?;
    let from = teams::get(&txn, from).await?;
    let to = teams::present(&txn, to, "teamId").await?;
    if from.league_id != to.league_id {
        let message = format!("{} and {} are in different leagues.", from.name, to.name);
        return Err(Code::WrongLeague.at("cardIds", message).into());
    }
    if from.id == to.id {
        let message = format!("{} has these cards already.", to.name);
        return Err(Code::InvalidInput.at("teamId", message).into());
    }
    market::withdraw(&txn, from.id, ids, now).await?;
    let moved = cards::usable(&txn, from.id, ids, CardUse::Exchange, "cardIds").await?;
    match &franchise {
        Some(franchise) => move_players(franchise, ids, from.id, to.id).await?,
        None => {
            cards::hand_over(&txn, ids, from.id, Some(to.id), Reason::Commissioner, now).await?
        }
    }
    let names: Vec<_> = moved.iter().map(OwnedCard::name).collect();
    let message = format!(
        "A commissioner moved {} from {} to {}.",
        text::few_names(&names),
        from.name,
        to.name
    );
    inbox::tell_team(&txn, from.id, Kind::CardMoved, message.clone()).await?;
    inbox::tell_team(&txn, to.id, Kind::CardMoved, message).await?;
    let summary = format!(
        "Moved {} from {} to {}.",
        names.join(", "),
        from.name,
        to.name
    );
    by.log_entry(app, Action::MoveCards, to.id, summary)
        .in_league(to.league_id)
        .because(reason)?
        .log(&txn)
        .await?;
    txn.commit().await?;
    Ok(to)
}

/// In a franchise league a card takes its player along, and both teams must be left a legal deck.
async fn move_players(
    franchise: &Franchise<'_>,
    cards: &[CardId],
    from: TeamId,
    to: TeamId,
) -> Result<()> {
    for held in franchise.roster(from).await?.players {
        if held.is_on_any(cards) {
            franchise
                .transfer(&held, from, to, entity::roster_move::Kind::Moved)
                .await?;
        }
    }
    franchise.require_legal(from, "cardIds").await?;
    franchise.require_legal(to, "teamId").await
}
