//! Files as people and other programs make and read them.

mod card_plans;
mod card_shapes;
mod cards;
mod chadwick;
mod exports;
mod games;
mod lahman;
mod league;
mod league_shapes;
mod names;
mod workbooks;

use dugout_formats::sheet::File;

fn file(name: &str, bytes: impl Into<Vec<u8>>) -> File {
    File {
        name: name.into(),
        bytes: bytes.into(),
    }
}
