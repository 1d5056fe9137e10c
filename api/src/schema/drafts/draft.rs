//! The type of a draft.

use async_graphql::{ComplexObject, Context, Enum, ID, Object, SimpleObject};
use chrono::{DateTime, Utc};
use entity::{draft, id::TeamId};
use service::{
    holdings::rosters::FreeAgent,
    league_life::drafts::{self, Board},
    platform::paging::PageRequest,
};
use tokio::sync::OnceCell;

use super::picks::{DraftPick, DraftTeam, DraftTurn};
use crate::{
    fault::Result,
    schema::{
        cards::{CardFilter, CardSort, CardTemplate},
        connection::{Connection, TotalCount},
        context::{RequestContext, nullable, parse_id},
        cost,
        franchises::free_agent_list,
        leagues::League,
        list::List,
        loaders::{load, load_all},
        teams::Team,
    },
};

pub(crate) struct Draft {
    row: draft::Model,
    /// It is read once, so that the fields of one reply agree.
    board: OnceCell<Box<Board>>,
}

impl Draft {
    pub fn new(row: draft::Model) -> Self {
        Self {
            row,
            board: OnceCell::new(),
        }
    }

    async fn board(&self, context: &Context<'_>) -> Result<&Board> {
        let read = async || {
            drafts::board(context.app(), self.row.clone())
                .await
                .map(Box::new)
        };
        Ok(self.board.get_or_try_init(read).await?)
    }
}

/// One year's draft of a franchise league. Anyone may watch it.
#[Object]
impl Draft {
    /// The draft's id.
    pub(in crate::schema) async fn id(&self) -> ID {
        self.row.id.into()
    }

    /// The server's time, to count down to a deadline by.
    async fn server_time(&self, context: &Context<'_>) -> DateTime<Utc> {
        context.app().clock.now()
    }

    /// Its league.
    async fn league(&self, context: &Context<'_>) -> Result<League> {
        Ok(League(load(context, self.row.league_id).await?))
    }

    /// The league's year that it begins, from 1.
    async fn year(&self) -> i32 {
        self.row.year
    }

    /// Where it is in its life.
    async fn status(&self) -> DraftStatus {
        self.row.status.into()
    }

    /// The number of its last event. Give it to `draftEvents` to go on from here.
    async fn sequence(&self) -> i32 {
        self.row.sequence
    }

    /// How the teams take turns. Until it starts, this and its rounds follow the league's rules.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn format(&self, context: &Context<'_>) -> Result<DraftFormat> {
        Ok(self.board(context).await?.terms.format.into())
    }

    /// How many rounds it has. In an auction, the most players that a team may buy.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn rounds(&self, context: &Context<'_>) -> Result<u8> {
        Ok(self.board(context).await?.terms.rounds)
    }

    /// The teams in the order of the first round. If that is still to be drawn, they are in the order in which they will roll.
    #[graphql(complexity = "cost::table(child_complexity)")]
    async fn order(&self, context: &Context<'_>) -> Result<List<Team>> {
        let teams = load_all(context, &self.board(context).await?.order).await?;
        Ok(teams.into_iter().map(Team::new).collect())
    }

    /// The dice that draw the order. Null if it is given, or follows last season.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn draw(&self, context: &Context<'_>) -> Result<Option<DraftDraw>> {
        let board = self.board(context).await?;
        if !board.is_order_drawn() {
            return Ok(None);
        }
        let (seed, rolls) = board
            .drawn_order()
            .map(|drawn| (drawn.seed, drawn.rolls))
            .unzip();
        let of_team = |(team, dice): (TeamId, [domain::dice::Roll; _])| DraftRolls {
            team,
            rolls: dice.map(|die| die.face()).into(),
        };
        Ok(Some(DraftDraw {
            commitment: board.commitment(),
            seed,
            teams: rolls.into_iter().flatten().map(of_team).collect(),
        }))
    }

    /// The pick that it waits for. Null before its start and after its end.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn on_the_clock(&self, context: &Context<'_>) -> Result<Option<DraftTurn>> {
        let board = self.board(context).await?;
        Ok(board.current_pick().map(|pick| DraftTurn {
            number: pick.number.unwrap_or(0),
            round: pick.round,
            team: pick.team_id,
            deadline: board.deadline(context.app()),
            lot: self.row.lot_template_id,
        }))
    }

    /// The picks that have brought a player, in order.
    #[graphql(complexity = "cost::fixtures(cost::page(first.or(last), child_complexity))")]
    #[expect(clippy::too_many_arguments, reason = "they are the field's arguments")]
    async fn picks(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Only this team's.")] team_id: Option<ID>,
        #[graphql(desc = "Only those of this round.")] round: Option<i32>,
        #[graphql(
            desc = "Also lists those that are still to come, or were passed.",
            default
        )]
        with_unused: bool,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
        #[graphql(desc = "How many items, from the end.")] last: Option<i32>,
        #[graphql(desc = "The cursor to go back from.")] before: Option<String>,
    ) -> Result<Connection<DraftPick>> {
        let team = team_id.as_ref().map(parse_id::<TeamId>);
        let picks = self.board(context).await?.picks.iter().filter(|pick| {
            (with_unused || pick.template_id.is_some())
                && team.is_none_or(|team| pick.team_id == team)
                && round.is_none_or(|round| pick.round == round)
        });
        let numbered: Vec<_> = picks
            .filter_map(|pick| Some((pick.number?, pick)))
            .collect();
        let total = TotalCount::known(numbered.len() as u64);
        let page =
            PageRequest::from_either_end(first, after, last, before)?.of_numbered(numbered)?;
        Ok(Connection::new(
            page.map(|pick| DraftPick(pick.clone())),
            total,
        ))
    }

    /// Each team's needs, points and picks, in the draft's order. Empty once it is over.
    #[graphql(complexity = "cost::search(cost::table(child_complexity))")]
    async fn teams(&self, context: &Context<'_>) -> Result<List<DraftTeam>> {
        let board = self.board(context).await?;
        let cap = board.league.rules.deck.points_cap;
        let teams = board.teams(context.app()).await?;
        Ok(teams
            .into_iter()
            .map(|standing| DraftTeam { standing, cap })
            .collect())
    }

    /// The cards of the players whom nobody owns. Either card of a two-way player brings both.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn available(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Which cards.")] filter: Option<CardFilter>,
        #[graphql(desc = "Most points first if left out.")] sort: Option<CardSort>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<CardTemplate>> {
        let list = free_agent_list(context, self.row.league_id, filter, sort, None).await?;
        page_of!(
            context,
            list,
            |agent: FreeAgent| CardTemplate(agent.template),
            first,
            after
        )
        .await
    }

    /// The player whom the computer would take now for the viewer's team. Null if they have no team in it, or no pick.
    #[graphql(complexity = "cost::search(child_complexity)")]
    async fn suggestion(&self, context: &Context<'_>) -> Result<Option<CardTemplate>> {
        let Some(viewer) = context.viewer() else {
            return Ok(None);
        };
        let suggested =
            drafts::suggestion(context.app(), viewer, self.board(context).await?).await?;
        Ok(suggested.map(CardTemplate))
    }

    /// The sealed bid of the viewer's team for the player who is up, or 0 for a pass. Null if it has made none.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn viewer_bid(&self, context: &Context<'_>) -> Option<Result<i32>> {
        let viewer = context.viewer()?;
        match self.board(context).await {
            Ok(board) => nullable(board.own_bid(context.app(), viewer).await, |amount| amount),
            Err(fault) => Some(Err(fault)),
        }
    }
}

/// The dice that draw a draft's order. They are those of a game with this seed and two empty nonces.
#[derive(SimpleObject)]
struct DraftDraw {
    /// The hex SHA-256 of the seed, which is public before the draw.
    commitment: String,
    /// The seed in hex. Null until the draft starts.
    seed: Option<String>,
    /// What each team rolled, in the order in which they rolled. Empty until the draft starts.
    #[graphql(complexity = "cost::list(child_complexity)")]
    teams: List<DraftRolls>,
}

/// One team's dice in a draw.
#[derive(SimpleObject)]
#[graphql(complex)]
struct DraftRolls {
    #[graphql(skip)]
    team: TeamId,
    /// Its four dice. The highest first die picks first, and the later ones break ties.
    rolls: Vec<u8>,
}

#[ComplexObject]
impl DraftRolls {
    /// The team.
    async fn team(&self, context: &Context<'_>) -> Result<Team> {
        Ok(Team::new(load(context, self.team).await?))
    }
}

/// Where a draft is in its life.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "draft::Status")]
enum DraftStatus {
    /// It waits for `draftStart`.
    Pending,
    /// A team is on the clock.
    Active,
    /// A commissioner has stopped it.
    Paused,
    /// Every pick has been used.
    Completed,
}

/// How the teams take turns in a draft.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "domain::franchise::DraftFormat")]
enum DraftFormat {
    /// Every round has the same order.
    Linear,
    /// Each round reverses the order, perhaps after some linear ones.
    Snake,
    /// Teams nominate in turn, and all make sealed bids.
    Auction,
}
