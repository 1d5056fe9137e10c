//! Checks a lineup change as one whole, by comparing the lineup before with the lineup after.

use serde::{Deserialize, Serialize};

use super::{BattingSlot, ChangeFault, Lineup, Spot};
use crate::{
    card::Position,
    game::{Base, Choice, DecisionKind, Game, RosterSlot, Side},
};

const CHANGES_A_TURN_AT_BAT: u8 = 2;

/// The batting slots whose man or position changes, and the new pitcher if there is one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LineupChange {
    pub spots: Vec<(BattingSlot, Spot)>,
    /// Where the pitcher bats, he takes the old one's slot unless `spots` puts him elsewhere.
    pub pitcher: Option<RosterSlot>,
}

impl Game {
    /// The deciding side's lineup after `choice`, if that is a legal change.
    pub(in crate::game) fn lineup_after(&self, choice: &Choice) -> Result<Lineup, ChangeFault> {
        let decision = self.decision().ok_or(ChangeFault::DuringPlay)?;
        if matches!(
            decision.kind,
            DecisionKind::SendRunners | DecisionKind::Throw
        ) {
            return Err(ChangeFault::DuringPlay);
        }
        let side = decision.side;
        if self.state.turn.lineup_changes[side] >= CHANGES_A_TURN_AT_BAT {
            return Err(ChangeFault::TooManyChanges);
        }
        let lineup = self.draft(side, choice)?;
        self.check_players(side, &lineup)?;
        if side == self.state.batting() {
            self.check_at_bat(side, &lineup)
        } else {
            self.check_in_field(side, &lineup)
        }?;
        Ok(lineup)
    }

    /// The lineup that `choice` asks for, not yet checked.
    fn draft(&self, side: Side, choice: &Choice) -> Result<Lineup, ChangeFault> {
        let team = &self.state.teams[side];
        let mut lineup = team.lineup;
        match *choice {
            Choice::PinchHit(hitter) => lineup[team.due_up].player = hitter,
            Choice::PinchRun(base, runner) => {
                lineup[self
                    .batting_slot_on(base)
                    .ok_or(ChangeFault::NoSuchPlayer)?]
                .player = runner
            }
            Choice::Relieve(pitcher) => {
                lineup = self.apply(
                    side,
                    &LineupChange {
                        spots: Vec::new(),
                        pitcher: Some(pitcher),
                    },
                )?
            }
            Choice::FixLineup(pitcher) => {
                lineup = self
                    .fixed_lineup(side, &lineup, pitcher)
                    .ok_or(ChangeFault::CannotFillField)?
            }
            Choice::Substitute(ref change) => lineup = self.apply(side, change)?,
            _ => {}
        }
        if lineup == team.lineup {
            Err(ChangeFault::NothingChanges)
        } else {
            Ok(lineup)
        }
    }

    fn apply(&self, side: Side, change: &LineupChange) -> Result<Lineup, ChangeFault> {
        let roster = &self.setup.rosters[side];
        if !change
            .spots
            .iter()
            .map(|(_, spot)| spot.player)
            .chain(change.pitcher)
            .all(|player| roster.holds(player))
        {
            return Err(ChangeFault::NoSuchPlayer);
        }
        let mut lineup = self.state.teams[side].lineup;
        let mut named = [false; super::BATTING_SLOTS];
        for &(slot, spot) in &change.spots {
            if std::mem::replace(&mut named[slot.index()], true) {
                return Err(ChangeFault::SlotNamedTwice);
            }
            lineup[slot] = spot;
        }
        // A new pitcher may be named as the pitcher, in his batting slot, or both.
        lineup.pitcher = change.pitcher.unwrap_or(lineup.pitcher);
        match (lineup.slot_at(Position::Pitcher), change.pitcher) {
            (Some(slot), Some(pitcher)) if !named[slot.index()] => lineup[slot].player = pitcher,
            (Some(slot), None) if roster.card(lineup[slot].player).is_pitcher() => {
                lineup.pitcher = lineup[slot].player
            }
            _ => {}
        }
        Ok(lineup)
    }

    /// What holds for either side: nobody twice, nobody back, no new order, no early hook.
    fn check_players(&self, side: Side, lineup: &Lineup) -> Result<(), ChangeFault> {
        let team = &self.state.teams[side];
        for (seen, player) in lineup.players().enumerate() {
            if lineup.players().take(seen).any(|other| other == player) {
                return Err(ChangeFault::PlayerTwice(player));
            }
            if team.has_appeared(player) && !team.lineup.players().any(|other| other == player) {
                return Err(ChangeFault::AlreadyUsed(player));
            }
            if team
                .lineup
                .slot_of(player)
                .zip(lineup.slot_of(player))
                .is_some_and(|(before, after)| before != after)
            {
                return Err(ChangeFault::OrderChanged(player));
            }
        }
        match team.lineup.on_mound() {
            Some(pitcher) if lineup.on_mound() != Some(pitcher) => {
                self.check_pitcher_may_leave(side)
            }
            _ => Ok(()),
        }
    }

    fn check_at_bat(&self, side: Side, lineup: &Lineup) -> Result<(), ChangeFault> {
        let team = &self.state.teams[side];
        let is_pinch = |(slot, spot): (BattingSlot, Spot)| {
            let is_in_play = slot == team.due_up
                || Base::LEAD_FIRST
                    .into_iter()
                    .any(|base| self.batting_slot_on(base) == Some(slot));
            is_in_play
                && spot.position == team.lineup[slot].position
                && self.card(side, spot.player).is_hitter()
        };
        if lineup.pitcher != team.lineup.pitcher
            || !lineup
                .spots()
                .filter(|&(slot, spot)| spot != team.lineup[slot])
                .all(is_pinch)
        {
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

    fn check_in_field(&self, side: Side, lineup: &Lineup) -> Result<(), ChangeFault> {
        let before = self.state.teams[side]
            .lineup
            .slot_at(Position::DesignatedHitter);
        let keeps_dh_rule = match (before, lineup.slot_at(Position::DesignatedHitter)) {
            (Some(slot), None) => lineup[slot].position != Position::Pitcher,
            (before, after) => before == after,
        };
        self.check_positions(side, lineup)?;
        if keeps_dh_rule {
            Ok(())
        } else {
            Err(ChangeFault::DesignatedHitterMoved)
        }
    }

    /// Whether `lineup` can take the field as it stands.
    pub(in crate::game) fn check_positions(
        &self,
        side: Side,
        lineup: &Lineup,
    ) -> Result<(), ChangeFault> {
        let mound = Spot {
            player: lineup.pitcher,
            position: Position::Pitcher,
        };
        if let Some(spot) = lineup
            .order
            .into_iter()
            .chain([mound])
            .find(|spot| !self.card(side, spot.player).can_play(spot.position))
        {
            return Err(ChangeFault::CannotPlay(spot.player, spot.position));
        }
        if let Some(position) = Position::FIELD
            .into_iter()
            .find(|&position| lineup.slot_at(position).is_none())
        {
            return Err(ChangeFault::Unfilled(position));
        }
        let pitcher_bats = lineup.order.contains(&mound);
        if pitcher_bats || lineup.slot_at(Position::DesignatedHitter).is_some() {
            Ok(())
        } else {
            Err(ChangeFault::PitcherMustBat)
        }
    }
}
