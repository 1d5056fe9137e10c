//! What the pots count, in a way that no manager can raise.
//!
//! Beside the game runs a plain one: the starting lineups make no moves, and each side's batters get the
//! real game's dice, turn for turn. A manager chooses before a die is rolled, so whatever the managers do, the
//! plain game's dice are fair ones. The pots are priced on such games, and never count more than this one has.

use std::{collections::VecDeque, sync::Arc};

use super::PotKind;
use crate::{
    dice::{Dice, Roll},
    game::{self, Choice, DiePurpose, Event, Game, PerSide, Phase, PlayKind, Setup},
    manager::{Manager, Plain},
    scoring::BoxScore,
    simulation::MOST_INNINGS,
};

/// The number of the first die that only the plain game rolls. No real game gets near it.
const FIRST_SPARE_DIE: u32 = 1_000_000;

/// How a game's pots stand. Each list is in the order of [`PotKind::ALL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// What the box score has.
    pub in_game: [u16; 4],
    /// What stakes are paid by.
    pub for_pots: [u16; 4],
    /// Whether the game ended after a die was rolled. Any other that is over gives its stakes back.
    pub is_decided: bool,
}

impl Counts {
    /// `events` are the game's whole record, with its dice. `dice` are its own, which the managers cannot foresee.
    pub fn new(setup: &Arc<Setup>, events: &[&Event], dice: &mut dyn Dice) -> Self {
        let ending = events.iter().find_map(|event| match event {
            Event::Ended { result, .. } => Some(result.ending),
            _ => None,
        });
        let has_dice = events
            .iter()
            .any(|event| matches!(event, Event::DiceRolled { .. }));
        let ending = ending.filter(|_| has_dice);

        let mut plain = PlainGame::start(setup, turns_at_bat(events), dice);
        while plain.has_next_dice() || ending.is_some() {
            if plain.step().is_none() {
                break;
            }
        }
        let in_game = counts_of(&BoxScore::new(setup, events.iter().copied()));
        let ceiling = counts_of(&BoxScore::new(setup, &plain.events));
        let for_pots = match ending {
            // A refund would let a manager concede whenever a friend's stake was about to lose.
            Some(ending) if !ending.is_played_out() => ceiling,
            _ => std::array::from_fn(|pot| in_game[pot].min(ceiling[pot])),
        };
        Self {
            in_game,
            for_pots,
            is_decided: ending.is_some(),
        }
    }
}

pub(super) fn counts_of(score: &BoxScore) -> [u16; 4] {
    PotKind::ALL.map(|kind| kind.count(score))
}

/// The dice of one turn at bat, as they fell, before any penalty. A bunt has no pitch, and an intentional walk has none at all.
#[derive(Clone, Copy, Default)]
struct TurnDice {
    pitch: Option<Roll>,
    swing: Option<Roll>,
    double_play: Option<Roll>,
}

/// Each side's turns, in order.
fn turns_at_bat(events: &[&Event]) -> PerSide<VecDeque<TurnDice>> {
    let mut turns = PerSide::<VecDeque<TurnDice>>::default();
    let mut current = TurnDice::default();
    // A walk can be undone until the next die, so what it does to the pots must not show before then.
    let mut walked_sides = Vec::new();
    let mut events = game::standing(events.iter().copied())
        .into_iter()
        .peekable();
    while let Some(event) = events.next() {
        match event {
            Event::Played(play) if play.kind == PlayKind::IntentionalWalk => {
                walked_sides.push(play.half.batting());
            }
            Event::DiceRolled { roll, purpose, .. } => {
                for side in walked_sides.drain(..) {
                    turns[side].push_back(TurnDice::default());
                }
                match purpose {
                    DiePurpose::Pitch => current.pitch = Some(*roll),
                    // Of a league's own dice, the first is the one that the stand-in chart reads.
                    DiePurpose::Swing => current.swing = current.swing.or(Some(*roll)),
                    DiePurpose::Throw => {}
                }
            }
            Event::Swung(swing) => {
                if let Some(Event::DiceRolled {
                    roll,
                    purpose: DiePurpose::Throw,
                    ..
                }) = events.peek()
                {
                    current.double_play = Some(*roll);
                }
                turns[swing.batting].push_back(std::mem::take(&mut current));
            }
            Event::DiceShown { batting, .. } => {
                turns[*batting].push_back(std::mem::take(&mut current));
            }
            _ => {}
        }
    }
    turns
}

struct PlainGame<'a> {
    game: Game,
    events: Vec<Event>,
    turns: PerSide<VecDeque<TurnDice>>,
    dice: BorrowedDice<'a>,
}

impl<'a> PlainGame<'a> {
    fn start(
        setup: &Arc<Setup>,
        turns: PerSide<VecDeque<TurnDice>>,
        spare: &'a mut dyn Dice,
    ) -> Self {
        let (game, events) = Game::start(setup.clone());
        let dice = BorrowedDice {
            borrowed: VecDeque::new(),
            spare,
            next_spare: FIRST_SPARE_DIE,
        };
        Self {
            game,
            events,
            turns,
            dice,
        }
    }

    /// False when its next batter has yet to bat in the real game.
    fn has_next_dice(&self) -> bool {
        let state = self.game.state();
        state.phase != Phase::Offence || !self.turns[state.batting()].is_empty()
    }

    /// Makes the next plain choice. `None` once the game is over.
    fn step(&mut self) -> Option<()> {
        if self.game.state().inning > MOST_INNINGS {
            return None;
        }
        let choice = Plain.choose(&self.game)?;
        self.dice.borrowed.clear();
        if choice == Choice::SwingAway {
            let turn = self.turns[self.game.state().batting()]
                .pop_front()
                .unwrap_or_default();
            if self.game.pitch_contest(&choice).is_some() {
                self.dice.borrowed.push_back(turn.pitch);
            }
            self.dice.borrowed.extend([turn.swing, turn.double_play]);
        }
        self.game
            .advance(&choice, &mut self.dice, &mut self.events)
            .ok()
    }
}

/// The real game's dice for one step, with a spare one wherever that game rolled none.
struct BorrowedDice<'a> {
    borrowed: VecDeque<Option<Roll>>,
    spare: &'a mut dyn Dice,
    next_spare: u32,
}

impl Dice for BorrowedDice<'_> {
    fn roll(&mut self, _index: u32) -> Roll {
        if let Some(Some(roll)) = self.borrowed.pop_front() {
            return roll;
        }
        let roll = self.spare.roll(self.next_spare);
        self.next_spare += 1;
        roll
    }
}
