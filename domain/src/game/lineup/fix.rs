//! Mends a lineup that pinch hitters and runners have left unfit for the field.

use super::{BATTING_SLOTS, BattingSlot, Lineup, Spot};
use crate::{
    card::Position,
    field,
    game::{Game, RosterSlot, Side},
    matchup,
};

// These weigh the aims of a fix. The first is to keep the DH, and the next to keep men in the game.
// After those come fielding well and leaving men where they are.
const DH_TAKES_FIELD: i32 = -100_000;
const STAYS_IN_GAME: i32 = 1_000;
const POINT_OF_FIELDING: i32 = 10;
const STAYS_AT_POSITION: i32 = 15;

impl Game {
    /// Who can pitch when `side` takes the field: its pitcher, or else its bullpen, best first.
    pub(in crate::game) fn pitchers_to_take_the_field(&self, side: Side) -> Vec<RosterSlot> {
        if let Some(pitcher) = self.state.teams[side].lineup.on_mound() {
            return vec![pitcher];
        }
        let runs = |&pitcher: &RosterSlot| matchup::runs_allowed(self.card(side, pitcher), 0);
        let mut bullpen: Vec<_> = self.bullpen(side).collect();
        bullpen.sort_by(|a, b| runs(a).total_cmp(&runs(b)));
        bullpen
    }

    /// The lineup of `side`, mended as it will be if nobody says otherwise.
    pub(crate) fn lineup_for_the_field(&self, side: Side) -> Lineup {
        let lineup = self.state.teams[side].lineup;
        if self.check_positions(side, &lineup).is_ok() {
            return lineup;
        }
        let Some(&pitcher) = self.pitchers_to_take_the_field(side).first() else {
            return lineup;
        };
        self.fixed_lineup(side, &lineup, pitcher).unwrap_or(lineup)
    }

    /// The legal lineup nearest to `lineup` with `pitcher` on the mound, if there is one.
    pub(super) fn fixed_lineup(
        &self,
        side: Side,
        lineup: &Lineup,
        pitcher: RosterSlot,
    ) -> Option<Lineup> {
        let mut spots = self.best_fielders(side, lineup)?;
        let ninth_batter = match lineup.slot_at(Position::DesignatedHitter) {
            Some(slot) if !includes(&spots, lineup[slot].player) => lineup[slot],
            _ => Spot {
                player: pitcher,
                position: Position::Pitcher,
            },
        };
        spots.push(ninth_batter);
        let order = batting_order(lineup, spots);
        Some(Lineup { order, pitcher })
    }

    /// The best men for the eight field positions, from `lineup` and the bench.
    fn best_fielders(&self, side: Side, lineup: &Lineup) -> Option<Vec<Spot>> {
        let batters = lineup.order.iter().map(|spot| spot.player);
        let bench = self
            .bench(side)
            .filter(|&player| lineup.slot_of(player).is_none());
        let men: Vec<_> = batters.chain(bench).collect();
        let fielders = field::fill(men.len(), |man, position| {
            let fielding = self.card(side, men[man]).fielding_at(position)?;
            let current_position = lineup.order.get(man).map(|spot| spot.position);
            let continuity = match current_position {
                None => 0,
                Some(Position::DesignatedHitter) => DH_TAKES_FIELD,
                Some(current) if current == position => STAYS_IN_GAME + STAYS_AT_POSITION,
                Some(_) => STAYS_IN_GAME,
            };
            Some(i32::from(fielding) * POINT_OF_FIELDING + continuity)
        })?;
        let spots = fielders
            .into_iter()
            .zip(Position::FIELD)
            .map(|(man, position)| Spot {
                player: men[man],
                position,
            });
        Some(spots.collect())
    }
}

fn includes(spots: &[Spot], player: RosterSlot) -> bool {
    spots.iter().any(|spot| spot.player == player)
}

/// Puts nine `spots` in a batting order that is as like that of `old` as it can be.
///
/// Men who stay keep their slots. A newcomer takes that of the man at his position if it is free,
/// and any free one otherwise.
fn batting_order(old: &Lineup, mut spots: Vec<Spot>) -> [Spot; BATTING_SLOTS] {
    let mut free: Vec<_> = BattingSlot::all()
        .filter(|&slot| !includes(&spots, old[slot].player))
        .collect();
    let free_at = |free: &[BattingSlot], position| {
        free.iter().position(|&slot| old[slot].position == position)
    };
    // Those whose position has a free slot choose first, so that nobody else takes it.
    spots.sort_by_key(|spot| free_at(&free, spot.position).is_none());

    let mut order = old.order;
    for spot in spots {
        let slot = match old.slot_of(spot.player) {
            Some(own_slot) => own_slot,
            None => {
                let index = free_at(&free, spot.position).unwrap_or(0);
                free.remove(index)
            }
        };
        order[slot.index()] = spot;
    }
    order
}
