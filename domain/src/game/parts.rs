//! Takes apart the types that have private fields, and puts them together again, for whoever stores a game.
//!
//! Nothing is checked on the way back, so that a stored game reads the same under later rules.

use super::{
    Advantage, BattingSlot, IconUse, Lineup, Outing, PerSide, Roster, RosterSlot, Selection, Side,
    Sign, State, TeamState, Undo,
};
use crate::{
    card::{Card, Outcome},
    clock::{Allowance, GameClock, TimeControl},
};

/// Declares a struct with the same fields as `$whole`, all public, and the conversions both ways.
macro_rules! parts {
    ($parts:ident of $whole:ident { $($field:ident: $type:ty,)* }) => {
        #[doc = concat!("The fields of a [`", stringify!($whole), "`].")]
        pub struct $parts {
            $(pub $field: $type,)*
        }

        impl From<$whole> for $parts {
            fn from($whole { $($field),* }: $whole) -> Self {
                Self { $($field),* }
            }
        }

        impl From<$parts> for $whole {
            fn from($parts { $($field),* }: $parts) -> Self {
                Self { $($field),* }
            }
        }
    };
}

parts!(TeamStateParts of TeamState {
    lineup: Lineup,
    due_up: BattingSlot,
    outing: Outing,
    runs_by_inning: Vec<u16>,
    hits: u16,
    appeared: u64,
    errors: u16,
    outs_pitched: Vec<(RosterSlot, u16)>,
    icons_used: Vec<IconUse>,
});

parts!(UndoParts of Undo {
    side: Side,
    events: u8,
    earlier: Option<Box<State>>,
});

parts!(SelectionParts of Selection {
    sign: Sign,
    card: Option<Advantage>,
    faces: [u8; 6],
    stand_in: Outcome,
});

parts!(RosterParts of Roster {
    name: String,
    cards: Vec<Card>,
    lineup: Lineup,
    unavailable: Vec<RosterSlot>,
    hard_worked: Vec<RosterSlot>,
});

parts!(TimeControlParts of TimeControl {
    decision_seconds: u32,
    bank_seconds: u32,
});

/// The fields of a [`GameClock`]: its time control, and what each side has left.
pub struct GameClockParts {
    pub control: TimeControl,
    pub decision_ms: PerSide<u32>,
    pub bank_ms: PerSide<u32>,
}

impl From<GameClock> for GameClockParts {
    fn from(GameClock { control, sides }: GameClock) -> Self {
        Self {
            control,
            decision_ms: PerSide::from_fn(|side| sides[side].decision_ms),
            bank_ms: PerSide::from_fn(|side| sides[side].bank_ms),
        }
    }
}

impl From<GameClockParts> for GameClock {
    fn from(parts: GameClockParts) -> Self {
        Self {
            control: parts.control,
            sides: PerSide::from_fn(|side| Allowance {
                decision_ms: parts.decision_ms[side],
                bank_ms: parts.bank_ms[side],
            }),
        }
    }
}
