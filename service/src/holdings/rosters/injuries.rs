//! The injured list. A player on it takes no other place, and comes back by himself.

use std::collections::HashMap;

use entity::{
    admin_entry::Action,
    id::{CardId, LeagueId, TeamId},
    notification,
    roster_move::Kind,
    roster_player, team,
};
use sea_orm::{
    ColumnTrait, DatabaseTransaction, EntityTrait, PaginatorTrait, QueryFilter, TransactionTrait,
};

use super::{Franchise, Roster, Transaction};
use crate::{
    App, Code, Result,
    holdings::{
        cards,
        teams::{self, profiles},
    },
    people::{accounts::Viewer, inbox, roles},
    platform::{sql, text},
};

const MOST_GAMES_OUT: i32 = 300;

/// Rules a player out for so many of his team's scheduled games. Only a commissioner may shorten that.
pub async fn rule_out(app: &App, viewer: &Viewer, card: CardId, games: i32) -> Result<team::Model> {
    let owner = cards::by_id(app, card)
        .await?
        .and_then(|card| card.row.team_id);
    let owner = owner.ok_or_else(|| Code::CardNotFound.at("cardId", "No team has such a card."))?;
    let team = teams::get(&app.db, owner).await?;
    let is_commissioner = roles::is_commissioner(app, viewer, team.league_id).await?;
    let by = if viewer.manages(owner) {
        None
    } else {
        Some(roles::require_commissioner(app, viewer, team.league_id).await?)
    };

    let txn = app.db.begin().await?;
    let mut franchise = Franchise::lock(app, &txn, team.league_id).await?;
    franchise.require_drafted()?;
    let roster = franchise.roster(owner).await?;
    let held = roster.named(card, "cardId")?;
    if held.games_out == Some(games) {
        return Ok(team);
    }
    let fewest = match held.games_out {
        Some(_) if is_commissioner => 0,
        Some(already) => already.max(1),
        None => 1,
    };
    if !(fewest..=MOST_GAMES_OUT).contains(&games) {
        return Err(Code::InvalidInput
            .at(
                "games",
                format!("Give from {fewest} to {MOST_GAMES_OUT} games."),
            )
            .into());
    }
    let places = franchise.league.rules.roster.injured;
    if held.games_out.is_none() && roster.players.len() - roster.fit().len() >= places.into() {
        let message = format!(
            "The injured list has {}, and none is free.",
            text::counted(places, "place")
        );
        return Err(Code::LimitReached.at("cardId", message).into());
    }

    franchise.save_owner(held, owner, Some(games)).await?;
    if games > 0 {
        franchise
            .list(
                Transaction {
                    amount: Some(games),
                    ..Transaction::new(Kind::Injured, owner)
                }
                .about(held),
            )
            .await?;
    }
    // The computer's club has no GM to find a stand-in first.
    if profiles::get(&txn, owner).await?.is_autopilot {
        franchise.mend(owner).await?;
    }
    franchise.require_legal(owner, "cardId").await?;
    if let Some(by) = by {
        let what = format!(
            "{} of {} out for {}.",
            held.player.name(),
            team.name,
            text::counted(games, "game")
        );
        inbox::tell_team(
            &txn,
            owner,
            notification::Kind::RosterChanged,
            format!("A commissioner ruled {what}"),
        )
        .await?;
        by.log_entry(app, Action::RunFranchise, owner, format!("Ruled {what}"))
            .in_league(team.league_id)
            .log(&txn)
            .await?;
    }
    txn.commit().await?;
    Ok(team)
}

/// Counts the scheduled games that some teams have just played against their players' injuries.
pub(crate) async fn count_games_out(
    app: &App,
    txn: &DatabaseTransaction,
    league: LeagueId,
    games: &HashMap<TeamId, i32>,
) -> Result<()> {
    let still_out = roster_player::Entity::find()
        .filter(roster_player::Column::TeamId.eq_any(games.keys().copied()))
        .filter(roster_player::Column::GamesOut.gt(0));
    if still_out.count(txn).await? == 0 {
        return Ok(());
    }
    let franchise = Franchise::lock(app, txn, league).await?;
    for (&team, &played) in games {
        let mut is_anyone_fit = false;
        for held in franchise.roster(team).await?.players {
            if let Some(games_out @ 1..) = held.games_out {
                franchise
                    .save_owner(&held, team, Some((games_out - played).max(0)))
                    .await?;
                is_anyone_fit |= games_out <= played;
            }
        }
        // Whoever would make the roster illegal stays on the list, so this can find no new fault.
        if is_anyone_fit {
            franchise.settle(team).await?.ok();
        }
    }
    Ok(())
}

/// The fewest games after which one of these teams has a player due back.
pub(crate) async fn games_until_a_return(
    db: &impl sea_orm::ConnectionTrait,
    teams: &[TeamId],
) -> Result<usize> {
    let soonest =
        "SELECT min(games_out) FROM roster_players WHERE team_id = ANY ($1) AND games_out > 0";
    let teams: Vec<_> = teams.iter().map(|team| team.0).collect();
    let games: Option<i32> = sql::value(db, soonest, [teams.into()]).await?;
    Ok(games.map_or(usize::MAX, |games| games as usize))
}

impl Franchise<'_> {
    /// Takes off the list each player whose games are up, if the roster has the room and the points.
    pub(super) async fn bring_back_the_fit(&self, roster: &Roster) -> Result<bool> {
        let mut fit = roster.fit();
        let before = fit.len();
        for held in roster
            .players
            .iter()
            .filter(|held| held.games_out == Some(0))
        {
            fit.push(&held.player);
            if self.limits().arrange(&fit, None).is_err() {
                fit.pop();
                continue;
            }
            self.save_owner(held, roster.team, None).await?;
            self.list(Transaction::new(Kind::Recovered, roster.team).about(held))
                .await?;
            let message = format!("{} is back from the injured list.", held.player.name());
            inbox::tell_team(
                self.txn,
                roster.team,
                notification::Kind::RosterChanged,
                message,
            )
            .await?;
        }
        Ok(fit.len() > before)
    }
}
