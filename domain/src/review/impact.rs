//! What each man added to his side's chance of winning.

use std::collections::HashMap;

use super::Review;
use crate::game::{Play, RosterSlot, Side};

/// Which end of a play a man was on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// At bat or on the bases.
    Batting,
    Pitching,
}

/// One man's part in one role, over a game or many.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Impact {
    pub win_probability_added: f64,
    /// The sum of the leverage of his plate appearances, or of the batters whom he faced.
    pub leverage: f64,
}

/// Each man's impact. `plays` are those that stand, as the review has them.
///
/// A play's swing goes to the batter, or on the bases to the lead runner, and against the pitcher.
pub fn impacts<'a>(
    review: &Review,
    plays: impl IntoIterator<Item = &'a Play>,
) -> HashMap<(Side, RosterSlot, Role), Impact> {
    let mut impacts = HashMap::<_, Impact>::new();
    for (play, (reviewed, home_swing)) in plays.into_iter().zip(review.swings()) {
        let batting = play.half.batting();
        let swing = match batting {
            Side::Home => home_swing,
            Side::Away => -home_swing,
        };
        let (hitter, leverage) = match play.advances.first() {
            _ if play.kind.is_plate_appearance() => (play.batter, reviewed.leverage),
            Some(lead) => (lead.runner.player, 0.0),
            None => (play.batter, 0.0),
        };
        for (man, added) in [
            ((batting, hitter, Role::Batting), swing),
            ((batting.opponent(), play.pitcher, Role::Pitching), -swing),
        ] {
            let impact = impacts.entry(man).or_default();
            impact.win_probability_added += added;
            impact.leverage += leverage;
        }
    }
    impacts
}
