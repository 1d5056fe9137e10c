//! What playing earns: XP and coins, levels, achievements and cards' career lines.

mod achievements;
mod career;
mod levels;
mod rewards;

pub use achievements::{Achievement, Counter, achievements};
pub use career::Career;
pub use levels::{LevelCurve, pack_for_level};
pub use rewards::{Reward, RewardRules};
