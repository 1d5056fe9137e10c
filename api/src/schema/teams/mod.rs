//! Teams.

mod changes;
mod holdings;
mod managers;
mod profile;

use async_graphql::{Context, ID, InputObject, Object};
pub(super) use changes::TeamChangeMutation;
use entity::{id::TeamId, team};
pub(super) use managers::ManagerMutation;
pub(super) use profile::{Division, ProfileMutation};
use service::{
    games::GameList,
    holdings::{
        cards::CardList,
        membership::{self, NewTeam},
        teams,
    },
    league_life::{gauntlets::GauntletList, matchmaking, stats::Group},
};

use super::{
    accounts::User,
    cards::{Card, CardFilter, CardSort},
    connection::Connection,
    context::{RequestContext, nullable, parse_id},
    cost,
    decks::Deck,
    games::{Game, GameMode, GameStatus, StandingOrders},
    gauntlets::Gauntlet,
    leagues::League,
    list::List,
    loaders::{CoinsOf, DistinctNameOf, HasPlayed, IsClosed, ManagersOf, find, load, load_decks},
    matchmaking::MatchTicket,
    stats::{GameFilter, StatSplit, Stats, Subject, TeamRecord},
};
use crate::fault::Result;

#[derive(Default)]
pub(super) struct TeamQuery;

#[Object]
impl TeamQuery {
    /// The team with this id, or null if there is none.
    async fn team(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "The team's id.")] id: ID,
    ) -> Option<Result<Team>> {
        nullable(find(context, parse_id::<TeamId>(&id)).await, Team::new)
    }
}

#[derive(Default)]
pub(super) struct TeamMutation;

#[Object]
impl TeamMutation {
    /// Founds the viewer's main team in another league, with that league's coins, starter cards and a legal deck. A founder whose team there was removed gets that one back.
    async fn team_create(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: TeamCreateInput,
    ) -> Result<TeamCreatePayload> {
        let new_team = NewTeam {
            league: input.league,
            name: input.name,
            idempotency_key: input.idempotency_key,
        };
        let team = membership::create_team(context.app(), context.signed_in()?, new_team).await;
        TeamCreatePayload::of(team.map(Team::managed))
    }
}

/// A new team.
#[derive(InputObject)]
struct TeamCreateInput {
    /// The league's slug.
    league: String,
    /// Up to 60 characters.
    name: String,
    /// Makes a repeat of this call give the first one's result.
    idempotency_key: Option<String>,
}

payload! {
    /// The result of `teamCreate`.
    TeamCreatePayload {
        /// The new team.
        team: Team,
    }
}

pub(super) struct Team {
    row: team::Model,
    /// The request's viewer was read before it ran, and so lacks a team that it has just gained.
    is_known_to_be_managed: bool,
}

impl Team {
    pub fn new(row: team::Model) -> Self {
        Self {
            row,
            is_known_to_be_managed: false,
        }
    }

    /// Wraps a team that the viewer is known to manage.
    pub fn managed(row: team::Model) -> Self {
        Self {
            row,
            is_known_to_be_managed: true,
        }
    }

    pub fn row(&self) -> &team::Model {
        &self.row
    }

    /// Gives the team's row if the viewer manages it. Its private fields start from this.
    pub fn if_managed(&self, context: &Context<'_>) -> Option<&team::Model> {
        if self.is_known_to_be_managed || context.viewer()?.manages(self.row.id) {
            Some(&self.row)
        } else {
            None
        }
    }
}

/// A club in one league. It owns the cards, decks and coins.
#[Object]
impl Team {
    /// The team's id.
    pub(super) async fn id(&self) -> ID {
        self.row.id.into()
    }

    /// Its name, which need not be unique.
    async fn name(&self) -> &str {
        &self.row.name
    }

    /// Its name for a list. If its league has another team of that name, its managers follow: `Herons (ann)`, `Herons (no manager)`.
    async fn distinct_name(&self, context: &Context<'_>) -> Result<String> {
        load(context, DistinctNameOf(self.row.id)).await
    }

    /// Whether a game of it has been started here. Until then, a commissioner can remove it or merge it into another.
    async fn has_played(&self, context: &Context<'_>) -> Result<bool> {
        load(context, HasPlayed(self.row.id)).await
    }

    /// Whether a commissioner has removed it, or merged it into another. It is then in none of its league's lists.
    async fn is_removed(&self) -> bool {
        self.row.removed_at.is_some()
    }

    /// The team that got all that it had. Null unless it has been merged.
    async fn merged_into(&self, context: &Context<'_>) -> Option<Result<Team>> {
        Some(load(context, self.row.merged_into_id?).await.map(Team::new))
    }

    /// The league that it plays in.
    async fn league(&self, context: &Context<'_>) -> Result<League> {
        Ok(League(load(context, self.row.league_id).await?))
    }

    /// Its Elo rating.
    async fn rating(&self) -> i32 {
        self.row.rating
    }

    /// Its one or two managers. None, if they have left or have yet to sign in.
    async fn managers(&self, context: &Context<'_>) -> Result<List<User>> {
        let managers = load(context, ManagersOf(self.row.id)).await?;
        Ok(managers.into_iter().map(User).collect())
    }

    /// The user who founded it, who may have left it since. Null for a team from a sheet or the league's own service.
    async fn founder(&self, context: &Context<'_>) -> Option<Result<User>> {
        Some(load(context, self.row.founder_id?).await.map(User))
    }

    /// Whether its last manager has deleted their account. It then takes no challenges or offers.
    async fn is_closed(&self, context: &Context<'_>) -> Result<bool> {
        load(context, IsClosed(self.row.id)).await
    }

    /// The Discord ids of the GMs who get it when they first sign in. Null for all but a commissioner.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn awaited_discord_ids(&self, context: &Context<'_>) -> Option<Result<Vec<String>>> {
        let found = teams::awaited(context.app(), context.viewer()?, &self.row).await;
        nullable(found, |ids| ids)
    }

    /// Its id in the league's own service. Null if it is not from there.
    async fn upstream_id(&self) -> Option<&str> {
        self.row.upstream_id.as_deref()
    }

    /// Its gauntlets, newest first. Only the first can be under way.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn gauntlets(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<Gauntlet>> {
        page_of!(context, GauntletList(self.row.id), Gauntlet, first, after).await
    }

    /// The user who has been invited to manage it too. Null unless there is one and the viewer manages it.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn invited_manager(&self, context: &Context<'_>) -> Option<Result<User>> {
        let team = self.if_managed(context)?;
        let invited = teams::managers::invited_user(context.app(), team.id).await;
        match invited.transpose()? {
            Ok(user) => Some(load(context, user).await.map(User)),
            Err(error) => Some(Err(error.into())),
        }
    }

    /// Which decisions its managers are asked, unless a game says otherwise. Null unless the viewer manages it.
    async fn standing_orders(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "The games that they are for.")] mode: GameMode,
    ) -> Option<StandingOrders> {
        let team = self.if_managed(context)?;
        Some(team.standing_orders.of(mode.into()).into())
    }

    /// Its ticket in matchmaking. Null unless one is waiting and the viewer manages it.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn match_ticket(&self, context: &Context<'_>) -> Option<Result<MatchTicket>> {
        let team = self.if_managed(context)?;
        let ticket = matchmaking::of_team(context.app(), team.id).await;
        nullable(ticket, MatchTicket)
    }

    /// Its balance. Null unless the viewer manages it.
    async fn coins(&self, context: &Context<'_>) -> Option<Result<i32>> {
        let team = self.if_managed(context)?;
        Some(load(context, CoinsOf(team.id)).await)
    }

    /// Its decks, oldest first. At most 50. Null unless the viewer manages it.
    #[graphql(complexity = "cost::list(child_complexity)")]
    async fn decks(&self, context: &Context<'_>) -> Option<Result<List<Deck>>> {
        let team = self.if_managed(context)?;
        let decks = load_decks(context, team.id).await;
        Some(decks.map(|decks| decks.into_iter().map(Deck).collect()))
    }

    #[graphql(flatten)]
    async fn feats(&self) -> super::feats::TeamFeats<'_> {
        super::feats::TeamFeats(self)
    }

    #[graphql(flatten)]
    async fn holdings(&self) -> holdings::TeamHoldings<'_> {
        holdings::TeamHoldings(self)
    }

    #[graphql(flatten)]
    async fn profile(&self) -> profile::TeamProfile<'_> {
        profile::TeamProfile(&self.row)
    }

    #[graphql(flatten)]
    async fn franchise_fields(&self) -> super::franchises::TeamFranchise<'_> {
        super::franchises::TeamFranchise(self)
    }

    #[graphql(flatten)]
    async fn site_fields(&self) -> super::site::TeamSite<'_> {
        super::site::TeamSite(&self.row)
    }

    /// What its men have done for it.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn stats(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Which games.")] filter: Option<GameFilter>,
        #[graphql(desc = "Only this part of them.")] split: Option<StatSplit>,
    ) -> Result<Stats> {
        let subject = Subject::for_viewer(context, Group::Team, self.row.id.0, filter)?;
        subject
            .of_league(self.row.league_id)
            .stats(context, split)
            .await
    }

    /// Its wins and losses.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn record(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Which games.")] filter: Option<GameFilter>,
    ) -> Result<TeamRecord> {
        TeamRecord::of(
            context,
            self.row.id,
            GameFilter::for_viewer(filter, context)?,
        )
        .await
    }

    /// Its collection.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn cards(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Which cards.")] filter: Option<CardFilter>,
        #[graphql(desc = "Most points first if left out.")] sort: Option<CardSort>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<Card>> {
        let list = CardList {
            team: self.row.id,
            filter: filter.unwrap_or_default().into(),
            sort: sort.unwrap_or_default().into(),
        };
        page_of!(context, list, Card, first, after).await
    }

    /// Its games that the viewer may see, newest first. Challenges to it are those that are PENDING.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn games(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Only games with this status.")] status: Option<GameStatus>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<Game>> {
        let list =
            GameList::of_team(self.row.id, context.viewer()).only(status.map(Into::into), None);
        page_of!(context, list, Game, first, after).await
    }
}
