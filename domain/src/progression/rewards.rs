//! What a completed game pays. Coins are the league's to set. XP is the server's, so no league's
//! file can raise it.

use serde::Deserialize;

use super::{Conditions, Shortfall};
use crate::{
    game::{Final, Side},
    scoring::{BoxScore, TeamBox},
};

const GAME_XP: i32 = 50;
const WIN_XP: i32 = 100;
const HOME_RUN_XP: Bonus = Bonus { each: 10, most: 5 };
const STRIKEOUT_XP: Bonus = Bonus { each: 5, most: 15 };
const THREE_RUNS_XP: Bonus = Bonus { each: 15, most: 5 };
const NO_HITTER_XP: i32 = 250;
const PERFECT_GAME_XP: i32 = 500;
/// A league may ask for a later inning, but not for an earlier one.
const FIRST_INNING_FOR_FULL_XP: u16 = 5;

/// XP for each of something, up to `most` of them in a game.
struct Bonus {
    each: i32,
    most: u16,
}

impl Bonus {
    fn times(&self, count: u16) -> i32 {
        self.each * i32::from(count.min(self.most))
    }
}

/// A league's settings for the coins that games pay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RewardRules {
    /// The coins for playing a game.
    pub coins: u16,
    /// The coins that are added for winning it.
    pub win_coins: u16,
    /// How many games a day are paid against the computer, or against any one team.
    pub games_a_day: u16,
    /// Conceding or forfeiting before this inning earns nothing.
    pub first_inning_that_counts: u16,
}

impl Default for RewardRules {
    fn default() -> Self {
        Self {
            coins: 50,
            win_coins: 50,
            games_a_day: 5,
            first_inning_that_counts: 5,
        }
    }
}

/// The XP and the coins for one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reward {
    /// The XP for each manager who acted in the game.
    pub xp: i32,
    pub coins: i32,
}

/// All that a game's rewards depend on, but for the daily limits.
#[derive(Clone, Debug)]
pub struct ScoredGame {
    pub result: Final,
    /// The inning in which play began. It is above 1 only in a game that was carried over.
    pub first_inning: u16,
    pub last_inning: u16,
    pub score: BoxScore,
    pub conditions: Conditions,
}

/// What one side gets for a game, and why if that is less than usual.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Earnings {
    pub reward: Reward,
    /// Whether it counts as a paid game, even in a league whose games pay no coins.
    pub is_paid: bool,
    pub shortfall: Option<Shortfall>,
}

impl Earnings {
    /// No reward at all, for the reason `why`.
    pub fn nothing(why: Shortfall) -> Self {
        Self {
            reward: Reward::default(),
            is_paid: false,
            shortfall: Some(why),
        }
    }

    /// The same coins, and no more XP than `xp`.
    pub fn with_xp_cut_to(self, xp: i32, why: Shortfall) -> Self {
        if self.reward.xp <= xp {
            return self;
        }
        Self {
            reward: Reward { xp, ..self.reward },
            shortfall: Some(why),
            ..self
        }
    }
}

/// Whether a game that ended in `last_inning` was conceded or forfeited before `inning`.
fn is_given_up_before(inning: u16, result: Final, last_inning: u16) -> bool {
    !result.ending.is_played_out() && last_inning < inning
}

fn result_xp(has_won: bool) -> i32 {
    if has_won { GAME_XP + WIN_XP } else { GAME_XP }
}

fn box_score_xp(team: &TeamBox) -> i32 {
    let mut xp = HOME_RUN_XP.times(team.home_runs())
        + STRIKEOUT_XP.times(team.strikeouts_thrown())
        + THREE_RUNS_XP.times(team.runs() / 3);
    if team.is_no_hitter {
        xp += NO_HITTER_XP;
    }
    if team.is_perfect_game {
        xp += PERFECT_GAME_XP;
    }
    xp
}

impl RewardRules {
    /// What `side` earns from a standard game that ended in `inning`.
    pub fn reward(self, side: Side, result: Final, inning: u16, score: &BoxScore) -> Reward {
        if is_given_up_before(2, result, inning) {
            return Reward::default();
        }
        let has_won = result.winner == side;
        let is_early_for_coins = is_given_up_before(self.first_inning_that_counts, result, inning);
        let coins = match (is_early_for_coins, has_won) {
            (true, false) => 0,
            (true, true) | (false, false) => self.coins.into(),
            (false, true) => self.coins_for_a_win(),
        };
        let xp = match (self.is_early_for_xp(result, inning), has_won) {
            (true, false) => 0,
            (true, true) => GAME_XP,
            (false, _) => result_xp(has_won) + box_score_xp(&score.teams[side]),
        };
        Reward { xp, coins }
    }

    /// All the coins that the winner of a full game gets.
    pub fn coins_for_a_win(self) -> i32 {
        i32::from(self.coins) + i32::from(self.win_coins)
    }

    /// What `side` earns from any game, before the daily limits.
    pub fn earnings(self, side: Side, game: &ScoredGame) -> Earnings {
        if let Some(why) = self.why_unpaid(side, game) {
            return Earnings::nothing(why);
        }
        let is_early = self.is_early_for_xp(game.result, game.last_inning);
        let usual = Earnings {
            reward: self.reward(side, game.result, game.last_inning, &game.score),
            is_paid: true,
            shortfall: is_early.then_some(Shortfall::EndedEarly),
        };
        match game.conditions {
            Conditions::SelfSelected => usual.with_xp_cut_to(0, Shortfall::SelfSelected),
            Conditions::CarriedOver => usual.with_xp_cut_to(0, Shortfall::CarriedOver),
            Conditions::HouseRules => {
                usual.with_xp_cut_to(result_xp(game.result.winner == side), Shortfall::HouseRules)
            }
            Conditions::Standard | Conditions::SelfSelectedAgainstComputer => usual,
        }
    }

    fn why_unpaid(self, side: Side, game: &ScoredGame) -> Option<Shortfall> {
        let is_over_before = |inning| is_given_up_before(inning, game.result, game.last_inning);
        if game.conditions == Conditions::SelfSelectedAgainstComputer {
            Some(Shortfall::SelfSelectedAgainstComputer)
        } else if is_over_before(game.first_inning + 1) {
            Some(Shortfall::NoInningPlayed)
        } else if side != game.result.winner && is_over_before(self.first_inning_that_counts) {
            Some(Shortfall::GaveUpEarly)
        } else {
            None
        }
    }

    fn is_early_for_xp(self, result: Final, last_inning: u16) -> bool {
        let inning = self.first_inning_that_counts.max(FIRST_INNING_FOR_FULL_XP);
        is_given_up_before(inning, result, last_inning)
    }
}
