//! A draft under its league's lock: its clock, its events, and the passing of the turn.

use chrono::TimeDelta;
use domain::franchise::{DraftFormat, Player, RosterFault, draft::Drafter};
use entity::{
    draft::{self, Status, Terms},
    draft_event::{self, Kind},
    draft_pick::{self, Outcome},
    id::{DraftId, TeamId},
    notification, roster_move,
};
use sea_orm::{ActiveModelTrait, DatabaseTransaction, EntityTrait, IntoActiveModel};

use crate::{
    App, Code, Error, Result, games,
    holdings::{
        jobs::AdvanceDraft,
        rosters::{Franchise, Transaction, picks},
        teams::profiles,
    },
    people::{
        inbox,
        jobs::{Notify, Recipient},
    },
    platform::{
        announcements::{Announcement, announce},
        queue, text,
    },
};

pub(super) struct Room<'a> {
    pub franchise: Franchise<'a>,
    pub row: draft::Model,
    /// All its picks, in order.
    pub picks: Vec<draft_pick::Model>,
}

impl<'a> Room<'a> {
    /// Locks the draft that the input's `draftId` names, and refuses one of an earlier year.
    pub async fn lock(app: &'a App, txn: &'a DatabaseTransaction, id: DraftId) -> Result<Self> {
        let seen = draft::Entity::find_by_id(id)
            .one(txn)
            .await?
            .ok_or_else(super::not_found)?;
        let room = Self::of(Franchise::lock(app, txn, seen.league_id).await?).await?;
        Ok(room
            .filter(|room| room.row.id == id)
            .ok_or_else(|| Code::DraftClosed.at("draftId", "This draft is over."))?)
    }

    /// This year's draft, if the league has one.
    pub async fn of(franchise: Franchise<'a>) -> Result<Option<Self>> {
        let Some(row) = franchise.year.draft.clone() else {
            return Ok(None);
        };
        let picks = franchise.picks_of(row.year).await?;
        Ok(Some(Self {
            franchise,
            row,
            picks,
        }))
    }

    pub fn terms(&self) -> Terms {
        self.row
            .terms
            .clone()
            .unwrap_or_else(|| self.franchise.year.terms(&self.franchise.league.rules))
    }

    pub fn is_auction(&self) -> bool {
        self.terms().format == DraftFormat::Auction
    }

    pub fn require_status(&self, allowed: &[Status]) -> Result<()> {
        if allowed.contains(&self.row.status) {
            return Ok(());
        }
        let message = match self.row.status {
            Status::Pending => "The draft has not started.",
            Status::Active => "The draft is under way.",
            Status::Paused => "The commissioner has paused the draft.",
            Status::Completed => "This draft is over.",
        };
        Err(Code::DraftClosed.at("draftId", message).into())
    }

    /// The pick that is on the clock.
    pub fn current(&self) -> Result<draft_pick::Model> {
        let current = self.picks.iter().find(|pick| pick.outcome.is_none());
        current
            .cloned()
            .ok_or_else(|| Error::missing("the pick on the clock"))
    }

    /// The pick that is on the clock, if that is the one whose `number` the input quotes.
    pub fn quoted(&self, number: i32) -> Result<draft_pick::Model> {
        self.require_status(&[Status::Active])?;
        let current = self.current()?;
        if current.number != Some(number) {
            let message = format!(
                "Pick {number} is not the one on the clock. The draft is at pick {}.",
                current.number.unwrap_or(0)
            );
            return Err(Code::StalePick.at("number", message).into());
        }
        Ok(current)
    }

    /// How many more players a team may get, with any that it is getting now.
    pub fn picks_left(&self, team: TeamId) -> usize {
        picks::left_to(team, &self.terms(), &self.picks)
    }

    /// Asks something of a team's position in the draft, if it has so many `picks` left.
    pub async fn consult<T: Send + 'static>(
        &self,
        team: TeamId,
        picks: usize,
        ask: impl FnOnce(&Drafter) -> T + Send + 'static,
    ) -> Result<T> {
        let players = self.franchise.roster(team).await?.fit_copies();
        let as_drafter = self.franchise.weigh(players, move |limits, roster, pool| {
            ask(&Drafter {
                limits,
                roster,
                pool,
                picks,
            })
        });
        as_drafter.await
    }

    /// Why a team with so many `picks` left may not take a player, if it may not.
    pub async fn obstacle(
        &self,
        team: TeamId,
        picks: usize,
        player: &Player,
    ) -> Result<Option<RosterFault>> {
        let id = player.id().to_owned();
        self.consult(team, picks, move |drafter| {
            let player = drafter.pool.iter().find(|player| player.id() == id)?;
            drafter.check_pick(player).err()
        })
        .await
    }

    pub async fn is_autopilot(&self, team: TeamId) -> Result<bool> {
        Ok(profiles::get(self.franchise.txn, team).await?.is_autopilot)
    }

    pub async fn save_pick(&mut self, pick: draft_pick::Model) -> Result<()> {
        let saved = pick
            .into_active_model()
            .reset_all()
            .update(self.franchise.txn)
            .await?;
        if let Some(pick) = self.picks.iter_mut().find(|pick| pick.id == saved.id) {
            *pick = saved;
        }
        Ok(())
    }

    /// Gives the pick's team a player, and puts the next team on the clock.
    pub async fn use_pick(
        &mut self,
        mut pick: draft_pick::Model,
        player: &Player,
        outcome: Outcome,
    ) -> Result<()> {
        pick.outcome = Some(outcome);
        pick.template_id = Some(self.franchise.set.template(player.main_card()).id);
        let entry = Transaction {
            pick: Some(pick.id),
            amount: pick.price,
            ..Transaction::new(roster_move::Kind::Drafted, pick.team_id)
        };
        self.franchise.sign(player, entry).await?;
        self.add_event(Kind::Picked, Some(&pick)).await?;
        self.save_pick(pick).await?;
        self.open_next_turn().await
    }

    pub async fn pass(&mut self, pick: draft_pick::Model) -> Result<()> {
        self.add_event(Kind::Passed, Some(&pick)).await?;
        self.save_pick(draft_pick::Model {
            outcome: Some(Outcome::Passed),
            ..pick
        })
        .await
    }

    /// Starts the clock of the next team that can pick, or ends the draft if none can.
    pub async fn open_next_turn(&mut self) -> Result<()> {
        self.row.lot_template_id = None;
        if self.is_auction() {
            self.add_lot().await?;
        }
        while let Ok(pick) = self.current() {
            // The computer finds out for itself whether it has a pick.
            if self.is_autopilot(pick.team_id).await? || self.has_a_legal_pick(pick.team_id).await?
            {
                self.row.pick_number = pick.number;
                self.row.clock_team_id = Some(pick.team_id);
                self.start_clock(None);
                return self.tell_whose_turn(&pick).await;
            }
            self.pass(pick).await?;
        }
        self.complete().await
    }

    pub async fn has_a_legal_pick(&self, team: TeamId) -> Result<bool> {
        self.consult(team, self.picks_left(team), |drafter| {
            drafter.any_legal().is_some()
        })
        .await
    }

    /// Sets the deadline, for the time that is `left` or else for a whole pick's.
    pub fn start_clock(&mut self, left: Option<TimeDelta>) {
        let rules = &self.franchise.league.rules;
        let time = left.unwrap_or(TimeDelta::seconds(rules.draft.pick_seconds.into()));
        let deadline = rules
            .draft
            .deadline(rules.calendar, self.franchise.now, time);
        self.row.deadline = Some(deadline - games::downtime(self.franchise.app));
    }

    async fn tell_whose_turn(&self, pick: &draft_pick::Model) -> Result<()> {
        let number = pick.number.unwrap_or(0);
        let act = if self.is_auction() {
            "to nominate a player"
        } else {
            "in the draft"
        };
        self.tell(
            pick.team_id,
            format!("You are on the clock {act}, with pick {number}."),
        )
        .await?;
        let next = self.picks.iter().find(|later| later.number > pick.number);
        match next.filter(|next| next.team_id != pick.team_id) {
            Some(next) => {
                self.tell(
                    next.team_id,
                    format!("You are next in the draft, after pick {number}."),
                )
                .await
            }
            None => Ok(()),
        }
    }

    /// Tells a team that a person runs. Each piece of news of the draft replaces the last.
    pub async fn tell(&self, team: TeamId, message: String) -> Result<()> {
        if self.is_autopilot(team).await? {
            return Ok(());
        }
        let news = Notify {
            to: Recipient::Team(team),
            kind: notification::Kind::DraftTurn,
            subject: self.row.id.to_string(),
            serial: self.row.sequence,
            message: format!("{}: {message}", self.franchise.league.rules.name),
        };
        queue::enqueue(self.franchise.txn, news).await
    }

    /// Ends the draft. A team that other teams' picks have left short is made whole from the free agents.
    async fn complete(&mut self) -> Result<()> {
        self.row.status = Status::Completed;
        self.row.pick_number = None;
        self.row.clock_team_id = None;
        self.row.deadline = None;
        self.add_event(Kind::Completed, None).await?;
        self.franchise.year.draft = Some(self.row.clone());

        for team in self.franchise.team_ids() {
            let moves = self.franchise.mend(team).await?;
            if !moves.is_empty() {
                let message = format!(
                    "To give your team a legal deck after the draft, the league {}.",
                    text::few_names(&moves)
                );
                inbox::tell_team(
                    self.franchise.txn,
                    team,
                    notification::Kind::RosterChanged,
                    message,
                )
                .await?;
            }
            // Only a set with too few players leaves a fault, and the team's deck then shows it.
            self.franchise.settle(team).await?.ok();
            self.tell(team, "The draft is over.".into()).await?;
        }
        self.franchise.schedule_claims().await
    }

    pub async fn add_event(&mut self, kind: Kind, pick: Option<&draft_pick::Model>) -> Result<()> {
        self.row.sequence += 1;
        let event = draft_event::Model {
            draft_id: self.row.id,
            sequence: self.row.sequence,
            kind,
            pick_number: pick.and_then(|pick| pick.number),
            team_id: pick.map(|pick| pick.team_id),
            template_id: pick
                .and_then(|pick| pick.template_id)
                .or(self.row.lot_template_id),
            price: pick.and_then(|pick| pick.price),
            created_at: self.franchise.now,
        };
        draft_event::Entity::insert(event.into_active_model())
            .exec_without_returning(self.franchise.txn)
            .await?;
        Ok(())
    }

    /// Writes the draft's row, and tells its followers.
    pub async fn save(self) -> Result<draft::Model> {
        let txn = self.franchise.txn;
        announce(txn, Announcement::Draft { id: self.row.id }).await?;
        Ok(self.row.into_active_model().reset_all().update(txn).await?)
    }

    /// Saves it after a person's act, from which a job goes on.
    pub async fn save_and_advance(self) -> Result<draft::Model> {
        queue::enqueue(
            self.franchise.txn,
            AdvanceDraft {
                league: self.row.league_id,
            },
        )
        .await?;
        self.save().await
    }
}
