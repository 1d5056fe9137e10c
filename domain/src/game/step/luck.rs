//! Where a step's chance comes from: the game's dice, or a search through every way they can fall.

use arrayvec::ArrayVec;

use super::Step;
use crate::{
    dice::{Dice, Roll},
    game::{Check, DiePurpose, Event, Finding},
};

/// More than the rolls that matter in any one step.
const MOST_FORKS: usize = 8;

pub(super) enum Luck<'a> {
    Dice(&'a mut dyn Dice),
    Search(&'a mut Branches),
}

/// A point at which a step can go more than one way.
struct Fork {
    taken: usize,
    ways: usize,
}

/// Leads a step down each of its ways in turn, one for each time that the step is played.
pub(super) struct Branches {
    forks: ArrayVec<Fork, MOST_FORKS>,
    /// How many forks this play of the step has passed.
    depth: usize,
    /// The chance of the ways that it has taken so far.
    pub chance: f64,
}

impl Branches {
    pub fn new() -> Self {
        Self {
            forks: ArrayVec::new(),
            depth: 0,
            chance: 1.0,
        }
    }

    /// Takes one of `ways`, each of which comes after its chance. At least one must be possible.
    pub fn pick<T: Copy>(&mut self, ways: &[(f64, T)]) -> T {
        let mut possible = ways.iter().filter(|(chance, _)| *chance > 0.0);
        if self.depth == self.forks.len() {
            self.forks.push(Fork {
                taken: 0,
                ways: possible.clone().count(),
            });
        }
        let taken = self.forks[self.depth].taken;
        let &(chance, way) = possible
            .nth(taken)
            .expect("a step forks the same way each time");
        self.depth += 1;
        self.chance *= chance;
        way
    }

    /// Gets ready for the next play of the step. It is false once every way has been taken.
    pub fn advance(&mut self) -> bool {
        self.depth = 0;
        self.chance = 1.0;
        while let Some(last) = self.forks.last_mut() {
            last.taken += 1;
            if last.taken < last.ways {
                return true;
            }
            self.forks.pop();
        }
        false
    }

    /// Picks one roll from each run of faces that have the same `effect`.
    fn roll<T: PartialEq>(&mut self, effect: impl Fn(Roll) -> T) -> Roll {
        let mut runs = ArrayVec::<(f64, Roll), { Roll::FACES }>::new();
        let mut last_effect = None;
        for roll in Roll::all() {
            let effect = Some(effect(roll));
            match runs.last_mut() {
                Some((chance, _)) if effect == last_effect => *chance += 0.05,
                _ => runs.push((0.05, roll)),
            }
            last_effect = effect;
        }
        self.pick(&runs)
    }
}

impl Step<'_> {
    /// Rolls the game's next die. If its side owes a penalty, the die counts as a 1.
    ///
    /// `effect` tells a search which faces come to the same, so that it tries only one of them.
    pub(super) fn roll<T: PartialEq>(
        &mut self,
        purpose: DiePurpose,
        effect: impl Fn(Roll) -> T,
    ) -> Roll {
        let state = &mut self.game.state;
        let index = state.dice_rolled;
        let roll = match &mut self.luck {
            Luck::Dice(dice) => dice.roll_for(index, purpose),
            Luck::Search(branches) => return branches.roll(effect),
        };
        state.dice_rolled += 1;
        let side = match purpose {
            DiePurpose::Swing | DiePurpose::Jump | DiePurpose::League => state.batting(),
            _ => state.fielding(),
        };
        self.events.push(Event::DiceRolled {
            index,
            roll,
            purpose,
            side,
        });
        if state.owes_penalty[side] {
            state.owes_penalty[side] = false;
            self.events.push(Event::RollOverridden { index, side });
            return Roll::LOWEST;
        }
        roll
    }

    /// Rolls for a mishap that happens on `limit` or less. It is true if it does.
    pub(super) fn check(&mut self, limit: u8, finding: Finding) -> bool {
        let roll = self.roll(DiePurpose::Misplay, |roll| roll.face() <= limit);
        self.note(roll, finding);
        roll.face() <= limit
    }

    /// Writes into the record what `roll` found.
    pub(super) fn note(&mut self, roll: Roll, finding: Finding) {
        self.events.push(Event::Checked(Check {
            batting: self.game.state.batting(),
            roll,
            finding,
        }));
    }
}
