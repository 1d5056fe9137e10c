//! Taking a decision back. Whoever keeps an [`Undo`] drops it once anyone has answered again.

use serde::{Deserialize, Serialize};

use super::{Alignment, Choice, Event, Game, Phase, Side, State};

/// What it takes to put a game back as it was before its last answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Undo {
    /// The side that gave the answer.
    pub side: Side,
    /// How many events it takes back, counting the answer's own.
    pub(super) events: u8,
    /// The state before the answer, or `None` if that was a call to pitch. Those are half of all
    /// turns, and can be taken back without a copy.
    pub(super) earlier: Option<Box<State>>,
}

impl Game {
    /// How to take back `choice`, which led from this game to `next`. `None` if a die was rolled or
    /// the game is over.
    pub fn undo_for(&self, choice: &Choice, next: &Game, events: &[Event]) -> Option<Undo> {
        let is_over = next.decision().is_none();
        let has_rolled = next.state.dice_rolled != self.state.dice_rolled;
        if is_over || has_rolled {
            return None;
        }
        let earlier = match choice {
            Choice::Pitch(_) => None,
            _ => Some(Box::new(self.state.clone())),
        };
        Some(Undo {
            side: self.decision()?.side,
            events: u8::try_from(1 + events.len()).ok()?,
            earlier,
        })
    }

    /// The game as it was before the last answer, and the event that records the undo.
    pub fn undo(&self, undo: &Undo) -> (Game, Event) {
        let state = match &undo.earlier {
            Some(earlier) => State::clone(earlier),
            None => {
                let mut before_pitch = self.state.clone();
                before_pitch.phase = Phase::Defence;
                before_pitch.turn.alignment = Alignment::Normal;
                before_pitch
            }
        };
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

/// Items that each hold an event, without those whose events were taken back.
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
