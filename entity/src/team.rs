use domain::orders::StandingOrders;
use sea_orm::{FromJsonQueryResult, entity::prelude::*};
use serde::{Deserialize, Serialize};

use crate::{
    game::Mode,
    id::{LeagueId, TeamId, UserId},
};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "teams")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: TeamId,
    pub league_id: LeagueId,
    pub founder_id: Option<UserId>,
    pub name: String,
    pub rating: i32,
    pub created_at: DateTimeUtc,
    #[sea_orm(column_type = "JsonBinary")]
    pub standing_orders: OrdersByMode,
    pub upstream_id: Option<String>,
    /// From a sheet or the league's own service.
    pub is_brought_over: bool,
    /// Set once a commissioner has removed it or merged it into another. It is then no longer one of its league's teams.
    pub removed_at: Option<DateTimeUtc>,
    /// The team that has all that it had.
    pub merged_into_id: Option<TeamId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, FromJsonQueryResult)]
#[serde(default)]
pub struct OrdersByMode {
    live: StandingOrders,
    #[serde(rename = "async")]
    correspondence: StandingOrders,
    vs_ai: StandingOrders,
}

impl Default for OrdersByMode {
    fn default() -> Self {
        Self {
            live: StandingOrders::Always,
            correspondence: StandingOrders::WhenItMatters,
            vs_ai: StandingOrders::Always,
        }
    }
}

impl OrdersByMode {
    pub fn of(self, mode: Mode) -> StandingOrders {
        match mode {
            Mode::Live => self.live,
            Mode::Async => self.correspondence,
            Mode::VsAi => self.vs_ai,
        }
    }

    pub fn with(self, mode: Mode, orders: StandingOrders) -> Self {
        match mode {
            Mode::Live => Self {
                live: orders,
                ..self
            },
            Mode::Async => Self {
                correspondence: orders,
                ..self
            },
            Mode::VsAi => Self {
                vs_ai: orders,
                ..self
            },
        }
    }
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
