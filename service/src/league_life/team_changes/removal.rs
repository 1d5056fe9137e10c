//! A commissioner takes a team that has not played out of its league, and its founder may bring it back.
//!
//! The team keeps its own cards and coins meanwhile. So joining again gives no second starter pack, and loses nothing.

use chrono::{DateTime, Utc};
use entity::{admin_entry::Action, card::Origin, card_transfer, id::TeamId, ledger_transfer, team};
use sea_orm::{
    ActiveModelTrait, ActiveValue::Set, ConnectionTrait, DatabaseTransaction, IntoActiveModel,
    TransactionTrait,
};

use super::{imported_goods, winding_up};
use crate::{
    App, Result,
    holdings::rosters::Franchise,
    holdings::{
        cards, leagues,
        ledger::{self, Party, Transfer},
        teams,
    },
    league_life::competitions::Entries,
    people::accounts::Viewer,
    platform::{sql::statement, text},
};

/// The tables whose rows tie people or sheets to a team.
const TIES: [&str; 4] = [
    "team_claims",
    "departures",
    "imported_teams",
    "roster_decks",
];

/// Takes the team out of its league, with its fixtures and whatever imports gave it.
pub async fn remove(app: &App, viewer: &Viewer, id: TeamId, reason: &str) -> Result<team::Model> {
    let by = teams::require_commissioner_over(app, viewer, id).await?;
    let txn = app.db.begin().await?;
    let now = app.clock.now();
    let entries = Entries::lock(&txn, id).await?;
    winding_up::hold_lobbies(&txn, id).await?;
    let league = teams::get(&txn, id).await?.league_id;
    let franchise = Franchise::lock_if_one(app, &txn, league).await?;
    teams::lock(&txn, &[id]).await?;
    let team = teams::present(&txn, id, "teamId").await?;
    winding_up::require_free_to_go(&txn, &team).await?;

    let fixtures_dropped = entries.withdraw(&txn, &team, now).await?;
    let managers = winding_up::wind_up(&txn, &team, now).await?;
    if let Some(mut franchise) = franchise {
        franchise.disband(id).await?;
    }
    take_back_imported_cards(&txn, id, now).await?;
    take_back_imported_coins(&txn, &team, now).await?;
    for table in TIES {
        let untie = format!("DELETE FROM {table} WHERE team_id = $1");
        txn.execute_raw(statement(&untie, [id.into()])).await?;
    }

    let league = leagues::get(&txn, team.league_id).await?;
    for manager in managers {
        let message = format!(
            "A commissioner removed {} from {}.",
            team.name, league.rules.name
        );
        winding_up::tell_former_manager(&txn, manager, id, message).await?;
    }
    let summary = match fixtures_dropped {
        0 => format!("Removed {}.", team.name),
        count => format!(
            "Removed {}, and its {}.",
            team.name,
            text::counted(count, "fixture")
        ),
    };
    by.log_entry(app, Action::RemoveTeam, id, summary)
        .in_league(league.id)
        .because(reason)?
        .log(&txn)
        .await?;
    let removed = team::ActiveModel {
        removed_at: Set(Some(now)),
        upstream_id: Set(None),
        is_brought_over: Set(false),
        ..team.into_active_model()
    };
    let removed = removed.update(&txn).await?;
    txn.commit().await?;
    Ok(removed)
}

/// A sheet or the league's own service may now give the team's imported cards to another, and they must not then be
/// in play twice.
async fn take_back_imported_cards(
    txn: &DatabaseTransaction,
    team: TeamId,
    now: DateTime<Utc>,
) -> Result<()> {
    use card_transfer::Reason;

    let mut from_sheets = imported_goods::cards(txn, team).await?;
    from_sheets.retain(|card| card.holder == Some(team));
    let from_sheets: Vec<_> = from_sheets.iter().map(|card| card.id).collect();
    cards::hand_over_many(txn, &from_sheets, team, None, Reason::Import, now).await?;

    let mut fetched = cards::of_team(txn, team).await?;
    fetched.retain(|card| card.row.origin == Origin::Upstream);
    let fetched: Vec<_> = fetched.iter().map(|card| card.row.id).collect();
    cards::hand_over_many(txn, &fetched, team, None, Reason::Upstream, now).await
}

async fn take_back_imported_coins(
    txn: &DatabaseTransaction,
    team: &team::Model,
    now: DateTime<Utc>,
) -> Result<()> {
    let balance = ledger::balance(txn, team.id).await?;
    let from_sheets = imported_goods::coins(txn, team.id).await?.from_sheets;
    let taken_back = Transfer {
        from: Party::Team(team.id),
        to: Party::Mint(team.league_id),
        amount: i32::try_from(from_sheets.max(0)).map_or(balance, |coins| coins.min(balance)),
        reason: ledger_transfer::Reason::Import,
        subject: None,
    };
    taken_back.post(txn, now).await
}
