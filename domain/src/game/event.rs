use serde::{Deserialize, Serialize};

use super::{
    Base, Choice, Contest, DecisionKind, Final, Half, PerSide, Play, RosterSlot, Selection, Side,
    Substitution,
};
use crate::{card::Outcome, dice::Roll};

/// One entry in a game's record. Events hold their dice and outcomes, so reading a game's history
/// never runs the rules again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Event {
    Accepted,
    /// The team that had taken an open seat gave it up.
    Vacated,
    Readied {
        side: Side,
    },
    /// `side` cancelled or declined the game before it started. Without one, an admin or the server stopped it.
    Abandoned {
        side: Option<Side>,
    },
    /// The lobby's time ran out.
    Lapsed,
    Started,
    /// A commissioner stopped the clock, and nobody may act until `Resumed`.
    Paused,
    Resumed,
    HalfStarted {
        inning: u16,
        half: Half,
    },
    RunnerPlaced {
        side: Side,
        player: RosterSlot,
    },
    Decided {
        side: Side,
        kind: DecisionKind,
        choice: Choice,
        label: String,
        by: Decider,
    },
    LineupChanged {
        side: Side,
        substitutions: Vec<Substitution>,
    },
    DiceRolled {
        index: u32,
        roll: Roll,
        purpose: DiePurpose,
        side: Side,
    },
    /// The `events` before this one are taken back: an answer of `side`, and what it led to.
    Undone {
        side: Side,
        events: u8,
    },
    /// The time of `side` ran out, and its next die counts as a 1.
    Penalised {
        side: Side,
    },
    /// The die just rolled counts as a 1.
    RollOverridden {
        index: u32,
        side: Side,
    },
    Pitched(Pitch),
    Swung(Swing),
    /// In place of `Swung`: what the league's dice show.
    DiceShown {
        batting: Side,
        batter: RosterSlot,
        selection: Selection,
    },
    Thrown(Throw),
    Played(Play),
    HalfEnded {
        inning: u16,
        half: Half,
        runs: u16,
        left_on_base: u8,
    },
    Ended {
        result: Final,
        score: PerSide<u16>,
        innings: u16,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Decider {
    Manager,
    /// The AI, managing its own side.
    Computer,
    /// The AI, for a manager whose time ran out.
    BenchCoach,
    /// The AI, for a manager who did not want to be asked or is away.
    StandingOrders,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DiePurpose {
    Pitch,
    Swing,
    Throw,
}

/// Whose chart the swing is read on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Advantage {
    Pitcher,
    Batter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pitch {
    pub batting: Side,
    pub batter: RosterSlot,
    pub pitcher: RosterSlot,
    pub roll: Roll,
    pub tiredness: u16,
    /// Control, less tiredness, plus the hit-and-run's bonus, against On-Base.
    pub contest: Contest,
    pub advantage: Advantage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Swing {
    pub batting: Side,
    pub batter: RosterSlot,
    pub roll: Roll,
    pub chart: Advantage,
    /// With the alignment applied.
    pub outcome: Outcome,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Throw {
    pub batting: Side,
    pub runner: RosterSlot,
    pub to: Base,
    pub roll: Roll,
    pub contest: Contest,
    pub is_out: bool,
}
