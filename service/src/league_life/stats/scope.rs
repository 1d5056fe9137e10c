//! Which stat lines a total covers, and the quickest table that has them.
//!
//! `stat_parts` serves any league, season, year and team. Any other filter adds up `stat_lines`. The two have the
//! same columns for a line's owner, its counts and its splits.

use entity::{
    competition::{self, Kind},
    game::{Status, Visibility},
    id::TeamId,
    stat_line,
};
use sea_orm::{
    Condition,
    sea_query::{Expr, ExprTrait, Query, SelectStatement},
};

use super::totals::{Group, summed_columns};
use crate::{
    Result,
    games::{Audience, GameFilter},
};

/// Some stat lines.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Scope {
    pub games: GameFilter,
    /// Only the lines of those who played for this team at the time.
    pub for_team: Option<TeamId>,
    pub counted: Counted,
}

/// Whether a game counts in which a manager selected the results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Counted {
    #[default]
    AllGames,
    /// Such a game counts only if its league scheduled it.
    AsOnLeaderboards,
}

/// What must still be told apart in the rows that are added up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    /// Only the subjects and the two sides of a game. A template has one row for all its copies.
    Subjects,
    /// The teams that a subject played for as well.
    Teams,
}

/// The games that a competition's stats are of: a season's schedule, or all of a tournament.
pub fn schedule_of(competition: &competition::Model) -> GameFilter {
    GameFilter {
        league: Some(competition.league_id),
        competition: Some(competition.id),
        is_playoff: (competition.kind == Kind::Season).then_some(false),
        ..GameFilter::default()
    }
}

impl From<GameFilter> for Scope {
    fn from(games: GameFilter) -> Self {
        Self {
            games,
            ..Self::default()
        }
    }
}

impl Scope {
    /// The same lines as a leaderboard counts them, which is the same for every viewer.
    pub fn for_leaders(mut self) -> Self {
        self.games.audience = Audience::Public;
        self.counted = Counted::AsOnLeaderboards;
        self
    }

    /// Leaves out a season's playoffs, unless the filter has said which games it wants.
    pub fn without_playoffs_of(mut self, competition: &competition::Model) -> Self {
        self.games.is_playoff = self
            .games
            .is_playoff
            .or(schedule_of(competition).is_playoff);
        self
    }

    /// Everyone's lines in the same league, season and year, which OPS+ and ERA+ are measured against.
    pub fn baseline(&self) -> Self {
        let games = GameFilter {
            league: self.games.league,
            competition: self.games.competition,
            is_playoff: self.games.is_playoff,
            year: self.games.year,
            ..GameFilter::default()
        };
        Self::from(games).for_leaders()
    }

    /// Whether `stat_parts` tells its games from the others.
    fn is_in_parts(&self) -> bool {
        let told_apart = GameFilter {
            audience: self.games.audience.clone(),
            visibility: self.games.visibility,
            status: self
                .games
                .status
                .filter(|&status| status == Status::Completed),
            ..self.baseline().games
        };
        self.games == told_apart
    }

    /// The year of `stat_totals` that is just these lines, if there is one. Year 0 is all time.
    pub(super) fn year_in_totals(&self) -> Option<i32> {
        let is_whole_league = self.games.league.is_some()
            && self.games.competition.is_none()
            && self.games.is_playoff.is_none();
        (is_whole_league && *self == self.baseline()).then(|| self.games.year.unwrap_or(0))
    }

    /// A query, with no columns yet, over the rows that hold these lines for `group`.
    pub(super) fn rows(&self, group: Group, detail: Detail) -> Result<SelectStatement> {
        if !self.is_in_parts() {
            return self.lines();
        }
        self.games.check()?;
        let mut parts = Query::select();
        parts
            .from("stat_parts")
            .cond_where(self.condition_on_parts(self.kind_of_parts(group, detail)))
            .and_where_option(self.condition_on_team());
        Ok(parts)
    }

    /// A query, with no columns yet, over the lines themselves.
    pub(super) fn lines(&self) -> Result<SelectStatement> {
        let mut lines = Query::select();
        lines
            .from(stat_line::Entity)
            .and_where(Expr::col("game_id").in_subquery(self.games.ids()?))
            .and_where_option(self.condition_on_team());
        if self.counted == Counted::AsOnLeaderboards {
            let is_on = "NOT EXISTS (SELECT FROM off_leaderboard_games AS off WHERE off.game_id = stat_lines.game_id)";
            lines.and_where(Expr::cust(is_on));
        }
        Ok(lines)
    }

    fn condition_on_team(&self) -> Option<Expr> {
        self.for_team.map(|team| Expr::col("team_id").eq(team))
    }

    fn kind_of_parts(&self, group: Group, detail: Detail) -> &'static str {
        let needs_teams = detail == Detail::Teams || self.for_team.is_some();
        match group {
            Group::Template if !needs_teams => "template",
            Group::Card | Group::Template => "player",
            Group::Team => "team",
            Group::League => "league",
        }
    }

    fn condition_on_parts(&self, kind: &str) -> Condition {
        let filter = &self.games;
        let may_see = match &filter.audience {
            Audience::Public => Some(Expr::cust("private_to IS NULL")),
            Audience::ManagerOf(teams) => {
                let teams: Vec<_> = teams.iter().map(|team| team.0).collect();
                Some(Expr::cust_with_values(
                    "private_to IS NULL OR private_to && $1",
                    [teams],
                ))
            }
            Audience::Operator => None,
        };
        let is_public = |visibility| {
            Expr::col("private_to")
                .is_null()
                .eq(visibility == Visibility::Public)
        };
        Condition::all()
            .add(Expr::cust(format!(
                "kind = '{kind}' AND stat_parts.games > 0"
            )))
            .add_option(may_see)
            .add_option(filter.visibility.map(is_public))
            .add_option(
                filter
                    .league
                    .map(|league| Expr::col("league_id").eq(league)),
            )
            .add_option(
                filter
                    .competition
                    .map(|id| Expr::col("competition_id").eq(id)),
            )
            .add_option(
                filter
                    .is_playoff
                    .map(|wanted| Expr::col("is_playoff").eq(wanted)),
            )
            .add_option(filter.year.map(|year| Expr::col("year").eq(year)))
            .add_option(
                (self.counted == Counted::AsOnLeaderboards)
                    .then(|| Expr::cust("is_on_leaderboards")),
            )
    }

    /// A row for each `subject` of `group`, with its `games` and the sum of each count.
    pub(super) fn sums(&self, group: Group) -> Result<SelectStatement> {
        self.sums_by(group, Detail::Subjects, None)
    }

    /// The same, with a row for each side of a game, in `is_home`.
    pub(super) fn sums_by_side(&self, group: Group) -> Result<SelectStatement> {
        self.sums_by(group, Detail::Subjects, Some("is_home"))
    }

    /// The same, with a row for each `team_id`.
    pub(super) fn sums_by_team(&self, group: Group) -> Result<SelectStatement> {
        self.sums_by(group, Detail::Teams, Some("team_id"))
    }

    /// The same, with the `last_team` that each subject played for.
    pub(super) fn sums_with_last_team(&self, group: Group) -> Result<SelectStatement> {
        let last_team = Expr::cust("(array_agg(team_id ORDER BY ended_at DESC))[1]");
        let mut sums = self.sums_by(group, Detail::Teams, None)?;
        sums.expr_as(last_team, "last_team");
        Ok(sums)
    }

    /// `side_column` tells the two sides of a game apart, and each of its values gets a row.
    fn sums_by(
        &self,
        group: Group,
        detail: Detail,
        side_column: Option<&'static str>,
    ) -> Result<SelectStatement> {
        let has_both_sides = matches!(group, Group::Template | Group::League)
            && self.for_team.is_none()
            && side_column.is_none();
        let games = match (self.is_in_parts(), has_both_sides) {
            (true, true) => "sum(games - repeated_games)",
            (true, false) => "sum(games)",
            (false, _) => "count(DISTINCT game_id)",
        };
        let mut sums = self.rows(group, detail)?;
        sums.expr_as(Expr::col(group.column()), "subject")
            .expr_as(Expr::cust(games), "games")
            .group_by_col(group.column());
        for column in summed_columns() {
            sums.expr_as(Expr::cust(format!("sum({column})::bigint")), column);
        }
        if let Some(column) = side_column {
            sums.column(column).group_by_col(column);
        }
        Ok(sums)
    }
}
