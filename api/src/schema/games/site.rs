//! What a game's page shows its spectators, while it is in play and afterwards.

use std::sync::Arc;

use async_graphql::{Context, Object, SimpleObject};
use domain::{game as rules, tension};
use entity::id::CardId;
use service::{
    games::{
        EventRange, GameFilter, GameRecord, scoreboard,
        spectator_chat::{self, SpectatorChat},
    },
    league_life::{
        broadcasts,
        stats::{Group, Scope},
    },
};

use super::{
    Side,
    player::{GamePlayer, Players},
    review::GameReview,
    spectator_chat::SpectatorMessage,
};
use crate::{
    fault::Result,
    schema::{
        connection::Connection,
        context::{RequestContext, nullable},
        cost,
        list::List,
        loaders::{ResultOf, ReviewOf, find, load},
        stats::{Stats, Subject},
    },
};

/// These fields are flattened into `Game`.
pub(super) struct GameSite<'a>(pub &'a Arc<GameRecord>);

impl GameSite<'_> {
    fn is_completed(&self) -> bool {
        self.0
            .play
            .as_ref()
            .is_some_and(|game| game.state().result().is_some())
    }
}

#[Object]
impl GameSite<'_> {
    /// How much hangs on the present turn at bat, from the score, inning, outs and bases alone. 1 is usual. 0 unless the game is in play.
    async fn tension(&self) -> f64 {
        scoreboard::tension_of(self.0)
    }

    /// The side that has allowed no hit through more than half of the game. Null if there is none, and unless the game is in play.
    async fn no_hitter(&self) -> Option<Side> {
        let game = self.0.in_play()?;
        tension::no_hitter(game.state(), game.setup().rules.innings).map(Into::into)
    }

    /// Each man's stats in the league's public games, or in a scheduled game those of its season or its playoffs. The computer's men have none. Empty until it starts.
    #[graphql(complexity = "cost::long_list(child_complexity)")]
    async fn season_lines(&self, context: &Context<'_>) -> Result<List<GamePlayerLine>> {
        let Some(players) = Players::of(self.0) else {
            return Ok(List::empty());
        };
        let mut games = GameFilter {
            league: Some(self.0.row.league_id),
            ..GameFilter::default()
        };
        if let Some(fixture) = self.0.row.terms.fixture
            && let Some(fixture) = find(context, fixture).await?
        {
            games.competition = Some(fixture.competition_id);
            games.is_playoff = Some(fixture.is_playoff);
        }
        let group = Group::of_players(&load(context, self.0.row.league_id).await?.rules);

        let mut lines = Vec::new();
        for side in [rules::Side::Away, rules::Side::Home] {
            for (slot, _) in players.setup().rosters[side].players() {
                lines.extend(players.card_id(side, slot).map(|card| GamePlayerLine {
                    player: players.get(side, slot),
                    card,
                    group,
                    scope: games.clone().into(),
                }));
            }
        }
        Ok(lines.into())
    }

    /// Its story. Null unless it is COMPLETED.
    #[graphql(complexity = "cost::forecast(child_complexity)")]
    async fn recap(&self, context: &Context<'_>) -> Result<Option<Recap>> {
        if !self.is_completed() {
            return Ok(None);
        }
        let history = load(context, EventRange::for_scoring(self.0)).await?;
        let official = find(context, ResultOf(self.0.row.id)).await?;
        let recap = broadcasts::recap(self.0, &history, official.as_ref());
        Ok(recap.map(|recap| Recap {
            headline: recap.headline,
            text: recap.text,
        }))
    }

    /// Its luck and skill. Null unless it is COMPLETED, and if it was played under rules that this release cannot replay.
    #[graphql(complexity = "cost::review(child_complexity)")]
    async fn review(&self, context: &Context<'_>) -> Option<Result<GameReview>> {
        if !self.is_completed() {
            return None;
        }
        nullable(find(context, ReviewOf(self.0.row.id)).await, |found| {
            GameReview {
                found,
                game: self.0.clone(),
            }
        })
    }

    /// What its spectators have said, oldest first. A cursor here is a message's number. Null for a private game, and in a league that has turned this off.
    #[graphql(complexity = "cost::page(first.or(last), child_complexity)")]
    async fn spectator_chat(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
        #[graphql(desc = "How many items, from the end.")] last: Option<i32>,
        #[graphql(desc = "The cursor to go back from.")] before: Option<String>,
    ) -> Result<Option<Connection<SpectatorMessage>>> {
        let league = load(context, self.0.row.league_id).await?;
        match SpectatorChat::of(self.0, &league) {
            Some(chat) => page_of!(context, chat, SpectatorMessage, first, after, last, before)
                .await
                .map(Some),
            None => Ok(None),
        }
    }

    /// Whether it is between its first pitch and an hour after its last, when any `spectatorChat` takes messages.
    async fn is_spectator_chat_open(&self, context: &Context<'_>) -> bool {
        spectator_chat::is_open(context.app(), self.0)
    }
}

/// A game's story, from its own turning points.
#[derive(SimpleObject)]
struct Recap {
    /// One line of plain text.
    headline: String,
    /// A short paragraph.
    text: String,
}

struct GamePlayerLine {
    player: GamePlayer,
    card: CardId,
    group: Group,
    scope: Scope,
}

/// A man in a game, with his stats.
#[Object]
impl GamePlayerLine {
    /// The man.
    async fn player(&self) -> &GamePlayer {
        &self.player
    }

    /// His totals. This game is among them once it is over.
    async fn stats(&self, context: &Context<'_>) -> Result<Stats> {
        let id = match self.group {
            Group::Template => load(context, self.card).await?.template.id.0,
            _ => self.card.0,
        };
        Subject::new(self.group, id, self.scope.clone())
            .stats(context, None)
            .await
    }
}
