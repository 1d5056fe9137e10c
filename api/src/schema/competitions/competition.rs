//! The type of a season or tournament.

use async_graphql::{Context, Enum, ID, Object};
use chrono::{DateTime, Utc};
use entity::{competition, id::TeamId};
use service::{league_life::competitions, platform::paging::PageRequest};
use tokio::sync::OnceCell;

use super::{
    fixture::{Fixture, SettledOutcome},
    history::{Honour, TeamSeason},
    tables::{Series, Standing},
    terms::{CompetitionRules, Elimination},
};
use crate::{
    fault::Result,
    schema::{
        connection::{Connection, TotalCount},
        context::{RequestContext, nullable, parse_id},
        cost,
        games::GameMode,
        leagues::League,
        list::List,
        loaders::{load, load_all},
        teams::{Division, Team},
    },
};

pub(crate) struct Competition {
    row: competition::Model,
    /// It is read once, so that the standings, the bracket and the fixtures in one reply agree.
    whole: OnceCell<Box<competitions::Competition>>,
}

impl Competition {
    pub fn new(row: competition::Model) -> Self {
        Self {
            row,
            whole: OnceCell::new(),
        }
    }

    pub(in crate::schema) async fn whole(
        &self,
        context: &Context<'_>,
    ) -> Result<&competitions::Competition> {
        let read = async || {
            let whole = competitions::whole(context.app(), self.row.clone()).await;
            whole.map(Box::new)
        };
        Ok(self.whole.get_or_try_init(read).await?)
    }
}

/// A season, which is a schedule and perhaps playoffs, or a tournament, which is a bracket alone. For its leaders, give its id in a `GameFilter`.
#[Object]
impl Competition {
    /// Its id.
    pub(in crate::schema) async fn id(&self) -> ID {
        self.row.id.into()
    }

    /// Its league.
    async fn league(&self, context: &Context<'_>) -> Result<League> {
        Ok(League(load(context, self.row.league_id).await?))
    }

    /// Season or tournament.
    async fn kind(&self) -> CompetitionKind {
        self.row.kind.into()
    }

    /// Its name.
    async fn name(&self) -> &str {
        &self.row.name
    }

    /// Where it is in its life.
    async fn status(&self) -> CompetitionStatus {
        self.row.status.into()
    }

    /// How its games are played.
    async fn mode(&self) -> GameMode {
        if self.row.terms.is_live {
            GameMode::Live
        } else {
            GameMode::Async
        }
    }

    /// When its first games open.
    async fn starts_at(&self) -> DateTime<Utc> {
        self.row.starts_at
    }

    /// The time for each round of the schedule, and for each game of a series.
    async fn hours_per_game(&self) -> u16 {
        self.row.terms.hours_a_game
    }

    /// How many of a season's teams reach its playoffs. 0 if it has none, and for a tournament.
    async fn playoff_teams(&self) -> u8 {
        self.row.terms.playoff_teams
    }

    /// How many rounds, or weeks, its schedule has. 0 for a tournament.
    #[graphql(complexity = "cost::fixtures(0)")]
    async fn schedule_rounds(&self, context: &Context<'_>) -> Result<i32> {
        Ok(self.whole(context).await?.schedule_rounds())
    }

    /// Coins, by place.
    async fn prizes(&self) -> &[i32] {
        &self.row.terms.prizes
    }

    /// How many series a team must lose to be out of its bracket.
    async fn elimination(&self) -> Elimination {
        self.row.terms.elimination.into()
    }

    /// The rules that it has in place of the league's. Null if it has none.
    async fn rules(&self) -> Option<CompetitionRules> {
        let own_rules = self.row.terms.own_rules;
        (!own_rules.is_empty()).then(|| own_rules.into())
    }

    /// A season's divisions, by name. Empty if it has none.
    async fn divisions(&self) -> List<Division> {
        let divisions = self.row.terms.divisions.iter();
        divisions
            .map(|division| Division {
                name: division.name.clone(),
            })
            .collect()
    }

    /// Whether some of its games are waiting to be simulated, or being played so.
    #[graphql(complexity = "cost::fixtures(child_complexity)")]
    async fn is_simulating(&self, context: &Context<'_>) -> Result<bool> {
        let whole = self.whole(context).await?;
        Ok(competitions::simulation_status(context.app(), None, whole)
            .await?
            .is_running)
    }

    /// Whether the viewer's team has agreed to simulate its next game. `seasonSimulationStop` takes that back.
    #[graphql(complexity = "cost::fixtures(child_complexity)")]
    async fn viewer_has_agreed_to_simulate(&self, context: &Context<'_>) -> Result<bool> {
        let whole = self.whole(context).await?;
        Ok(
            competitions::simulation_status(context.app(), context.viewer(), whole)
                .await?
                .has_viewer_agreed,
        )
    }

    /// A season's three awards, and then its leaders. Empty until it is COMPLETED.
    #[graphql(complexity = "cost::read(cost::list(child_complexity))")]
    async fn honours(&self, context: &Context<'_>) -> Result<List<Honour>> {
        let honours = competitions::history::honours(context.app(), self.row.id).await?;
        Ok(honours.into_iter().map(Honour).collect())
    }

    /// One team's record and cards at a season's end. Null until it is COMPLETED.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn final_roster(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "The team.")] team_id: ID,
    ) -> Option<Result<TeamSeason>> {
        let found =
            competitions::history::roster(context.app(), self.row.id, parse_id(&team_id)).await;
        nullable(found, TeamSeason)
    }

    /// Its 2 to 64 teams, in the order of their entry.
    #[graphql(complexity = "cost::table(child_complexity)")]
    async fn teams(&self, context: &Context<'_>) -> Result<List<Team>> {
        let teams = load_all(context, &self.row.teams.0).await?;
        Ok(teams.into_iter().map(Team::new).collect())
    }

    /// Who won it. Null until it is COMPLETED.
    async fn champion(&self, context: &Context<'_>) -> Option<Result<Team>> {
        Some(load(context, self.row.champion_id?).await.map(Team::new))
    }

    /// A season's teams by the results of its schedule, best first. Empty for a tournament.
    #[graphql(complexity = "cost::table(child_complexity)")]
    async fn standings(&self, context: &Context<'_>) -> Result<List<Standing>> {
        Ok(Standing::all(self.whole(context).await?).into())
    }

    /// What stays as it was though a result of the schedule was corrected since, and so may not agree with the standings.
    #[graphql(complexity = "cost::fixtures(child_complexity)")]
    async fn corrections_too_late_for(
        &self,
        context: &Context<'_>,
    ) -> Result<List<SettledOutcome>> {
        let unchanged = self.whole(context).await?.unchanged_by_corrections();
        Ok(unchanged.into_iter().map(Into::into).collect())
    }

    /// Every series, by round. Empty until a season's playoffs.
    #[graphql(complexity = "cost::table(child_complexity)")]
    async fn bracket(&self, context: &Context<'_>) -> Result<List<Series>> {
        Ok(Series::list(self.whole(context).await?))
    }

    /// Its games, in the order of play. Those of a series appear as they are needed.
    #[graphql(complexity = "cost::fixtures(cost::page(first.or(last), child_complexity))")]
    #[expect(clippy::too_many_arguments, reason = "they are the field's arguments")]
    async fn fixtures(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Only this team's.")] team_id: Option<ID>,
        #[graphql(desc = "Only those of this round.")] round: Option<i32>,
        #[graphql(desc = "Only those of the bracket, or of the schedule.")] is_playoff: Option<
            bool,
        >,
        #[graphql(desc = "Only those with a result, or without.")] has_result: Option<bool>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
        #[graphql(desc = "How many items, from the end.")] last: Option<i32>,
        #[graphql(desc = "The cursor to go back from.")] before: Option<String>,
    ) -> Result<Connection<Fixture>> {
        let team = team_id.as_ref().map(parse_id::<TeamId>);
        let filter = competitions::FixtureFilter {
            team,
            round,
            is_playoff,
            has_result,
        };
        let wanted = self.whole(context).await?.numbered_fixtures(filter);
        let total = wanted.len() as u64;
        let page = PageRequest::from_either_end(first, after, last, before)?.of_numbered(wanted)?;
        let page = page.map(|fixture| Fixture(fixture.clone()));
        Ok(Connection::new(page, TotalCount::known(total)))
    }
}

/// What sort of competition.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "competition::Kind")]
pub(super) enum CompetitionKind {
    /// A schedule with standings, and perhaps playoffs.
    Season,
    /// A bracket alone.
    Tournament,
}

/// Where a competition is in its life.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "competition::Status")]
pub(super) enum CompetitionStatus {
    /// Imported, and waiting for `seasonStart`.
    Draft,
    /// Under way, or about to be at `startsAt`.
    Active,
    /// It has a champion, and its prizes are paid.
    Completed,
    /// Called off.
    Cancelled,
}
