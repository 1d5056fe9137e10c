//! A pitcher's time on the mound: how tired he is, and when he may leave.

use serde::{Deserialize, Serialize};

use super::{ChangeFault, Game, Half, Side};
use crate::{
    card::{Card, Role},
    is_default,
};

/// A starter who comes in as a reliever has this IP, whatever his card says.
const STARTER_IP_IN_RELIEF: u8 = 2;
/// A pitcher loses one inning of his IP for every so many runs that he is charged with.
const RUNS_PER_LOST_INNING: u16 = 3;
const STARTER_MAY_LEAVE_FROM_INNING: u16 = 5;

/// One pitcher's work in a game so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outing {
    pub first_inning: u16,
    pub is_start: bool,
    /// The runs charged to him, without the extra-innings runner's.
    pub runs: u16,
    /// Whether he has faced a batter. An intentional walk or the end of a half counts.
    pub has_faced_batter: bool,
    /// The batters whom he has retired in this half. They are counted only for a CY icon.
    #[serde(default, skip_serializing_if = "is_default")]
    pub retired_this_half: u8,
    /// The IP that his CY icon has added.
    #[serde(default, skip_serializing_if = "is_default")]
    pub extra_ip: u16,
}

impl Outing {
    /// The outing of a starter, before his first pitch.
    pub(crate) const START: Self = Self {
        first_inning: 1,
        is_start: true,
        runs: 0,
        has_faced_batter: false,
        retired_this_half: 0,
        extra_ip: 0,
    };

    /// The outing of a reliever who comes in during `first_inning`.
    pub(crate) fn relief(first_inning: u16) -> Self {
        Self {
            first_inning,
            is_start: false,
            ..Self::START
        }
    }

    /// What `pitcher` takes off each pitch, once he has appeared in `inning`.
    pub(crate) fn tiredness(self, pitcher: &Card, inning: u16) -> u16 {
        let ip = match pitcher.pitcher() {
            Some(pitcher) if pitcher.role == Role::Starter && !self.is_start => {
                STARTER_IP_IN_RELIEF
            }
            Some(pitcher) => pitcher.ip,
            None => 0,
        };
        let ip = u16::from(ip) + self.extra_ip;
        let effective_ip = ip.saturating_sub(self.runs / RUNS_PER_LOST_INNING);
        let innings_appeared_in = (inning + 1).saturating_sub(self.first_inning);
        innings_appeared_in.saturating_sub(effective_ip)
    }

    /// Whether he may leave in `inning`. A starter stays for a while, unless he is tired.
    pub(crate) fn may_end(self, inning: u16, tiredness: u16) -> bool {
        !self.is_start || inning >= STARTER_MAY_LEAVE_FROM_INNING || tiredness > 0
    }
}

impl Game {
    /// What the pitcher of `side` takes off each pitch.
    pub fn tiredness(&self, side: Side) -> u16 {
        let state = &self.state;
        let team = &state.teams[side];
        // The visitors' pitcher has not appeared in an inning until its bottom half.
        let yet_to_pitch = side == Side::Away && state.half == Half::Top;
        let last_inning = state.inning - u16::from(yet_to_pitch);
        let pitcher = self.card(side, team.lineup.pitcher);
        team.outing.tiredness(pitcher, last_inning)
    }

    /// Whether the pitcher of `side` may be relieved, hit for or run for.
    ///
    /// A reliever must face a batter, which also holds a turn at bat to one pitching change.
    pub(super) fn check_pitcher_may_leave(&self, side: Side) -> Result<(), ChangeFault> {
        let outing = self.state.teams[side].outing;
        if !outing.may_end(self.state.inning, self.tiredness(side)) {
            Err(ChangeFault::StarterMustStay)
        } else if !outing.is_start && !outing.has_faced_batter {
            Err(ChangeFault::RelieverMustFaceBatter)
        } else {
            Ok(())
        }
    }
}
