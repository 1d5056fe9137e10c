//! Who has the most of a count, or the best rate.

use domain::scoring::{Rate, Stat, StatTable};
use entity::{id::LeagueId, stat_total};
use sea_orm::{
    ConnectionTrait, JoinType, Order, QueryResult,
    sea_query::{
        Asterisk, CommonTableExpression, Expr, ExprTrait, Query, SelectStatement, UnionType,
    },
};
use uuid::Uuid;

use super::{Group, Measure, Scope, Stats, totals::count};
use crate::{
    App, Result,
    holdings::leagues,
    platform::paging::{Direction, Page, PageRequest},
};

const USUAL_INNINGS: u16 = 9;

/// A ranking over public games, whoever asks. Its cursors are places.
#[derive(Clone)]
pub struct Ranking {
    measure: Measure,
    group: Group,
    scope: Scope,
    /// The least that a leader must have of the count itself, or of a rate's qualifier.
    pub minimum: Option<u32>,
    /// The best come first unless this says otherwise.
    pub direction: Option<Direction>,
    /// Leaves out whoever has no row in this table.
    pub table: Option<StatTable>,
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
    /// The lines that are ranked.
    pub scope: Scope,
}

impl Ranking {
    pub fn new(measure: Measure, group: Group, scope: Scope) -> Self {
        Self {
            measure,
            group,
            scope: scope.for_leaders(),
            minimum: None,
            direction: None,
            table: None,
        }
    }

    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<Leader>> {
        let after = u64::from(request.after_number::<u32>()?);
        let innings = self.innings(app).await?;
        let query = self.ranked(self.sums()?, innings, after, request.limit());
        let rows = app.db.query_all(&query).await?;
        let mut leaders = Vec::new();
        for (row, place) in rows.iter().zip(after + 1..) {
            leaders.push((place.to_string(), self.leader(row, innings)?));
        }
        Ok(request.page(leaders))
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        let mut query = self.qualified(self.sums()?, self.innings(app).await?);
        query.expr_as(Expr::cust("count(*)"), "count");
        match app.db.query_one(&query).await? {
            Some(row) => Ok(count(&row, "count")?),
            None => Ok(0),
        }
    }

    /// The first few leaders in each of `measures`, from one statement that adds up the lines once.
    pub async fn best_in_each(
        app: &App,
        measures: &[Measure],
        group: Group,
        scope: Scope,
        most: u16,
    ) -> Result<Vec<Vec<Leader>>> {
        let rankings: Vec<_> = measures
            .iter()
            .map(|&measure| Self::new(measure, group, scope.clone()))
            .collect();
        let Some(first) = rankings.first() else {
            return Ok(Vec::new());
        };
        let innings = first.innings_of_league(app).await?;
        let part = |(index, ranking): (i32, &Self)| {
            let sums = Query::select().column(Asterisk).from("shared").take();
            ranking
                .ranked(sums, innings, 0, most.into())
                .expr_as(Expr::val(index), "list")
                .take()
        };
        let mut parts = (0..).zip(&rankings).map(part);
        let mut union = Query::select();
        union
            .column(Asterisk)
            .from_subquery(parts.next().unwrap_or_default(), "first");
        union.unions(parts.map(|part| (UnionType::All, part)));

        // Each list of the kept totals has an index of its own, which a shared copy would hide.
        let mut shared = CommonTableExpression::new();
        shared
            .table_name("shared")
            .query(first.sums_with_team_games()?)
            .materialized(first.kept_totals().is_none());
        let mut query = Query::select();
        query
            .with_cte(shared)
            .column(Asterisk)
            .from_subquery(union, "lists");
        query
            .order_by("rank", Order::Asc)
            .order_by("subject", Order::Asc);
        let rows = app.db.query_all(&query).await?;

        let mut lists = Vec::new();
        for (index, ranking) in (0..).zip(&rankings) {
            let own = rows.iter().filter(|row| {
                row.try_get::<i32>("", "list")
                    .is_ok_and(|list| list == index)
            });
            lists.push(
                own.map(|row| ranking.leader(row, innings))
                    .collect::<Result<_>>()?,
            );
        }
        Ok(lists)
    }

    /// The first `most` leaders, for a caller that reads more than a page.
    pub(super) async fn first(&self, app: &App, most: u64) -> Result<Vec<Leader>> {
        let innings = self.innings(app).await?;
        let query = self.ranked(self.sums()?, innings, 0, most);
        let rows = app.db.query_all(&query).await?;
        rows.iter().map(|row| self.leader(row, innings)).collect()
    }

    fn leader(&self, row: &QueryResult, innings: u16) -> Result<Leader> {
        let scale = match self.measure {
            Measure::Rate(rate @ Rate::EarnedRunAverage) => rate.scale(innings),
            _ => 1.0,
        };
        let (subject, stats) = Stats::read(row)?;
        Ok(Leader {
            rank: count(row, "rank")?,
            value: row.try_get::<f64>("", "value")? * scale,
            league: self.scope.games.league,
            scope: self.scope.clone(),
            group: self.group,
            subject,
            stats,
        })
    }

    /// The length of a game, which is read only if ERA or a season's minimum depends on it.
    async fn innings(&self, app: &App) -> Result<u16> {
        let is_era = matches!(self.measure, Measure::Rate(Rate::EarnedRunAverage));
        if is_era || self.rate_of_a_season().is_some() {
            self.innings_of_league(app).await
        } else {
            Ok(USUAL_INNINGS)
        }
    }

    async fn innings_of_league(&self, app: &App) -> Result<u16> {
        match self.scope.games.league {
            Some(league) => Ok(leagues::get(&app.db, league).await?.rules.game.innings),
            None => Ok(USUAL_INNINGS),
        }
    }

    /// The `limit` leaders that follow the first `after`, each with its `value` and `rank`.
    fn ranked(
        &self,
        sums: SelectStatement,
        innings: u16,
        after: u64,
        limit: u64,
    ) -> SelectStatement {
        let (order, direction) = match self.direction.unwrap_or(self.measure.best_first()) {
            Direction::Ascending => (Order::Asc, "ASC"),
            Direction::Descending => (Order::Desc, "DESC"),
        };
        // A rank depends only on those ahead, so nobody past the page is read.
        let mut best = self.qualified(sums, innings);
        best.column(Asterisk)
            .expr_as(Expr::cust(self.measure.sql()), "measure")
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
        query
    }

    /// A query, with no columns yet, over those of `sums` who have enough to be ranked.
    fn qualified(&self, sums: SelectStatement, innings: u16) -> SelectStatement {
        let (qualifier, usual) = self.measure.qualifier();
        // The minimum is written out, since a partial index is of no use to a statement that has it as a parameter.
        let minimum = match self
            .rate_of_a_season()
            .and_then(|rate| rate.needed_a_team_game(innings))
        {
            Some(needed) => format!("round({needed} * team_games)"),
            None => self.minimum.unwrap_or(usual).to_string(),
        };
        let mut query = Query::select();
        query
            .from_subquery(sums, "sums")
            .and_where(Expr::col("subject").is_not_null())
            .and_where(Expr::cust(self.measure.sql()).is_not_null())
            .and_where(Expr::cust(format!("{qualifier} >= {minimum}")))
            .and_where_option(self.table.map(has_a_row_in));
        query
    }

    /// In a season, a leader in a rate needs so much of its qualifier for each game of his last team.
    fn rate_of_a_season(&self) -> Option<Rate> {
        match self.measure {
            Measure::Rate(rate)
                if self.minimum.is_none() && self.scope.games.competition.is_some() =>
            {
                Some(rate)
            }
            _ => None,
        }
    }

    fn sums(&self) -> Result<SelectStatement> {
        match self.kept_totals() {
            Some(totals) => Ok(totals),
            None if self.rate_of_a_season().is_some() => self.sums_with_team_games(),
            None => self.scope.sums(self.group),
        }
    }

    /// The sums, and in a season the `team_games` of each subject. A team itself always qualifies.
    fn sums_with_team_games(&self) -> Result<SelectStatement> {
        if let Some(totals) = self.kept_totals() {
            return Ok(totals);
        }
        if self.scope.games.competition.is_none()
            || !matches!(self.group, Group::Card | Group::Template)
        {
            let mut sums = self.scope.sums(self.group)?;
            return Ok(sums.expr_as(Expr::cust("0"), "team_games").take());
        }
        let mut query = Query::select();
        query
            .from_subquery(self.scope.sums_with_last_team(self.group)?, "players")
            .join_subquery(
                JoinType::LeftJoin,
                self.scope.sums(Group::Team)?,
                "teams",
                Expr::cust("teams.subject = last_team"),
            )
            .column(("players", Asterisk))
            .expr_as(Expr::cust("coalesce(teams.games, 0)"), "team_games");
        Ok(query)
    }

    /// The rows of `stat_totals`, if the scope is all of a league's games, or all of one year's.
    fn kept_totals(&self) -> Option<SelectStatement> {
        let year = self
            .scope
            .year_in_totals()
            .filter(|_| self.group != Group::League)?;
        let mut totals = Query::select();
        totals
            .from(stat_total::Entity)
            .column(Asterisk)
            .and_where(Expr::col(stat_total::Column::LeagueId).eq(self.scope.games.league?))
            .and_where(Expr::col(stat_total::Column::Kind).eq(self.group.column()))
            .and_where(Expr::col(stat_total::Column::Year).eq(year))
            .and_where(Expr::cust("games > 0"));
        Some(totals)
    }
}

fn has_a_row_in(table: StatTable) -> Expr {
    let columns: Vec<_> = table
        .appearances()
        .iter()
        .copied()
        .map(Stat::name)
        .collect();
    Expr::cust(format!("{} > 0", columns.join(" + ")))
}
