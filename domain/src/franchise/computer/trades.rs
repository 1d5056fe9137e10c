//! The computer's answer to a trade.
//!
//! It agrees only to what leaves it better off by a margin, by measures that depend on nothing but
//! what it holds. So asking again changes nothing, and no run of trades can leave it worse off.

use super::Market;
use crate::franchise::{Player, RosterLimits};

/// The runs a game that a trade must gain.
const MARGIN: f64 = 0.025;

/// A pick helps only in a later season, so it counts for this share of the player it may bring.
const SHARE_OF_A_PICK: f64 = 0.5;

/// A draft pick that is part of a trade.
#[derive(Clone, Copy)]
pub struct PickOnOffer {
    pub year: i32,
    pub round: u8,
}

/// A trade, as the computer's club sees it.
pub struct TradeOffer<'t> {
    /// The club's roster before and after, without the injured.
    pub before: &'t [&'t Player],
    pub after: &'t [&'t Player],
    pub players_given: &'t [&'t Player],
    pub players_received: &'t [&'t Player],
    pub picks_given: &'t [PickOnOffer],
    pub picks_received: &'t [PickOnOffer],
    pub coins_given: i32,
    /// The share of the schedule that is still to be played. It is `None` until the draft is over.
    pub season_left: Option<f64>,
}

/// What the computer says to a trade.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TradeVerdict {
    Accepted,
    AsksForCoins,
    WeakensTheRoster,
    GivesMoreThanItGets,
    GainsTooLittle,
}

impl TradeVerdict {
    /// The reason, as the club gives it.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Accepted => "This makes our club better.",
            Self::AsksForCoins => "We do not pay coins in a trade.",
            Self::WeakensTheRoster => "This would make our active roster weaker.",
            Self::GivesMoreThanItGets => {
                "The players and picks that we would give are worth more, for their points, than those we would get."
            }
            Self::GainsTooLittle => "This is about even. Offer a little more.",
        }
    }
}

impl TradeOffer<'_> {
    pub fn judge(&self, limits: &RosterLimits, market: &Market) -> TradeVerdict {
        if self.coins_given > 0 {
            return TradeVerdict::AsksForCoins;
        }
        let of_players = |players: &[&Player]| {
            players
                .iter()
                .map(|player| market.worth_of(player))
                .sum::<f64>()
        };
        let of_picks = |picks: &[PickOnOffer]| {
            picks
                .iter()
                .map(|pick| market.worth_of_pick(pick.year, pick.round))
                .sum::<f64>()
        };
        let picks_gained = of_picks(self.picks_received) - of_picks(self.picks_given);
        let assets_gained =
            of_players(self.players_received) - of_players(self.players_given) + picks_gained;

        let gain = match self.season_left {
            Some(season_left) => {
                self.roster_gain(limits, season_left) + SHARE_OF_A_PICK * picks_gained
            }
            None => assets_gained,
        };
        if gain <= -MARGIN && self.season_left.is_some() && picks_gained >= 0.0 {
            TradeVerdict::WeakensTheRoster
        } else if assets_gained < 0.0 {
            TradeVerdict::GivesMoreThanItGets
        } else if gain < MARGIN {
            TradeVerdict::GainsTooLittle
        } else {
            TradeVerdict::Accepted
        }
    }

    /// A better roster is worth less as the season runs out, and a worse one is never excused by that.
    fn roster_gain(&self, limits: &RosterLimits, season_left: f64) -> f64 {
        let worth = |roster| limits.arrange(roster, None).map_or(0.0, |best| best.worth);
        let gain = worth(self.after) - worth(self.before);
        gain.min(gain * season_left)
    }
}
