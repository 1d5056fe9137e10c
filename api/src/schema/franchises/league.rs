//! What a franchise league has that a collecting league does not.

use async_graphql::{Context, Enum, ID, Object, SimpleObject};
use chrono::{DateTime, Utc};
use domain::franchise::FreeAgents;
use entity::id::LeagueId;
use service::{
    holdings::{
        cards::{self, TemplateList},
        leagues::League,
        membership::open_teams,
        rosters::{self, FreeAgentList, Phase, TransactionList, Year},
    },
    league_life::drafts::DraftList,
};

use super::transactions::{Transaction, TransactionKind};
use crate::{
    fault::Result,
    schema::{
        cards::{CardFilter, CardSort, CardTemplate},
        competitions::Competition,
        connection::Connection,
        context::{RequestContext, nullable, parse_id},
        cost,
        drafts::Draft,
        list::List,
        loaders::{YearOf, find, load},
        teams::Team,
    },
};

/// These fields are flattened into `League`.
pub(in crate::schema) struct LeagueFranchise<'a>(pub &'a League);

#[Object]
impl<'a> LeagueFranchise<'a> {
    /// Its year, its free agents and its transactions. Null for a collecting league.
    async fn franchise(&self, context: &Context<'_>) -> Option<Result<Franchise<'a>>> {
        nullable(self.year(context).await, |year| Franchise {
            league: self.0,
            year,
        })
    }

    /// Its latest draft. Null for a collecting league, and in the first year of one that began with its rosters.
    async fn draft(&self, context: &Context<'_>) -> Option<Result<Draft>> {
        nullable(self.year(context).await.map(|year| year?.draft), Draft::new)
    }

    /// Its drafts, newest first.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn drafts(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<Draft>> {
        page_of!(context, DraftList(self.0.id), Draft::new, first, after).await
    }
}

impl LeagueFranchise<'_> {
    async fn year(&self, context: &Context<'_>) -> service::Result<Option<Year>> {
        if !self.0.rules.is_franchise() {
            return Ok(None);
        }
        find(context, YearOf(self.0.id)).await
    }
}

struct Franchise<'a> {
    league: &'a League,
    year: Year,
}

/// A league in which each player has one owner, as it stands.
#[Object]
impl Franchise<'_> {
    /// From 1. Each year has a draft and a season.
    async fn year(&self) -> i32 {
        self.year.row.year
    }

    /// How far the year has got.
    async fn phase(&self) -> FranchisePhase {
        self.year.phase().into()
    }

    /// This year's season. Null until it is opened.
    async fn season(&self) -> Option<Competition> {
        self.year.season.clone().map(Competition::new)
    }

    /// The players whom a team may hold outside its deck and its cap.
    async fn reserve_places(&self) -> u8 {
        self.league.rules.roster.reserve
    }

    /// The players whom a team may have on its injured list.
    async fn injured_places(&self) -> u8 {
        self.league.rules.roster.injured
    }

    /// The most players that a team takes into the next year.
    async fn keepers(&self) -> u8 {
        self.league.rules.roster.keepers
    }

    /// When claims are next settled. They are also settled after a week that every team has simulated.
    async fn claims_at(&self) -> DateTime<Utc> {
        self.year.row.claims_at
    }

    /// Whether every free agent must be claimed, and not only those on waivers.
    async fn free_agents_need_claims(&self) -> bool {
        self.league.rules.moves.free_agents == FreeAgents::Claims
    }

    /// Trades close once this week has been played. Null if they never do.
    async fn trade_deadline_week(&self) -> Option<u16> {
        Some(self.league.rules.moves.trade_deadline_week).filter(|&week| week > 0)
    }

    /// False from the trade deadline until the next year.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn are_trades_open(&self, context: &Context<'_>) -> Result<bool> {
        Ok(self
            .year
            .are_trades_open(context.app(), &self.league.rules)
            .await?)
    }

    /// The teams that a newcomer may take over by `leagueJoin`, oldest first.
    #[graphql(complexity = "cost::read(cost::list(child_complexity))")]
    async fn open_teams(&self, context: &Context<'_>) -> Result<List<Team>> {
        let teams = open_teams::of_league(context.app(), self.league.id).await?;
        Ok(teams.into_iter().map(Team::new).collect())
    }

    /// The cards of the players whom nobody owns.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn free_agents(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Which cards.")] filter: Option<CardFilter>,
        #[graphql(desc = "Most points first if left out.")] sort: Option<CardSort>,
        #[graphql(desc = "Only those on waivers, or only the others.")] is_on_waivers: Option<bool>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<FreeAgent>> {
        let list = free_agent_list(context, self.league.id, filter, sort, is_on_waivers).await?;
        page_of!(context, list, FreeAgent::from, first, after).await
    }

    /// Every move of a player or a pick, newest first.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn transactions(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Only this team's.")] team_id: Option<ID>,
        #[graphql(desc = "Only those of these kinds.")] kinds: Option<Vec<TransactionKind>>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<Transaction>> {
        let list = TransactionList {
            league: self.league.id,
            team: team_id.as_ref().map(parse_id),
            kinds: kinds.map(|kinds| kinds.into_iter().map(Into::into).collect()),
        };
        page_of!(context, list, Transaction, first, after).await
    }
}

pub(in crate::schema) async fn free_agent_list(
    context: &Context<'_>,
    league: LeagueId,
    filter: Option<CardFilter>,
    sort: Option<CardSort>,
    is_on_waivers: Option<bool>,
) -> Result<FreeAgentList> {
    let set = cards::set_of(context.app(), &load(context, league).await?).await?;
    let templates = TemplateList {
        set: set.id,
        filter: filter.unwrap_or_default().into(),
        sort: sort.unwrap_or_default().into(),
    };
    Ok(FreeAgentList {
        league,
        templates,
        is_on_waivers,
    })
}

/// A card whose player nobody owns.
#[derive(SimpleObject)]
struct FreeAgent {
    /// The card.
    template: CardTemplate,
    /// Whether he has been dropped since claims were last settled, and so can only be claimed.
    is_on_waivers: bool,
}

impl From<rosters::FreeAgent> for FreeAgent {
    fn from(agent: rosters::FreeAgent) -> Self {
        Self {
            template: CardTemplate(agent.template),
            is_on_waivers: agent.is_on_waivers,
        }
    }
}

/// How far a franchise league's year has got.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "Phase")]
enum FranchisePhase {
    /// The draft waits to start, or is under way. Rosters change only by picks and trades.
    Draft,
    /// The rosters are set, and the season waits for `seasonOpen`.
    Preseason,
    /// The schedule or the playoffs are being played.
    Season,
    /// The season has its champion, and the league waits for `seasonRollOver`.
    Offseason,
}
