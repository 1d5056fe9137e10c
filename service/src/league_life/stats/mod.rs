//! What completed games add up to, for people and for stat tools.

mod export;
pub(crate) mod feed;
mod leaders;
mod records;
mod results;
pub(crate) mod totals;

pub use export::export;
pub use feed::Feed;
pub use leaders::{Leader, Leaderboard, Measure};
pub use records::{Record, records};
pub use results::results;
pub(crate) use results::{check_score, result_in_words};
pub use totals::{Group, Stats, stats};
