//! The stored form of all that a turn may change: the state, the clock, the undo and the seats.

use domain::{
    clock, deck, dice,
    game::{self, parts},
    orders,
};

use super::{
    convert::{
        CardId, DeckId, PerSide, Stored, Time, UserId, stored_as, stored_enum, stored_struct,
    },
    field::{
        Advantage, Alignment, Bases, BattingSlot, Final, Half, Icon, Lineup, Outcome, Position,
        RosterSlot, Runners, Selection, Side, Sign,
    },
};
use crate::games::storage::format::Unreadable;

stored_struct!(Snapshot for super::Snapshot {
    state: Option<State>,
    clock: Option<GameClock>,
    undo: Option<UndoWithClock>,
    seats: PerSide<Seat>,
});

stored_struct!(State for game::State {
    inning: u16,
    half: Half,
    outs: u8,
    bases: Bases,
    teams: PerSide<TeamState>,
    turn: TurnAtBat,
    intentional_walks: u8,
    dice_rolled: u32,
    owes_penalty: PerSide<bool>,
    phase: Phase,
});

stored_struct!(TeamState for game::TeamState, by parts::TeamStateParts {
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

stored_struct!(IconUse for game::IconUse {
    player: RosterSlot,
    icon: Icon,
    inning: u16,
});

stored_struct!(Outing for game::Outing {
    first_inning: u16,
    is_start: bool,
    runs: u16,
    has_faced_batter: bool,
    retired_this_half: u8,
    extra_ip: u16,
});

stored_struct!(TurnAtBat for game::TurnAtBat {
    alignment: Alignment,
    lineup_changes: PerSide<u8>,
    tried_steal: [bool; 9],
    fielder: Option<Position>,
    has_pitch_icon: bool,
    has_throw_icon: bool,
    rolls_called: PerSide<u8>,
});

stored_enum!(Phase for game::Phase {
    FixLineup,
    Defence,
    Offence,
    Select(selection: Selection),
    Send { play: RunningPlay, runners: Runners },
    Throw { play: RunningPlay, runners: Runners },
    Over(result: Final),
    Icon(moment: IconMoment),
});

stored_enum!(IconMoment for game::IconMoment {
    PitchersAnswer(swing: RolledSwing),
    BattersAnswer(swing: RolledSwing),
    Relay,
});

stored_struct!(RolledSwing for game::RolledSwing {
    sign: Sign,
    chart: Advantage,
    outcome: Outcome,
});

stored_enum!(RunningPlay for game::RunningPlay {
    Steal,
    MissedHitAndRun,
    AfterHit,
    AfterSinglePlus,
    TagUp,
    OnContact,
});

stored_struct!(GameClock for clock::GameClock, by parts::GameClockParts {
    control: TimeControl,
    decision_ms: PerSide<u32>,
    bank_ms: PerSide<u32>,
});

stored_struct!(TimeControl for clock::TimeControl, by parts::TimeControlParts {
    decision_seconds: u32,
    bank_seconds: u32,
});

stored_struct!(UndoWithClock for entity::game::StoredUndo {
    undo: Undo,
    clock: Option<GameClock>,
    earlier_by_ms: i64,
    was_warned: bool,
});

stored_struct!(Undo for game::Undo, by parts::UndoParts {
    side: Side,
    events: u8,
    earlier: Option<Box<State>>,
});

stored_struct!(Seat for entity::game::Seat {
    last_answer: i32,
    expiries: u8,
    undos: u8,
    orders: StandingOrders,
    manager: Option<UserId>,
    deck: Option<DeckId>,
    lineup: Option<Vec<LineupEntry>>,
    starting_pitcher: Option<CardId>,
    is_ready: bool,
    ready_at: Option<Time>,
    nonce: Nonce,
});

stored_enum!(StandingOrders for orders::StandingOrders {
    Always,
    WithRunnersOn,
    WhenItMatters,
    Never,
});

stored_struct!(LineupEntry for deck::LineupEntry<entity::id::CardId> {
    card: CardId,
    position: Position,
});

stored_as!(Nonce(String) for dice::Nonce,
    store: |nonce| nonce.as_str().to_owned(),
    load: |text| text.try_into().ok(),
);
