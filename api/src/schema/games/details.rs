//! What a game has besides its state on the field.

use async_graphql::{Context, ID, Object};
use chrono::{DateTime, Utc};
use entity::game::{Mode, Status};
use service::games::{self, GameRecord, chat::Chat};

use super::{
    Game, chat::ChatMessage, enums::ComputerLevel, presence::GamePresence, values::LeagueRoll,
};
use crate::{
    fault::Result,
    schema::{
        connection::Connection,
        context::{RequestContext, nullable},
        cost,
        list::List,
        loaders::{PresenceOf, load},
    },
};

/// These fields are flattened into `Game`.
pub(super) struct GameDetails<'a>(pub &'a GameRecord);

#[Object]
impl GameDetails<'_> {
    /// Whether it moves the teams' ratings.
    async fn is_ranked(&self) -> bool {
        self.0.row.is_ranked
    }

    /// Whether the AI played all of it, for sides that are the computer's or had agreed. It pays no reward.
    async fn is_simulated(&self) -> bool {
        self.0.row.terms.is_simulated
    }

    /// The league's own rolls, which either manager may call for. Empty until it starts.
    async fn league_rolls(&self) -> List<LeagueRoll> {
        let rolls = self.0.play.iter().flat_map(|game| &game.setup().rolls);
        rolls
            .map(|roll| LeagueRoll::new(&roll.name, &roll.dice))
            .collect()
    }

    /// Whether it is waiting for any team of the league to accept it.
    async fn is_open(&self) -> bool {
        self.0.row.status == Status::Pending && self.0.row.away_team_id.is_none()
    }

    /// How well the computer plays. Null unless the game is VS_AI.
    async fn computer_level(&self) -> Option<ComputerLevel> {
        (self.0.row.mode == Mode::VsAi).then(|| self.0.row.terms.level.into())
    }

    /// Lets whoever has it see this private game, and take its seat if that is open. Null for all but its managers.
    async fn share_code(&self, context: &Context<'_>) -> Option<&str> {
        self.0.share_code_for(context.manager_in(self.0))
    }

    /// The front end's page for it. For a manager of a private game, it holds the share code.
    async fn url(&self, context: &Context<'_>) -> String {
        let manager = context.manager_in(self.0);
        self.0.url_for(&context.app().site, manager).into()
    }

    /// When it is called off, unless it has started. Null unless it is PENDING.
    async fn lobby_deadline(&self) -> Option<DateTime<Utc>> {
        if self.0.row.status != Status::Pending {
            return None;
        }
        self.0.row.deadline
    }

    /// Whether the viewer's side may take back its last answer.
    async fn can_undo(&self, context: &Context<'_>) -> bool {
        let manager = context.manager_in(self.0);
        let Some(side) = manager.and_then(|viewer| self.0.side_of(viewer)) else {
            return false;
        };
        self.0.undo_for(side, context.app().clock.now()).is_some()
    }

    /// Who is there.
    async fn presence(&self, context: &Context<'_>) -> Result<GamePresence> {
        Ok(load(context, PresenceOf(self.0.row.id)).await?.into())
    }

    /// Its rematch, once either side has asked for one. Null too if the viewer may not see that.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn rematch(&self, context: &Context<'_>) -> Option<Result<Game>> {
        let found = games::find_rematch(context.app(), context.viewer(), self.0).await;
        nullable(found, Game)
    }

    /// The game of which it is the rematch. Null if it is none.
    async fn rematch_of_id(&self) -> Option<ID> {
        self.0.row.rematch_of.map(ID::from)
    }

    /// What its managers have said, oldest first. A cursor here is a message's number. Null for all but them.
    #[graphql(complexity = "cost::page(first.or(last), child_complexity)")]
    async fn chat(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
        #[graphql(desc = "How many items, from the end.")] last: Option<i32>,
        #[graphql(desc = "The cursor to go back from.")] before: Option<String>,
    ) -> Option<Result<Connection<ChatMessage>>> {
        let chat = Chat::of(self.0, context.manager_in(self.0)?)?;
        Some(page_of!(context, chat, ChatMessage, first, after, last, before).await)
    }
}
