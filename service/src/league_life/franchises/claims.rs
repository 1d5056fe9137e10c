//! Secret, ranked claims for players, which are all settled at once.

use std::collections::BTreeMap;

use domain::franchise::{Player, claims::ClaimOrder, computer};
use entity::{
    admin_entry::Action,
    competition, franchise,
    id::{CardId, LeagueId, TeamId, TemplateId},
    notification,
    player_claim::{Column, Entity, Model},
    roster_move::Kind,
    team, waiver,
};
use sea_orm::{
    ColumnTrait, EntityTrait, IntoActiveModel, QueryFilter, QueryOrder, QuerySelect,
    TransactionTrait,
};

use super::moves::{check_move, make_move};
use crate::{
    App, Code, Error, Result,
    holdings::{
        leagues::{self, League},
        rosters::{Franchise, Phase},
        teams::{self, profiles},
    },
    people::{accounts::Viewer, inbox},
    platform::wakeups::{self, Due},
};

const MOST_CLAIMS: usize = 20;
const DUE_AT_ONCE: u64 = 50;

/// A player to claim, and the one to drop if the claim wins.
#[derive(Clone, Copy)]
pub struct NewClaim {
    pub template: TemplateId,
    pub drop: Option<CardId>,
}

/// The claims that these teams have waiting, most wanted first. The caller sees to it that the viewer manages them.
pub async fn of_teams(app: &App, teams: &[TeamId]) -> Result<Vec<Model>> {
    let claims = Entity::find().filter(Column::TeamId.eq_any(teams.iter().copied()));
    Ok(claims.order_by_asc(Column::Rank).all(&app.db).await?)
}

/// Replaces a team's claims. Each new one must be a move that the team could make today.
pub async fn set(
    app: &App,
    viewer: &Viewer,
    team: TeamId,
    claims: &[NewClaim],
) -> Result<team::Model> {
    if claims.len() > MOST_CLAIMS {
        return Err(Code::LimitReached
            .at("claims", format!("A team may have {MOST_CLAIMS} claims."))
            .into());
    }
    let txn = app.db.begin().await?;
    let franchise = Franchise::lock_for_gm(app, &txn, viewer, team).await?;
    franchise.require_drafted()?;
    let roster = franchise.roster(team).await?;
    let old = Entity::delete_many()
        .filter(Column::TeamId.eq(team))
        .exec_with_returning(&txn)
        .await?;

    for (rank, claim) in (0..).zip(claims) {
        // One that has been overtaken since it was made must not keep the others from being changed.
        let is_new = !old
            .iter()
            .any(|old| (old.template_id, old.drop_card_id) == (claim.template, claim.drop));
        if is_new {
            let field = format!("claims.{rank}.templateId");
            let player = franchise.free_agent(claim.template, &field).await?;
            let dropped = claim
                .drop
                .map(|card| roster.named(card, &format!("claims.{rank}.dropCardId")))
                .transpose()?;
            check_move(&franchise, &roster, Some(&player), dropped, &field)?;
        }
        let row = Model {
            team_id: team,
            rank,
            template_id: claim.template,
            drop_card_id: claim.drop,
        };
        Entity::insert(row.into_active_model())
            .exec_without_returning(&txn)
            .await?;
    }
    let team = teams::get(&txn, team).await?;
    txn.commit().await?;
    Ok(team)
}

/// Waits until [`due`] has a league.
pub async fn until_due(app: &App) {
    let next_due = || Due::read(app, "SELECT min(claims_at) FROM franchises");
    wakeups::until_due(app, &["franchises"], next_due).await;
}

/// The leagues whose time for claims has come.
pub async fn due(app: &App) -> Result<Vec<LeagueId>> {
    let due = franchise::Entity::find()
        .select_only()
        .column(franchise::Column::LeagueId)
        .filter(franchise::Column::ClaimsAt.lte(app.clock.now()))
        .order_by_asc(franchise::Column::ClaimsAt)
        .limit(DUE_AT_ONCE);
    Ok(due.into_tuple().all(&app.db).await?)
}

/// Settles a league's claims if their time has come, and sets the next time. A repeat finds that time ahead.
pub async fn settle_if_due(app: &App, league: LeagueId) -> Result<()> {
    let txn = app.db.begin().await?;
    let mut franchise = Franchise::lock(app, &txn, league).await?;
    if franchise.year.row.claims_at > franchise.now {
        return Ok(());
    }
    if franchise.year.phase() != Phase::Draft {
        settle(&mut franchise).await?;
    }
    franchise.schedule_claims().await?;
    Ok(txn.commit().await?)
}

/// Settles a league's claims ahead of their time, for a commissioner.
pub async fn settle_now(app: &App, viewer: &Viewer, id: LeagueId) -> Result<League> {
    let (league, by) = leagues::run_by(app, viewer, id).await?;
    let txn = app.db.begin().await?;
    let mut franchise = Franchise::lock(app, &txn, id).await?;
    franchise.require_drafted()?;
    settle(&mut franchise).await?;
    by.log_entry(
        app,
        Action::RunFranchise,
        id,
        "Settled the claims early.".into(),
    )
    .in_league(id)
    .log(&txn)
    .await?;
    txn.commit().await?;
    Ok(league)
}

/// A week that every team has simulated takes no real time, so it ends with its claims.
pub(crate) async fn settle_after_simulated_week(
    app: &App,
    season: &competition::Model,
) -> Result<()> {
    let txn = app.db.begin().await?;
    let franchise = Franchise::lock_if_one(app, &txn, season.league_id).await?;
    if let Some(mut franchise) =
        franchise.filter(|franchise| franchise.year.row.season_id == Some(season.id))
    {
        settle(&mut franchise).await?;
    }
    Ok(txn.commit().await?)
}

/// Throws away every claim, and takes everyone off waivers. It gives the claims.
pub(super) async fn clear(franchise: &Franchise<'_>) -> Result<Vec<Model>> {
    waiver::Entity::delete_many()
        .filter(waiver::Column::LeagueId.eq(franchise.league.id))
        .exec(franchise.txn)
        .await?;
    let claims = Entity::delete_many().filter(Column::TeamId.eq_any(franchise.team_ids()));
    Ok(claims.exec_with_returning(franchise.txn).await?)
}

/// A claim that is about to be heard.
struct Claim {
    team: TeamId,
    player: Player,
    drop: Option<CardId>,
}

async fn settle(franchise: &mut Franchise<'_>) -> Result<()> {
    let mut filed = clear(franchise).await?;
    filed.sort_by_key(|claim| claim.rank);
    let computers = profiles::on_autopilot(franchise.txn, &franchise.team_ids()).await?;

    let mut by_team = Vec::new();
    for team in super::worst_first(franchise).await? {
        let own = filed
            .iter()
            .filter(|claim| claim.team_id == team)
            .filter_map(|claim| {
                let player = franchise.set.player_on(claim.template_id)?.clone();
                Some(Claim {
                    team,
                    player,
                    drop: claim.drop_card_id,
                })
            });
        let mut claims: Vec<_> = own.collect();
        if claims.is_empty()
            && computers.contains(&team)
            && franchise.year.phase() != Phase::Offseason
        {
            claims = computers_claims(franchise, team).await?;
        }
        by_team.push(claims);
    }

    let mut order = ClaimOrder::new(by_team);
    let mut reports = BTreeMap::<TeamId, Vec<String>>::new();
    while let Some(claim) = order.next_claim() {
        let name = claim.player.name();
        let report = match hear(franchise, &claim).await {
            Ok(()) => {
                order.note_win();
                format!("You won {name}.")
            }
            Err(refusal @ Error::Refused(_)) => format!("You did not get {name}. {refusal}"),
            Err(failure) => return Err(failure),
        };
        reports.entry(claim.team).or_default().push(report);
    }
    for (team, report) in reports
        .into_iter()
        .filter(|(team, _)| !computers.contains(team))
    {
        let message = format!("Claims have been settled. {}", report.join(" "));
        inbox::tell_team(
            franchise.txn,
            team,
            notification::Kind::RosterChanged,
            message,
        )
        .await?;
    }
    Ok(())
}

async fn computers_claims(franchise: &Franchise<'_>, team: TeamId) -> Result<Vec<Claim>> {
    let roster = franchise.roster(team).await?;
    franchise
        .weigh(roster.fit_copies(), move |limits, players, pool| {
            let claim = |upgrade: computer::Upgrade| Claim {
                team,
                player: upgrade.add.clone(),
                drop: upgrade
                    .drop
                    .and_then(|player| roster.player(player.id()))
                    .map(|held| held.card.row.id),
            };
            computer::upgrades(limits, players, pool)
                .into_iter()
                .map(claim)
                .collect()
        })
        .await
}

/// Gives the team its player. A refusal comes before anything is written.
async fn hear(franchise: &mut Franchise<'_>, claim: &Claim) -> Result<()> {
    let template = franchise.set.template(claim.player.main_card()).id;
    franchise.free_agent(template, "").await?;
    let roster = franchise.roster(claim.team).await?;
    let dropped = match claim.drop {
        Some(card) => Some(roster.holder_of(card).ok_or_else(|| {
            Code::CardNotOwned.at("", "The player that you named to drop has gone.")
        })?),
        None => None,
    };
    check_move(franchise, &roster, Some(&claim.player), dropped, "")?;
    make_move(
        franchise,
        claim.team,
        Some((&claim.player, Kind::Claimed)),
        dropped,
    )
    .await
}
