//! Who must decide, and among what. Validation, the AI and clients all use this one list.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{Alignment, Base, Choice, Contest, Game, Phase, Runners, RunningPlay, Side};

const INTENTIONAL_WALKS_A_HALF: u8 = 3;

/// What a side is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DecisionKind {
    /// How to fill the field, after pinch hitters or runners have left a hole in it.
    FixLineup,
    /// Whether to pitch, walk the batter or change the lineup.
    Defence,
    /// Whether to swing, bunt, run or change the lineup.
    Offence,
    /// Which runners try for one more base.
    SendRunners,
    /// Which runner to throw at.
    Throw,
    /// What the dice give on a card that is only an image.
    SelectResult,
    /// Whether to use an icon in the middle of a play.
    UseIcon,
}

/// The question that a game is waiting on, and the side that must answer it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    pub side: Side,
    pub kind: DecisionKind,
}

type Options<'a> = Box<dyn Iterator<Item = Choice> + 'a>;

impl Game {
    /// The pending decision, or `None` once the game is over.
    pub fn decision(&self) -> Option<Decision> {
        let batting = self.state.batting();
        let fielding = self.state.fielding();
        let (side, kind) = match self.state.phase {
            Phase::FixLineup => (fielding, DecisionKind::FixLineup),
            Phase::Defence => (fielding, DecisionKind::Defence),
            Phase::Offence => (batting, DecisionKind::Offence),
            Phase::Send { .. } => (batting, DecisionKind::SendRunners),
            Phase::Throw { .. } => (fielding, DecisionKind::Throw),
            Phase::Select(_) => (batting, DecisionKind::SelectResult),
            Phase::Icon(moment) => (moment.side(batting), DecisionKind::UseIcon),
            Phase::Over(_) => return None,
        };
        Some(Decision { side, kind })
    }

    /// The legal answers to the pending decision, the plain one first.
    ///
    /// Lineup changes cost the most to check, so they come last and are checked only if reached.
    pub fn options(&self) -> impl Iterator<Item = Choice> {
        let changes = std::iter::once_with(|| self.lineup_changes()).flatten();
        let icons = std::iter::once_with(|| self.icon_options()).flatten();
        self.calls().chain(icons).chain(changes)
    }

    /// The first of the [`options`](Self::options), which is the plain one.
    pub fn plain_option(&self) -> Option<Choice> {
        self.usual_call().or_else(|| self.options().next())
    }

    /// The pitch or the swing, where one is asked for. Most steps are these, and need no list.
    pub(super) fn usual_call(&self) -> Option<Choice> {
        match self.state.phase {
            Phase::Defence => Some(Choice::Pitch(Alignment::Normal)),
            Phase::Offence => Some(Choice::SwingAway),
            _ => None,
        }
    }

    /// The options that change no lineup and use no icon.
    pub fn calls(&self) -> impl Iterator<Item = Choice> {
        let calls: Options = match self.state.phase {
            Phase::Defence => Box::new(self.defence_calls()),
            Phase::Offence => Box::new(self.offence_calls()),
            Phase::Send { play, runners } => Box::new(self.send_options(play, runners)),
            Phase::Throw { play, runners } => Box::new(self.throw_options(play, runners)),
            Phase::Select(selection) => Box::new(selection.options()),
            Phase::Icon(_) => Box::new(std::iter::once(Choice::KeepIcons)),
            Phase::FixLineup | Phase::Over(_) => Box::new(std::iter::empty()),
        };
        calls
    }

    /// The options that change the lineup.
    fn lineup_changes(&self) -> Options<'_> {
        match self.state.phase {
            Phase::FixLineup => Box::new(self.lineup_fixes()),
            Phase::Defence => Box::new(self.only_legal(self.pitching_changes())),
            Phase::Offence => Box::new(self.only_legal(self.pinch_hitters_and_runners())),
            Phase::Send { .. }
            | Phase::Throw { .. }
            | Phase::Select(_)
            | Phase::Icon(_)
            | Phase::Over(_) => Box::new(std::iter::empty()),
        }
    }

    /// The runners that `choice` puts at stake, by where they stand, each with his contest.
    pub fn stakes(&self, choice: &Choice) -> Vec<(Base, Contest)> {
        let (play, runners) = match (self.state.phase, choice) {
            (_, &Choice::Steal(runners)) => (RunningPlay::Steal, runners),
            (Phase::Send { play, .. }, &Choice::Send(runners)) => (play, runners),
            (Phase::Throw { play, .. }, &Choice::ThrowAt(from)) => (play, Runners::alone(from)),
            _ => return Vec::new(),
        };
        runners
            .iter()
            .map(|from| (from, self.runner_contest(play, from)))
            .collect()
    }

    fn lineup_fixes(&self) -> impl Iterator<Item = Choice> {
        self.pitchers_to_take_the_field(self.state.fielding())
            .into_iter()
            .map(Choice::FixLineup)
    }

    fn pitching_changes(&self) -> impl Iterator<Item = Choice> {
        self.bullpen(self.state.fielding()).map(Choice::Relieve)
    }

    fn pinch_hitters_and_runners(&self) -> impl Iterator<Item = Choice> {
        let batting = self.state.batting();
        let hitters = self.bench(batting).map(Choice::PinchHit);
        let runners = self.state.bases.runners().flat_map(move |(base, _)| {
            self.bench(batting)
                .map(move |runner| Choice::PinchRun(base, runner))
        });
        hitters.chain(runners)
    }

    fn defence_calls(&self) -> impl Iterator<Item = Choice> {
        let state = &self.state;
        let pitches = Alignment::ALL
            .into_iter()
            .filter(|alignment| alignment.is_allowed(state))
            .map(Choice::Pitch);
        let walk =
            (state.intentional_walks < INTENTIONAL_WALKS_A_HALF).then_some(Choice::IntentionalWalk);
        pitches.chain(walk)
    }

    fn offence_calls(&self) -> impl Iterator<Item = Choice> {
        let bases = self.state.bases;
        let mut swings = ArrayVec::<Choice, 3>::new();
        swings.push(Choice::SwingAway);
        let may_move_runners = self.state.outs < 2 && !bases.is_empty() && !bases.has(Base::Third);
        if may_move_runners {
            swings.push(Choice::Bunt);
            if bases.has(Base::First) && self.batter_card().is_hitter() {
                swings.push(Choice::HitAndRun);
            }
        }
        // Steals cost more to check, so they are checked only if the caller reads that far.
        let stealers = [
            Runners::alone(Base::First),
            Runners::alone(Base::Second),
            Runners::pair(Base::Second),
        ];
        let steals = stealers
            .into_iter()
            .filter(|&runners| self.may_steal(runners))
            .map(Choice::Steal);
        swings.into_iter().chain(steals)
    }

    fn may_steal(&self, runners: Runners) -> bool {
        let state = &self.state;
        let has_yet_to_try = |base| {
            self.batting_slot_on(base)
                .is_some_and(|slot| !state.turn.tried_steal[slot.index()])
        };
        !state.bases.has(runners.lead.next())
            && runners.iter().all(has_yet_to_try)
            && !self.is_lost_cause(RunningPlay::Steal, runners)
    }

    /// A man who cannot be safe is not offered alone. Together with another, he may draw the throw.
    fn is_lost_cause(&self, play: RunningPlay, runners: Runners) -> bool {
        runners.trail.is_none() && self.runner_contest(play, runners.lead).is_never_safe()
    }

    fn can_be_thrown_out(&self, play: RunningPlay, from: Base) -> bool {
        !self.runner_contest(play, from).is_always_safe()
    }

    fn send_options(&self, play: RunningPlay, runners: Runners) -> impl Iterator<Item = Choice> {
        let mut options = ArrayVec::<Choice, 3>::new();
        options.push(Choice::Hold);
        // A trailing man who cannot be thrown out follows the lead runner unasked.
        let trail_may_stay = runners
            .trail
            .is_some_and(|from| self.can_be_thrown_out(play, from));
        let lead_alone = Runners::alone(runners.lead);
        if trail_may_stay && !self.is_lost_cause(play, lead_alone) {
            options.push(Choice::Send(lead_alone));
        }
        if !self.is_lost_cause(play, runners) {
            options.push(Choice::Send(runners));
        }
        options.into_iter()
    }

    fn throw_options(&self, play: RunningPlay, runners: Runners) -> impl Iterator<Item = Choice> {
        let mut options = ArrayVec::<Choice, 3>::new();
        if play == RunningPlay::OnContact {
            options.push(Choice::TakeOutAtFirst);
        }
        for from in runners.iter() {
            if self.can_be_thrown_out(play, from) {
                options.push(Choice::ThrowAt(from));
            }
        }
        // A steal is never automatic: there is a throw even if it cannot get anyone.
        if options.is_empty() {
            options.push(Choice::ThrowAt(runners.lead));
        }
        options.into_iter()
    }

    fn only_legal(&self, choices: impl Iterator<Item = Choice>) -> impl Iterator<Item = Choice> {
        choices.filter(|choice| self.lineup_after(choice).is_ok())
    }
}
