//! An auction draft: the nominations, and the sealed bids for each lot.

use domain::franchise::{
    Player,
    auction::{self, LOWEST_BID},
    computer,
};
use entity::{
    draft, draft_bid,
    draft_event::Kind,
    draft_pick::{self, Outcome},
    id::{DraftId, TeamId, TemplateId},
};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, EntityTrait, IntoActiveModel, QueryFilter, TransactionTrait,
};

use super::room::Room;
use crate::{
    App, Code, Error, Result, holdings::rosters::picks, people::accounts::Viewer, platform::sql,
};

const PASS: i32 = 0;

/// Puts a player up for bids as lot `number`, with the nominator's own sealed bid.
pub async fn nominate(
    app: &App,
    viewer: &Viewer,
    id: DraftId,
    number: i32,
    template: TemplateId,
    amount: i32,
) -> Result<draft::Model> {
    let txn = app.db.begin().await?;
    let mut room = Room::lock(app, &txn, id).await?;
    room.require_auction()?;
    let lot = room.own_turn(viewer, number)?;
    if room.is_same_player(room.row.lot_template_id, template) {
        return Ok(room.row);
    }
    if room.row.lot_template_id.is_some() {
        return Err(Code::StalePick
            .at("number", "A player is up for bids already.")
            .into());
    }
    let player = room.franchise.free_agent(template, "templateId").await?;
    room.check_bid(lot.team_id, &player, amount).await?;
    room.open_bidding(&lot, &player, amount).await?;
    let draft = room.save_and_advance().await?;
    txn.commit().await?;
    Ok(draft)
}

/// Makes or changes the viewer's sealed bid for lot `number`. A bid of 0 passes.
pub async fn bid(
    app: &App,
    viewer: &Viewer,
    id: DraftId,
    number: i32,
    amount: i32,
) -> Result<draft::Model> {
    let txn = app.db.begin().await?;
    let room = Room::lock(app, &txn, id).await?;
    room.require_auction()?;
    let lot = room.quoted(number)?;
    let team = room
        .row
        .teams
        .0
        .iter()
        .copied()
        .find(|&team| viewer.manages(team));
    let team = team.ok_or(Error::Forbidden("You do not manage a team in this draft."))?;
    let player = room
        .player_up()
        .ok_or_else(|| Code::DraftClosed.at("number", "Nobody has been nominated yet."))?;
    if amount != PASS || team == lot.team_id {
        room.check_bid(team, &player, amount).await?;
    }
    room.save_bid(team, amount).await?;
    let draft = room.save_and_advance().await?;
    txn.commit().await?;
    Ok(draft)
}

impl Room<'_> {
    fn require_auction(&self) -> Result<()> {
        if self.is_auction() {
            return Ok(());
        }
        Err(Code::DraftClosed
            .at("draftId", "This draft is not an auction.")
            .into())
    }

    fn player_up(&self) -> Option<Player> {
        self.franchise
            .set
            .player_on(self.row.lot_template_id?)
            .cloned()
    }

    fn budget(&self, team: TeamId) -> i32 {
        let terms = self.terms();
        picks::auction_means(terms.budget, terms.rounds, &self.picks, team).0
    }

    /// Refuses a bid after which the team could not buy the rest of a legal roster.
    async fn check_bid(&self, team: TeamId, player: &Player, amount: i32) -> Result<()> {
        let budget = self.budget(team);
        let places = self.picks_left(team);
        if places == 0 {
            return Err(Code::InvalidBid
                .at("amount", "The team can buy no more players.")
                .into());
        }
        if !(LOWEST_BID..=budget).contains(&amount) {
            return Err(Code::InvalidBid
                .at("amount", format!("Bid from {LOWEST_BID} to {budget}."))
                .into());
        }
        let id = player.id().to_owned();
        let fault = self.consult(team, places, move |drafter| {
            let player = drafter.pool.iter().find(|player| player.id() == id)?;
            drafter.check_bid(player, budget - amount).err()
        });
        match fault.await? {
            Some(fault) => Err(self.franchise.illegal(team, &fault, "amount").into()),
            None => Ok(()),
        }
    }

    async fn save_bid(&self, team_id: TeamId, amount: i32) -> Result<()> {
        let bid = draft_bid::Model {
            draft_id: self.row.id,
            team_id,
            amount,
        };
        sql::upsert(self.franchise.txn, bid.into_active_model()).await
    }

    pub(super) async fn clear_bids(&self) -> Result<()> {
        draft_bid::Entity::delete_many()
            .filter(draft_bid::Column::DraftId.eq(self.row.id))
            .exec(self.franchise.txn)
            .await?;
        Ok(())
    }

    /// The teams in turn, starting at this index of the draft's order.
    fn teams_from(&self, first: usize) -> Vec<TeamId> {
        let order = &self.row.teams.0;
        order
            .iter()
            .copied()
            .cycle()
            .skip(first)
            .take(order.len())
            .collect()
    }

    fn place_of(&self, team: TeamId) -> usize {
        self.row
            .teams
            .0
            .iter()
            .position(|&other| other == team)
            .unwrap_or(0)
    }

    /// Adds a lot for the next team that can still buy a player, unless one is open or none can.
    pub(super) async fn add_lot(&mut self) -> Result<()> {
        if self.current().is_ok() {
            return Ok(());
        }
        let next = self
            .picks
            .last()
            .map_or(0, |last| self.place_of(last.original_team_id) + 1);
        for team in self.teams_from(next) {
            if self.picks_left(team) > 0 && self.has_a_legal_pick(team).await? {
                let round = (self.picks.len() / self.row.teams.0.len()) as i32 + 1;
                let lot = draft_pick::Model {
                    number: Some(self.picks.len() as i32 + 1),
                    ..draft_pick::Model::unused(self.row.league_id, self.row.year, round, team)
                };
                self.picks
                    .push(lot.into_active_model().insert(self.franchise.txn).await?);
                break;
            }
        }
        Ok(())
    }

    async fn open_bidding(
        &mut self,
        lot: &draft_pick::Model,
        player: &Player,
        amount: i32,
    ) -> Result<()> {
        self.row.lot_template_id = Some(self.franchise.set.template(player.main_card()).id);
        self.save_bid(lot.team_id, amount).await?;
        self.start_clock(None);
        self.add_event(Kind::Nominated, Some(lot)).await?;
        for team in self.teams_from(0) {
            if team != lot.team_id && self.picks_left(team) > 0 {
                self.tell(team, format!("{} is up for bids.", player.name()))
                    .await?;
            }
        }
        Ok(())
    }

    /// Nominates for a team that has no person to do it.
    pub(super) async fn nominate_for(
        &mut self,
        lot: &draft_pick::Model,
        player: &Player,
    ) -> Result<()> {
        let amount = self
            .computers_bid(lot.team_id, player)
            .await?
            .max(LOWEST_BID);
        self.open_bidding(lot, player, amount).await
    }

    async fn computers_bid(&self, team: TeamId, player: &Player) -> Result<i32> {
        let id = player.id().to_owned();
        let teams = self.franchise.teams.len();
        let budget = self.budget(team);
        self.consult(team, self.picks_left(team), move |drafter| {
            let player = drafter.pool.iter().find(|player| player.id() == id);
            player.map_or(PASS, |player| computer::bid(drafter, teams, player, budget))
        })
        .await
    }

    /// Bids for whoever has no person to do it, and sells the lot once every team has bid or passed.
    ///
    /// It gives false while a person may still bid.
    pub(super) async fn take_bids(
        &mut self,
        lot: draft_pick::Model,
        is_time_up: bool,
    ) -> Result<bool> {
        // A change of the league's set can take the player away, and the lot is then nominated again.
        let Some(player) = self.player_up() else {
            self.clear_bids().await?;
            return self.open_next_turn().await.map(|()| true);
        };
        let sealed = draft_bid::Entity::find()
            .filter(draft_bid::Column::DraftId.eq(self.row.id))
            .all(self.franchise.txn)
            .await?;
        let bidders = self.teams_from(self.place_of(lot.team_id));
        let mut bids = Vec::new();
        for &team in &bidders {
            if let Some(bid) = sealed.iter().find(|bid| bid.team_id == team) {
                bids.push((team, bid.amount));
            } else if let Some(amount) =
                self.bid_without_a_person(team, &player, is_time_up).await?
            {
                self.save_bid(team, amount).await?;
                bids.push((team, amount));
            }
        }
        if bids.len() < bidders.len() {
            return Ok(false);
        }

        let (team_id, price) = auction::winner(&bids).unwrap_or((lot.team_id, LOWEST_BID));
        self.clear_bids().await?;
        self.use_pick(
            draft_pick::Model {
                team_id,
                price: Some(price),
                ..lot
            },
            &player,
            Outcome::Auction,
        )
        .await?;
        Ok(true)
    }

    async fn bid_without_a_person(
        &self,
        team: TeamId,
        player: &Player,
        is_time_up: bool,
    ) -> Result<Option<i32>> {
        let picks = self.picks_left(team);
        if picks == 0 {
            return Ok(Some(PASS));
        }
        if is_time_up || self.is_autopilot(team).await? {
            return self.computers_bid(team, player).await.map(Some);
        }
        Ok(self.obstacle(team, picks, player).await?.map(|_| PASS))
    }
}
