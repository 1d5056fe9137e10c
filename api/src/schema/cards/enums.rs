//! The enums that describe cards and sort them.

use async_graphql::Enum;

/// How scarce a card is. It never changes play.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "domain::card::Rarity")]
pub(crate) enum Rarity {
    /// The least scarce.
    Common,
    /// Above common.
    Uncommon,
    /// Above uncommon.
    Rare,
    /// Above rare.
    Epic,
    /// The most scarce.
    Legendary,
}

/// A place in the field or the lineup.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "domain::card::Position")]
pub(crate) enum Position {
    /// C.
    Catcher,
    /// 1B.
    FirstBase,
    /// 2B.
    SecondBase,
    /// 3B.
    ThirdBase,
    /// SS.
    Shortstop,
    /// LF.
    LeftField,
    /// CF.
    CenterField,
    /// RF.
    RightField,
    /// DH.
    DesignatedHitter,
    /// P.
    Pitcher,
}

/// The hand with which a hitter bats or a pitcher throws.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "domain::card::Hand")]
pub(crate) enum Hand {
    /// Left-handed.
    Left,
    /// Right-handed.
    Right,
    /// Either.
    Switch,
    /// The card does not say.
    Unknown,
}

/// How a pitcher was used in his season.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "domain::card::Role")]
pub(crate) enum PitcherRole {
    /// He has IP 2 if he relieves.
    Starter,
    /// Pitched from the bullpen.
    Reliever,
    /// A reliever who finished games.
    Closer,
}

/// What a face of a chart says.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "domain::card::Outcome")]
pub(crate) enum ChartResult {
    /// PU.
    PopUp,
    /// SO.
    Strikeout,
    /// GB.
    GroundBall,
    /// FB.
    FlyBall,
    /// BB.
    Walk,
    /// 1B.
    Single,
    /// 1B+, a single after which the batter takes second if it is empty.
    SinglePlus,
    /// 2B.
    Double,
    /// 3B.
    Triple,
    /// HR.
    HomeRun,
}

/// The two kinds of card.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "service::holdings::cards::CardKind")]
pub(crate) enum CardKind {
    /// Has On-Base, Speed and Fielding.
    Hitter,
    /// Has Control, IP and a role.
    Pitcher,
}

/// How a copy came to exist. Later releases add values.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "entity::card::Origin")]
pub(crate) enum CardOrigin {
    /// Given to a new team.
    StarterPack,
    /// Taken from a pack.
    Pack,
    /// Made from other copies.
    Craft,
    /// From a league's sheet of rosters.
    Import,
    /// From the league's own service.
    Upstream,
    /// A franchise team drafted, claimed or signed the player.
    Signing,
}

/// What to sort cards by.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "service::holdings::cards::SortField")]
pub(crate) enum CardSortField {
    /// The price in points.
    Points,
    /// The player's name, without case or accents.
    Name,
    /// A copy's own rarity, or a template's base rarity.
    Rarity,
    /// When the team got the copy. Templates come in the order of their keys.
    Acquired,
}

/// Which way a list runs.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "service::platform::paging::Direction")]
pub(crate) enum SortDirection {
    /// Least first.
    Ascending,
    /// Greatest first.
    Descending,
}

/// An icon on a card. It works only in a league that plays with icons. Later releases add values.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "domain::card::Icon")]
pub(crate) enum Icon {
    /// K.
    Strikeout,
    /// 20.
    TwentyWins,
    /// RP.
    Relief,
    /// CY.
    CyYoung,
    /// G.
    GoldGlove,
    /// HR.
    HomeRun,
    /// S.
    Slugger,
    /// V.
    MostValuable,
    /// SB.
    StolenBase,
    /// R.
    Rookie,
    /// RY.
    RookieOfTheYear,
}
