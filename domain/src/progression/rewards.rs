use serde::Deserialize;

use crate::{
    game::{Final, Side},
    scoring::BoxScore,
};

const GAME_XP: i32 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RewardRules {
    pub coins: u16,
    pub win_coins: u16,
    /// Against the computer, or against any one team.
    pub games_a_day: u16,
    /// Conceding or forfeiting before this inning earns nothing.
    pub first_inning_that_counts: u16,
}

impl Default for RewardRules {
    fn default() -> Self {
        Self { coins: 50, win_coins: 50, games_a_day: 5, first_inning_that_counts: 5 }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reward {
    /// To each manager who acted in the game.
    pub xp: i32,
    pub coins: i32,
}

impl RewardRules {
    /// What `side` earns from a game that ended in `inning`.
    pub fn reward(self, side: Side, result: Final, inning: u16, score: &BoxScore) -> Reward {
        let (base, has_won) =
            (Reward { xp: GAME_XP, coins: self.coins.into() }, result.winner == side);
        if !result.ending.is_played_out() && inning < self.first_inning_that_counts {
            return if has_won { base } else { Reward::default() };
        }
        let team = &score.teams[side];
        let bonuses = [
            (100, has_won.into()),
            (10, team.home_runs()),
            (5, team.strikeouts_thrown()),
            (15, team.runs().min(15) / 3),
            (250, team.is_no_hitter.into()),
            (500, team.is_perfect_game.into()),
        ];
        Reward {
            xp: base.xp
                + bonuses
                    .into_iter()
                    .map(|(xp, count): (i32, u16)| xp * i32::from(count))
                    .sum::<i32>(),
            coins: base.coins + if has_won { self.win_coins.into() } else { 0 },
        }
    }
}
