//! Which games a search, a stat line, the feed or an export covers.

use std::ops::Range;

use chrono::{DateTime, TimeZone, Utc};
use entity::{
    fixture,
    game::{self, Column, Mode, Status, Visibility},
    id::{CompetitionId, GameId, LeagueId, TeamId},
};
use sea_orm::{
    ColumnTrait, Condition, EntityTrait, QueryFilter, QuerySelect, QueryTrait,
    sea_query::{Expr, ExprTrait, SelectStatement},
};

use crate::{Code, Result, people::accounts::Viewer};

/// A game must meet every part that is given. Times and the year are those of its end.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct GameFilter {
    pub audience: Audience,
    pub game: Option<GameId>,
    pub league: Option<LeagueId>,
    pub competition: Option<CompetitionId>,
    /// Whether true or false, this keeps only scheduled games.
    pub is_playoff: Option<bool>,
    /// Every one of these teams must have played in the game.
    pub teams: Vec<TeamId>,
    pub status: Option<Status>,
    pub mode: Option<Mode>,
    pub visibility: Option<Visibility>,
    pub is_ranked: Option<bool>,
    pub is_forfeit: Option<bool>,
    pub from: Option<DateTime<Utc>>,
    pub until: Option<DateTime<Utc>>,
    pub year: Option<i32>,
}

/// Whose private games are among them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Audience {
    #[default]
    Public,
    ManagerOf(Vec<TeamId>),
    Operator,
}

impl Audience {
    pub(super) fn may_see(&self) -> Condition {
        let is_public = Condition::any().add(Column::Visibility.eq(Visibility::Public));
        match self {
            Self::Public => is_public,
            Self::ManagerOf(teams) => is_public.add(played_by(teams)),
            Self::Operator => Condition::all(),
        }
    }
}

impl From<Option<&Viewer>> for Audience {
    fn from(viewer: Option<&Viewer>) -> Self {
        viewer.map_or(Self::Public, |viewer| Self::ManagerOf(viewer.teams.clone()))
    }
}

pub(super) fn played_by(teams: &[TeamId]) -> Condition {
    Condition::any()
        .add(Column::HomeTeamId.is_in(teams.to_vec()))
        .add(Column::AwayTeamId.is_in(teams.to_vec()))
}

fn span_of_year(year: i32) -> Option<Range<DateTime<Utc>>> {
    if !(1970..=9998).contains(&year) {
        return None;
    }
    let new_year = |year| Utc.with_ymd_and_hms(year, 1, 1, 0, 0, 0).single();
    Some(new_year(year)?..new_year(year + 1)?)
}

impl GameFilter {
    /// Refuses a filter that cannot be used.
    pub fn check(&self) -> Result<()> {
        self.condition().map(drop)
    }

    /// The condition that `ended_at` is within the filter's times and its year.
    pub(crate) fn period(&self, ended_at: &Expr) -> Result<Condition> {
        // Postgres holds no time that is as early as chrono's earliest.
        let storable = |time: DateTime<Utc>| Ord::max(time, DateTime::UNIX_EPOCH);
        let mut period = Condition::all();
        if let Some(from) = self.from {
            period = period.add(ended_at.clone().gte(storable(from)));
        }
        if let Some(until) = self.until {
            period = period.add(ended_at.clone().lt(storable(until)));
        }
        if let Some(year) = self.year {
            let year = span_of_year(year).ok_or_else(|| {
                Code::InvalidInput.at("filter.year", "A year is from 1970 to 9998.")
            })?;
            period = period
                .add(ended_at.clone().gte(year.start))
                .add(ended_at.clone().lt(year.end));
        }
        Ok(period)
    }

    /// The ids of the scheduled games that the filter asks for, if it asks for scheduled ones.
    fn scheduled_games(&self) -> Option<SelectStatement> {
        if self.competition.is_none() && self.is_playoff.is_none() {
            return None;
        }
        let wanted = Condition::all()
            .add_option(
                self.competition
                    .map(|id| fixture::Column::CompetitionId.eq(id)),
            )
            .add_option(
                self.is_playoff
                    .map(|wanted| fixture::Column::IsPlayoff.eq(wanted)),
            );
        let games = fixture::Entity::find()
            .filter(wanted)
            .select_only()
            .column(fixture::Column::GameId);
        Some(games.into_query())
    }

    pub(crate) fn condition(&self) -> Result<Condition> {
        let is_forfeit = || Expr::cust("coalesce(ending_of(games) = 'forfeit', false)");
        let of_teams = self
            .teams
            .iter()
            .fold(Condition::all(), |all, &team| all.add(played_by(&[team])));
        Ok(of_teams
            .add(self.audience.may_see())
            .add_option(self.game.map(|game| Column::Id.eq(game)))
            .add_option(self.league.map(|league| Column::LeagueId.eq(league)))
            .add_option(
                self.scheduled_games()
                    .map(|games| Column::Id.in_subquery(games)),
            )
            .add_option(self.status.map(|status| Column::Status.eq(status)))
            .add_option(self.mode.map(|mode| Column::Mode.eq(mode)))
            .add_option(
                self.visibility
                    .map(|visibility| Column::Visibility.eq(visibility)),
            )
            .add_option(
                self.is_ranked
                    .map(|is_ranked| Column::IsRanked.eq(is_ranked)),
            )
            .add_option(self.is_forfeit.map(|wanted| is_forfeit().eq(wanted)))
            .add(self.period(&Column::EndedAt.into_expr())?))
    }

    /// The ids of the games, for `game_id IN (...)`.
    pub(crate) fn ids(&self) -> Result<SelectStatement> {
        Ok(game::Entity::find()
            .filter(self.condition()?)
            .select_only()
            .column(Column::Id)
            .into_query())
    }
}
