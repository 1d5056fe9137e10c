//! Who has the most of a count, or the best rate.

use domain::scoring::{Rate, Stat, Terms};
use sea_orm::{
    ConnectionTrait, Order,
    sea_query::{Asterisk, Expr, ExprTrait, Query, SelectStatement},
};
use uuid::Uuid;

use super::{Group, Stats};
use crate::{
    App, Result,
    games::{Audience, GameFilter},
    platform::paging::{Page, PageRequest},
};

#[derive(Clone, Copy, Debug)]
pub enum Measure {
    Count(Stat),
    Rate(Rate),
}

/// Best first, of public games whoever asks. Its cursors are places.
pub struct Leaderboard {
    pub measure: Measure,
    pub group: Group,
    pub filter: GameFilter,
    /// Of the count itself, or of a rate's qualifier.
    pub minimum: Option<u32>,
}

pub struct Leader {
    /// Equals share one.
    pub rank: u64,
    pub value: f64,
    pub group: Group,
    pub subject: Uuid,
    pub stats: Stats,
}

impl Measure {
    /// Each has an index on `stat_totals`, which serves only the very same expression.
    fn sql(self) -> String {
        let sum = |terms: Terms| {
            let terms: Vec<_> = terms
                .iter()
                .map(|&(weight, stat)| match weight {
                    1 => stat.name().into(),
                    _ => format!("{weight} * {}", stat.name()),
                })
                .collect();
            terms.join(" + ")
        };
        let fraction = |&[above, below]: &[Terms; 2]| {
            format!("({})::float8 / nullif({}, 0)", sum(above), sum(below))
        };
        match self {
            Self::Count(stat) => stat.name().into(),
            Self::Rate(rate) => rate
                .fractions()
                .iter()
                .map(fraction)
                .collect::<Vec<_>>()
                .join(" + "),
        }
    }

    /// What a leader needs enough of, and how much unless the caller says.
    fn qualifier(self) -> (Stat, u32) {
        match self {
            Self::Count(stat) => (stat, 1),
            Self::Rate(Rate::StealSuccess) => (Stat::StolenBases, 3),
            Self::Rate(rate) => (rate.qualifier(), 27),
        }
    }
}

impl Leaderboard {
    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<Leader>> {
        let value = self.measure.sql();
        let after = u64::from(request.after_number::<u32>()?);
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
            .limit(after + request.limit());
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
        let leaders = app
            .db
            .query_all(&query)
            .await?
            .into_iter()
            .zip(after + 1..)
            .map(|(row, place)| {
                let (subject, stats) = Stats::read(&row)?;
                let rank = row.try_get::<i64>("", "rank")?.unsigned_abs();
                Ok((
                    place.to_string(),
                    Leader {
                        rank,
                        value: row.try_get("", "value")?,
                        group: self.group,
                        subject,
                        stats,
                    },
                ))
            });
        Ok(request.page(leaders.collect::<Result<Vec<_>>>()?))
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        let row = app
            .db
            .query_one(self.qualified()?.expr(Expr::cust("count(*)")))
            .await?;
        Ok(row
            .map_or(Ok(0), |row| row.try_get_by_index::<i64>(0))?
            .unsigned_abs())
    }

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
            // Written out, since a partial index is of no use to a statement that has it as a parameter.
            .and_where(Expr::cust(format!(
                "{} >= {}",
                qualifier.name(),
                self.minimum.unwrap_or(usual)
            )));
        Ok(query)
    }
}
