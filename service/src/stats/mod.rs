//! What completed games add up to, for people and for stat tools.

mod export;
mod feed;
mod leaders;
mod results;
mod totals;

pub use export::export;
pub use feed::Feed;
pub use leaders::{Leader, Leaderboard, Measure};
pub(crate) use results::checked_result;
pub use results::{Correction, correct_result, record_result, results};
pub use totals::{Group, Record, Stats, records, stats};
