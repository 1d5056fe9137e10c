//! What a leaderboard or a table of stats ranks, and by what.

use async_graphql::Enum;
use domain::{
    review::Role,
    scoring::{Rate, Stat},
};
use service::league_life::stats::{Group, Measure};

/// What a leaderboard ranks.
#[derive(Clone, Copy, Default, PartialEq, Eq, Enum)]
pub(super) enum LeaderKind {
    /// Owned copies.
    #[default]
    Card,
    /// Printed players, with all their copies together.
    Template,
    /// Teams.
    Team,
}

impl From<LeaderKind> for Group {
    fn from(kind: LeaderKind) -> Self {
        match kind {
            LeaderKind::Card => Self::Card,
            LeaderKind::Template => Self::Template,
            LeaderKind::Team => Self::Team,
        }
    }
}

/// One of the three tables of stats.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "domain::scoring::StatTable")]
pub(super) enum StatTable {
    /// Whoever has batted or run.
    Batting,
    /// Whoever has pitched.
    Pitching,
    /// Whoever has had a chance in the field.
    Fielding,
}

/// Declares an enum, with the service's measure for each of its values.
macro_rules! measure_enum {
    (#[doc = $enum_doc:literal] $enum:ident { $(#[doc = $doc:literal] $name:ident: $measure:expr,)* }) => {
        #[doc = $enum_doc]
        #[derive(Clone, Copy, PartialEq, Eq, Enum)]
        pub(super) enum $enum {
            $(#[doc = $doc] $name,)*
        }

        impl From<$enum> for Measure {
            fn from(measure: $enum) -> Self {
                match measure {
                    $($enum::$name => $measure,)*
                }
            }
        }
    };
}

/// Declares `LeaderMeasure` with the first list, each of which has an index, and `StatColumn` with both.
macro_rules! measures {
    (indexed { $($indexed:tt)* } others { $($others:tt)* }) => {
        measure_enum! {
            /// What a leaderboard ranks by. Later releases add values.
            LeaderMeasure { $($indexed)* }
        }
        measure_enum! {
            /// What a table of stats is sorted by. Later releases add values.
            StatColumn { $($indexed)* $($others)* }
        }
    };
}

measures! {
    indexed {
        /// H.
        Hits: Self::Count(Stat::Hits),
        /// 2B.
        Doubles: Self::Count(Stat::Doubles),
        /// 3B.
        Triples: Self::Count(Stat::Triples),
        /// HR.
        HomeRuns: Self::Count(Stat::HomeRuns),
        /// RBI.
        RunsBattedIn: Self::Count(Stat::RunsBattedIn),
        /// BB.
        Walks: Self::Count(Stat::Walks),
        /// R.
        Runs: Self::Count(Stat::Runs),
        /// SB.
        StolenBases: Self::Count(Stat::StolenBases),
        /// AVG.
        Average: Self::Rate(Rate::Average),
        /// OBP.
        OnBase: Self::Rate(Rate::OnBase),
        /// SLG.
        Slugging: Self::Rate(Rate::Slugging),
        /// OPS.
        OnBasePlusSlugging: Self::Rate(Rate::OnBasePlusSlugging),
        /// SB for each SB or CS.
        StealSuccess: Self::Rate(Rate::StealSuccess),
        /// Outs made on the mound.
        OutsPitched: Self::Count(Stat::OutsPitched),
        /// A pitcher's SO.
        StrikeoutsThrown: Self::Count(Stat::StrikeoutsThrown),
        /// A pitcher's W.
        Wins: Self::Count(Stat::Wins),
        /// SV.
        Saves: Self::Count(Stat::Saves),
        /// ERA, lowest first.
        EarnedRunAverage: Self::Rate(Rate::EarnedRunAverage),
        /// Walks and hits an inning, lowest first.
        Whip: Self::Rate(Rate::Whip),
        /// Strikeouts for nine innings.
        StrikeoutsPerNine: Self::Rate(Rate::StrikeoutsANine),
        /// A batter's HBP.
        HitByPitch: Self::Count(Stat::HitByPitch),
        /// WP.
        WildPitches: Self::Count(Stat::WildPitches),
        /// A fielder's A.
        Assists: Self::Count(Stat::Assists),
        /// A fielder's E.
        Errors: Self::Count(Stat::Errors),
    }
    others {
        /// G.
        Games: Self::Games,
        /// PA.
        PlateAppearances: Self::Count(Stat::PlateAppearances),
        /// AB.
        AtBats: Self::Count(Stat::AtBats),
        /// IBB.
        IntentionalWalks: Self::Count(Stat::IntentionalWalks),
        /// A batter's SO.
        Strikeouts: Self::Count(Stat::Strikeouts),
        /// SH.
        SacrificeHits: Self::Count(Stat::SacrificeHits),
        /// SF.
        SacrificeFlies: Self::Count(Stat::SacrificeFlies),
        /// GIDP.
        DoublePlays: Self::Count(Stat::DoublePlays),
        /// CS.
        CaughtStealing: Self::Count(Stat::CaughtStealing),
        /// Times on the mound.
        GamesPitched: Self::Count(Stat::GamesPitched),
        /// GS.
        GamesStarted: Self::Count(Stat::GamesStarted),
        /// BF.
        BattersFaced: Self::Count(Stat::BattersFaced),
        /// A pitcher's H.
        HitsAllowed: Self::Count(Stat::HitsAllowed),
        /// A pitcher's R.
        RunsAllowed: Self::Count(Stat::RunsAllowed),
        /// ER.
        EarnedRuns: Self::Count(Stat::EarnedRuns),
        /// A pitcher's BB.
        WalksAllowed: Self::Count(Stat::WalksAllowed),
        /// A pitcher's HR.
        HomeRunsAllowed: Self::Count(Stat::HomeRunsAllowed),
        /// A pitcher's L.
        Losses: Self::Count(Stat::Losses),
        /// A pitcher's HBP.
        HitBatters: Self::Count(Stat::HitBatters),
        /// BK.
        Balks: Self::Count(Stat::Balks),
        /// PO.
        Putouts: Self::Count(Stat::Putouts),
        /// A fielder's DP.
        DoublePlaysTurned: Self::Count(Stat::DoublePlaysTurned),
        /// PB.
        PassedBalls: Self::Count(Stat::PassedBalls),
        /// PO and A for each chance.
        FieldingPercentage: Self::Rate(Rate::FieldingPercentage),
        /// WPA at the plate and on the bases.
        BattingWinProbabilityAdded: Self::WinProbabilityAdded(Role::Batting),
        /// WPA on the mound.
        PitchingWinProbabilityAdded: Self::WinProbabilityAdded(Role::Pitching),
    }
}
