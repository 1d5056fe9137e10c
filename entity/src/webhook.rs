//! The URLs that a league's events are sent to. A Discord channel's is a `league_webhook` instead.

use sea_orm::entity::prelude::*;

use crate::id::{LeagueId, WebhookId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "webhooks")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: WebhookId,
    pub league_id: LeagueId,
    pub url: String,
    /// It is stored as it is, since each delivery is signed with it.
    pub secret: String,
    #[sea_orm(column_type = "JsonBinary")]
    pub events: Events,
    pub is_paused: bool,
    /// A node that is sending to it holds it until then at most.
    pub busy_until: DateTimeUtc,
    pub created_at: DateTimeUtc,
}

/// What a webhook may be told of. Each is stored under the `type` that its body has.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    EnumIter,
    DeriveActiveEnum,
    serde::Serialize,
    serde::Deserialize,
)]
#[sea_orm(rs_type = "String", db_type = "Text")]
#[serde(rename_all = "snake_case")]
pub enum Event {
    #[sea_orm(string_value = "game.completed")]
    GameCompleted,
    #[sea_orm(string_value = "game.corrected")]
    GameCorrected,
    #[sea_orm(string_value = "transaction.made")]
    Transaction,
    #[sea_orm(string_value = "draft.picked")]
    DraftPick,
    #[sea_orm(string_value = "season.ended")]
    SeasonEnded,
    #[sea_orm(string_value = "ping")]
    Ping,
}

crate::json_column!(Events(Vec<Event>));

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
