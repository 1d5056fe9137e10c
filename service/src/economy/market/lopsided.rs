//! Notes the deals in which a new team gave far more than it got, for the league's commissioners.

use chrono::{DateTime, Utc};
use domain::economy::lopsided::{is_lopsided, is_new_team, worth};
use entity::{
    id::{CardId, DealId, LeagueId, ListingId, OfferId, TeamId},
    lopsided_deal::{Column, Entity, Model},
};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, DatabaseTransaction, EntityTrait, IntoActiveModel,
    PaginatorTrait, QueryFilter, Select,
};

use crate::{
    App, Result,
    holdings::{cards, leagues::League, teams},
    platform::paging::{Page, PageRequest, newest_first},
};

/// A sale or a trade that has just been carried out.
pub(crate) struct Deal<'a> {
    pub source: DealSource,
    pub sides: [DealSide<'a>; 2],
}

#[derive(Clone, Copy)]
pub(crate) enum DealSource {
    Sale(ListingId),
    Trade(OfferId),
}

/// What one team gave.
pub(crate) struct DealSide<'a> {
    pub team: TeamId,
    pub coins: i32,
    pub cards: &'a [CardId],
}

impl DealSide<'_> {
    async fn worth(&self, txn: &DatabaseTransaction, league: &League) -> Result<i32> {
        let cards = cards::many(txn, self.cards.iter().copied()).await?;
        let rarities = cards.iter().map(|card| card.row.rarity.into());
        Ok(worth(league.rules.packs, self.coins, rarities))
    }
}

impl Deal<'_> {
    /// Records the deal if a new team gave far more than it got.
    pub async fn note_if_lopsided(
        &self,
        txn: &DatabaseTransaction,
        league: &League,
        now: DateTime<Utc>,
    ) -> Result<()> {
        let [first, second] = &self.sides;
        let first_worth = first.worth(txn, league).await?;
        let second_worth = second.worth(txn, league).await?;
        let worth_given = first_worth.max(second_worth);
        let worth_received = first_worth.min(second_worth);
        if !is_lopsided(worth_given, worth_received) {
            return Ok(());
        }

        let (winner, loser) = if first_worth <= second_worth {
            (first, second)
        } else {
            (second, first)
        };
        let team = teams::get(txn, loser.team).await?;
        let games_completed = super::games_completed(txn, team.id).await?;
        // A team from the league's own records got no starting coins, so no account was made for them.
        if team.is_brought_over || !is_new_team(now - team.created_at, games_completed) {
            return Ok(());
        }
        let (listing_id, offer_id) = match self.source {
            DealSource::Sale(listing) => (Some(listing), None),
            DealSource::Trade(offer) => (None, Some(offer)),
        };
        let deal = Model {
            id: DealId::generate(),
            league_id: league.id,
            team_id: team.id,
            other_team_id: winner.team,
            listing_id,
            offer_id,
            worth_given,
            worth_received,
            games_completed: games_completed.try_into().unwrap_or(i32::MAX),
            created_at: now,
        };
        deal.into_active_model().insert(txn).await?;
        Ok(())
    }
}

/// A league's lopsided deals, newest first. Only its commissioners may see them.
pub struct LopsidedDealList(pub LeagueId);

impl LopsidedDealList {
    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<Model>> {
        newest_first!(lopsided_deal)
            .read(&app.db, self.select(), request)
            .await
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        Ok(self.select().count(&app.db).await?)
    }

    fn select(&self) -> Select<Entity> {
        Entity::find().filter(Column::LeagueId.eq(self.0))
    }
}
