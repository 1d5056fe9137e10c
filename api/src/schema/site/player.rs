//! A player's page.

use async_graphql::{Context, ID, Object};
use chrono::{DateTime, Utc};
use entity::{
    card_template,
    id::{CardId, LeagueId, TemplateId},
};
use service::{
    holdings::{
        cards::{CopyList, OwnedCard},
        leagues::League,
    },
    league_life::stats::{self, GameLog, Group, Scope},
    platform::paging::LARGEST_PAGE,
};

use crate::{
    fault::Result,
    schema::{
        cards::{Card, CardTemplate},
        competitions::Competition,
        connection::Connection,
        context::{RequestContext, parse_id},
        cost,
        games::Side,
        list::List,
        loaders::{StatsOf, find, load},
        stats::{GameFilter, OfficialResult, SplitStats, StatSplit, Stats, Subject},
        teams::Team,
    },
};

pub(super) struct Player {
    league: LeagueId,
    template: card_template::Model,
    /// The one copy that he is, if he is not all of them.
    card: Option<OwnedCard>,
    has_one_team_at_a_time: bool,
}

impl Player {
    pub async fn find(
        context: &Context<'_>,
        league: &League,
        id: &ID,
    ) -> service::Result<Option<Self>> {
        let (template, card) = match id.parse::<CardId>() {
            Ok(id) => find(context, id)
                .await?
                .map(|card| (card.template.clone(), card))
                .unzip(),
            Err(_) => (find(context, parse_id::<TemplateId>(id)).await?, None),
        };
        let card = card.filter(|_| Group::of_players(&league.rules) == Group::Card);
        Ok(template.map(|template| Self {
            league: league.id,
            template,
            has_one_team_at_a_time: card.is_some() || league.rules.is_franchise(),
            card,
        }))
    }

    fn subject(&self, context: &Context<'_>, filter: Option<GameFilter>) -> Result<Subject> {
        let mut scope = Scope::from(GameFilter::for_viewer(filter, context)?);
        scope.games.league = Some(self.league);
        Ok(match &self.card {
            Some(card) => Subject::new(Group::Card, card.row.id.0, scope),
            None => Subject::new(Group::Template, self.template.id.0, scope),
        })
    }

    fn game_line(&self, line: stats::GameLine) -> GameLine {
        GameLine {
            line,
            league: self.league,
        }
    }

    fn log(&self, context: &Context<'_>, filter: Option<GameFilter>) -> Result<GameLog> {
        let StatsOf { group, id, scope } = self.subject(context, filter)?.key;
        Ok(GameLog {
            group,
            subject: id,
            scope,
        })
    }
}

/// A player in one league: one copy of a card, or all of them. A private game counts only for its own managers.
#[Object]
impl Player {
    /// His printed card, with his `realSeason`.
    async fn template(&self) -> CardTemplate {
        CardTemplate(self.template.clone())
    }

    /// The one copy that this is about. Null if it is about all of them.
    async fn card(&self) -> Option<Card> {
        self.card.clone().map(Card)
    }

    /// The copies of him that the league's teams hold, the latest to change hands first. Each has its `team`.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn copies(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<Card>> {
        let list = CopyList {
            league: self.league,
            template: self.template.clone(),
        };
        page_of!(context, list, Card, first, after).await
    }

    /// His totals.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn stats(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Which games.")] filter: Option<GameFilter>,
        #[graphql(desc = "Only this part of them.")] split: Option<StatSplit>,
        #[graphql(desc = "Only what was done for this team.")] for_team_id: Option<ID>,
    ) -> Result<Stats> {
        self.subject(context, filter)?
            .for_team(for_team_id)
            .stats(context, split)
            .await
    }

    /// His totals in every split.
    #[graphql(complexity = "cost::long_list(child_complexity)")]
    async fn splits(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Which games.")] filter: Option<GameFilter>,
    ) -> Result<List<SplitStats>> {
        self.subject(context, filter)?.splits(context).await
    }

    /// His line in each season, in each season's playoffs, and in each year's other games. Oldest first, and at most 100.
    #[graphql(complexity = "cost::long_list(child_complexity)")]
    async fn seasons(&self, context: &Context<'_>) -> Result<List<PlayerSeason>> {
        let StatsOf { group, id, scope } = self.subject(context, None)?.key;
        let lines = stats::seasons(
            context.app(),
            group,
            id,
            &scope,
            self.has_one_team_at_a_time,
        )
        .await?;
        Ok(lines.into_iter().map(PlayerSeason).collect())
    }

    /// His line in each game, the latest first.
    #[graphql(complexity = "cost::search(cost::page(first, child_complexity))")]
    async fn game_log(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Which games.")] filter: Option<GameFilter>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<GameLine>> {
        let log = self.log(context, filter)?;
        page_of!(context, log, |line| self.game_line(line), first, after).await
    }

    /// The games in which he added the most to his side's chance of winning, best first.
    #[graphql(complexity = "cost::search(cost::page(Some(first.into()), child_complexity))")]
    async fn best_games(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Which games.")] filter: Option<GameFilter>,
        #[graphql(default = 5, desc = "How many, up to 100.")] first: u16,
    ) -> Result<List<GameLine>> {
        let lines = self
            .log(context, filter)?
            .best(context.app(), first.min(LARGEST_PAGE))
            .await?;
        Ok(lines.into_iter().map(|line| self.game_line(line)).collect())
    }
}

struct PlayerSeason(stats::SeasonLine);

/// A player's line for one team in one season. A traded player has one for each team.
#[Object]
impl PlayerSeason {
    /// The season or tournament. Null for the games of a year that were not scheduled.
    async fn competition(&self, context: &Context<'_>) -> Option<Result<Competition>> {
        Some(
            load(context, self.0.scope.games.competition?)
                .await
                .map(Competition::new),
        )
    }

    /// Whether it is of the bracket.
    async fn is_playoff(&self) -> bool {
        self.0.scope.games.is_playoff == Some(true)
    }

    /// The calendar year of his last game in it, by UTC.
    async fn year(&self) -> i32 {
        self.0.year
    }

    /// The team that he played for then. Null in the line of all his copies in a collecting league.
    async fn team(&self, context: &Context<'_>) -> Option<Result<Team>> {
        Some(load(context, self.0.team?).await.map(Team::new))
    }

    /// His totals.
    async fn stats(&self) -> Stats {
        Stats::new(self.0.stats, &self.0.scope, None)
    }
}

struct GameLine {
    line: stats::GameLine,
    league: LeagueId,
}

/// A player's line in one game.
#[Object]
impl GameLine {
    /// The game.
    async fn game_id(&self) -> ID {
        self.line.game.into()
    }

    /// When it ended.
    async fn ended_at(&self) -> DateTime<Utc> {
        self.line.ended_at
    }

    /// His side in it.
    async fn side(&self) -> Side {
        self.line.side.into()
    }

    /// The team that he played for. Null for the computer.
    async fn team(&self, context: &Context<'_>) -> Option<Result<Team>> {
        Some(
            load(context, self.line.teams[self.line.side]?)
                .await
                .map(Team::new),
        )
    }

    /// The other team. Null for the computer.
    async fn opponent(&self, context: &Context<'_>) -> Option<Result<Team>> {
        Some(
            load(context, self.line.teams[self.line.side.opponent()]?)
                .await
                .map(Team::new),
        )
    }

    /// The game's result, with any correction.
    async fn result(&self) -> OfficialResult {
        self.line.result.clone().into()
    }

    /// What he did.
    async fn stats(&self) -> Stats {
        Stats::new(self.line.stats, &Scope::default(), Some(self.league))
    }
}
