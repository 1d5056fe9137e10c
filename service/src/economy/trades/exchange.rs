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
        cards::{self, CardUse},
        leagues::{self, League},
        ledger::{self, Party, Transfer},
        rosters, teams,
    },
    people::accounts::Viewer,
    platform::text,
};

/// The most cards that one team may give in a trade.
pub const MOST_CARDS_A_SIDE: u8 = 26;

/// An offer, with both its teams locked.
pub(super) struct LockedOffer {
    pub app: App,
    pub txn: DatabaseTransaction,
    pub offer: trade_offer::Model,
    pub league: League,
    pub now: DateTime<Utc>,
    teams: Vec<team::Model>,
}

/// What one team gives the other.
pub(super) struct TradeSide<'a> {
    pub giver: TeamId,
    pub taker: TeamId,
    pub goods: &'a Goods,
    /// The input field that a refusal of these goods names.
    pub field: &'static str,
}

fn not_found() -> Error {
    Code::OfferNotFound
        .at("offerId", "Your teams have no such offer.")
        .into()
}

pub(super) async fn get(txn: &DatabaseTransaction, id: OfferId) -> Result<trade_offer::Model> {
    let offer = trade_offer::Entity::find_by_id(id).one(txn).await?;
    offer.ok_or_else(not_found)
}

impl LockedOffer {
    /// Begins a transaction, locks the offer's teams, and reads the offer again under their locks.
    pub async fn load(app: &App, id: OfferId) -> Result<Self> {
        let txn = app.db.begin().await?;
        let before_lock = get(&txn, id).await?;
        let mut trade = Self::lock(app, txn, before_lock, app.clock.now()).await?;
        trade.offer = get(&trade.txn, id).await?;
        Ok(trade)
    }

    /// Locks the teams of an offer, which need not be stored yet.
    pub async fn lock(
        app: &App,
        txn: DatabaseTransaction,
        offer: trade_offer::Model,
        now: DateTime<Utc>,
    ) -> Result<Self> {
        rosters::lock_league(&txn, offer.league_id).await?;
        let teams = teams::lock(&txn, &[offer.from_team_id, offer.to_team_id]).await?;
        Ok(Self {
            app: app.clone(),
            league: leagues::get(&txn, offer.league_id).await?,
            txn,
            offer,
            now,
            teams,
        })
    }

    /// The viewer's team in the offer, which must be in one of `statuses` and, if a version was seen, unchanged.
    pub fn viewers_team(
        &self,
        viewer: &Viewer,
        statuses: &[Status],
        seen_version: Option<i32>,
    ) -> Result<TeamId> {
        let team = [self.offer.to_team_id, self.offer.from_team_id]
            .into_iter()
            .find(|&team| viewer.manages(team))
            .ok_or_else(not_found)?;
        self.require_status(statuses)?;
        if seen_version.is_some_and(|version| version != self.offer.version) {
            let message = "The terms have changed since you saw them. Look at the new ones first.";
            return Err(Code::StaleOffer.at("version", message).into());
        }
        Ok(team)
    }

    /// Refuses an offer that is in none of `statuses`, or that has run out before its job could end it.
    pub fn require_status(&self, statuses: &[Status]) -> Result<()> {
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

    /// Names both teams, as in "Foxes and Owls".
    pub fn team_names(&self) -> String {
        format!(
            "{} and {}",
            self.team_name(self.offer.from_team_id),
            self.team_name(self.offer.to_team_id)
        )
    }

    pub fn sides(&self) -> [TradeSide<'_>; 2] {
        let offer = &self.offer;
        [
            TradeSide {
                giver: offer.from_team_id,
                taker: offer.to_team_id,
                goods: &offer.offered,
                field: "offered",
            },
            TradeSide {
                giver: offer.to_team_id,
                taker: offer.from_team_id,
                goods: &offer.requested,
                field: "requested",
            },
        ]
    }

    /// Checks that each team can give its goods.
    ///
    /// A balance is private, so only `payer`'s is checked: an offer must not be a way to read the other team's.
    pub async fn check_goods(&self, payer: Option<TeamId>) -> Result<()> {
        for side in self.sides() {
            teams::require_open(&self.txn, side.giver, "").await?;
            self.check_coins(&side, payer).await?;
            self.check_cards(&side).await?;
        }
        self.check_rosters().await?;
        Ok(())
    }

    async fn check_coins(&self, side: &TradeSide<'_>, payer: Option<TeamId>) -> Result<()> {
        let field = format!("{}.coins", side.field);
        let coins = side.goods.coins;
        if !(0..=HIGHEST_PRICE).contains(&coins) {
            let message = format!("A side gives from 0 to {HIGHEST_PRICE} coins.");
            return Err(Code::InvalidPrice.at(&field, message).into());
        }
        if Some(side.giver) == payer && ledger::balance(&self.txn, side.giver).await? < coins {
            let amount = text::counted(coins, "coin");
            let message = format!("{} does not have {amount}.", self.team_name(side.giver));
            return Err(Code::InsufficientBalance.at(&field, message).into());
        }
        Ok(())
    }

    async fn check_cards(&self, side: &TradeSide<'_>) -> Result<()> {
        let field = format!("{}.cardIds", side.field);
        let cards = &side.goods.cards;
        if cards.len() > MOST_CARDS_A_SIDE.into() {
            let message = format!("A side gives at most {MOST_CARDS_A_SIDE} cards.");
            return Err(Code::InvalidCardCount.at(&field, message).into());
        }
        market::check_has_played(&self.txn, side.giver, &self.league, side.field).await?;
        cards::usable(&self.txn, side.giver, cards, CardUse::Exchange, &field).await?;
        Ok(())
    }

    /// Carries the trade out. The goods must have been checked.
    pub async fn exchange(&mut self) -> Result<()> {
        for side in self.sides() {
            self.move_goods(&side).await?;
        }
        self.move_players_and_picks(&self.txn).await?;
        let txn = &self.txn;
        let now = self.now;
        let traders = [self.offer.from_team_id, self.offer.to_team_id];
        collector_rewards::count_trade(txn, traders, &self.league, now).await?;
        for team in traders {
            feat_weeks::note(txn, team, &self.league, &[Feat::TradeOrCraft], now, now).await?;
        }
        let sides = self.sides().map(|side| DealSide {
            team: side.giver,
            coins: side.goods.coins,
            cards: &side.goods.cards,
        });
        let deal = Deal {
            source: DealSource::Trade(self.offer.id),
            sides,
        };
        deal.note_if_lopsided(txn, &self.league, now).await?;
        self.make_news().await?;
        self.offer.status = Status::Accepted;
        Ok(())
    }

    async fn move_goods(&self, side: &TradeSide<'_>) -> Result<()> {
        let txn = &self.txn;
        let goods = side.goods;
        if ledger::balance(txn, side.giver).await? < goods.coins {
            let message = format!(
                "{} does not have the coins for this trade.",
                self.team_name(side.giver)
            );
            return Err(Code::InsufficientBalance.at("", message).into());
        }
        if !self.league.rules.is_franchise() {
            cards::hand_over(
                txn,
                &goods.cards,
                side.giver,
                Some(side.taker),
                card_transfer::Reason::Trade,
                self.now,
            )
            .await?;
        }
        let payment = Transfer {
            from: Party::Team(side.giver),
            to: Party::Team(side.taker),
            amount: goods.coins,
            reason: Reason::Trade,
            subject: Some(self.offer.id.to_string()),
        };
        payment.post(txn, self.now).await
    }

    pub fn team_name(&self, team: TeamId) -> &str {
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
        for side in self.sides() {
            let team = side.giver;
            if !is_new || team == self.offer.to_team_id {
                let message = format!("A trade with {} {outcome}.", self.team_name(side.taker));
                let message = match &self.offer.answer {
                    Some(answer) if team == self.offer.from_team_id => {
                        format!("{message} They say: {answer}")
                    }
                    _ => message,
                };
                news::tell_team(&self.txn, &self.offer, team, message).await?;
            }
        }
        let changed = self.offer.into_active_model().reset_all();
        let offer = changed.update(&self.txn).await?;
        news::announce_change(&self.txn, &offer).await?;
        self.txn.commit().await?;
        Ok(offer)
    }
}
