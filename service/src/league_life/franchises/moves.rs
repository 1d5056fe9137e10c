//! A GM signs a free agent, or drops a player.

use domain::franchise::{FreeAgents, Player};
use entity::{
    id::{CardId, TeamId, TemplateId},
    roster_move::Kind,
    team, waiver,
};
use sea_orm::{EntityTrait, TransactionTrait};

use crate::{
    App, Code, Result,
    holdings::{
        rosters::{Franchise, Roster, RosterPlayer, Transaction},
        teams,
    },
    people::accounts::Viewer,
};

/// Signs a free agent who is not on waivers, and in the same move drops the player on `drop`.
pub async fn sign(
    app: &App,
    viewer: &Viewer,
    team: TeamId,
    template: TemplateId,
    drop: Option<CardId>,
) -> Result<team::Model> {
    let txn = app.db.begin().await?;
    let mut franchise = Franchise::lock_for_gm(app, &txn, viewer, team).await?;
    franchise.require_drafted()?;
    let roster = franchise.roster(team).await?;
    let is_repeat = franchise
        .set
        .player_on(template)
        .is_some_and(|player| roster.player(player.id()).is_some());
    if !is_repeat {
        let player = franchise.free_agent(template, "templateId").await?;
        require_no_claim_needed(&franchise, &player).await?;
        let dropped = drop
            .map(|card| roster.named(card, "dropCardId"))
            .transpose()?;
        check_move(&franchise, &roster, Some(&player), dropped, "templateId")?;
        make_move(&mut franchise, team, Some((&player, Kind::Signed)), dropped).await?;
    }
    let team = teams::get(&txn, team).await?;
    txn.commit().await?;
    Ok(team)
}

/// Drops a player, who is then on waivers.
pub async fn drop_player(
    app: &App,
    viewer: &Viewer,
    team: TeamId,
    card: CardId,
) -> Result<team::Model> {
    let txn = app.db.begin().await?;
    let mut franchise = Franchise::lock_for_gm(app, &txn, viewer, team).await?;
    franchise.require_drafted()?;
    let roster = franchise.roster(team).await?;
    let dropped = roster.named(card, "cardId")?;
    check_move(&franchise, &roster, None, Some(dropped), "cardId")?;
    make_move(&mut franchise, team, None, Some(dropped)).await?;
    let team = teams::get(&txn, team).await?;
    txn.commit().await?;
    Ok(team)
}

async fn require_no_claim_needed(franchise: &Franchise<'_>, player: &Player) -> Result<()> {
    let waiver = waiver::Entity::find_by_id((franchise.league.id, player.id().to_owned()));
    let message = if waiver.one(franchise.txn).await?.is_some() {
        format!("{} is on waivers. Put in a claim for him.", player.name())
    } else if franchise.league.rules.moves.free_agents == FreeAgents::Claims {
        "In this league, every free agent goes by claims.".into()
    } else {
        return Ok(());
    };
    Err(Code::ClaimRequired.at("templateId", message).into())
}

/// Refuses a move that would leave the team without a legal deck.
///
/// A roster that came from a sheet may have none to begin with. It may then make any move that it has room for.
pub(super) fn check_move(
    franchise: &Franchise,
    roster: &Roster,
    add: Option<&Player>,
    drop: Option<&RosterPlayer>,
    field: &str,
) -> Result<(), crate::UserError> {
    let limits = franchise.limits();
    let mut after = roster.fit();
    after.retain(|player| drop.is_none_or(|dropped| dropped.player.id() != player.id()));
    after.extend(add);
    let Err(fault) = limits.arrange(&after, None) else {
        return Ok(());
    };
    let has_room = add.is_none() || after.len() <= limits.most_players();
    if has_room && limits.arrange(&roster.fit(), None).is_err() {
        return Ok(());
    }
    Err(franchise.illegal(roster.team, &fault, field))
}

/// Makes a move that has been checked.
pub(super) async fn make_move(
    franchise: &mut Franchise<'_>,
    team: TeamId,
    add: Option<(&Player, Kind)>,
    drop: Option<&RosterPlayer>,
) -> Result<()> {
    if let Some(dropped) = drop {
        franchise
            .release(dropped, Transaction::new(Kind::Dropped, team))
            .await?;
    }
    if let Some((player, kind)) = add {
        franchise.sign(player, Transaction::new(kind, team)).await?;
    }
    // The check has let through only a roster that is legal, or was not before.
    franchise.settle(team).await?.ok();
    Ok(())
}
