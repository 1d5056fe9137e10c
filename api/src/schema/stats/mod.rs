//! Stats, and the searches of games that they come from.

mod filter;
mod impact;
mod leaders;
mod lines;
mod measures;
mod results;
mod splits;
mod subject;

use async_graphql::{Context, Object};
pub(super) use filter::GameFilter;
pub(super) use leaders::LeagueStats;
pub(super) use lines::{Stats, TeamRecord};
use results::GameFeedEntry;
pub(super) use results::{OfficialResult, ResultMutation};
use service::{games::GameList, league_life::stats::Feed};
pub(super) use splits::{SplitStats, StatSplit};
pub(super) use subject::Subject;

use super::{connection::Connection, context::RequestContext, cost, games::Game};
use crate::fault::Result;

#[derive(Default)]
pub(super) struct StatsQuery;

#[Object]
impl StatsQuery {
    /// The games that the viewer may see, newest first.
    #[graphql(complexity = "cost::search(cost::page(first, child_complexity))")]
    async fn games(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Which games.")] filter: Option<GameFilter>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<Game>> {
        let list = GameList::matching(&GameFilter::for_viewer(filter, context)?)?;
        page_of!(context, list, Game, first, after).await
    }

    /// Each game as it is completed, and again whenever its result is corrected, oldest first. Keep the last cursor and ask again with it: no entry is missed or repeated.
    #[graphql(complexity = "cost::search(cost::page(first.or(last), child_complexity))")]
    async fn game_feed(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Which games.")] filter: Option<GameFilter>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
        #[graphql(desc = "How many items, from the end.")] last: Option<i32>,
        #[graphql(desc = "The cursor to go back from.")] before: Option<String>,
    ) -> Result<Connection<GameFeedEntry>> {
        let feed = Feed(GameFilter::for_viewer(filter, context)?);
        page_of!(
            context,
            feed,
            GameFeedEntry::from,
            first,
            after,
            last,
            before
        )
        .await
    }
}
