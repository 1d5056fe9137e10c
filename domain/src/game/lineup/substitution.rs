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
    /// `None` if he was in the game already and only moves.
    pub replaces: Option<RosterSlot>,
    /// `None` for a pitcher who does not bat.
    pub slot: Option<BattingSlot>,
    pub role: SubstitutionRole,
}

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
        match (
            self.decision(),
            choice.is_lineup_change().then(|| self.lineup_after(choice)),
        ) {
            (Some(decision), Some(Ok(lineup))) => self.substitutions_to(decision.side, &lineup),
            _ => Vec::new(),
        }
    }

    pub(in crate::game) fn substitutions_to(
        &self,
        side: Side,
        lineup: &Lineup,
    ) -> Vec<Substitution> {
        let team = &self.state.teams[side];
        let before = &team.lineup;
        let batters = lineup
            .spots()
            .filter(|&(slot, spot)| spot != before[slot])
            .map(|(slot, spot)| {
                let role = match (side == self.state.batting(), slot == team.due_up) {
                    (true, true) => SubstitutionRole::PinchHitter,
                    (true, false) => SubstitutionRole::PinchRunner,
                    (false, _) => SubstitutionRole::Fielder(spot.position),
                };
                let replaces = (!team.has_appeared(spot.player)).then_some(before[slot].player);
                Substitution {
                    player: spot.player,
                    replaces,
                    slot: Some(slot),
                    role,
                }
            });
        let reliever = (lineup.pitcher != before.pitcher
            && lineup.slot_of(lineup.pitcher).is_none())
        .then_some(Substitution {
            player: lineup.pitcher,
            replaces: Some(before.pitcher),
            slot: None,
            role: SubstitutionRole::Fielder(Position::Pitcher),
        });
        reliever.into_iter().chain(batters).collect()
    }
}
