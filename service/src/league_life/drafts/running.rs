//! A commissioner sets a draft's order, starts it, pauses it, and takes a pick back.

use chrono::TimeDelta;
use domain::franchise::{DraftOrder, draft as draft_rules};
use entity::{
    admin_entry::Action,
    competition::Teams,
    draft::{self, Status},
    draft_event::Kind,
    draft_pick,
    id::{DraftId, TeamId},
    roster_move,
};
use sea_orm::{DatabaseTransaction, EntityTrait, TransactionTrait};

use super::{board::seed_of, room::Room};
use crate::{
    App, Code, Result, games,
    holdings::rosters::Transaction,
    people::{accounts::Viewer, admin_log::Official, roles},
    platform::sql,
};

async fn lock_as_commissioner<'a>(
    app: &'a App,
    txn: &'a DatabaseTransaction,
    viewer: &Viewer,
    id: DraftId,
) -> Result<(Room<'a>, Official)> {
    let seen = draft::Entity::find_by_id(id)
        .one(txn)
        .await?
        .ok_or_else(super::not_found)?;
    let by = roles::require_commissioner(app, viewer, seen.league_id).await?;
    Ok((Room::lock(app, txn, id).await?, by))
}

/// Gives the order of the first round, in place of any other.
pub async fn set_order(
    app: &App,
    viewer: &Viewer,
    id: DraftId,
    order: Vec<TeamId>,
) -> Result<draft::Model> {
    let txn = app.db.begin().await?;
    let (mut room, by) = lock_as_commissioner(app, &txn, viewer, id).await?;
    room.require_status(&[Status::Pending])?;
    let teams = room.franchise.team_ids();
    if order.len() != teams.len() || !teams.iter().all(|team| order.contains(team)) {
        return Err(Code::InvalidInput
            .at("teamIds", "Name each of the league's teams once.")
            .into());
    }
    room.row.teams = Teams(order);
    let draft = room
        .log_and_save(by, "Set the draft's order.".into())
        .await?;
    txn.commit().await?;
    Ok(draft)
}

/// Starts a draft. Starting it again changes nothing.
pub async fn start(app: &App, viewer: &Viewer, id: DraftId) -> Result<draft::Model> {
    let txn = app.db.begin().await?;
    let (mut room, by) = lock_as_commissioner(app, &txn, viewer, id).await?;
    if room.row.status != Status::Pending {
        return Ok(room.row);
    }
    room.require_enough_players()?;
    room.fix_order();
    room.number_picks().await?;
    room.row.status = Status::Active;
    room.add_event(Kind::Started, None).await?;
    room.open_next_turn().await?;
    let draft = room.log_and_save(by, "Started the draft.".into()).await?;
    txn.commit().await?;
    Ok(draft)
}

/// Stops the clock, and all picks.
pub async fn pause(app: &App, viewer: &Viewer, id: DraftId) -> Result<draft::Model> {
    let txn = app.db.begin().await?;
    let (mut room, by) = lock_as_commissioner(app, &txn, viewer, id).await?;
    if room.row.status == Status::Paused {
        return Ok(room.row);
    }
    room.require_status(&[Status::Active])?;
    let rules = &room.franchise.league.rules;
    let time_left = |deadline| {
        rules.draft.time_left(
            rules.calendar,
            room.franchise.now,
            deadline + games::downtime(app),
        )
    };
    room.row.paused_with_ms = room
        .row
        .deadline
        .take()
        .map(|deadline| time_left(deadline).num_milliseconds());
    room.row.status = Status::Paused;
    room.add_event(Kind::Paused, None).await?;
    let draft = room.log_and_save(by, "Paused the draft.".into()).await?;
    txn.commit().await?;
    Ok(draft)
}

/// Starts the clock again, with the time that it had.
pub async fn resume(app: &App, viewer: &Viewer, id: DraftId) -> Result<draft::Model> {
    let txn = app.db.begin().await?;
    let (mut room, by) = lock_as_commissioner(app, &txn, viewer, id).await?;
    if room.row.status == Status::Active {
        return Ok(room.row);
    }
    room.require_status(&[Status::Paused])?;
    room.row.status = Status::Active;
    room.add_event(Kind::Resumed, None).await?;
    match room.row.paused_with_ms.take() {
        Some(left) => room.start_clock(Some(TimeDelta::milliseconds(left))),
        None => room.open_next_turn().await?,
    }
    let draft = room.log_and_save(by, "Resumed the draft.".into()).await?;
    txn.commit().await?;
    Ok(draft)
}

/// Takes back the last pick that brought a player, which has this `number`.
///
/// It also pauses the draft, or the computer would make the same pick again at once.
pub async fn take_back(
    app: &App,
    viewer: &Viewer,
    id: DraftId,
    number: i32,
) -> Result<draft::Model> {
    let txn = app.db.begin().await?;
    let (mut room, by) = lock_as_commissioner(app, &txn, viewer, id).await?;
    room.require_status(&[Status::Active, Status::Paused])?;
    let last = room
        .picks
        .iter()
        .rfind(|pick| pick.template_id.is_some())
        .cloned();
    let Some(last) = last.filter(|last| last.number == Some(number)) else {
        return Err(Code::StalePick
            .at(
                "number",
                format!("Pick {number} is not the last that was made."),
            )
            .into());
    };
    let roster = room.franchise.roster(last.team_id).await?;
    let Some(held) = roster.players.iter().find(|held| {
        held.cards()
            .any(|card| Some(card.template.id) == last.template_id)
    }) else {
        return Err(Code::CardNotOwned
            .at("number", "The player has changed teams since.")
            .into());
    };
    let entry = Transaction {
        pick: Some(last.id),
        ..Transaction::new(roster_move::Kind::PickTakenBack, last.team_id)
    };
    room.franchise.release(held, entry).await?;
    room.reopen(last).await?;

    let summary = format!("Took back pick {number}, {}.", held.player.name());
    let draft = room.log_and_save(by, summary).await?;
    txn.commit().await?;
    Ok(draft)
}

impl Room<'_> {
    async fn log_and_save(self, by: Official, summary: String) -> Result<draft::Model> {
        by.log_entry(self.franchise.app, Action::RunDraft, self.row.id, summary)
            .in_league(self.row.league_id)
            .log(self.franchise.txn)
            .await?;
        self.save_and_advance().await
    }

    fn require_enough_players(&self) -> Result<()> {
        let teams = self.franchise.teams.len();
        let needed = teams * self.franchise.limits().fewest_players();
        let players = self.franchise.set.players().len();
        if teams < 2 {
            return Err(Code::InvalidInput
                .at("draftId", "A draft needs at least two teams.")
                .into());
        }
        if players < needed {
            let message =
                format!("{teams} teams need {needed} players, and the league's set has {players}.");
            return Err(Code::CardSetUnfit.at("draftId", message).into());
        }
        Ok(())
    }

    /// Settles the first round's order, and the terms. A team that has joined since the order was set is last.
    fn fix_order(&mut self) {
        let teams = self.franchise.team_ids();
        let mut terms = self.terms();
        let order = &mut self.row.teams.0;
        if order.is_empty() && self.franchise.league.rules.draft.order != DraftOrder::Given {
            let draw = draft_rules::draw_order(&teams, seed_of(&self.row.seed));
            order.extend(draw.into_iter().map(|(team, _)| team));
            terms.drawn_among = teams.clone();
        }
        order.retain(|team| teams.contains(team));
        for team in teams {
            if !order.contains(&team) {
                order.push(team);
            }
        }
        self.row.terms = Some(terms);
    }

    async fn number_picks(&mut self) -> Result<()> {
        let terms = self.terms();
        let linear_rounds = self.franchise.league.rules.draft.linear_rounds;
        let mut in_order = Vec::new();
        for round in 1..=terms.rounds {
            for team in
                draft_rules::order_of_round(&self.row.teams.0, terms.format, linear_rounds, round)
            {
                let pick = self
                    .picks
                    .iter()
                    .find(|pick| pick.round == i32::from(round) && pick.original_team_id == team);
                in_order.extend(pick.map(|pick| pick.id.0));
            }
        }
        let number = "UPDATE draft_picks SET number = place FROM unnest($1::uuid[]) WITH ORDINALITY AS given (pick_id, place) WHERE id = pick_id";
        sql::execute(self.franchise.txn, number, [in_order.into()]).await?;
        self.picks = self.franchise.picks_of(self.row.year).await?;
        Ok(())
    }

    /// Makes a pick unused again, with the passes after it, and pauses the draft there.
    async fn reopen(&mut self, pick: draft_pick::Model) -> Result<()> {
        self.row.lot_template_id = None;
        self.add_event(Kind::TakenBack, Some(&pick)).await?;
        self.clear_bids().await?;
        let undo_later = if self.is_auction() {
            "DELETE FROM draft_picks WHERE league_id = $1 AND year = $2 AND number > $3"
        } else {
            "UPDATE draft_picks SET outcome = NULL WHERE league_id = $1 AND year = $2 AND number > $3 AND outcome IS NOT NULL"
        };
        sql::execute(
            self.franchise.txn,
            undo_later,
            [pick.league_id.into(), pick.year.into(), pick.number.into()],
        )
        .await?;

        let team_id = if self.is_auction() {
            pick.original_team_id
        } else {
            pick.team_id
        };
        self.row.status = Status::Paused;
        self.row.pick_number = pick.number;
        self.row.clock_team_id = Some(team_id);
        self.row.deadline = None;
        self.row.paused_with_ms = None;
        self.save_pick(draft_pick::Model {
            team_id,
            outcome: None,
            template_id: None,
            price: None,
            ..pick
        })
        .await
    }
}
