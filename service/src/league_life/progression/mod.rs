//! XP, levels, achievements and career lines.

mod careers;
mod game_rewards;
mod rewardable;
mod watch;

pub(crate) use careers::add_games as add_to_careers;
pub use careers::{careers, careers_for};
pub use game_rewards::reward_game;
pub(crate) use game_rewards::reward_waiting_games;
pub use watch::{await_rewards, rewards};
