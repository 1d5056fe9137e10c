//! Keeps a row of attendance for each side whose presence matters, in step with its game.
//!
//! Those are both sides of a live game in play, and each side of an async game that the coach has taken over.

use chrono::{DateTime, Utc};
use domain::game::Side;
use entity::{
    attendance::{Column, Entity, Model, State},
    game::Mode,
};
use sea_orm::{
    ColumnTrait, DbBackend, EntityTrait, IntoActiveModel, QueryFilter, QueryTrait, Statement,
    sea_query::OnConflict,
};

use crate::games::{change::Effect, record::GameRecord};

/// The statements to commit with a change that has this effect.
pub(super) fn writes_for(
    record: &GameRecord,
    effect: &Effect,
    now: DateTime<Utc>,
) -> Vec<Statement> {
    let is_live = record.row.mode == Mode::Live;
    match *effect {
        Effect::Started | Effect::Resumed(_) if is_live => Side::BOTH
            .into_iter()
            .filter_map(|side| set_side(record, side, State::Unseen, now))
            .collect(),
        Effect::SideWentAway(side) => Vec::from_iter(set_side(record, side, State::Away, now)),
        Effect::SideCameBack(side) => Vec::from_iter(delete_side(record, side)),
        Effect::Paused if is_live => vec![delete_both_sides(record)],
        Effect::Finished | Effect::CalledOff => vec![delete_both_sides(record)],
        _ => Vec::new(),
    }
}

fn set_side(
    record: &GameRecord,
    side: Side,
    state: State,
    since: DateTime<Utc>,
) -> Option<Statement> {
    let row = Model {
        game_id: record.row.id,
        team_id: record.team(side)?,
        state,
        since,
        return_seconds: record.row.terms.absence.return_seconds.into(),
    };
    let replace = OnConflict::columns([Column::GameId, Column::TeamId])
        .update_columns([Column::State, Column::Since])
        .to_owned();
    let upsert = Entity::insert(row.into_active_model()).on_conflict(replace);
    Some(upsert.build(DbBackend::Postgres))
}

fn delete_side(record: &GameRecord, side: Side) -> Option<Statement> {
    let delete = Entity::delete_many()
        .filter(Column::GameId.eq(record.row.id))
        .filter(Column::TeamId.eq(record.team(side)?));
    Some(delete.build(DbBackend::Postgres))
}

fn delete_both_sides(record: &GameRecord) -> Statement {
    Entity::delete_many()
        .filter(Column::GameId.eq(record.row.id))
        .build(DbBackend::Postgres)
}
