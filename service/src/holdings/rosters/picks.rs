//! Draft picks as things that teams own and trade.

use domain::franchise::{DraftFormat, auction, draft as draft_rules};
use entity::{
    draft::Status,
    draft_pick::{Column, Entity, Model},
    id::{PickId, TeamId},
    roster_move::Kind,
};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, EntityTrait, IntoActiveModel, QueryFilter, QueryOrder,
};

use super::{Franchise, Phase, Transaction};
use crate::{App, Code, Result, holdings::jobs::AdvanceDraft, platform::queue};

pub async fn by_ids(app: &App, ids: &[PickId]) -> Result<Vec<Model>> {
    Ok(Entity::find()
        .filter(Column::Id.eq_any(ids.iter().copied()))
        .all(&app.db)
        .await?)
}

/// The picks that these teams have yet to use, earliest first.
pub async fn unused(app: &App, teams: &[TeamId]) -> Result<Vec<Model>> {
    let picks = Entity::find()
        .filter(Column::TeamId.eq_any(teams.iter().copied()))
        .filter(Column::Outcome.is_null());
    Ok(in_order(picks).all(&app.db).await?)
}

fn in_order(picks: sea_orm::Select<Entity>) -> sea_orm::Select<Entity> {
    picks
        .order_by_asc(Column::Year)
        .order_by_asc(Column::Round)
        .order_by_asc(Column::Number)
        .order_by_asc(Column::Id)
}

/// How many more players a team may get in a draft that has these terms and picks.
pub(crate) fn left_to(team: TeamId, terms: &entity::draft::Terms, picks: &[Model]) -> usize {
    if terms.format == DraftFormat::Auction {
        return auction_means(terms.budget, terms.rounds, picks, team).1;
    }
    picks
        .iter()
        .filter(|pick| pick.team_id == team && pick.outcome.is_none())
        .count()
}

/// What a team has left to spend in an auction, and how many more players it may buy.
pub(crate) fn auction_means(
    budget: u16,
    rounds: u8,
    picks: &[Model],
    team: TeamId,
) -> (i32, usize) {
    let prices: Vec<_> = picks
        .iter()
        .filter(|pick| pick.team_id == team)
        .filter_map(|pick| pick.price)
        .collect();
    let budget = i32::from(budget) - prices.iter().sum::<i32>();
    let places = usize::from(rounds).saturating_sub(prices.len());
    (budget, auction::purchases_left(budget, places))
}

impl Franchise<'_> {
    /// The picks of one year's draft, in order.
    pub async fn picks_of(&self, year: i32) -> Result<Vec<Model>> {
        let picks = Entity::find()
            .filter(Column::LeagueId.eq(self.league.id))
            .filter(Column::Year.eq(year));
        Ok(in_order(picks).all(self.txn).await?)
    }

    /// How many more players a team may get in this year's draft.
    pub async fn picks_left(&self, team: TeamId) -> Result<usize> {
        let picks = self.picks_of(self.year.row.year).await?;
        Ok(left_to(team, &self.year.terms(&self.league.rules), &picks))
    }

    /// Gives every team its picks in each draft that has yet to start, as the rules now are.
    pub async fn deal_picks(&self) -> Result<()> {
        let this_year = self.year.row.year;
        let is_pending = self.year.draft_status() == Some(Status::Pending);
        let first_year = if is_pending { this_year } else { this_year + 1 };
        for year in first_year..=this_year + 1 {
            self.deal_picks_of(year).await?;
        }
        Ok(())
    }

    async fn deal_picks_of(&self, year: i32) -> Result<()> {
        let rules = &self.league.rules;
        let is_auction = rules.draft.format == DraftFormat::Auction;
        let rounds = if is_auction {
            0
        } else {
            draft_rules::rounds(rules, year).into()
        };
        let teams = self.team_ids();

        let (kept, spare): (Vec<_>, Vec<_>) = self
            .picks_of(year)
            .await?
            .into_iter()
            .partition(|pick| pick.round <= rounds && teams.contains(&pick.original_team_id));
        Entity::delete_many()
            .filter(Column::Id.eq_any(spare.iter().map(|pick| pick.id)))
            .exec(self.txn)
            .await?;

        let mut missing = Vec::new();
        for round in 1..=rounds {
            for &team in &teams {
                if !kept
                    .iter()
                    .any(|pick| pick.round == round && pick.original_team_id == team)
                {
                    missing
                        .push(Model::unused(self.league.id, year, round, team).into_active_model());
                }
            }
        }
        if !missing.is_empty() {
            Entity::insert_many(missing)
                .exec_without_returning(self.txn)
                .await?;
        }
        Ok(())
    }

    /// Moves a pick that the input's `field` names. It must be unused, and no lot of an auction.
    pub async fn trade_pick(
        &self,
        id: PickId,
        from: TeamId,
        to: TeamId,
        field: &str,
    ) -> Result<Model> {
        let is_lot = |pick: &Model| {
            pick.number.is_some()
                && self.year.terms(&self.league.rules).format == DraftFormat::Auction
        };
        let found = Entity::find_by_id(id).one(self.txn).await?;
        let Some(pick) =
            found.filter(|pick| pick.team_id == from && pick.outcome.is_none() && !is_lot(pick))
        else {
            let message = format!("{} has no such pick to trade.", self.team_name(from));
            return Err(Code::PickNotOwned.at(field, message).into());
        };
        if self.year.phase() == Phase::Draft {
            queue::enqueue(
                self.txn,
                AdvanceDraft {
                    league: self.league.id,
                },
            )
            .await?;
        }
        self.move_pick(pick, to, Kind::Traded).await
    }

    async fn move_pick(&self, pick: Model, to: TeamId, kind: Kind) -> Result<Model> {
        self.list(Transaction {
            from: Some(pick.team_id),
            pick: Some(pick.id),
            ..Transaction::new(kind, to)
        })
        .await?;
        Ok(Model {
            team_id: to,
            ..pick
        }
        .into_active_model()
        .reset_all()
        .update(self.txn)
        .await?)
    }

    /// Gives the picks that a team has traded for back to their first owners.
    pub(super) async fn return_picks_of(&self, team: TeamId) -> Result<()> {
        let acquired = Entity::find()
            .filter(Column::TeamId.eq(team))
            .filter(Column::OriginalTeamId.ne(team))
            .filter(Column::Outcome.is_null());
        for pick in acquired.all(self.txn).await? {
            let first_owner = pick.original_team_id;
            self.move_pick(pick, first_owner, Kind::Moved).await?;
        }
        Ok(())
    }

    /// Refuses a trade that leaves a team too few of next year's picks to fill a roster around its keepers.
    pub async fn require_picks_for_next_year(&self, team: TeamId, field: &str) -> Result<()> {
        let year = self.year.row.year + 1;
        let picks = self.picks_of(year).await?;
        let dealt = picks
            .iter()
            .filter(|pick| pick.original_team_id == team)
            .count();
        let held = picks.iter().filter(|pick| pick.team_id == team).count();
        let needed = self.limits().fewest_players().min(dealt);
        if held < needed {
            let message = format!(
                "{} would have {held} picks in the next draft, and needs {needed} to be sure of a legal deck.",
                self.team_name(team)
            );
            return Err(Code::IllegalRoster.at(field, message).into());
        }
        Ok(())
    }
}
