//! How full a game's pots are.

use domain::pots::{Pot, PotKind};
use entity::{game::Status, game_event, pots, stake};
use sea_orm::Iterable;

use crate::{games::GameRecord, leagues::League};

pub struct Standing {
    pub kind: stake::Pot,
    pub pot: Pot,
    pub count: u16,
    /// Only a stake's own transaction can be sure of it.
    pub is_open: bool,
    pub is_final: bool,
}

pub fn standings(
    record: &GameRecord,
    league: &League,
    stored: &pots::Model,
    events: &[game_event::Model],
) -> impl Iterator<Item = Standing> {
    let score = record.box_score(events);
    let is_open = record.row.status == Status::Pending && league.rules.pots.enabled;
    stake::Pot::iter().map(move |kind| Standing {
        kind,
        pot: stored.pots.0[PotKind::from(kind) as usize],
        count: score.as_ref().map_or(0, |score| PotKind::from(kind).count(score)),
        is_open,
        is_final: stored.is_final,
    })
}
