//! The paths that public items had in earlier releases. New code uses an item's own path.

/// What was at the root of the crate.
pub mod root {
    pub use crate::{
        economy::{crafting, market, packs, trades},
        holdings::{cards, imports, ledger},
        league_life::{competitions, feats, gauntlets, matchmaking, progression},
        operating::{audit, health, telemetry, upkeep},
        people::{tutorial, unsubscribe},
        platform::{announcements, discord, paging, rate_limits},
    };

    pub mod accounts {
        pub use crate::{
            holdings::sign_up::{FirstTeam, Registration, Start, discord, register, register_for},
            operating::user_data::{delete, export},
            people::accounts::*,
        };
    }

    pub mod admin {
        pub use crate::{
            holdings::teams::require_commissioner_over,
            operating::admin::*,
            people::{admin_log::*, roles::*},
        };
    }

    pub mod decks {
        pub use crate::holdings::decks::*;

        pub mod help {
            pub use crate::{games::scrimmages::*, holdings::decks::help::*};
        }
    }

    pub mod demo {
        pub use crate::operating::demo::{run_round as tend, *};
    }

    pub mod inbox {
        pub use crate::{
            league_life::notifications::send,
            people::{inbox::*, jobs::Recipient},
        };
    }

    pub mod leagues {
        pub use crate::{
            holdings::{
                league_versions::{self as versions, shipped},
                leagues::*,
                membership,
            },
            league_life::league_import as import,
        };
    }

    pub mod pots {
        pub use crate::league_life::pots::{update as tend, *};
    }

    pub mod presence {
        pub use crate::{
            games::presence::*,
            operating::presence_updates::{
                keep_updating as keep, update_presence as call_the_roll,
            },
        };
    }

    pub mod queue {
        pub use crate::{
            economy::jobs::*,
            games::jobs::*,
            holdings::jobs::*,
            league_life::jobs::{UpdatePots as TendPots, *},
            people::jobs::*,
            platform::queue::*,
        };
    }

    pub mod stats {
        pub use crate::league_life::{results::*, stats::*};
    }

    pub mod teams {
        pub use crate::{
            holdings::{
                membership::{NewTeam, create_team as create},
                teams::*,
            },
            league_life::team_changes::*,
        };
    }

    pub mod upstream {
        pub use crate::{
            holdings::{leagues::upstream_key::set_key, upstream::*},
            league_life::submissions::*,
        };
    }
}

/// What was in `games`.
pub mod games {
    pub use crate::league_life::{
        carry_over::{SideInSituation, Situation, carry_over},
        notifications::send as send_notification,
    };
}
