//! A game's plays, each with the decisions and dice that led to it.

use std::sync::Arc;

use async_graphql::SimpleObject;
use domain::scoring;
use entity::game_event;
use service::{
    games::{GameRecord, RecordedEvent},
    platform::paging::PageRequest,
};

use super::{
    events::{DecisionMade, DiceRolled, GameEvent},
    play::Play,
};
use crate::{
    fault::Result,
    schema::{
        connection::{Connection, TotalCount},
        list::List,
    },
};

/// A play, with what led to it since the one before. What was taken back is left out.
#[derive(SimpleObject)]
pub(crate) struct PlayByPlayEntry {
    /// The play, with the bases, outs and score before and after.
    play: Play,
    /// The answers of both sides, in order.
    decisions: List<DecisionMade>,
    /// The dice, in order.
    dice: List<DiceRolled>,
    /// The `index` of each of those that counted as a 1, as a penalty.
    overridden_dice: Vec<u32>,
}

impl PlayByPlayEntry {
    /// Makes a page of plays from `rows`, which are all the game's events.
    pub(super) fn page(
        game: &Arc<GameRecord>,
        rows: &[game_event::Model],
        request: &PageRequest,
    ) -> Result<Connection<Self>> {
        let plays = scoring::play_by_play(rows, |row| &row.event.0);
        let total = plays.len() as u64;
        let numbered = plays
            .into_iter()
            .filter_map(|events| Some((events.last()?.sequence, events)));
        let page = request
            .of_numbered(numbered)?
            .filter_map(|events| Self::of(game, &events));
        Ok(Connection::new(page, TotalCount::known(total)))
    }

    fn of(game: &Arc<GameRecord>, events: &[&game_event::Model]) -> Option<Self> {
        let mut decisions = Vec::new();
        let mut dice = Vec::new();
        let mut overridden_dice = Vec::new();
        for &row in events {
            let recorded = RecordedEvent {
                game: game.clone(),
                row: row.clone(),
            };
            match GameEvent::from(recorded) {
                GameEvent::DecisionMade(decision) => decisions.push(decision),
                GameEvent::DiceRolled(die) => dice.push(die),
                GameEvent::RollOverridden(die) => overridden_dice.push(die.index),
                GameEvent::PlayMade(made) => {
                    return Some(Self {
                        play: made.play,
                        decisions: decisions.into(),
                        dice: dice.into(),
                        overridden_dice,
                    });
                }
                _ => {}
            }
        }
        None
    }
}
