//! Taking a decision back. Whoever keeps an [`Undo`] drops it once anyone has answered again.

use serde::{Deserialize, Serialize};

use super::{Alignment, Choice, Event, Game, Phase, Side, State};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Undo {
    pub side: Side,
    /// How many events it takes back, counting the answer's own.
    pub(super) events: u8,
    /// `None` after a pitch is called. That is half of all turns, and needs no copy.
    pub(super) earlier: Option<Box<State>>,
}

impl Game {
    /// How to take back `choice`, which led from this game to `next`. `None` if a die was rolled or the game is over.
    pub fn undo_for(&self, choice: &Choice, next: &Game, events: &[Event]) -> Option<Undo> {
        next.decision()
            .filter(|_| next.state.dice_rolled == self.state.dice_rolled)?;
        Some(Undo {
            side: self.decision()?.side,
            events: u8::try_from(1 + events.len()).ok()?,
            earlier: (!matches!(choice, Choice::Pitch(_))).then(|| self.state.clone().into()),
        })
    }

    pub fn undo(&self, undo: &Undo) -> (Game, Event) {
        let state = undo.earlier.as_deref().cloned().unwrap_or_else(|| {
            let mut state = self.state.clone();
            state.phase = Phase::Defence;
            state.turn.alignment = Alignment::Normal;
            state
        });
        let event = Event::Undone {
            side: undo.side,
            events: undo.events,
        };
        (Game::resume(self.setup.clone(), state), event)
    }
}

/// A game's events without those that were taken back.
pub fn standing<'a>(events: impl IntoIterator<Item = &'a Event>) -> Vec<&'a Event> {
    standing_by(events, |event| event)
}

/// The same, for items that each hold an event.
pub fn standing_by<'a, T>(
    items: impl IntoIterator<Item = &'a T>,
    event: impl Fn(&T) -> &Event,
) -> Vec<&'a T> {
    let mut standing = Vec::new();
    for item in items {
        match event(item) {
            Event::Undone { events, .. } => {
                standing.truncate(standing.len().saturating_sub(usize::from(*events)));
            }
            _ => standing.push(item),
        }
    }
    standing
}
