//! How often a replay gave the chance of each thing that is fitted, and how lucky its batters were.

use crate::{
    card::{Outcome, Position},
    game::{Base, Event, Fate, Finding, PlayKind},
    matchup::Odds,
};

/// The chances that came up in a replay. They say what each number of an era is multiplied by.
#[derive(Clone, Debug, Default)]
pub(crate) struct Chances {
    /// The Error ratings that were checked against, added up by position.
    pub error_faces: [u32; Position::ALL.len()],
    pub control_checks: u32,
    pub double_play_throws: u32,
    /// The checks on hard ground balls with a runner who could be doubled off.
    pub line_drive_checks: u32,
    /// The pitches with a man on first and second open.
    pub pick_off_pitches: u32,
    /// The bases that were stolen on a manager's sign, after a jump.
    pub steals_on_a_sign: u32,
    /// For each outcome, how many more swings gave it than the odds of those swings foretold.
    pub luck: [f64; Outcome::ALL.len()],
}

impl Chances {
    /// Notes a swing that is about to be rolled with these `odds`.
    pub fn expect(&mut self, odds: &Odds) {
        for outcome in Outcome::ALL {
            self.luck[outcome as usize] -= odds[outcome];
        }
    }

    /// Adds a game. `expected` holds what was [expected](Self::expect) of its swings.
    pub fn add_game(&mut self, events: &[Event], expected: &Self) {
        for (luck, more) in self.luck.iter_mut().zip(expected.luck) {
            *luck += more;
        }
        let mut last_swing = None;
        let mut last_play = None;
        let mut was_hard = false;
        for event in events {
            match event {
                Event::Swung(swing) => last_swing = Some(swing.outcome),
                Event::Checked(check) => match check.finding {
                    Finding::Glove {
                        position, limit, ..
                    } => self.error_faces[position as usize] += u32::from(limit),
                    Finding::HardChance => was_hard = true,
                    Finding::Control { .. } => self.control_checks += 1,
                    _ => {}
                },
                Event::Thrown(throw) => {
                    self.double_play_throws += u32::from(throw.to == Base::First)
                }
                Event::Played(play) => {
                    if let Some(outcome) = last_swing.take() {
                        self.luck[outcome as usize] += 1.0;
                        let bases = play.before.bases;
                        let is_open = bases.has(Base::First) && !bases.has(Base::Second);
                        self.pick_off_pitches += u32::from(is_open);
                        let may_double_off = play.before.outs < 2 && !bases.is_empty();
                        let is_hard_grounder = was_hard && outcome == Outcome::GroundBall;
                        self.line_drive_checks += u32::from(is_hard_grounder && may_double_off);
                        was_hard = false;
                    }
                    if play.kind == PlayKind::Steal
                        && !last_play.is_some_and(|last| play.continues(last))
                    {
                        let is_safe = |fate| matches!(fate, Fate::Safe(_));
                        let safe = play.advances.iter().filter(|advance| is_safe(advance.fate));
                        self.steals_on_a_sign += safe.count() as u32;
                    }
                    last_play = Some(play);
                }
                _ => {}
            }
        }
    }
}
