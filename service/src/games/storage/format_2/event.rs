//! The stored form of an event.

use domain::{dice, game};

use super::{
    convert::{PerSide, Stored, UserId, stored_as, stored_enum, stored_struct},
    field::{
        Advantage, Alignment, Base, Bases, BattingSlot, Final, Half, Icon, NamedRoll, Outcome,
        Position, RosterSlot, Runner, Runners, Selection, Side, Spot,
    },
};
use crate::games::storage::format::Unreadable;

stored_struct!(Entry for super::Entry {
    event: Event,
    decision: Option<i32>,
    user: Option<UserId>,
});

stored_enum!(Event for game::Event {
    Accepted,
    Vacated,
    Readied { side: Side },
    Abandoned { side: Option<Side> },
    Lapsed,
    Started,
    Paused,
    Resumed,
    HalfStarted { inning: u16, half: Half },
    RunnerPlaced { side: Side, player: RosterSlot },
    Decided { side: Side, kind: DecisionKind, choice: Choice, label: String, by: Decider },
    LineupChanged { side: Side, substitutions: Vec<Substitution> },
    DiceRolled { index: u32, roll: Roll, purpose: DiePurpose, side: Side },
    Undone { side: Side, events: u8 },
    Penalised { side: Side },
    RollOverridden { index: u32, side: Side },
    Pitched(pitch: Pitch),
    Swung(swing: Swing),
    DiceShown { batting: Side, batter: RosterSlot, selection: Selection },
    Thrown(throw: Throw),
    Played(play: Play),
    HalfEnded { inning: u16, half: Half, runs: u16, left_on_base: u8 },
    Ended { result: Final, score: PerSide<u16>, innings: u16 },
    Checked(check: Check),
    IconUsed { side: Side, player: RosterSlot, icon: Icon },
    RollCalled { side: Side, roll: NamedRoll },
    RollShown { side: Side, name: String, faces: Vec<u8> },
});

stored_enum!(DecisionKind for game::DecisionKind {
    FixLineup,
    Defence,
    Offence,
    SendRunners,
    Throw,
    SelectResult,
    UseIcon,
});

stored_enum!(Decider for game::Decider {
    Manager,
    Computer,
    BenchCoach,
    StandingOrders,
});

stored_enum!(Choice for game::Choice {
    Pitch(alignment: Alignment),
    IntentionalWalk,
    Relieve(pitcher: RosterSlot),
    FixLineup(pitcher: RosterSlot),
    SwingAway,
    Bunt,
    HitAndRun,
    Steal(runners: Runners),
    PinchHit(hitter: RosterSlot),
    PinchRun(base: Base, runner: RosterSlot),
    Hold,
    Send(runners: Runners),
    ThrowAt(from: Base),
    TakeOutAtFirst,
    Substitute(change: LineupChange),
    Select(outcome: Outcome),
    Declare(declaration: Declaration),
    Score(scorecard: Scorecard),
    UseIcon(icon: Icon, player: RosterSlot),
    KeepIcons,
});

stored_struct!(LineupChange for game::LineupChange {
    spots: Vec<(BattingSlot, Spot)>,
    pitcher: Option<RosterSlot>,
});

stored_struct!(Declaration for game::Declaration {
    outcome: Outcome,
    moves: Vec<Move>,
    is_batter_safe: bool,
});

stored_struct!(Scorecard for game::Scorecard {
    result: ScoredResult,
    moves: Vec<Move>,
    batter: Option<Fate>,
    fielders: Fielders,
    error: Option<Position>,
});

stored_enum!(ScoredResult for game::ScoredResult {
    Swing(outcome: Outcome),
    LineOut,
    Error,
    HitByPitch,
    Interference,
    StrikeoutWildPitch,
    StrikeoutPassedBall,
    WildPitch,
    PassedBall,
    Balk,
    PickOff,
});

stored_struct!(Move for game::Move {
    from: Base,
    to: Base,
    is_out: bool,
});

stored_struct!(Substitution for game::Substitution {
    player: RosterSlot,
    replaces: Option<RosterSlot>,
    slot: Option<BattingSlot>,
    role: SubstitutionRole,
});

stored_enum!(SubstitutionRole for game::SubstitutionRole {
    PinchHitter,
    PinchRunner,
    Fielder(position: Position),
});

stored_as!(Roll(u8) for dice::Roll,
    store: dice::Roll::face,
    load: |face| face.try_into().ok(),
);

stored_enum!(DiePurpose for game::DiePurpose {
    Pitch,
    Swing,
    Throw,
    Fielder,
    Misplay,
    Jump,
    League,
});

stored_struct!(Check for game::Check {
    batting: Side,
    roll: Roll,
    finding: Finding,
});

stored_enum!(Finding for game::Finding {
    HardChance,
    Fielder { player: RosterSlot, position: Position },
    Glove { player: RosterSlot, position: Position, limit: u8 },
    HitBatter { batter: RosterSlot, limit: u8 },
    Control { pitcher: RosterSlot, slip: Slip },
    PickOff { runner: RosterSlot, limit: u8 },
    Jump { runner: RosterSlot, needed: u8 },
});

stored_enum!(Slip for game::Slip {
    None,
    Balk,
    PassedBall,
    WildPitch,
    HurriedThrow,
});

stored_struct!(Contest for game::Contest {
    rating: i16,
    target: i16,
});

stored_struct!(Pitch for game::Pitch {
    batting: Side,
    batter: RosterSlot,
    pitcher: RosterSlot,
    roll: Roll,
    tiredness: u16,
    contest: Contest,
    advantage: Advantage,
});

stored_struct!(Swing for game::Swing {
    batting: Side,
    batter: RosterSlot,
    roll: Roll,
    chart: Advantage,
    outcome: Outcome,
});

stored_struct!(Throw for game::Throw {
    batting: Side,
    runner: RosterSlot,
    to: Base,
    roll: Roll,
    contest: Contest,
    is_out: bool,
});

stored_struct!(Play for game::Play {
    kind: PlayKind,
    inning: u16,
    half: Half,
    batter: RosterSlot,
    pitcher: RosterSlot,
    advances: Advances,
    before: Situation,
    after: Situation,
    fielders: Fielders,
    misplay: Option<Misplay>,
});

stored_as!(Fielders(Vec<Position>) for game::Fielders,
    store: |fielders| fielders.positions().to_vec(),
    load: |positions| game::Fielders::new(&positions),
);

stored_enum!(Misplay for game::Misplay {
    FieldingError(fielder: Position),
    ThrowingError(fielder: Position),
    DroppedCatch(fielder: Position),
    WildPitch,
    PassedBall,
    Balk,
    Interference,
});

stored_enum!(PlayKind for game::PlayKind {
    Strikeout,
    PopOut,
    GroundOut,
    FlyOut,
    DoublePlay,
    FieldersChoice,
    SacrificeBunt,
    BuntPopOut,
    Walk,
    IntentionalWalk,
    Single,
    Double,
    Triple,
    HomeRun,
    Steal,
    ExtraBase,
    TagUp,
    TakesSecond,
    HitByPitch,
    ReachedOnError,
    Interference,
    LineOut,
    TriplePlay,
    WildPitch,
    PassedBall,
    Balk,
    PickOff,
    Error,
});

stored_struct!(Situation for game::Situation {
    outs: u8,
    bases: Bases,
    score: PerSide<u16>,
});

stored_as!(Advances(Vec<Advance>) for arrayvec::ArrayVec<game::Advance, 4>,
    store: |advances| advances.to_vec(),
    load: |advances| advances.as_slice().try_into().ok(),
);

stored_struct!(Advance for game::Advance {
    runner: Runner,
    from: Option<Base>,
    fate: Fate,
});

stored_enum!(Fate for game::Fate {
    Safe(base: Base),
    OutAt(base: Base),
    Out,
});
