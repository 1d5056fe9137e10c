//! A pitcher's time on the mound: how tired he is, and when he may leave.

use serde::{Deserialize, Serialize};

use super::{ChangeFault, Game, Half, Side};
use crate::card::Role;

const STARTER_IP_IN_RELIEF: u8 = 2;
const RUNS_PER_LOST_INNING: u16 = 3;
const STARTER_MAY_LEAVE_FROM_INNING: u16 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outing {
    pub first_inning: u16,
    pub is_start: bool,
    /// Runs charged to him, without the extra-innings runner's.
    pub runs: u16,
    /// An intentional walk or the end of a half counts.
    pub has_faced_batter: bool,
}

impl Outing {
    pub(super) const START: Self =
        Self { first_inning: 1, is_start: true, runs: 0, has_faced_batter: false };

    pub(super) fn relief(first_inning: u16) -> Self {
        Self { first_inning, is_start: false, ..Self::START }
    }
}

impl Game {
    /// What the pitcher of `side` takes off each pitch.
    pub fn tiredness(&self, side: Side) -> u16 {
        let state = &self.state;
        let team = &state.teams[side];
        let ip = match self.card(side, team.lineup.pitcher).pitcher() {
            Some(pitcher) if pitcher.role == Role::Starter && !team.outing.is_start => {
                STARTER_IP_IN_RELIEF
            }
            Some(pitcher) => pitcher.ip,
            None => 0,
        };
        let effective_ip = u16::from(ip).saturating_sub(team.outing.runs / RUNS_PER_LOST_INNING);
        // The visitors' pitcher has not appeared in an inning until its bottom half.
        let yet_to_pitch = side == Side::Away && state.half == Half::Top;
        let innings =
            (state.inning + u16::from(!yet_to_pitch)).saturating_sub(team.outing.first_inning);
        innings.saturating_sub(effective_ip)
    }

    /// Whether the pitcher of `side` may be relieved, hit for or run for.
    ///
    /// A reliever must face a batter, which also holds a turn at bat to one pitching change.
    pub(super) fn check_pitcher_may_leave(&self, side: Side) -> Result<(), ChangeFault> {
        let outing = self.state.teams[side].outing;
        if outing.is_start
            && self.state.inning < STARTER_MAY_LEAVE_FROM_INNING
            && self.tiredness(side) == 0
        {
            Err(ChangeFault::StarterMustStay)
        } else if !outing.is_start && !outing.has_faced_batter {
            Err(ChangeFault::RelieverMustFaceBatter)
        } else {
            Ok(())
        }
    }
}
