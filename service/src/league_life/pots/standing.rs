//! How full a game's pots are.

use domain::pots::{Pot, PotKind};
use entity::{game::Status, game_event, pots, stake};
use sea_orm::Iterable;

use crate::{games::GameRecord, holdings::leagues::League};

pub struct Standing {
    pub kind: stake::Pot,
    pub pot: Pot,
    /// What stakes are paid by.
    pub count: u16,
    /// What the box score has.
    pub count_in_game: u16,
    /// Only a stake's own transaction can be sure of it.
    pub is_open: bool,
    pub is_final: bool,
}

/// `events` are those of `EventRange::all`, since the pots go by the dice.
pub fn standings(
    record: &GameRecord,
    league: &League,
    stored: &pots::Model,
    events: &[game_event::Model],
) -> impl Iterator<Item = Standing> {
    let counts = super::counts(record, events);
    let is_open = record.row.status == Status::Pending && league.rules.pots.enabled;
    stake::Pot::iter().map(move |kind| Standing {
        kind,
        pot: stored.pots.0[PotKind::from(kind) as usize],
        count: counts.for_pots[PotKind::from(kind) as usize],
        count_in_game: counts.in_game[PotKind::from(kind) as usize],
        is_open,
        is_final: stored.is_final,
    })
}
