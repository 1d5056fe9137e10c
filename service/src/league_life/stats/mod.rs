//! What completed games add up to, for people and for stat tools.

mod export;
pub(crate) mod feed;
mod game_log;
mod leaderboard;
mod leaders;
pub(crate) mod lines;
mod luck;
mod measure;
mod played_for;
mod players;
mod records;
mod results;
pub mod reviews;
mod scope;
mod splits;
mod table_export;
pub(crate) mod totals;

pub use export::{export, year_of_export};
pub use feed::Feed;
pub use game_log::{GameLine, GameLog};
pub use leaderboard::Leaderboard;
pub use leaders::{Leader, Ranking};
pub use luck::{DecisionCosts, DecisionTotals, Luck, luck};
pub use measure::Measure;
pub use played_for::teams_played_for;
pub use players::{SeasonLine, players_of_team, seasons};
pub use records::{Record, head_to_head, records};
pub use results::results;
pub(crate) use results::{check_score, result_in_words};
pub use scope::{Counted, Scope, schedule_of};
pub use splits::{Splits, splits};
pub use table_export::table_as_csv;
pub use totals::{Group, Stats, stats, stats_in};
