//! A GM's picks, and the private queue that picks when the GM's time runs out.

use domain::franchise::{Player, computer};
use entity::{
    draft,
    draft_pick::{self, Outcome},
    id::{DraftId, TeamId, TemplateId},
    roster_plan::{self, DraftQueue},
    team,
};
use sea_orm::TransactionTrait;

use super::room::Room;
use crate::{
    App, Code, Result,
    holdings::{
        rosters::{self, Franchise},
        teams,
    },
    people::accounts::Viewer,
};

const LONGEST_QUEUE: usize = 100;

/// Uses the pick with this `number`. A repeat changes nothing, and a late one is refused.
pub async fn pick(
    app: &App,
    viewer: &Viewer,
    id: DraftId,
    number: i32,
    template: TemplateId,
) -> Result<draft::Model> {
    let txn = app.db.begin().await?;
    let mut room = Room::lock(app, &txn, id).await?;
    if room.is_repeat(viewer, number, template) {
        return Ok(room.row);
    }
    if room.is_auction() {
        return Err(Code::DraftClosed
            .at(
                "draftId",
                "This draft is an auction. Nominate a player, or bid.",
            )
            .into());
    }
    let pick = room.own_turn(viewer, number)?;
    let player = room.franchise.free_agent(template, "templateId").await?;
    if let Some(fault) = room
        .obstacle(pick.team_id, room.picks_left(pick.team_id), &player)
        .await?
    {
        return Err(room
            .franchise
            .illegal(pick.team_id, &fault, "templateId")
            .into());
    }
    room.use_pick(pick, &player, Outcome::Manager).await?;
    let draft = room.save_and_advance().await?;
    txn.commit().await?;
    Ok(draft)
}

/// Replaces a team's queue. It names players for this year's draft, most wanted first.
pub async fn set_queue(
    app: &App,
    viewer: &Viewer,
    team: TeamId,
    mut templates: Vec<TemplateId>,
) -> Result<team::Model> {
    if templates.len() > LONGEST_QUEUE {
        return Err(Code::LimitReached
            .at(
                "templateIds",
                format!("A queue holds {LONGEST_QUEUE} players."),
            )
            .into());
    }
    let txn = app.db.begin().await?;
    let franchise = Franchise::lock_for_gm(app, &txn, viewer, team).await?;
    if let Some(index) = templates
        .iter()
        .position(|&id| franchise.set.player_on(id).is_none())
    {
        return Err(Code::CardNotFound
            .at(
                &format!("templateIds.{index}"),
                "The league's set has no such card.",
            )
            .into());
    }
    let mut seen = std::collections::HashSet::new();
    templates.retain(|&id| seen.insert(id));

    let plan = franchise.roster(team).await?.plan;
    franchise
        .save_plan(roster_plan::Model {
            draft_queue: DraftQueue(templates),
            ..plan
        })
        .await?;
    let team = teams::get(&txn, team).await?;
    txn.commit().await?;
    Ok(team)
}

impl Room<'_> {
    pub(super) fn is_same_player(&self, chosen: Option<TemplateId>, template: TemplateId) -> bool {
        let player = |id| self.franchise.set.player_on(id).map(Player::id);
        chosen
            .and_then(player)
            .is_some_and(|chosen| Some(chosen) == player(template))
    }

    fn is_repeat(&self, viewer: &Viewer, number: i32, template: TemplateId) -> bool {
        let quoted = self.picks.iter().find(|pick| pick.number == Some(number));
        quoted.is_some_and(|pick| {
            viewer.manages(pick.team_id) && self.is_same_player(pick.template_id, template)
        })
    }

    /// The pick with this number, if it is on the clock and the viewer's.
    pub(super) fn own_turn(&self, viewer: &Viewer, number: i32) -> Result<draft_pick::Model> {
        let pick = self.quoted(number)?;
        if !viewer.manages(pick.team_id) {
            let message = format!(
                "{} is on the clock.",
                self.franchise.team_name(pick.team_id)
            );
            return Err(Code::NotYourTurn.at("number", message).into());
        }
        Ok(pick)
    }

    /// The player whom a team takes without its GM: the first legal one of its queue, or the computer's.
    pub(super) async fn choose_for(&self, team: TeamId) -> Result<Option<(Player, Outcome)>> {
        let queue = rosters::plans(self.franchise.txn, &[team])
            .await?
            .remove(&team);
        let queue = queue.map(|plan| plan.draft_queue.0).unwrap_or_default();
        let queued = queue
            .into_iter()
            .filter_map(|template| self.franchise.set.player_on(template));
        let queued: Vec<_> = queued.map(|player| player.id().to_owned()).collect();
        let teams = self.franchise.teams.len();

        self.consult(team, self.picks_left(team), move |drafter| {
            let in_pool = queued.iter().filter_map(|id| {
                drafter
                    .pool
                    .iter()
                    .copied()
                    .find(|player| player.id() == id)
            });
            match drafter.first_legal(in_pool) {
                Some(player) => Some((player.clone(), Outcome::Queue)),
                None => Some((computer::pick(drafter, teams)?.clone(), Outcome::Computer)),
            }
        })
        .await
    }
}
