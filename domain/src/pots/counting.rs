//! What the pots count, in a way that no manager can raise.
//!
//! A plain game is played along with the real one: the starting lineups make no moves, and each
//! side's batters get the real game's dice, turn for turn. A manager chooses before a die is
//! rolled, so whatever the managers do, the plain game's dice are fair ones. The pots are priced on
//! such games, and never count more than this one has.

use std::{collections::VecDeque, sync::Arc};

use super::PotKind;
use crate::{
    dice::{Dice, Roll},
    game::{self, Choice, DiePurpose, Ending, Event, Game, PerSide, Phase, PlayKind, Setup, Swing},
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
    /// Counts the pots of a game, whose whole record with its dice is `events`.
    ///
    /// `dice` are the game's own, which the managers cannot foresee.
    pub fn new(setup: &Arc<Setup>, events: &[&Event], dice: &mut dyn Dice) -> Self {
        let ending = ending_after_a_roll(events);

        let mut plain = PlainGame::start(setup, turns_at_bat(events), dice);
        // The plain game keeps pace with the real one, and plays to its own end once that is over.
        while plain.has_next_dice() || ending.is_some() {
            if !plain.step() {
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

/// How the game ended, if it is over and any die was rolled in it.
fn ending_after_a_roll(events: &[&Event]) -> Option<Ending> {
    let is_roll = |event: &&Event| matches!(event, Event::DiceRolled { .. });
    if !events.iter().any(is_roll) {
        return None;
    }
    events.iter().find_map(|event| match event {
        Event::Ended { result, .. } => Some(result.ending),
        _ => None,
    })
}

/// What a box score has for each pot, in the order of [`PotKind::ALL`].
pub(super) fn counts_of(score: &BoxScore) -> [u16; 4] {
    PotKind::ALL.map(|kind| kind.count(score))
}

/// The dice of one turn at bat with what each was for, as they fell, before any penalty. A bunt has
/// no pitch, and an intentional walk has none at all.
type TurnDice = Vec<(DiePurpose, Roll)>;

/// The dice of each side's turns at bat, in order. A wild pitch or a pick-off counts as a turn.
fn turns_at_bat(events: &[&Event]) -> PerSide<VecDeque<TurnDice>> {
    let mut turns = PerSide::<VecDeque<TurnDice>>::default();
    let mut current = TurnDice::new();
    // This is the side whose swing is being played out, until anyone moves or decides.
    let mut swinging = None;
    // A walk can be undone until the next die, so what it does to the pots must not show before
    // then.
    let mut walked_sides = Vec::new();
    for event in game::standing(events.iter().copied()) {
        match *event {
            Event::DiceRolled { roll, purpose, .. } => {
                for side in walked_sides.drain(..) {
                    turns[side].push_back(TurnDice::new());
                }
                let swung = swinging.and_then(|side| turns[side].back_mut());
                match (swung, purpose) {
                    // A throw that comes with the swing is taken as the one for a double play.
                    (Some(turn), _) => turn.push((purpose, roll)),
                    (None, DiePurpose::Pitch | DiePurpose::Swing) => current.push((purpose, roll)),
                    (None, DiePurpose::Misplay) if !current.is_empty() => {
                        current.push((purpose, roll));
                    }
                    (None, _) => {}
                }
            }
            Event::Swung(Swing { batting, .. }) => {
                turns[batting].push_back(std::mem::take(&mut current));
                swinging = Some(batting);
            }
            Event::DiceShown { batting, .. } => {
                turns[batting].push_back(std::mem::take(&mut current));
            }
            Event::Played(ref play) => {
                swinging = None;
                if play.kind == PlayKind::IntentionalWalk {
                    walked_sides.push(play.half.batting());
                } else if !current.is_empty() {
                    turns[play.half.batting()].push_back(std::mem::take(&mut current));
                }
            }
            Event::Decided { .. } | Event::IconUsed { .. } | Event::RollCalled { .. } => {
                swinging = None;
            }
            _ => {}
        }
    }
    turns
}

/// The game that the real one would have been, had nobody made a move.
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
            borrowed: TurnDice::new(),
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

    /// Whether it can go on without getting ahead: its next batter must have batted in the real
    /// game.
    fn has_next_dice(&self) -> bool {
        let state = self.game.state();
        state.phase != Phase::Offence || !self.turns[state.batting()].is_empty()
    }

    /// Makes the next plain choice. Returns false if the game is over.
    fn step(&mut self) -> bool {
        if self.game.state().inning > MOST_INNINGS {
            return false;
        }
        let Some(choice) = Plain.choose(&self.game) else {
            return false;
        };
        self.dice.borrowed.clear();
        if choice == Choice::SwingAway {
            let batting = self.game.state().batting();
            self.dice.borrowed = self.turns[batting].pop_front().unwrap_or_default();
        }
        self.game
            .advance(&choice, &mut self.dice, &mut self.events)
            .is_ok()
    }
}

/// The real game's dice for one step, with a spare one wherever that game rolled none.
struct BorrowedDice<'a> {
    borrowed: TurnDice,
    spare: &'a mut dyn Dice,
    next_spare: u32,
}

impl Dice for BorrowedDice<'_> {
    fn roll(&mut self, _index: u32) -> Roll {
        let roll = self.spare.roll(self.next_spare);
        self.next_spare += 1;
        roll
    }

    fn roll_for(&mut self, index: u32, purpose: DiePurpose) -> Roll {
        let Some(place) = self.borrowed.iter().position(|&(kind, _)| kind == purpose) else {
            return self.roll(index);
        };
        let (_, roll) = self.borrowed.remove(place);
        // Of a league's own dice, only the first is borrowed: the one that the stand-in chart reads.
        if purpose == DiePurpose::Swing {
            self.borrowed.retain(|&(kind, _)| kind != purpose);
        }
        roll
    }
}
