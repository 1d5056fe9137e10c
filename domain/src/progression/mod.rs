//! What playing earns: XP and coins, levels, achievements and cards' career lines.

mod achievements;
mod career;
mod conditions;
mod levels;
mod limits;
mod rewards;

pub use achievements::{Achievement, Counter, achievements};
pub use career::Career;
pub use conditions::{
    CardSource, Conditions, Opponent, Shortfall, is_self_selected, selecting_sides,
};
pub use levels::{LevelCurve, pack_for_level};
pub use limits::{craft_xp, may_earn_craft_xp, may_earn_game_xp};
pub use rewards::{Earnings, Reward, RewardRules, ScoredGame};
