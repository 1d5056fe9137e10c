//! The games in play, the tensest first.

use async_graphql::Context;
use entity::id::LeagueId;
use service::{games::scoreboard, platform::paging::PageRequest};

use super::Game;
use crate::{
    fault::Result,
    schema::{context::RequestContext, list::List},
};

pub(in crate::schema) async fn tensest_games(
    context: &Context<'_>,
    league: Option<LeagueId>,
    first: Option<i32>,
) -> Result<List<Game>> {
    let request = PageRequest::new(first, None)?;
    let games = scoreboard::tensest(context.app(), league).await?;
    let page = request.of_numbered((1..).zip(games))?;
    Ok(page.items.into_iter().map(|(_, game)| Game(game)).collect())
}
