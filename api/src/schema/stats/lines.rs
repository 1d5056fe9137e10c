//! Batting, running, pitching and fielding totals, and a team's record.

use async_graphql::{Context, Object, SimpleObject};
use domain::scoring::{Rate, Stat, Totals};
use entity::id::{LeagueId, TeamId};
use service::{
    games::GameFilter,
    league_life::stats::{self, Group, Scope},
};

use super::impact::Impact;
use crate::{
    fault::Result,
    schema::{
        context::nullable,
        loaders::{RecordOf, StatsOf, find, load},
    },
};

pub(in crate::schema) struct Stats {
    /// They are boxed, since a page holds many of these in its futures.
    sums: Box<stats::Stats>,
    /// Everyone's lines in the same season, if the games are known to be one league's.
    baseline: Option<Box<Scope>>,
}

/// The innings that ERA is for, where the games are not known to be one league's.
const USUAL_INNINGS: u16 = 9;

impl Stats {
    /// `sums` are of the lines in `scope`, which are all from `league` if that is given.
    pub fn new(sums: stats::Stats, scope: &Scope, league: Option<LeagueId>) -> Self {
        let mut baseline = scope.baseline();
        baseline.games.league = league.or(scope.games.league);
        Self {
            sums: sums.into(),
            baseline: baseline.games.league.is_some().then(|| baseline.into()),
        }
    }

    fn league(&self) -> Option<LeagueId> {
        self.baseline.as_ref()?.games.league
    }

    /// Compares its totals with the league's.
    async fn against_league(
        &self,
        context: &Context<'_>,
        compare: fn(&Totals, &Totals) -> Option<f64>,
    ) -> Option<Result<f64>> {
        let key = StatsOf {
            group: Group::League,
            id: self.league()?.0,
            scope: *self.baseline.clone()?,
        };
        let league = find(context, key).await;
        nullable(
            league.map(|league| compare(&self.sums.totals, &league?.totals)),
            |figure| figure,
        )
    }
}

/// Totals over completed games. A game is added a moment after it ends.
#[Object]
impl Stats {
    /// The games that they come from.
    async fn games(&self) -> u64 {
        self.sums.games
    }

    /// At the plate.
    async fn batting(&self) -> BattingStats {
        (&self.sums.totals).into()
    }

    /// On the bases.
    async fn running(&self) -> RunningStats {
        (&self.sums.totals).into()
    }

    /// On the mound.
    async fn pitching(&self, context: &Context<'_>) -> Result<PitchingStats> {
        let innings = match self.league() {
            Some(league) => load(context, league).await?.rules.game.innings,
            None => USUAL_INNINGS,
        };
        let totals = &self.sums.totals;
        Ok(PitchingStats {
            earned_run_average: totals.rate_in(Rate::EarnedRunAverage, innings),
            ..totals.into()
        })
    }

    /// OPS+, against the league's OPS in the same season or year. 100 is average. Null unless the games are known to be one league's.
    async fn on_base_plus_slugging_plus(&self, context: &Context<'_>) -> Option<Result<f64>> {
        self.against_league(context, Totals::on_base_plus_slugging_plus)
            .await
    }

    /// ERA+, likewise. Higher is better. Null too until there has been an earned run.
    async fn earned_run_average_plus(&self, context: &Context<'_>) -> Option<Result<f64>> {
        self.against_league(context, Totals::earned_run_average_plus)
            .await
    }

    /// At the plate and on the bases.
    async fn batting_impact(&self) -> Impact {
        Impact::new(
            self.sums.batting_impact,
            self.sums.totals[Stat::PlateAppearances],
        )
    }

    /// On the mound.
    async fn pitching_impact(&self) -> Impact {
        Impact::new(
            self.sums.pitching_impact,
            self.sums.totals[Stat::BattersFaced],
        )
    }

    /// In the field. Only games that name their fielders add to it.
    async fn fielding(&self) -> FieldingStats {
        (&self.sums.totals).into()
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
        /// HBP.
        hit_by_pitch: HitByPitch,
        /// Times on base by catcher's interference.
        reached_on_interference: ReachedOnInterference,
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
        /// HBP.
        hit_batters: HitBatters,
        /// WP.
        wild_pitches: WildPitches,
        /// BK.
        balks: Balks,
        ;
        /// ERA, for the innings that the league plays. A template's is for nine, unless the filter names a league.
        earned_run_average: EarnedRunAverage,
        /// Walks and hits an inning.
        whip: Whip,
        /// Strikeouts for nine innings.
        strikeouts_per_nine: StrikeoutsANine,
    }

    /// Fielding totals, at all positions together.
    FieldingStats {
        /// PO.
        putouts: Putouts,
        /// A.
        assists: Assists,
        /// E.
        errors: Errors,
        /// DP with a putout or an assist. For a team, each counts once for each man in it.
        double_plays: DoublePlaysTurned,
        /// PB.
        passed_balls: PassedBalls,
        ;
        /// PO and A for each chance, from 0 to 1. Null until there has been one.
        fielding_percentage: FieldingPercentage,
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
    pub async fn of(context: &Context<'_>, team: TeamId, filter: GameFilter) -> Result<Self> {
        let record = find(
            context,
            RecordOf {
                team: team.0,
                filter,
            },
        )
        .await?;
        Ok(record.unwrap_or_default().into())
    }
}

impl From<stats::Record> for TeamRecord {
    fn from(record: stats::Record) -> Self {
        Self {
            wins: record.wins,
            losses: record.losses,
            runs_for: record.runs_for,
            runs_against: record.runs_against,
        }
    }
}
