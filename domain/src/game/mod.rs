//! The game on the field, as a pure step: [`Game::step`] takes a choice and dice, and gives the
//! next game and its events. [`Game::decision`] says who must choose, and among what.

mod alignment;
mod bases;
mod carry_over;
mod choice;
mod contest;
mod decision;
mod declaration;
mod declaration_check;
mod event;
mod fielders;
mod icons;
mod league_roll;
mod lineup;
mod misplay;
mod outing;
pub mod parts;
mod play;
mod replay;
mod rest;
mod selection;
mod setup;
mod side;
mod state;
mod step;
mod undo;
mod workload;

use std::sync::Arc;

pub use alignment::Alignment;
pub use bases::{Base, Bases, Charge, Runner, Runners};
pub use carry_over::{CarryOver, CarryOverFault, SideSoFar};
pub use choice::Choice;
pub use contest::{Contest, ContestRules, Defence, RunningPlay};
pub use decision::{Decision, DecisionKind};
pub use declaration::{Declaration, Move, Scorecard, ScoredResult};
pub use declaration_check::MoveFault;
pub use event::{Advantage, Decider, DiePurpose, Event, Pitch, Swing, Throw};
pub use fielders::{Fielders, MOST_FIELDERS, Putout};
pub use icons::{IconMoment, IconUse, RolledSwing};
pub use league_roll::{NamedRoll, RollDice, RollFault};
pub use lineup::{
    BATTING_SLOTS, BattingSlot, ChangeFault, Lineup, LineupChange, Spot, Substitution,
    SubstitutionRole,
};
pub(crate) use misplay::{Ball, Gloves, bats_left};
pub use misplay::{Check, DefaultRatings, Finding, Misplay, Slip};
pub use outing::Outing;
pub use play::{Advance, Fate, Play, PlayKind, Situation};
pub use replay::{Differs, Replay};
pub use rest::{GAMES_REMEMBERED, Work};
pub use selection::{LeagueDice, Selection, SelectionRules, Shown, Sign};
pub use setup::{MAX_ROSTER, Roster, RosterSlot, Setup};
pub use side::{Half, PerSide, Side};
pub use state::{Ending, Final, Phase, State, TeamState, TurnAtBat};
pub(crate) use step::GroundBallHold;
pub use step::Refusal;
pub use undo::{Undo, standing, standing_by};
pub use workload::{LONGEST_ROTATION, RestRule, RestRules, Workload};

use crate::card::Card;

/// A game: what was fixed at its start, and where it stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    setup: Arc<Setup>,
    state: State,
}

impl Game {
    /// The game at its first pitch, and the events that open it.
    pub fn start(setup: Arc<Setup>) -> (Self, Vec<Event>) {
        let mut state = State::first_pitch(&setup);
        if let Some(carry_over) = &setup.carry_over {
            carry_over.apply(&mut state);
        }
        let events = vec![
            Event::Started,
            Event::HalfStarted {
                inning: state.inning,
                half: state.half,
            },
        ];
        (Self { setup, state }, events)
    }

    /// Takes up a game from a state that was saved from it.
    pub fn resume(setup: Arc<Setup>, state: State) -> Self {
        Self { setup, state }
    }

    /// What was fixed when the game started.
    pub fn setup(&self) -> &Arc<Setup> {
        &self.setup
    }

    /// Where the game stands now.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// The card of a man on the roster of `side`.
    pub fn card(&self, side: Side, player: RosterSlot) -> &Card {
        self.setup.card(side, player)
    }

    /// The card of the man at the plate.
    pub fn batter_card(&self) -> &Card {
        self.card(self.state.batting(), self.state.batter())
    }

    /// The card of the man who is pitching to him.
    pub fn pitcher_card(&self) -> &Card {
        self.card(self.state.fielding(), self.state.pitcher())
    }

    /// The hitters of `side` who have not been in the game.
    pub fn bench(&self, side: Side) -> impl Iterator<Item = RosterSlot> {
        self.unused(side, Card::is_hitter)
    }

    /// The pitchers of `side` who have not been in the game.
    pub fn bullpen(&self, side: Side) -> impl Iterator<Item = RosterSlot> {
        self.unused(side, Card::is_pitcher)
    }

    fn unused(&self, side: Side, is_kind: fn(&Card) -> bool) -> impl Iterator<Item = RosterSlot> {
        let team = &self.state.teams[side];
        self.setup.rosters[side]
            .slots_where(is_kind)
            .filter(|&player| !team.has_appeared(player))
    }
}
