//! Files as people and other programs make and read them.

extern crate domain;

mod card_plans;
mod card_shapes;
mod cards;
mod chadwick;
mod exports;
mod games;
mod lahman;
mod league;
mod league_shapes;
#[path = "../../../domain/tests/rules/made_up.rs"]
#[expect(dead_code, reason = "Only its scorecards are needed here.")]
mod made_up;
mod names;
mod workbooks;

use dugout_formats::sheet::File;

fn file(name: &str, bytes: impl Into<Vec<u8>>) -> File {
    File {
        name: name.into(),
        bytes: bytes.into(),
    }
}
