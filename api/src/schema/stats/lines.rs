//! Batting, running and pitching totals, and a team's record.

use async_graphql::{Context, Object, SimpleObject};
use domain::scoring::{Rate, Stat, Totals};
use entity::id::TeamId;
use service::league_life::stats::{self, Group};
use uuid::Uuid;

use super::GameFilter;
use crate::{
    fault::Result,
    schema::loaders::{RecordOf, StatsOf, find},
};

pub(in crate::schema) struct Stats(pub stats::Stats);

impl Stats {
    pub async fn of(
        context: &Context<'_>,
        group: Group,
        id: Uuid,
        filter: Option<GameFilter>,
    ) -> Result<Self> {
        let filter = GameFilter::for_viewer(filter, context)?;
        let stats = find(context, StatsOf { group, id, filter }).await?;
        Ok(Self(stats.unwrap_or_default()))
    }
}

/// Totals over completed games. A game is added a moment after it ends.
#[Object]
impl Stats {
    /// The games that they come from.
    async fn games(&self) -> u64 {
        self.0.games
    }

    /// At the plate.
    async fn batting(&self) -> BattingStats {
        (&self.0.totals).into()
    }

    /// On the bases.
    async fn running(&self) -> RunningStats {
        (&self.0.totals).into()
    }

    /// On the mound.
    async fn pitching(&self) -> PitchingStats {
        (&self.0.totals).into()
    }
}

/// Declares objects of totals. In each, the counts come before the `;`, and the rates after it.
macro_rules! lines {
    ($(#[doc = $doc:literal] $name:ident {
        $(#[doc = $count_doc:literal] $count:ident: $stat:ident,)* ;
        $(#[doc = $rate_doc:literal] $rate:ident: $formula:ident,)*
    })*) => {$(
        #[doc = $doc]
        #[derive(SimpleObject)]
        struct $name {
            $(#[doc = $count_doc] $count: u64,)*
            $(#[doc = $rate_doc] $rate: Option<f64>,)*
        }

        impl From<&Totals> for $name {
            fn from(totals: &Totals) -> Self {
                Self { $($count: totals[Stat::$stat],)* $($rate: totals.rate(Rate::$formula),)* }
            }
        }
    )*};
}

lines! {
    /// Batting totals. A rate is null until there is something to divide by.
    BattingStats {
        /// PA.
        plate_appearances: PlateAppearances,
        /// AB.
        at_bats: AtBats,
        /// H.
        hits: Hits,
        /// 2B.
        doubles: Doubles,
        /// 3B.
        triples: Triples,
        /// HR.
        home_runs: HomeRuns,
        /// RBI.
        runs_batted_in: RunsBattedIn,
        /// BB, with intentional walks.
        walks: Walks,
        /// IBB.
        intentional_walks: IntentionalWalks,
        /// SO.
        strikeouts: Strikeouts,
        /// SH.
        sacrifice_hits: SacrificeHits,
        /// SF.
        sacrifice_flies: SacrificeFlies,
        /// GIDP.
        double_plays: DoublePlays,
        ;
        /// AVG.
        average: Average,
        /// OBP.
        on_base: OnBase,
        /// SLG.
        slugging: Slugging,
        /// OPS.
        on_base_plus_slugging: OnBasePlusSlugging,
    }

    /// Running totals.
    RunningStats {
        /// R.
        runs: Runs,
        /// SB, with the free base of a 1B+.
        stolen_bases: StolenBases,
        /// CS.
        caught_stealing: CaughtStealing,
        ;
        /// SB for each SB or CS, from 0 to 1. Null until there has been either.
        steal_success: StealSuccess,
    }

    /// Pitching totals. A rate is null until there has been an out.
    PitchingStats {
        /// Times on the mound.
        appearances: GamesPitched,
        /// GS.
        starts: GamesStarted,
        /// Three are an inning.
        outs: OutsPitched,
        /// BF.
        batters_faced: BattersFaced,
        /// H.
        hits: HitsAllowed,
        /// R.
        runs: RunsAllowed,
        /// ER.
        earned_runs: EarnedRuns,
        /// BB, with intentional walks.
        walks: WalksAllowed,
        /// SO.
        strikeouts: StrikeoutsThrown,
        /// HR.
        home_runs: HomeRunsAllowed,
        /// W. A game that was conceded or forfeited gives none.
        wins: Wins,
        /// L.
        losses: Losses,
        /// SV.
        saves: Saves,
        ;
        /// ERA, for nine innings.
        earned_run_average: EarnedRunAverage,
        /// Walks and hits an inning.
        whip: Whip,
        /// Strikeouts for nine innings.
        strikeouts_per_nine: StrikeoutsANine,
    }
}

/// A team's official results, with corrections.
#[derive(SimpleObject)]
pub(in crate::schema) struct TeamRecord {
    /// Games won.
    wins: u64,
    /// Games lost.
    losses: u64,
    /// Runs scored.
    runs_for: u64,
    /// Runs given up.
    runs_against: u64,
}

impl TeamRecord {
    pub async fn of(
        context: &Context<'_>,
        team: TeamId,
        filter: Option<GameFilter>,
    ) -> Result<Self> {
        let key = RecordOf {
            team: team.0,
            filter: GameFilter::for_viewer(filter, context)?,
        };
        let record = find(context, key).await?.unwrap_or_default();
        Ok(Self {
            wins: record.wins,
            losses: record.losses,
            runs_for: record.runs_for,
            runs_against: record.runs_against,
        })
    }
}
