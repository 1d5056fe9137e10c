//! A franchise league's drafts. Each change is made in a [`room::Room`], under the league's lock.

mod advance;
mod auction;
mod board;
mod events;
mod picking;
mod room;
mod running;

pub use advance::{advance, due, until_due};
pub use auction::{bid, nominate};
pub use board::{Board, DraftList, DrawnOrder, TeamOnBoard, board, by_ids, suggestion};
pub use events::follow;
pub use picking::{pick, set_queue};
pub use running::{pause, resume, set_order, start, take_back};

use crate::{Code, UserError};

fn not_found() -> UserError {
    Code::DraftNotFound.at("draftId", "There is no such draft.")
}
