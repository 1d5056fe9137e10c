//! One team's part in a game.

use async_graphql::{Context, Object, SimpleObject};
use domain::game::{self as rules, RosterSlot, TeamState};
use service::games::{self, GameRecord};

use super::{
    enums::{Side, StandingOrders},
    player::{GamePlayer, Players},
};
use crate::{
    fault::Result,
    schema::{
        cards::Position,
        context::{RequestContext, nullable},
        cost,
        decks::DeckLineup,
        list::List,
        loaders::load,
        teams::Team,
    },
};

pub(super) struct GameSide<'a> {
    pub game: &'a GameRecord,
    pub side: rules::Side,
}

impl<'a> GameSide<'a> {
    fn state(&self) -> Option<&TeamState> {
        let game = self.game.play.as_ref()?;
        Some(&game.state().teams[self.side])
    }

    fn player(&self, slot: RosterSlot) -> Option<GamePlayer> {
        Some(Players::of(self.game)?.get(self.side, slot))
    }

    /// Gives the players in some of the side's roster slots, or none until the game starts.
    fn players<I: Iterator<Item = RosterSlot>>(
        &self,
        slots: impl FnOnce(&'a rules::Game) -> I,
    ) -> List<GamePlayer> {
        let Some(game) = &self.game.play else {
            return List::empty();
        };
        slots(game).filter_map(|slot| self.player(slot)).collect()
    }
}

/// One team's part in a game. Its lists of players are empty until the game starts.
#[Object]
impl GameSide<'_> {
    /// Home or away.
    async fn side(&self) -> Side {
        self.side.into()
    }

    /// The team's name, as it was when the game started.
    async fn name(&self, context: &Context<'_>) -> Result<String> {
        Ok(match (&self.game.play, self.game.team(self.side)) {
            (Some(game), _) => game.setup().rosters[self.side].name().to_owned(),
            (None, Some(team)) => load(context, team).await?.name,
            (None, None) => "Open seat".into(),
        })
    }

    /// The team. Null for the computer, and for an open seat.
    async fn team(&self, context: &Context<'_>) -> Option<Result<Team>> {
        let team = self.game.team(self.side)?;
        Some(load(context, team).await.map(Team::new))
    }

    /// Whether the AI manages this side.
    async fn is_computer(&self) -> bool {
        self.game.is_computer(self.side)
    }

    /// Whether it has agreed to play, with a deck.
    async fn has_accepted(&self) -> bool {
        self.game.has_accepted(self.side)
    }

    /// Whether it is ready for the first pitch.
    async fn is_ready(&self) -> bool {
        self.game.seat(self.side).is_ready
    }

    /// The lineup that it will start with. Null unless the game is PENDING and the viewer manages a side that has named its own deck.
    #[graphql(complexity = "cost::forecast(child_complexity)")]
    async fn lobby_lineup(&self, context: &Context<'_>) -> Option<Result<DeckLineup>> {
        let viewer = context.manager_in(self.game)?;
        let deck = games::lobby_deck(context.app(), viewer, self.game, self.side).await;
        nullable(deck, |deck| DeckLineup(deck.row.contents.0))
    }

    /// Whether the game is waiting for it: to accept, to be ready or to decide.
    async fn is_awaited(&self) -> bool {
        self.game.waiting_sides().any(|side| side == self.side)
    }

    /// Which decisions its managers are asked. Null for all but them.
    async fn standing_orders(&self, context: &Context<'_>) -> Option<StandingOrders> {
        let viewer = context.manager_in(self.game)?;
        self.game.orders_for(viewer, self.side).map(Into::into)
    }

    /// How many times in a row its time has run out.
    async fn expiries(&self) -> u8 {
        self.game.seat(self.side).expiries
    }

    /// Whether the bench coach plays this ASYNC game for it, until one of its managers returns.
    async fn is_away(&self) -> bool {
        self.game.is_away(self.side)
    }

    /// The sequence of the last answer by one of its managers, or 0. The events after it are what they have missed.
    async fn last_answer_sequence(&self) -> i32 {
        self.game.seat(self.side).last_answer
    }

    /// Its runs.
    async fn runs(&self) -> u16 {
        self.state().map_or(0, TeamState::runs)
    }

    /// Its hits.
    async fn hits(&self) -> u16 {
        self.state().map_or(0, |team| team.hits)
    }

    /// The errors that it has made.
    async fn errors(&self) -> u16 {
        self.state().map_or(0, |team| team.errors)
    }

    /// What was in its bank when it last decided. Null for a game without a clock.
    async fn bank_seconds(&self) -> Option<f64> {
        let clock = self.game.row.clock.as_ref()?;
        Some(clock.0.bank(self.side).as_secs_f64())
    }

    /// The batting order.
    async fn lineup(&self) -> List<LineupSpot> {
        let Some(team) = self.state() else {
            return List::empty();
        };
        let spots = team.lineup.spots().filter_map(|(slot, spot)| {
            Some(LineupSpot {
                batting_slot: slot.number(),
                player: self.player(spot.player)?,
                position: spot.position.into(),
                is_due_up: slot == team.due_up,
            })
        });
        spots.collect()
    }

    /// Its pitcher. Null until the game starts, and from when he is hit or run for until his relief is named.
    async fn pitcher(&self) -> Option<GamePlayer> {
        self.player(self.state()?.lineup.on_mound()?)
    }

    /// What its pitcher's tiredness takes off each pitch.
    async fn tiredness(&self) -> u16 {
        let game = self.game.play.as_ref();
        game.map_or(0, |game| game.tiredness(self.side))
    }

    /// The hitters who have not been in the game.
    async fn bench(&self) -> List<GamePlayer> {
        self.players(|game| game.bench(self.side))
    }

    /// The pitchers who have not been in the game.
    async fn bullpen(&self) -> List<GamePlayer> {
        self.players(|game| game.bullpen(self.side))
    }

    /// Everyone, by roster slot.
    async fn roster(&self) -> List<GamePlayer> {
        self.players(|game| {
            let roster = &game.setup().rosters[self.side];
            roster.players().map(|(slot, _)| slot)
        })
    }
}

/// A place in the batting order.
#[derive(SimpleObject)]
struct LineupSpot {
    /// From 1 to 9.
    batting_slot: u8,
    /// Who bats there.
    player: GamePlayer,
    /// Where he plays. A pinch hitter or runner holds the position of the man he replaced.
    position: Position,
    /// Whether he is batting, or bats first when his side next does.
    is_due_up: bool,
}
