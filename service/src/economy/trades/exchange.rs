//! What every step of a trade shares: the locks, the check of the goods, and the exchange itself.

use chrono::{DateTime, Utc};
use domain::{economy::HIGHEST_PRICE, feats::Feat};
use entity::{
    card_transfer,
    id::{OfferId, TeamId},
    ledger_transfer::Reason,
    team,
    trade_offer::{self, Goods, Status},
};
use sea_orm::{
    ActiveModelTrait, DatabaseTransaction, EntityTrait, IntoActiveModel, TransactionTrait,
};

use super::news;
use crate::{
    App, Code, Error, Result,
    economy::{
        collector_rewards, feat_weeks,
        market::{self, Deal, DealSide, DealSource},
    },
    holdings::{
        cards::{self, Use},
        leagues::{self, League},
        ledger::{self, Party, Transfer},
        teams,
    },
    people::accounts::Viewer,
    platform::text,
};

pub const MOST_CARDS_A_SIDE: u8 = 26;

/// An offer, with both its teams locked.
pub(super) struct Table {
    pub txn: DatabaseTransaction,
    pub offer: trade_offer::Model,
    pub league: League,
    pub now: DateTime<Utc>,
    teams: Vec<team::Model>,
}

pub(super) fn not_found() -> Error {
    Code::OfferNotFound
        .at("offerId", "Your teams have no such offer.")
        .into()
}

impl Table {
    pub async fn open(app: &App, id: OfferId) -> Result<Self> {
        let txn = app.db.begin().await?;
        let seen = trade_offer::Entity::find_by_id(id)
            .one(&txn)
            .await?
            .ok_or_else(not_found)?;
        let table = Self::lay(txn, seen, app.clock.now()).await?;
        let offer = trade_offer::Entity::find_by_id(id)
            .one(&table.txn)
            .await?
            .ok_or_else(not_found)?;
        Ok(Self { offer, ..table })
    }

    pub async fn lay(
        txn: DatabaseTransaction,
        offer: trade_offer::Model,
        now: DateTime<Utc>,
    ) -> Result<Self> {
        let teams = teams::lock(&txn, &[offer.from_team_id, offer.to_team_id]).await?;
        Ok(Self {
            league: leagues::get(&txn, offer.league_id).await?,
            txn,
            offer,
            now,
            teams,
        })
    }

    /// The viewer's team in the offer, which must be in one of `statuses` and, if a version was seen, unchanged.
    pub fn party(&self, viewer: &Viewer, statuses: &[Status], seen: Option<i32>) -> Result<TeamId> {
        let team = [self.offer.to_team_id, self.offer.from_team_id]
            .into_iter()
            .find(|&team| viewer.manages(team))
            .ok_or_else(not_found)?;
        self.require(statuses)?;
        if seen.is_some_and(|version| version != self.offer.version) {
            return Err(Code::StaleOffer
                .at(
                    "version",
                    "The terms have changed since you saw them. Look at the new ones first.",
                )
                .into());
        }
        Ok(team)
    }

    pub fn require(&self, statuses: &[Status]) -> Result<()> {
        let has_lapsed = self.offer.status == Status::Open && self.offer.expires_at <= self.now;
        if !has_lapsed && statuses.contains(&self.offer.status) {
            return Ok(());
        }
        let state = match self.offer.status {
            Status::Open if !has_lapsed => "has not been agreed yet",
            Status::Open => news::outcome(Status::Expired),
            status => news::outcome(status),
        };
        let message = format!("The trade between {} {state}.", self.team_names());
        Err(Code::OfferNotOpen.at("offerId", message).into())
    }

    /// "Foxes and Owls".
    pub fn team_names(&self) -> String {
        format!(
            "{} and {}",
            self.name(self.offer.from_team_id),
            self.name(self.offer.to_team_id)
        )
    }

    fn sides(&self) -> [(TeamId, TeamId, &Goods, &'static str); 2] {
        let offer = &self.offer;
        [
            (
                offer.from_team_id,
                offer.to_team_id,
                &offer.offered,
                "offered",
            ),
            (
                offer.to_team_id,
                offer.from_team_id,
                &offer.requested,
                "requested",
            ),
        ]
    }

    /// A balance is private, so only `payer`'s is checked: an offer must not be a way to read the other team's.
    pub async fn check_goods(&self, payer: Option<TeamId>) -> Result<()> {
        for (giver, _, goods, field) in self.sides() {
            teams::require_open(&self.txn, giver, "").await?;
            let coins = format!("{field}.coins");
            if !(0..=HIGHEST_PRICE).contains(&goods.coins) {
                return Err(Code::InvalidPrice
                    .at(
                        &coins,
                        format!("A side gives from 0 to {HIGHEST_PRICE} coins."),
                    )
                    .into());
            }
            if Some(giver) == payer && ledger::balance(&self.txn, giver).await? < goods.coins {
                let amount = text::counted(goods.coins, "coin");
                let message = format!("{} does not have {amount}.", self.name(giver));
                return Err(Code::InsufficientBalance.at(&coins, message).into());
            }
            if goods.cards.len() > MOST_CARDS_A_SIDE.into() {
                return Err(Code::InvalidCardCount
                    .at(
                        &format!("{field}.cardIds"),
                        format!("A side gives at most {MOST_CARDS_A_SIDE} cards."),
                    )
                    .into());
            }
            market::check_has_played(&self.txn, giver, &self.league, field).await?;
            cards::usable(
                &self.txn,
                giver,
                &goods.cards,
                Use::Exchange,
                &format!("{field}.cardIds"),
            )
            .await?;
        }
        Ok(())
    }

    /// The goods must have been checked.
    pub async fn exchange(&mut self) -> Result<()> {
        for (giver, taker, goods, _) in self.sides() {
            if ledger::balance(&self.txn, giver).await? < goods.coins {
                return Err(Code::InsufficientBalance
                    .at(
                        "",
                        format!(
                            "{} does not have the coins for this trade.",
                            self.name(giver)
                        ),
                    )
                    .into());
            }
            cards::hand_over(
                &self.txn,
                &goods.cards,
                giver,
                Some(taker),
                card_transfer::Reason::Trade,
                self.now,
            )
            .await?;
            let subject = Some(self.offer.id.to_string());
            Transfer {
                from: Party::Team(giver),
                to: Party::Team(taker),
                amount: goods.coins,
                reason: Reason::Trade,
                subject,
            }
            .post(&self.txn, self.now)
            .await?;
        }
        let traders = [self.offer.from_team_id, self.offer.to_team_id];
        collector_rewards::count_trade(&self.txn, traders, &self.league, self.now).await?;
        for team in [self.offer.from_team_id, self.offer.to_team_id] {
            feat_weeks::note(
                &self.txn,
                team,
                &self.league,
                &[Feat::TradeOrCraft],
                self.now,
                self.now,
            )
            .await?;
        }
        let sides = self.sides().map(|(team, _, goods, _)| DealSide {
            team,
            coins: goods.coins,
            cards: &goods.cards,
        });
        let deal = Deal {
            source: DealSource::Trade(self.offer.id),
            sides,
        };
        deal.note_if_lopsided(&self.txn, &self.league, self.now)
            .await?;
        self.offer.status = Status::Accepted;
        Ok(())
    }

    pub fn name(&self, team: TeamId) -> &str {
        self.teams
            .iter()
            .find(|row| row.id == team)
            .map_or("", |row| &row.name)
    }

    /// Saves the offer as it now stands. Both teams are told, so that neither keeps older news of it.
    pub async fn commit(self) -> Result<trade_offer::Model> {
        let is_new = self.offer.status == Status::Open && self.offer.version == 1;
        let outcome = if is_new {
            "is waiting for your answer"
        } else {
            news::outcome(self.offer.status)
        };
        for (team, other, ..) in self.sides() {
            if !is_new || team == self.offer.to_team_id {
                let message = format!("A trade with {} {outcome}.", self.name(other));
                news::tell_team(&self.txn, &self.offer, team, message).await?;
            }
        }
        let offer = self
            .offer
            .into_active_model()
            .reset_all()
            .update(&self.txn)
            .await?;
        news::announce_change(&self.txn, &offer).await?;
        self.txn.commit().await?;
        Ok(offer)
    }
}
