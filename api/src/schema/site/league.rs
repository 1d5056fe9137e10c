//! What a league's front page shows, and the way to its players.

use async_graphql::{Context, ID, Object};
use service::{
    games::{self, ResultList},
    holdings::{
        leagues::{self, League},
        mutes::MutedList,
        news::NewsList,
    },
};

use super::{
    news::{NewsItem, NewsKind},
    player::Player,
};
use crate::{
    fault::Result,
    schema::{
        accounts::User,
        competitions::Competition,
        connection::Connection,
        context::{RequestContext, nullable, parse_id},
        cost,
        games::{Game, tensest_games},
        list::List,
        loaders::{SeasonOfLeague, find},
        stats::GameFilter,
    },
};

/// These fields are flattened into `League`.
pub(in crate::schema) struct LeagueSite<'a>(pub &'a League);

#[Object]
impl LeagueSite<'_> {
    /// Its latest season that is under way, or else its last. Null if it has had none.
    async fn current_season(&self, context: &Context<'_>) -> Option<Result<Competition>> {
        nullable(
            find(context, SeasonOfLeague(self.0.id)).await,
            Competition::new,
        )
    }

    /// Its public games in play, the tensest first, from among its newest 100. `leagueScores` follows them.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn scoreboard(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "How many: 20 if left out, and at most 100.")] first: Option<i32>,
    ) -> Result<List<Game>> {
        tensest_games(context, Some(self.0.id), first).await
    }

    /// Its completed games that the viewer may see, the latest to end first.
    #[graphql(complexity = "cost::search(cost::page(first, child_complexity))")]
    async fn results(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Which games.")] filter: Option<GameFilter>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<Game>> {
        let filter = games::GameFilter {
            league: Some(self.0.id),
            ..GameFilter::for_viewer(filter, context)?
        };
        page_of!(context, ResultList(filter), Game, first, after).await
    }

    /// What has happened in it, and its commissioners' posts, newest first.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn news(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Only what this team was part of.")] team_id: Option<ID>,
        #[graphql(desc = "Only items of these kinds.")] kinds: Option<Vec<NewsKind>>,
        #[graphql(desc = "Only the pinned posts, or only the rest.")] is_pinned: Option<bool>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<NewsItem>> {
        let list = NewsList {
            league: self.0.id,
            team: team_id.as_ref().map(parse_id),
            kinds: kinds.map(|kinds| kinds.into_iter().map(Into::into).collect()),
            is_pinned,
        };
        page_of!(context, list, NewsItem, first, after).await
    }

    /// A player as this league knows him. Null if there is no such template or card.
    async fn player(
        &self,
        context: &Context<'_>,
        #[graphql(
            desc = "A template's id for all its copies, or a card's for that one. In a franchise, both give all that he has done."
        )]
        id: ID,
    ) -> Option<Result<Player>> {
        nullable(Player::find(context, self.0, &id).await, |player| player)
    }

    /// Whether spectators may chat at its public games.
    async fn has_spectator_chat(&self) -> bool {
        self.0.rules.chat.spectators
    }

    /// For a commissioner: the users who may not chat at its games, by username.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn muted_users(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<User>> {
        leagues::run_by(context.app(), context.signed_in()?, self.0.id).await?;
        page_of!(context, MutedList(self.0.id), User, first, after).await
    }
}
