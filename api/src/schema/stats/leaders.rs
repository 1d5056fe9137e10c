//! A league's totals and leaderboards.

use async_graphql::{Context, Enum, Object};
use domain::scoring::{Rate, Stat};
use entity::id::{CardId, LeagueId, TeamId, TemplateId};
use service::{
    games,
    holdings::teams::RatingList,
    league_life::stats::{self, Group, Leaderboard, Measure},
};

use super::{GameFilter, Stats};
use crate::{
    fault::Result,
    schema::{
        cards::{Card, CardTemplate},
        connection::Connection,
        context::RequestContext,
        cost,
        loaders::load,
        teams::Team,
    },
};

/// These fields are flattened into `League`.
pub(in crate::schema) struct LeagueStats(pub LeagueId);

#[Object]
impl LeagueStats {
    /// What everyone in its games has done, the computer's men included.
    #[graphql(complexity = "cost::league_stats(child_complexity)")]
    async fn stats(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Which games.")] filter: Option<GameFilter>,
    ) -> Result<Stats> {
        Stats::of(context, Group::League, self.0.0, Some(self.0), filter).await
    }

    /// Its leaders, best first. Only public games count, so it is the same for every viewer.
    #[graphql(
        complexity = "cost::leaderboard(filter.is_some(), cost::page(first, child_complexity))"
    )]
    #[expect(clippy::too_many_arguments, reason = "they are the field's arguments")]
    async fn leaderboard(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What they lead in.")] measure: LeaderMeasure,
        #[graphql(default, desc = "What is ranked.")] of: LeaderKind,
        #[graphql(desc = "Which games.")] filter: Option<GameFilter>,
        #[graphql(
            desc = "The least that qualifies: plate appearances for a batting rate and outs for a pitching one (27 if left out), steals for STEAL_SUCCESS (3), or else the count itself (1)."
        )]
        minimum: Option<u32>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<Leader>> {
        let filter = games::GameFilter {
            league: Some(self.0),
            ..GameFilter::for_viewer(filter, context)?
        };
        let list = Leaderboard {
            measure: measure.into(),
            group: of.into(),
            filter,
            minimum,
        };
        page_of!(context, list, Leader, first, after).await
    }

    /// Its teams, highest rating first.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn teams_by_rating(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<Team>> {
        page_of!(context, RatingList(self.0), Team::new, first, after).await
    }
}

pub(crate) struct Leader(stats::Leader);

impl Leader {
    /// Gives the id of what is ranked, if that is of this `group`.
    fn id(&self, group: Group) -> Option<uuid::Uuid> {
        (self.0.group == group).then_some(self.0.subject)
    }
}

/// One place on a leaderboard.
#[Object]
impl Leader {
    /// From 1. Equals share one.
    async fn rank(&self) -> u64 {
        self.0.rank
    }

    /// The count or the rate.
    async fn value(&self) -> f64 {
        self.0.value
    }

    /// Null unless cards are ranked.
    async fn card(&self, context: &Context<'_>) -> Option<Result<Card>> {
        Some(load(context, CardId(self.id(Group::Card)?)).await.map(Card))
    }

    /// Null unless templates are ranked.
    async fn template(&self, context: &Context<'_>) -> Option<Result<CardTemplate>> {
        let id = TemplateId(self.id(Group::Template)?);
        Some(load(context, id).await.map(CardTemplate))
    }

    /// Null unless teams are ranked.
    async fn team(&self, context: &Context<'_>) -> Option<Result<Team>> {
        let id = TeamId(self.id(Group::Team)?);
        Some(load(context, id).await.map(Team::new))
    }

    /// All its totals, over the same games.
    async fn stats(&self) -> Stats {
        Stats {
            sums: self.0.stats,
            league: self.0.league,
        }
    }
}

/// What a leaderboard ranks.
#[derive(Clone, Copy, Default, PartialEq, Eq, Enum)]
enum LeaderKind {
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

/// Declares `LeaderMeasure`, with the service's measure for each of its values.
macro_rules! measures {
    ($(#[doc = $doc:literal] $name:ident: $measure:expr,)*) => {
        /// What a leaderboard ranks by. Later releases add values.
        #[derive(Clone, Copy, PartialEq, Eq, Enum)]
        enum LeaderMeasure {
            $(#[doc = $doc] $name,)*
        }

        impl From<LeaderMeasure> for Measure {
            fn from(measure: LeaderMeasure) -> Self {
                match measure {
                    $(LeaderMeasure::$name => $measure,)*
                }
            }
        }
    };
}

measures! {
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
