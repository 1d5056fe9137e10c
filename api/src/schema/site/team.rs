//! A team's page.

use std::collections::HashMap;

use async_graphql::{Context, ID, Object, SimpleObject};
use entity::{
    id::{CardId, CompetitionId, TeamId, TemplateId},
    team,
};
use service::{
    games::GameFilter,
    holdings::{news::NewsList, rosters},
    league_life::{
        competitions::seasons,
        stats::{self, Group, Scope},
    },
};
use uuid::Uuid;

use super::news::{NewsItem, NewsKind};
use crate::{
    fault::Result,
    schema::{
        cards::{Card, CardTemplate},
        competitions::{Competition, Fixture, Standing, TeamSeason},
        connection::Connection,
        context::{RequestContext, parse_id},
        cost,
        franchises::{RosterStatus, Transaction},
        list::List,
        loaders::{RosterOf, SeasonOfTeam, find, load},
        stats::{SplitStats, Stats, Subject, TeamRecord},
        teams::Team,
    },
};

/// These fields are flattened into `Team`.
pub(in crate::schema) struct TeamSite<'a>(pub &'a team::Model);

#[Object]
impl TeamSite<'_> {
    /// How it has done in one season: by default its current one, or all time if it has had none. Null if it was not in the season that is named.
    async fn summary(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Another season, or a tournament.")] competition_id: Option<ID>,
        #[graphql(default, desc = "All its games, in place of any season's.")] all_time: bool,
    ) -> Result<Option<TeamSummary>> {
        let current = find(context, SeasonOfTeam(self.0.id)).await?;
        let season = match competition_id {
            _ if all_time => None,
            None => current.clone(),
            Some(id) => match find(context, parse_id::<CompetitionId>(&id)).await? {
                Some(named) if named.teams.0.contains(&self.0.id) => Some(named),
                _ => return Ok(None),
            },
        };
        let games = match &season {
            Some(season) => stats::schedule_of(season),
            None => GameFilter {
                audience: context.viewer().into(),
                league: Some(self.0.league_id),
                ..GameFilter::default()
            },
        };
        Ok(Some(TeamSummary {
            team: self.0.clone(),
            is_current: season.is_none() || season == current,
            competition: season.map(Competition::new),
            games,
        }))
    }

    /// The seasons that it has finished, the latest first. At most 100.
    #[graphql(complexity = "cost::read(cost::list(child_complexity))")]
    async fn past_seasons(&self, context: &Context<'_>) -> Result<List<TeamSeason>> {
        let seasons = seasons::finished_by(context.app(), self.0.id).await?;
        Ok(seasons.into_iter().map(TeamSeason).collect())
    }

    /// The news that it was part of, newest first.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn news(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Only items of these kinds.")] kinds: Option<Vec<NewsKind>>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<NewsItem>> {
        let list = NewsList {
            league: self.0.league_id,
            team: Some(self.0.id),
            kinds: kinds.map(|kinds| kinds.into_iter().map(Into::into).collect()),
            is_pinned: None,
        };
        page_of!(context, list, NewsItem, first, after).await
    }

    /// Its moves of players and picks, newest first. Null in a collecting league, whose trades are in its `news`.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn transactions(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Option<Connection<Transaction>>> {
        let league = self.0.league_id;
        if !load(context, league).await?.rules.is_franchise() {
            return Ok(None);
        }
        let list = rosters::TransactionList {
            league,
            team: Some(self.0.id),
            kinds: None,
        };
        page_of!(context, list, Transaction, first, after)
            .await
            .map(Some)
    }
}

struct TeamSummary {
    team: team::Model,
    competition: Option<Competition>,
    /// Whether it reaches to today, and so has today's roster.
    is_current: bool,
    games: GameFilter,
}

impl TeamSummary {
    fn subject(&self) -> Subject {
        Subject::new(Group::Team, self.team.id.0, self.games.clone().into())
    }
}

/// A team in one season, or over all time. A season's figures are those of its schedule.
#[Object]
impl TeamSummary {
    /// The season or tournament. Null for all time.
    async fn competition(&self) -> Option<&Competition> {
        self.competition.as_ref()
    }

    /// Its place, streak and odds. Null unless this is a season.
    #[graphql(complexity = "cost::fixtures(child_complexity)")]
    async fn standing(&self, context: &Context<'_>) -> Result<Option<Standing>> {
        let Some(competition) = &self.competition else {
            return Ok(None);
        };
        Ok(Standing::of_team(
            competition.whole(context).await?,
            self.team.id,
        ))
    }

    /// Its schedule and results in the order of play, with the playoffs. Empty for all time.
    #[graphql(complexity = "cost::fixtures(cost::page(Some(100), child_complexity))")]
    async fn fixtures(&self, context: &Context<'_>) -> Result<List<Fixture>> {
        let Some(competition) = &self.competition else {
            return Ok(List::empty());
        };
        let fixtures = competition.whole(context).await?.fixtures.iter();
        Ok(fixtures
            .filter(|fixture| fixture.has(self.team.id))
            .cloned()
            .map(Fixture)
            .collect())
    }

    /// Its wins and losses.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn record(&self, context: &Context<'_>) -> Result<TeamRecord> {
        TeamRecord::of(context, self.team.id, self.games.clone()).await
    }

    /// What its men did for it.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn stats(&self, context: &Context<'_>) -> Result<Stats> {
        self.subject().stats(context, None).await
    }

    /// The same in every split.
    #[graphql(complexity = "cost::long_list(child_complexity)")]
    async fn splits(&self, context: &Context<'_>) -> Result<List<SplitStats>> {
        self.subject().splits(context).await
    }

    /// The line of each man who played for it, the busiest 100 first. Unless this is an earlier season, the rest of a franchise's roster follows.
    #[graphql(complexity = "cost::long_list(child_complexity)")]
    async fn players(&self, context: &Context<'_>) -> Result<List<TeamPlayer>> {
        let rules = load(context, self.team.league_id).await?.rules;
        let group = Group::of_players(&rules);
        let scope = Scope {
            for_team: Some(self.team.id),
            ..self.games.clone().into()
        };
        let mut lines = stats::players_of_team(context.app(), group, &scope).await?;

        let mut statuses = HashMap::new();
        if rules.is_franchise() && self.is_current {
            for held in &load(context, RosterOf(self.team.id)).await?.players {
                statuses.extend(held.cards().map(|card| (card.template.id.0, held.status)));
                if lines
                    .iter()
                    .all(|(template, _)| *template != held.card.template.id.0)
                {
                    lines.push((held.card.template.id.0, stats::Stats::default()));
                }
            }
        }
        let player = |(id, sums)| TeamPlayer {
            group,
            id,
            status: statuses.get(&id).copied(),
            stats: Stats::new(sums, &scope, None),
        };
        Ok(lines.into_iter().map(player).collect())
    }

    /// Its record against each team that it met, the 100 that it met most first.
    #[graphql(complexity = "cost::long_list(child_complexity)")]
    async fn head_to_head(&self, context: &Context<'_>) -> Result<List<HeadToHead>> {
        let records = stats::head_to_head(context.app(), self.team.id, &self.games).await?;
        Ok(records
            .into_iter()
            .map(|(opponent, record)| HeadToHead { opponent, record })
            .collect())
    }

    /// What the dice and the decisions came to.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn luck(&self, context: &Context<'_>) -> Result<TeamLuck> {
        Ok(stats::luck(context.app(), self.team.id, &self.games)
            .await?
            .into())
    }
}

struct TeamPlayer {
    group: Group,
    id: Uuid,
    status: Option<rosters::RosterStatus>,
    stats: Stats,
}

/// One man's line for a team.
#[Object]
impl TeamPlayer {
    /// His printed card.
    async fn template(&self, context: &Context<'_>) -> Result<CardTemplate> {
        Ok(CardTemplate(match self.group {
            Group::Card => load(context, CardId(self.id)).await?.template,
            _ => load(context, TemplateId(self.id)).await?,
        }))
    }

    /// The copy that played. Null in a franchise, where a player has one line whatever his card.
    async fn card(&self, context: &Context<'_>) -> Option<Result<Card>> {
        let id = (self.group == Group::Card).then_some(CardId(self.id))?;
        Some(load(context, id).await.map(Card))
    }

    /// Which list he is on now. Null if he has left, in an earlier season, and in a collecting league.
    async fn status(&self) -> Option<RosterStatus> {
        self.status.map(Into::into)
    }

    /// What he did for this team.
    async fn stats(&self) -> &Stats {
        &self.stats
    }
}

struct HeadToHead {
    opponent: TeamId,
    record: stats::Record,
}

/// A team's record against another.
#[Object]
impl HeadToHead {
    /// The other team.
    async fn opponent(&self, context: &Context<'_>) -> Result<Team> {
        Ok(Team::new(load(context, self.opponent).await?))
    }

    /// The first team's wins and losses.
    async fn record(&self) -> TeamRecord {
        self.record.into()
    }
}

/// The reviews of a team's games together, in wins. They are of the games on the field, whatever was corrected since.
#[derive(SimpleObject)]
struct TeamLuck {
    /// The games that have been reviewed.
    games: i64,
    /// The games that it would have won if the dice had favoured nobody.
    wins_with_average_dice: f64,
    /// The rest of its games.
    losses_with_average_dice: f64,
    /// The wins that its cards promised at each first pitch.
    opening: f64,
    /// What the dice added.
    dice: f64,
    /// What its own decisions added.
    own_decisions: f64,
    /// What its opponents' decisions added.
    opponents_decisions: f64,
}

impl From<stats::Luck> for TeamLuck {
    fn from(luck: stats::Luck) -> Self {
        Self {
            games: luck.games,
            wins_with_average_dice: luck.wins_with_average_dice(),
            losses_with_average_dice: luck.games as f64 - luck.wins_with_average_dice(),
            opening: luck.opening,
            dice: luck.dice,
            own_decisions: luck.own_decisions,
            opponents_decisions: luck.opponents_decisions,
        }
    }
}
