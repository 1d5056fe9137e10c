//! A lineup change as the record tells it: who came in or moved, and for whom.

use serde::{Deserialize, Serialize};

use super::{BattingSlot, Lineup};
use crate::{
    card::Position,
    game::{Choice, Game, RosterSlot, Side},
};

/// One man's part in a lineup change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Substitution {
    pub player: RosterSlot,
    /// The man whose place he takes, or `None` if he was in the game already and only moves.
    pub replaces: Option<RosterSlot>,
    /// His place in the order, or `None` for a pitcher who does not bat.
    pub slot: Option<BattingSlot>,
    pub role: SubstitutionRole,
}

/// What a man comes into the game, or moves, to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SubstitutionRole {
    PinchHitter,
    PinchRunner,
    Fielder(Position),
}

impl Game {
    /// Who would come in or move on `choice`. Empty unless it is a legal lineup change.
    pub fn substitutions(&self, choice: &Choice) -> Vec<Substitution> {
        if choice.is_lineup_change()
            && let Some(decision) = self.decision()
            && let Ok(lineup) = self.lineup_after(choice)
        {
            self.substitutions_to(decision.side, &lineup)
        } else {
            Vec::new()
        }
    }

    /// The substitutions that turn the lineup of `side` into `lineup`.
    pub(in crate::game) fn substitutions_to(
        &self,
        side: Side,
        lineup: &Lineup,
    ) -> Vec<Substitution> {
        let team = &self.state.teams[side];
        let before = &team.lineup;
        let mut substitutions = Vec::new();
        // A new pitcher who bats is found below, with the rest of the order.
        if lineup.pitcher != before.pitcher && lineup.slot_of(lineup.pitcher).is_none() {
            substitutions.push(Substitution {
                player: lineup.pitcher,
                replaces: Some(before.pitcher),
                slot: None,
                role: SubstitutionRole::Fielder(Position::Pitcher),
            });
        }
        for (slot, spot) in lineup.spots() {
            if spot == before[slot] {
                continue;
            }
            let role = if side == self.state.fielding() {
                SubstitutionRole::Fielder(spot.position)
            } else if slot == team.due_up {
                SubstitutionRole::PinchHitter
            } else {
                SubstitutionRole::PinchRunner
            };
            let replaces = if team.has_appeared(spot.player) {
                None
            } else {
                Some(before[slot].player)
            };
            substitutions.push(Substitution {
                player: spot.player,
                replaces,
                slot: Some(slot),
                role,
            });
        }
        substitutions
    }
}
