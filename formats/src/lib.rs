//! Reads and writes the files that come in and go out. Only `lahman` touches a disk; the rest works on bytes.

pub mod card_picture;
pub mod cards;
pub mod export;
pub mod lahman;
pub mod league;
pub mod names;
pub mod plan;
pub mod sheet;
pub mod text;
pub mod upstream;
