//! Who has the most of a count, or the best rate.

use domain::scoring::{Rate, Stat, Terms};
use entity::id::LeagueId;
use sea_orm::{
    ConnectionTrait, Order,
    sea_query::{Asterisk, Expr, ExprTrait, Query, SelectStatement},
};
use uuid::Uuid;

use super::{Group, Stats};
use crate::{
    App, Result,
    games::{Audience, GameFilter},
    holdings::leagues,
    platform::paging::{Page, PageRequest},
};

/// What a leaderboard ranks by.
#[derive(Clone, Copy, Debug)]
pub enum Measure {
    Count(Stat),
    Rate(Rate),
}

/// A ranking over public games, whoever asks, best first. Its cursors are places.
pub struct Leaderboard {
    pub measure: Measure,
    pub group: Group,
    pub filter: GameFilter,
    /// The least that a leader must have of the count itself, or of a rate's qualifier.
    pub minimum: Option<u32>,
}

/// One row of a leaderboard.
pub struct Leader {
    /// Leaders with the same value share a rank.
    pub rank: u64,
    pub value: f64,
    pub group: Group,
    pub subject: Uuid,
    pub stats: Stats,
    /// The league whose games are ranked, if they are one league's.
    pub league: Option<LeagueId>,
}

/// The steals that a leader in steal success needs, unless the caller says.
const USUAL_MINIMUM_STEALS: u32 = 3;
/// The same for the qualifier of any other rate.
const USUAL_MINIMUM_FOR_A_RATE: u32 = 27;

impl Measure {
    /// The measure as SQL. Each has an index on `stat_totals`, which serves only the very same expression.
    fn sql(self) -> String {
        match self {
            Self::Count(stat) => stat.name().into(),
            Self::Rate(rate) => {
                let fractions: Vec<_> = rate.fractions().iter().map(fraction_sql).collect();
                fractions.join(" + ")
            }
        }
    }

    /// What a leader needs enough of, and how much unless the caller says.
    fn qualifier(self) -> (Stat, u32) {
        match self {
            Self::Count(stat) => (stat, 1),
            Self::Rate(Rate::StealSuccess) => (Stat::StolenBases, USUAL_MINIMUM_STEALS),
            Self::Rate(rate) => (rate.qualifier(), USUAL_MINIMUM_FOR_A_RATE),
        }
    }
}

fn fraction_sql(&[above, below]: &[Terms; 2]) -> String {
    format!(
        "({})::float8 / nullif({}, 0)",
        sum_sql(above),
        sum_sql(below)
    )
}

fn sum_sql(terms: Terms) -> String {
    let terms: Vec<_> = terms
        .iter()
        .map(|&(weight, stat)| match weight {
            1 => stat.name().into(),
            _ => format!("{weight} * {}", stat.name()),
        })
        .collect();
    terms.join(" + ")
}

impl Leaderboard {
    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<Leader>> {
        let after = u64::from(request.after_number::<u32>()?);
        let rows = app
            .db
            .query_all(&self.ranked(after, request.limit())?)
            .await?;
        let scale = self.scale(app).await?;
        let mut leaders = Vec::new();
        for (row, place) in rows.iter().zip(after + 1..) {
            let (subject, stats) = Stats::read(row)?;
            let leader = Leader {
                rank: row.try_get::<i64>("", "rank")?.unsigned_abs(),
                value: row.try_get::<f64>("", "value")? * scale,
                league: self.filter.league,
                group: self.group,
                subject,
                stats,
            };
            leaders.push((place.to_string(), leader));
        }
        Ok(request.page(leaders))
    }

    /// What the measure is multiplied by. ERA is for the innings that the league plays.
    async fn scale(&self, app: &App) -> Result<f64> {
        let (Measure::Rate(rate @ Rate::EarnedRunAverage), Some(league)) =
            (self.measure, self.filter.league)
        else {
            return Ok(1.0);
        };
        Ok(rate.scale(leagues::get(&app.db, league).await?.rules.game.innings))
    }

    /// The `limit` leaders that follow the first `after`, each with its `value` and `rank`.
    fn ranked(&self, after: u64, limit: u64) -> Result<SelectStatement> {
        let value = self.measure.sql();
        let (order, direction) = match self.measure {
            Measure::Rate(rate) if rate.is_better_low() => (Order::Asc, "ASC"),
            _ => (Order::Desc, "DESC"),
        };
        // A rank depends only on those ahead, so nobody past the page is read.
        let mut best = self.qualified()?;
        best.column(Asterisk)
            .expr_as(Expr::cust(value), "measure")
            .order_by("measure", order)
            .order_by("subject", Order::Asc)
            .limit(after + limit);
        let mut query = Query::select();
        query
            .from_subquery(best, "best")
            .column(Asterisk)
            .expr_as(Expr::cust("measure::float8"), "value")
            .expr_as(
                Expr::cust(format!("rank() OVER (ORDER BY measure {direction})")),
                "rank",
            )
            .order_by("rank", Order::Asc)
            .order_by("subject", Order::Asc)
            .offset(after);
        Ok(query)
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        let mut query = self.qualified()?;
        query.expr(Expr::cust("count(*)"));
        match app.db.query_one(&query).await? {
            Some(row) => Ok(row.try_get_by_index::<i64>(0)?.unsigned_abs()),
            None => Ok(0),
        }
    }

    /// A query, with no columns yet, over the sums of all who have enough to be ranked.
    fn qualified(&self) -> Result<SelectStatement> {
        let (qualifier, usual) = self.measure.qualifier();
        let games = GameFilter {
            audience: Audience::Public,
            ..self.filter.clone()
        };
        let mut query = Query::select();
        query
            .from_subquery(self.group.sums_for_leaders(&games)?, "sums")
            .and_where(Expr::col("subject").is_not_null())
            .and_where(Expr::cust(self.measure.sql()).is_not_null())
            // The minimum is written out, since a partial index is of no use to a statement that has it as a parameter.
            .and_where(Expr::cust(format!(
                "{} >= {}",
                qualifier.name(),
                self.minimum.unwrap_or(usual)
            )));
        Ok(query)
    }
}
