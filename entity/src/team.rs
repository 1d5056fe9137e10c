//! Teams. One that is removed or merged keeps its row, since the logs of cards and coins refer to
//! it.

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
    /// This is set only on a user's main team, which is the one that got the starter cards and
    /// coins.
    pub founder_id: Option<UserId>,
    pub name: String,
    pub rating: i32,
    pub created_at: DateTimeUtc,
    #[sea_orm(column_type = "JsonBinary")]
    pub standing_orders: OrdersByMode,
    /// The team's id in the league's own service.
    pub upstream_id: Option<String>,
    /// Whether the team came from a sheet or from the league's own service.
    pub is_brought_over: bool,
    /// When a commissioner removed or merged the team. It is then no longer one of its league's
    /// teams.
    pub removed_at: Option<DateTimeUtc>,
    /// The team that took over all that this one had.
    pub merged_into_id: Option<TeamId>,
}

/// A team's standing orders for each mode of game.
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

    pub fn with(mut self, mode: Mode, orders: StandingOrders) -> Self {
        match mode {
            Mode::Live => self.live = orders,
            Mode::Async => self.correspondence = orders,
            Mode::VsAi => self.vs_ai = orders,
        }
        self
    }
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
