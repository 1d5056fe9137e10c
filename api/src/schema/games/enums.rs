//! The enums that describe a game.

use async_graphql::Enum;

/// How a game is played.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "entity::game::Mode")]
pub(crate) enum GameMode {
    /// Both sides are present, with seconds for a decision.
    Live,
    /// Over days. Creating or accepting the game counts as being ready.
    Async,
    /// Against the computer, which is the visitor. It starts at once.
    VsAi,
}

/// Who may see a game.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "entity::game::Visibility")]
pub(crate) enum GameVisibility {
    /// Anyone, without a login.
    Public,
    /// The two teams' managers.
    Private,
}

/// Where a game is in its life.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "entity::game::Status")]
pub(crate) enum GameStatus {
    /// Waiting for the sides to accept and be ready.
    Pending,
    /// In play.
    Active,
    /// Over, with a winner.
    Completed,
    /// Over, without one.
    Abandoned,
}

/// How a game was won. Later releases add values.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "domain::game::Ending")]
pub(crate) enum GameEnding {
    /// On the last out.
    LastOut,
    /// The home side took the lead in its last half.
    WalkOff,
    /// The other side conceded.
    Concession,
    /// The loser ran out of time, or left.
    Forfeit,
}

/// One of the two teams in a game.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "domain::game::Side")]
pub(crate) enum Side {
    /// Pitches first.
    Home,
    /// Bats first.
    Away,
}

/// Half of an inning.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "domain::game::Half")]
pub(crate) enum Half {
    /// The visitors bat.
    Top,
    /// The home side bats.
    Bottom,
}

/// A base.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "domain::game::Base")]
pub(crate) enum Base {
    /// First base.
    First,
    /// Second base.
    Second,
    /// Third base.
    Third,
    /// Home plate.
    Home,
}

/// Where the defence stands for a pitch.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "domain::game::Alignment")]
pub(crate) enum Alignment {
    /// No change to charts or throws.
    Normal,
    /// The highest GB face is a single, and the man on third can be cut down at home.
    InfieldIn,
    /// Outfield throws gain 3, and the batter's highest out face is a double.
    OutfieldShallow,
    /// Outfield throws lose 3, and the lowest 2B face and the batter's highest out face are singles.
    OutfieldDeep,
}

/// What a side is being asked. Later releases add values.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "domain::game::DecisionKind")]
pub(crate) enum DecisionKind {
    /// The side taking the field must fill a position or the mound.
    FixLineup,
    /// How to pitch to the batter, or whom to bring in.
    Defence,
    /// What the batter and the runners do, or whom to bring in.
    Offence,
    /// Which runners try for one more base.
    SendRunners,
    /// Which runner to throw at.
    Throw,
    /// What the dice give on a card that is only an image.
    SelectResult,
    /// Whether to use an icon in the middle of a play. It is asked only where a league plays with icons.
    UseIcon,
}

/// Who answered a decision. Later releases add values.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "domain::game::Decider")]
pub(crate) enum Decider {
    /// One of the team's managers.
    Manager,
    /// The AI, managing its own side.
    Computer,
    /// The AI, for a manager whose time ran out.
    BenchCoach,
    /// The AI, for a manager who did not want to be asked, or is away from an ASYNC game.
    StandingOrders,
}

/// What a die was rolled for. Later releases add values.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "domain::game::DiePurpose")]
pub(crate) enum DiePurpose {
    /// To settle whose chart is used.
    Pitch,
    /// To read a result off that chart.
    Swing,
    /// To retire a runner.
    Throw,
    /// To say who fields a ball in play.
    Fielder,
    /// To check for an error, a hit batsman, a wild pitch or a pick-off.
    Misplay,
    /// To say whether a runner gets the jump to steal.
    Jump,
    /// For one of the league's own rolls.
    League,
}

/// Whose chart a swing is read on.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "domain::game::Advantage")]
pub(crate) enum Advantage {
    /// The pitcher's.
    Pitcher,
    /// The batter's.
    Batter,
}

/// What happened on a play. Later releases add values.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "domain::game::PlayKind")]
pub(crate) enum PlayKind {
    /// The batter struck out.
    Strikeout,
    /// The batter popped out.
    PopOut,
    /// The batter was out at first.
    GroundOut,
    /// The batter flied out. A `TAG_UP` may follow.
    FlyOut,
    /// A ground ball retired the man from first and the batter.
    DoublePlay,
    /// The batter reached first as the defence went for a runner.
    FieldersChoice,
    /// The batter bunted the runners up.
    SacrificeBunt,
    /// The batter popped up his bunt.
    BuntPopOut,
    /// The batter walked.
    Walk,
    /// The defence put the batter on.
    IntentionalWalk,
    /// A one-base hit.
    Single,
    /// A two-base hit.
    Double,
    /// A three-base hit.
    Triple,
    /// A home run.
    HomeRun,
    /// Runners tried to steal.
    Steal,
    /// Runners tried for one more base on the hit before.
    ExtraBase,
    /// Runners tried for a base on the fly ball before.
    TagUp,
    /// The batter took second on his 1B+.
    TakesSecond,
    /// The batter was hit by the pitch.
    HitByPitch,
    /// The batter would have been out but for an error.
    ReachedOnError,
    /// The batter was given first on catcher's interference.
    Interference,
    /// The batter lined out. A `TAG_UP` may follow.
    LineOut,
    /// A ground ball retired three men.
    TriplePlay,
    /// Runners moved on a wild pitch. The same batter stays up.
    WildPitch,
    /// Runners moved on a passed ball. The same batter stays up.
    PassedBall,
    /// Runners were given a base on a balk. The same batter stays up.
    Balk,
    /// A throw to a base got a runner, or was an error. The same batter stays up.
    PickOff,
    /// Runners took more bases on an error that followed the play before.
    Error,
}

/// A pitcher's part in the result.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "domain::scoring::Credit")]
pub(crate) enum PitchingCredit {
    /// The winning pitcher.
    Win,
    /// The losing pitcher.
    Loss,
    /// He finished a close win.
    Save,
}

/// Which decisions a manager is asked. The bench coach takes the rest.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "domain::orders::StandingOrders")]
pub(crate) enum StandingOrders {
    /// All of them.
    Always,
    /// Those with a man on base.
    WithRunnersOn,
    /// Those where the best option beats the plain one by half a point of win probability.
    WhenItMatters,
    /// None.
    Never,
}

/// How well the computer plays.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "domain::manager::Level")]
pub(crate) enum ComputerLevel {
    /// It leaves the plain choice only for a large gain.
    Easy,
    /// It leaves it for a fair one.
    Normal,
    /// It takes every edge.
    Hard,
}
