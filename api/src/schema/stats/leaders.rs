//! A league's totals, leaderboards and tables.

use async_graphql::{Context, ID, Object, SimpleObject};
use entity::id::{CardId, CompetitionId, TeamId, TemplateId};
use service::{
    Code, Error,
    holdings::{leagues::League, teams::RatingList},
    league_life::stats::{self, Group, Ranking, Scope},
    platform::paging::LARGEST_PAGE,
};

use super::{
    GameFilter, StatSplit, Stats, Subject,
    measures::{LeaderKind, LeaderMeasure, StatColumn, StatTable},
};
use crate::{
    fault::Result,
    schema::{
        cards::{Card, CardTemplate, SortDirection},
        connection::Connection,
        context::{RequestContext, parse_id},
        cost,
        list::List,
        loaders::{SeasonOfLeague, StatsOf, TeamsPlayedFor, find, load, load_all},
        teams::Team,
    },
};

const MOST_LISTS_OF_LEADERS: usize = 12;

/// These fields are flattened into `League`.
pub(in crate::schema) struct LeagueStats<'a>(pub &'a League);

impl LeagueStats<'_> {
    /// The lines that a leaderboard or a table ranks.
    async fn scope(
        &self,
        context: &Context<'_>,
        filter: Option<GameFilter>,
        for_team: Option<ID>,
        with_playoffs: bool,
    ) -> Result<Scope> {
        let mut scope = Scope::from(GameFilter::for_viewer(filter, context)?);
        scope.games.league = Some(self.0.id);
        scope.for_team = for_team.as_ref().map(parse_id);
        let competition: Option<CompetitionId> = scope.games.competition.filter(|_| !with_playoffs);
        if let Some(id) = competition
            && let Some(competition) = find(context, id).await?
        {
            return Ok(scope.without_playoffs_of(&competition));
        }
        Ok(scope)
    }
}

#[Object]
impl LeagueStats<'_> {
    /// What everyone in its games has done, the computer's men included.
    #[graphql(complexity = "cost::league_stats(child_complexity)")]
    async fn stats(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Which games.")] filter: Option<GameFilter>,
        #[graphql(desc = "Only this part of them.")] split: Option<StatSplit>,
    ) -> Result<Stats> {
        let subject = Subject::for_viewer(context, Group::League, self.0.id.0, filter)?;
        subject.of_league(self.0.id).stats(context, split).await
    }

    /// Its leaders, best first. Only public games count, so it is the same for every viewer. A season's are those of its schedule.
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
        #[graphql(desc = "Only what was done for this team, by whoever played for it then.")]
        for_team_id: Option<ID>,
        #[graphql(
            default,
            desc = "Adds a season's playoffs to its schedule. For the playoffs alone, use the filter's `isPlayoff`."
        )]
        with_playoffs: bool,
        #[graphql(
            desc = "The least that qualifies: plate appearances for a batting rate, outs for a pitching one, steals for STEAL_SUCCESS, or else the count itself. If left out, it is 27 for a rate, 3 steals, or 1. In a season or tournament, it is 3.1 plate appearances or one inning for each nine innings that the team was due to play."
        )]
        minimum: Option<u32>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<Leader>> {
        let scope = self
            .scope(context, filter, for_team_id, with_playoffs)
            .await?;
        let mut ranking = Ranking::new(measure.into(), of.into(), scope);
        ranking.minimum = minimum;
        page_of!(context, ranking, Leader, first, after).await
    }

    /// A table of batting, pitching or fielding, sorted by any column. It counts the same games as a `leaderboard`. For every row, give a `minimum` of 0.
    #[graphql(complexity = "cost::league_stats(cost::page(first, child_complexity))")]
    #[expect(clippy::too_many_arguments, reason = "they are the field's arguments")]
    async fn stat_table(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Which table.")] table: StatTable,
        #[graphql(desc = "The column to sort by. A row in which it is null is left out.")] sort_by: StatColumn,
        #[graphql(desc = "Best first if left out.")] direction: Option<SortDirection>,
        #[graphql(default, desc = "What the rows are.")] of: LeaderKind,
        #[graphql(desc = "Which games.")] filter: Option<GameFilter>,
        #[graphql(desc = "Only what was done for this team, by whoever played for it then.")]
        for_team_id: Option<ID>,
        #[graphql(
            default,
            desc = "Adds a season's playoffs to its schedule. For the playoffs alone, use the filter's `isPlayoff`."
        )]
        with_playoffs: bool,
        #[graphql(
            desc = "The least that qualifies: plate appearances for a batting rate, outs for a pitching one, steals for STEAL_SUCCESS, or else the count itself. If left out, it is 27 for a rate, 3 steals, or 1. In a season or tournament, it is 3.1 plate appearances or one inning for each nine innings that the team was due to play."
        )]
        minimum: Option<u32>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<Leader>> {
        let scope = self
            .scope(context, filter, for_team_id, with_playoffs)
            .await?;
        let mut ranking = Ranking::new(sort_by.into(), of.into(), scope);
        ranking.minimum = minimum;
        ranking.direction = direction.map(Into::into);
        ranking.table = Some(table.into());
        page_of!(context, ranking, Leader, first, after).await
    }

    /// Several short leaderboards of its `currentSeason`, or of all time if it has had none. A franchise ranks templates, and any other league cards.
    #[graphql(
        complexity = "cost::league_stats(cost::lists(measures.len(), cost::page(Some(first.into()), child_complexity)))"
    )]
    async fn leaders(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "A list for each, up to 12.")] measures: Vec<LeaderMeasure>,
        #[graphql(default = 5, desc = "How many leaders in each, up to 100.")] first: u16,
    ) -> Result<List<LeaderList>> {
        if measures.len() > MOST_LISTS_OF_LEADERS {
            let message = format!("Ask for {MOST_LISTS_OF_LEADERS} measures at most.");
            return Err(Error::from(Code::LimitReached.at("measures", message)).into());
        }
        let mut scope = match find(context, SeasonOfLeague(self.0.id)).await? {
            Some(season) => Scope::from(stats::schedule_of(&season)),
            None => Scope::default(),
        };
        scope.games.league = Some(self.0.id);
        let ranked_by: Vec<_> = measures.iter().map(|&measure| measure.into()).collect();
        let group = Group::of_players(&self.0.rules);
        let lists = Ranking::best_in_each(
            context.app(),
            &ranked_by,
            group,
            scope,
            first.min(LARGEST_PAGE),
        )
        .await?;
        let list = |(&measure, leaders): (_, Vec<_>)| LeaderList {
            measure,
            leaders: leaders.into_iter().map(Leader).collect(),
        };
        Ok(measures.iter().zip(lists).map(list).collect())
    }

    /// Its teams, highest rating first.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn teams_by_rating(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<Team>> {
        page_of!(context, RatingList(self.0.id), Team::new, first, after).await
    }
}

/// The leaders in one measure.
#[derive(SimpleObject)]
struct LeaderList {
    /// What they lead in.
    measure: LeaderMeasure,
    /// The leaders, best first.
    leaders: List<Leader>,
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

    /// The teams that a card or template played for in these games, whoever owns him now. At most 5, the latest last.
    #[graphql(complexity = "cost::list(child_complexity)")]
    async fn played_for(&self, context: &Context<'_>) -> Result<List<Team>> {
        let stats::Leader {
            group,
            subject,
            scope,
            ..
        } = &self.0;
        if *group == Group::Team {
            return Ok(List::empty());
        }
        let key = TeamsPlayedFor(StatsOf {
            group: *group,
            id: *subject,
            scope: scope.clone(),
        });
        let teams = find(context, key).await?.unwrap_or_default();
        Ok(load_all(context, &teams)
            .await?
            .into_iter()
            .map(Team::new)
            .collect())
    }

    /// All its totals, over the same games.
    async fn stats(&self) -> Stats {
        Stats::new(self.0.stats, &self.0.scope, self.0.league)
    }
}
