//! How the computer runs a club. It uses no dice, so the same question always gets the same answer.

mod drafting;
mod market;
mod moves;
mod trades;

pub use drafting::{bid, pick};
pub use market::Market;
pub use moves::{Upgrade, keepers, upgrades};
pub use trades::{PickOnOffer, TradeOffer, TradeVerdict};
