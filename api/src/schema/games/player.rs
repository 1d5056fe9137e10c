//! The players in a game.

use std::sync::Arc;

use async_graphql::{ID, Object, SimpleObject};
use domain::game::{self as rules, Bases, RosterSlot, Setup};
use entity::{game_setup::Copies, id::CardId};
use service::games::GameRecord;

use super::enums::{Base, Side};
use crate::schema::{cards::PrintedCard, list::List};

/// The players of a game that has started.
#[derive(Clone)]
pub(super) struct Players(Arc<Copies>);

impl Players {
    pub fn of(game: &GameRecord) -> Option<Self> {
        game.copies.clone().map(Self)
    }

    pub fn setup(&self) -> &Setup {
        &self.0.setup
    }

    pub fn get(&self, side: rules::Side, slot: RosterSlot) -> GamePlayer {
        GamePlayer {
            players: self.clone(),
            side,
            slot,
        }
    }

    /// The computer's men are nobody's cards.
    pub fn card_id(&self, side: rules::Side, slot: RosterSlot) -> Option<CardId> {
        self.0.cards[side].get(usize::from(slot.0)).copied()
    }

    pub fn runners(&self, side: rules::Side, bases: Bases) -> List<BaseRunner> {
        bases
            .runners()
            .map(|(base, runner)| BaseRunner {
                base: base.into(),
                player: self.get(side, runner.player),
            })
            .collect()
    }
}

pub(super) struct GamePlayer {
    players: Players,
    side: rules::Side,
    slot: RosterSlot,
}

/// A man in a game. Both sides may hold the same card, so his side and roster slot are what name him.
#[Object]
impl GamePlayer {
    /// The side that he plays for.
    async fn side(&self) -> Side {
        self.side.into()
    }

    /// His place in that side's `roster`, from 0.
    async fn roster_slot(&self) -> u8 {
        self.slot.0
    }

    /// His name.
    async fn name(&self) -> &str {
        &self.players.setup().card(self.side, self.slot).name
    }

    /// His card, as it was copied when the game started.
    async fn card(&self) -> PrintedCard<'_> {
        PrintedCard(self.players.setup().card(self.side, self.slot))
    }

    /// The id of the `Card` that was copied. Null on the computer's side.
    async fn card_id(&self) -> Option<ID> {
        self.players.card_id(self.side, self.slot).map(ID::from)
    }
}

/// A man on base.
#[derive(SimpleObject)]
pub(super) struct BaseRunner {
    /// Where he stands.
    base: Base,
    /// Who he is.
    player: GamePlayer,
}
