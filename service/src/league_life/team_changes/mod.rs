//! A commissioner merges or removes a team that has not played.

mod imported_goods;
mod merge;
mod removal;
mod winding_up;

pub use merge::merge;
pub use removal::remove;
pub use winding_up::having_played;
