//! How full a game's pots are.

use domain::pots::{Pot, PotKind};
use entity::{game::Status, game_event, pots, stake};
use sea_orm::Iterable;

use crate::{games::GameRecord, holdings::leagues::League};

/// One of a game's pots, as it stands.
pub struct Standing {
    pub kind: stake::Pot,
    pub pot: Pot,
    /// The count that stakes are paid by.
    pub count: u16,
    /// The count that the box score has.
    pub count_in_game: u16,
    /// Whether stakes are being taken. Only a stake's own transaction can be sure of it.
    pub is_open: bool,
    /// Whether the pot has been priced for the cards that took the field.
    pub is_final: bool,
}

/// Each of the game's pots. `events` are those of `EventRange::all`, since the pots go by the dice.
pub fn standings(
    record: &GameRecord,
    league: &League,
    stored: &pots::Model,
    events: &[game_event::Model],
) -> impl Iterator<Item = Standing> {
    let mut counts = super::counts(record, events);
    if stored.was_paid_by_box_score {
        counts.for_pots = counts.in_game;
    }
    let is_open = record.row.status == Status::Pending && league.rules.pots.enabled;
    stake::Pot::iter().map(move |kind| {
        let index = PotKind::from(kind) as usize;
        Standing {
            kind,
            pot: stored.pots.0[index],
            count: counts.for_pots[index],
            count_in_game: counts.in_game[index],
            is_open,
            is_final: stored.is_final,
        }
    })
}
