//! A game's place in its league.

use async_graphql::{Context, ID, Object, SimpleObject};
use service::games::{self, GameRecord, disputes::DisputeList};

use super::Dispute;
use crate::{
    fault::Result,
    schema::{
        cards::Card,
        competitions::Fixture,
        connection::Connection,
        context::{RequestContext, nullable},
        cost,
        list::List,
        loaders::{find, load_cards},
    },
};

/// These fields are flattened into `Game`.
pub(super) struct GameLeagueFields<'a>(pub &'a GameRecord);

#[Object]
impl GameLeagueFields<'_> {
    /// Whether a commissioner has stopped it. No clock runs, and answers are refused with GAME_PAUSED.
    async fn is_paused(&self) -> bool {
        self.0.row.is_paused
    }

    /// Whether it is older than its league's `archive.after_days`. It reads as before.
    async fn is_archived(&self) -> bool {
        self.0.row.is_archived
    }

    /// Whether it was begun elsewhere. Its record starts from there, and the earlier runs stand in the first inning.
    async fn is_carried_over(&self) -> bool {
        let game = self.0.play.as_ref();
        game.is_some_and(|game| game.setup().carry_over.is_some())
    }

    /// Its place in a season or tournament. Null if it was not scheduled.
    async fn fixture(&self, context: &Context<'_>) -> Option<Result<Fixture>> {
        nullable(find(context, self.0.row.terms.fixture?).await, Fixture)
    }

    /// The gauntlet that it is part of. Null if there is none.
    async fn gauntlet_id(&self) -> Option<ID> {
        self.0.row.terms.gauntlet.map(Into::into)
    }

    /// The pitchers in the viewer's deck who must sit out. Empty unless it is scheduled and PENDING.
    #[graphql(complexity = "cost::forecast(cost::list(child_complexity))")]
    async fn resting_cards(&self, context: &Context<'_>) -> Result<List<Card>> {
        let Some(viewer) = context.manager_in(self.0) else {
            return Ok(List::empty());
        };
        let resting = games::resting_cards(context.app(), viewer, self.0).await?;
        load_cards(context, &resting).await
    }

    /// What will happen because the viewer's deck is not legal. Null if it is, and unless the game is scheduled and PENDING.
    #[graphql(complexity = "cost::forecast(child_complexity)")]
    async fn deck_warning(&self, context: &Context<'_>) -> Option<Result<ScheduledDeckWarning>> {
        let app = context.app();
        let warning = games::deck_warning(app, context.manager_in(self.0)?, self.0).await;
        nullable(warning, |warning| ScheduledDeckWarning {
            message: warning.message,
            deck_id: warning.deck.map(|deck| deck.row.id.into()),
        })
    }

    /// The selections that have been disputed, newest first. Empty for a spectator.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn disputes(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<Dispute>> {
        page_of!(
            context,
            DisputeList::of_game(context.viewer(), self.0),
            Dispute,
            first,
            after
        )
        .await
    }
}

/// A deck that will be mended for a scheduled game, or that cannot be.
#[derive(SimpleObject)]
struct ScheduledDeckWarning {
    /// Names the players whom it has lost, and those who would come in.
    message: String,
    /// The deck to edit. Null if the team has none.
    deck_id: Option<ID>,
}
