//! Checks a lineup change as one whole, by comparing the lineup before with the lineup after.

use serde::{Deserialize, Serialize};

use super::{BATTING_SLOTS, BattingSlot, ChangeFault, Lineup, Spot};
use crate::{
    card::Position,
    game::{Base, Choice, DecisionKind, Game, RosterSlot, Side},
};

const CHANGES_A_TURN_AT_BAT: u8 = 2;

/// The batting slots whose man or position changes, and the new pitcher if there is one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LineupChange {
    pub spots: Vec<(BattingSlot, Spot)>,
    /// The new pitcher. Where pitchers bat, he takes the old one's slot unless `spots` moves him.
    pub pitcher: Option<RosterSlot>,
}

impl Game {
    /// The deciding side's lineup after `choice`, if that is a legal change.
    pub(in crate::game) fn lineup_after(&self, choice: &Choice) -> Result<Lineup, ChangeFault> {
        let decision = self.decision().ok_or(ChangeFault::DuringPlay)?;
        // A change after the dice are shown would throw a bad roll away.
        if matches!(
            decision.kind,
            DecisionKind::SendRunners
                | DecisionKind::Throw
                | DecisionKind::SelectResult
                | DecisionKind::UseIcon
        ) {
            return Err(ChangeFault::DuringPlay);
        }
        let side = decision.side;
        if self.state.turn.lineup_changes[side] >= CHANGES_A_TURN_AT_BAT {
            return Err(ChangeFault::TooManyChanges);
        }
        let lineup = self.requested_lineup(side, choice)?;
        if lineup == self.state.teams[side].lineup {
            return Err(ChangeFault::NothingChanges);
        }
        self.check_players(side, &lineup)?;
        if side == self.state.batting() {
            self.check_at_bat(side, &lineup)?;
        } else {
            self.check_in_field(side, &lineup)?;
        }
        Ok(lineup)
    }

    /// The lineup that `choice` asks for, not yet checked.
    fn requested_lineup(&self, side: Side, choice: &Choice) -> Result<Lineup, ChangeFault> {
        let team = &self.state.teams[side];
        let mut lineup = team.lineup;
        match *choice {
            Choice::PinchHit(hitter) => {
                lineup[team.due_up].player = hitter;
                Ok(lineup)
            }
            Choice::PinchRun(base, runner) => {
                let slot = self
                    .batting_slot_on(base)
                    .ok_or(ChangeFault::NoSuchPlayer)?;
                lineup[slot].player = runner;
                Ok(lineup)
            }
            Choice::Relieve(pitcher) => {
                let change = LineupChange {
                    spots: Vec::new(),
                    pitcher: Some(pitcher),
                };
                self.lineup_with(side, &change)
            }
            Choice::FixLineup(pitcher) => self
                .fixed_lineup(side, &lineup, pitcher)
                .ok_or(ChangeFault::CannotFillField),
            Choice::Substitute(ref change) => self.lineup_with(side, change),
            _ => Ok(lineup),
        }
    }

    /// The lineup of `side` with `change` written into it.
    fn lineup_with(&self, side: Side, change: &LineupChange) -> Result<Lineup, ChangeFault> {
        let roster = &self.setup.rosters[side];
        let batters = change.spots.iter().map(|(_, spot)| spot.player);
        let mut named_players = batters.chain(change.pitcher);
        if !named_players.all(|player| roster.holds(player)) {
            return Err(ChangeFault::NoSuchPlayer);
        }

        let mut lineup = self.state.teams[side].lineup;
        let mut is_named = [false; BATTING_SLOTS];
        for &(slot, spot) in &change.spots {
            if is_named[slot.index()] {
                return Err(ChangeFault::SlotNamedTwice);
            }
            is_named[slot.index()] = true;
            lineup[slot] = spot;
        }

        // A new pitcher may be named as the pitcher, in his batting slot, or both.
        let pitchers_slot = lineup.slot_at(Position::Pitcher);
        if let Some(pitcher) = change.pitcher {
            lineup.pitcher = pitcher;
            if let Some(slot) = pitchers_slot
                && !is_named[slot.index()]
            {
                lineup[slot].player = pitcher;
            }
        } else if let Some(slot) = pitchers_slot
            && roster.card(lineup[slot].player).is_pitcher()
        {
            lineup.pitcher = lineup[slot].player;
        }
        Ok(lineup)
    }

    /// Checks what holds for either side: nobody plays twice, returns or moves in the order, and
    /// nobody comes in or leaves too soon.
    fn check_players(&self, side: Side, lineup: &Lineup) -> Result<(), ChangeFault> {
        let team = &self.state.teams[side];
        for (index, player) in lineup.players().enumerate() {
            if lineup.players().take(index).any(|other| other == player) {
                return Err(ChangeFault::PlayerTwice(player));
            }
            if team.has_appeared(player) && !team.lineup.players().any(|other| other == player) {
                return Err(ChangeFault::AlreadyUsed(player));
            }
            let first_inning = self.setup.rules.bench_from_inning;
            if self.state.inning < first_inning
                && !team.has_appeared(player)
                && self.card(side, player).is_hitter()
            {
                return Err(ChangeFault::BenchMustWait(first_inning));
            }
            if let Some(before) = team.lineup.slot_of(player)
                && let Some(after) = lineup.slot_of(player)
                && before != after
            {
                return Err(ChangeFault::OrderChanged(player));
            }
        }
        if let Some(pitcher) = team.lineup.on_mound()
            && lineup.on_mound() != Some(pitcher)
        {
            self.check_pitcher_may_leave(side)?;
        }
        Ok(())
    }

    /// Checks a change by the side at bat, which must still be able to take the field afterwards.
    fn check_at_bat(&self, side: Side, lineup: &Lineup) -> Result<(), ChangeFault> {
        let before = &self.state.teams[side].lineup;
        let are_all_pinch_moves = lineup
            .spots()
            .all(|(slot, spot)| spot == before[slot] || self.is_pinch_move(side, slot, spot));
        if lineup.pitcher != before.pitcher || !are_all_pinch_moves {
            return Err(ChangeFault::OnlyPinchHittersAndRunners);
        }
        let pitcher = lineup
            .on_mound()
            .or_else(|| self.bullpen(side).next())
            .ok_or(ChangeFault::CannotFillMound)?;
        if self.check_positions(side, lineup).is_err()
            && self.fixed_lineup(side, lineup, pitcher).is_none()
        {
            return Err(ChangeFault::CannotFillField);
        }
        Ok(())
    }

    /// Whether putting `spot` in `slot` only sends in a hitter for the batter or a runner.
    fn is_pinch_move(&self, side: Side, slot: BattingSlot, spot: Spot) -> bool {
        let team = &self.state.teams[side];
        let is_on = |base| self.batting_slot_on(base) == Some(slot);
        let is_batter_or_runner = slot == team.due_up || Base::LEAD_FIRST.into_iter().any(is_on);
        is_batter_or_runner
            && spot.position == team.lineup[slot].position
            && self.card(side, spot.player).is_hitter()
    }

    /// Checks a change by the side in the field.
    fn check_in_field(&self, side: Side, lineup: &Lineup) -> Result<(), ChangeFault> {
        self.check_positions(side, lineup)?;
        let before = &self.state.teams[side].lineup;
        let old_dh_slot = before.slot_at(Position::DesignatedHitter);
        let new_dh_slot = lineup.slot_at(Position::DesignatedHitter);
        let keeps_dh_rule = match (old_dh_slot, new_dh_slot) {
            // The DH is given up only by putting a fielder in his slot.
            (Some(slot), None) => lineup[slot].position != Position::Pitcher,
            _ => old_dh_slot == new_dh_slot,
        };
        if !keeps_dh_rule {
            return Err(ChangeFault::DesignatedHitterMoved);
        }
        Ok(())
    }

    /// Checks that `lineup` can take the field as it stands.
    pub(in crate::game) fn check_positions(
        &self,
        side: Side,
        lineup: &Lineup,
    ) -> Result<(), ChangeFault> {
        let mound = Spot {
            player: lineup.pitcher,
            position: Position::Pitcher,
        };
        for spot in lineup.order.into_iter().chain([mound]) {
            if !self.card(side, spot.player).can_play(spot.position) {
                return Err(ChangeFault::CannotPlay(spot.player, spot.position));
            }
        }
        for position in Position::FIELD {
            if lineup.slot_at(position).is_none() {
                return Err(ChangeFault::Unfilled(position));
            }
        }
        let pitcher_bats = lineup.order.contains(&mound);
        if !pitcher_bats && lineup.slot_at(Position::DesignatedHitter).is_none() {
            return Err(ChangeFault::PitcherMustBat);
        }
        Ok(())
    }
}
