//! Mends a lineup that pinch hitters and runners have left unfit for the field.

use super::{BattingSlot, Lineup, Spot};
use crate::{
    card::Position,
    field,
    game::{Game, RosterSlot, Side},
    matchup,
};

// In order of weight: keep the DH, keep men in the game, field well, leave men where they are.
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
        let mend = |_| {
            self.fixed_lineup(
                side,
                &lineup,
                *self.pitchers_to_take_the_field(side).first()?,
            )
        };
        self.check_positions(side, &lineup)
            .err()
            .and_then(mend)
            .unwrap_or(lineup)
    }

    /// The legal lineup nearest to `lineup` with `pitcher` on the mound, if there is one.
    pub(super) fn fixed_lineup(
        &self,
        side: Side,
        lineup: &Lineup,
        pitcher: RosterSlot,
    ) -> Option<Lineup> {
        let bench = self
            .bench(side)
            .filter(|&player| lineup.slot_of(player).is_none());
        let men: Vec<_> = lineup
            .order
            .iter()
            .map(|spot| spot.player)
            .chain(bench)
            .collect();
        let fielders = field::fill(men.len(), |man, position| {
            let fielding =
                i32::from(self.card(side, men[man]).fielding_at(position)?) * POINT_OF_FIELDING;
            Some(
                fielding
                    + match lineup.order.get(man).map(|spot| spot.position) {
                        None => 0,
                        Some(Position::DesignatedHitter) => DH_TAKES_FIELD,
                        Some(held) if held == position => STAYS_IN_GAME + STAYS_AT_POSITION,
                        Some(_) => STAYS_IN_GAME,
                    },
            )
        })?;

        let mut spots: Vec<_> = fielders
            .into_iter()
            .zip(Position::FIELD)
            .map(|(man, position)| Spot {
                player: men[man],
                position,
            })
            .collect();
        let designated_hitter = lineup
            .slot_at(Position::DesignatedHitter)
            .map(|slot| lineup[slot]);
        let stays_dh =
            designated_hitter.filter(|dh| spots.iter().all(|spot| spot.player != dh.player));
        spots.push(stays_dh.unwrap_or(Spot {
            player: pitcher,
            position: Position::Pitcher,
        }));

        // Men who stay keep their slots. A newcomer takes that of the man at his position if it is
        // free, and any free one otherwise.
        let mut free: Vec<_> = BattingSlot::all()
            .filter(|&slot| spots.iter().all(|spot| spot.player != lineup[slot].player))
            .collect();
        spots.sort_by_key(|spot| {
            !free
                .iter()
                .any(|&slot| lineup[slot].position == spot.position)
        });
        let mut fixed = Lineup { pitcher, ..*lineup };
        for spot in spots {
            let slot = lineup.slot_of(spot.player).unwrap_or_else(|| {
                free.remove(
                    free.iter()
                        .position(|&slot| lineup[slot].position == spot.position)
                        .unwrap_or(0),
                )
            });
            fixed[slot] = spot;
        }
        Some(fixed)
    }
}
