//! The ways in which a broadcast tells a batter's result.

use super::play::batters_part;
use crate::game::{Play, PlayKind};

/// The words that may follow the batter's name. It is empty for a play that is the runners' alone.
///
/// None says more than the record knows, and each can be followed by where the ball went.
pub(super) fn verbs(play: &Play) -> Vec<&'static str> {
    let verbs: &[_] = match play.kind {
        _ if play.misplay.is_some() => &[],
        PlayKind::Strikeout => &[
            "strikes out",
            "goes down on strikes",
            "is struck out",
            "is set down on strikes",
            "is a strikeout victim",
        ],
        PlayKind::PopOut => &[
            "pops out",
            "pops up",
            "lifts a pop-up",
            "is out on a pop-up",
        ],
        PlayKind::GroundOut => &[
            "grounds out",
            "bounces out",
            "is out on a ground ball",
            "is retired on a grounder",
            "hits it on the ground for an out",
        ],
        PlayKind::FlyOut => &[
            "flies out",
            "is out on a fly ball",
            "is retired on a fly",
            "lifts a fly-ball out",
            "is out on a ball in the air",
        ],
        PlayKind::LineOut => &[
            "lines out",
            "is out on a line drive",
            "is retired on a liner",
        ],
        PlayKind::DoublePlay => &[
            "grounds into a double play",
            "bounces into a double play",
            "hits into a twin killing",
        ],
        PlayKind::Walk => &[
            "walks",
            "draws a walk",
            "takes ball four",
            "works a walk",
            "gets a base on balls",
        ],
        PlayKind::Single => &[
            "singles",
            "has a base hit",
            "knocks a single",
            "comes up with a single",
            "collects a single",
        ],
        PlayKind::Double => &[
            "doubles",
            "drives a double",
            "has a two-base hit",
            "knocks a double",
        ],
        PlayKind::Triple => &["triples", "legs out a triple", "has a three-base hit"],
        PlayKind::HomeRun if play.before.bases.are_full() => &["hits a grand slam"],
        PlayKind::HomeRun => &[
            "homers",
            "goes deep",
            "hits one out",
            "knocks it out of the park",
        ],
        _ => &[],
    };
    if verbs.is_empty() {
        batters_part(play).into_iter().collect()
    } else {
        verbs.into()
    }
}
