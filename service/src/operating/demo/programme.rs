//! What the demo puts in each shipped league.

use crate::holdings::leagues::DEFAULT_LEAGUE;

pub(super) struct Programme {
    pub league: &'static str,
    /// The clubs' names. There are more than the games take, so that the pairings change.
    pub clubs: &'static [&'static str],
    /// How many exhibitions are in play at once.
    pub games: usize,
}

pub(super) const PROGRAMMES: [Programme; 2] = [
    Programme {
        league: DEFAULT_LEAGUE,
        clubs: &[
            "Harbor Gulls",
            "Canyon Coyotes",
            "Prairie Larks",
            "Summit Rams",
            "Delta Herons",
            "Lakeside Loons",
            "Mesa Hawks",
            "Orchard Bees",
        ],
        games: 3,
    },
    Programme {
        league: "classic",
        clubs: &[
            "Mill Town Weavers",
            "Canal Boatmen",
            "Junction Railers",
            "Quarry Masons",
            "Foundry Smiths",
            "Ridge Loggers",
        ],
        games: 2,
    },
];
