//! The events that make up a game's record.

use serde::{Deserialize, Serialize};

use super::{
    Base, Check, Choice, Contest, DecisionKind, Final, Half, NamedRoll, PerSide, Play, RosterSlot,
    Selection, Side, Substitution,
};
use crate::{
    card::{Icon, Outcome},
    dice::Roll,
};

/// One entry in a game's record. Events hold their dice and outcomes, so reading a game's history
/// never runs the rules again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Event {
    /// A team accepted the challenge, or took the open seat.
    Accepted,
    /// The team that had taken an open seat gave it up.
    Vacated,
    /// `side` is ready to start.
    Readied {
        side: Side,
    },
    /// `side` cancelled or declined the game before it started. Without one, an admin or the server
    /// stopped it.
    Abandoned {
        side: Option<Side>,
    },
    /// The lobby's time ran out.
    Lapsed,
    /// The game began.
    Started,
    /// A commissioner stopped the clock, and nobody may act until `Resumed`.
    Paused,
    /// A commissioner started the clock again.
    Resumed,
    HalfStarted {
        inning: u16,
        half: Half,
    },
    /// An extra half began with `player` on second.
    RunnerPlaced {
        side: Side,
        player: RosterSlot,
    },
    /// `side` answered a decision. `label` is what the choice's button said.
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
    /// Die number `index` of the game was rolled for `side`.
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
    /// A pitch settled who has the advantage.
    Pitched(Pitch),
    /// A swing was read on a chart.
    Swung(Swing),
    /// The league's dice were rolled, to be read off a card's image. It stands in place of `Swung`.
    DiceShown {
        batting: Side,
        batter: RosterSlot,
        selection: Selection,
    },
    /// The defence threw at a runner, or at the batter.
    Thrown(Throw),
    /// Runners moved, or outs were made.
    Played(Play),
    HalfEnded {
        inning: u16,
        half: Half,
        runs: u16,
        left_on_base: u8,
    },
    /// The game ended, in inning number `innings`.
    Ended {
        result: Final,
        score: PerSide<u16>,
        innings: u16,
    },
    /// The die just rolled was read against a table or a rating.
    Checked(Check),
    /// A man of `side` used one of his icons.
    IconUsed {
        side: Side,
        player: RosterSlot,
        icon: Icon,
    },
    /// A manager of `side` called for one of the league's own rolls. Its dice follow.
    RollCalled {
        side: Side,
        roll: NamedRoll,
    },
    /// The faces that the roll gave, in the order of its dice.
    RollShown {
        side: Side,
        name: String,
        faces: Vec<u8>,
    },
}

impl Event {
    /// The play, if that is what this event is.
    pub fn play(&self) -> Option<&Play> {
        match self {
            Self::Played(play) => Some(play),
            _ => None,
        }
    }
}

/// Who answered a decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Decider {
    /// A person who manages the side.
    Manager,
    /// The AI, managing its own side.
    Computer,
    /// The AI, for a manager whose time ran out.
    BenchCoach,
    /// The AI, for a manager who did not want to be asked or is away.
    StandingOrders,
}

/// What a die was rolled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DiePurpose {
    Pitch,
    Swing,
    Throw,
    /// Who fields a ball in play.
    Fielder,
    /// A check for an error, a hit batsman, a wild pitch or a pick-off.
    Misplay,
    /// Whether a runner gets the jump to steal.
    Jump,
    /// One of the league's own rolls.
    League,
}

/// Whose chart the swing is read on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Advantage {
    Pitcher,
    Batter,
}

/// A pitch, and who won the advantage on it.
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

/// A swing, and what it gave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Swing {
    pub batting: Side,
    pub batter: RosterSlot,
    pub roll: Roll,
    /// Whose chart it was read on.
    pub chart: Advantage,
    /// The result, with the defence's alignment applied.
    pub outcome: Outcome,
}

/// A throw to the base `to`, and whether it beat `runner`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Throw {
    pub batting: Side,
    pub runner: RosterSlot,
    pub to: Base,
    pub roll: Roll,
    pub contest: Contest,
    pub is_out: bool,
}
