//! Who must decide, and among what. Validation, the AI and clients all use this one list.

use serde::{Deserialize, Serialize};

use super::{Alignment, Base, Choice, Contest, Game, Phase, Runners, RunningPlay, Side};

const INTENTIONAL_WALKS_A_HALF: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DecisionKind {
    FixLineup,
    Defence,
    Offence,
    SendRunners,
    Throw,
    SelectResult,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    pub side: Side,
    pub kind: DecisionKind,
}

type Options<'a> = Box<dyn Iterator<Item = Choice> + 'a>;

impl Game {
    /// `None` once the game is over.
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
            Phase::Over(_) => return None,
        };
        Some(Decision { side, kind })
    }

    /// The legal answers to the pending decision, the plain one first.
    ///
    /// Lineup changes cost the most to check, so they come last and are checked only if reached.
    pub fn options(&self) -> impl Iterator<Item = Choice> {
        self.calls()
            .chain(std::iter::once(self).flat_map(Self::changes))
    }

    /// The options that change no lineup.
    pub fn calls(&self) -> impl Iterator<Item = Choice> {
        let calls: Options = match self.state.phase {
            Phase::Defence => Box::new(self.defence_calls()),
            Phase::Offence => Box::new(self.offence_calls()),
            Phase::Send { play, runners } => Box::new(self.send_options(play, runners)),
            Phase::Throw { play, runners } => Box::new(self.throw_options(play, runners)),
            Phase::Select(selection) => Box::new(selection.options()),
            Phase::FixLineup | Phase::Over(_) => Box::new(std::iter::empty()),
        };
        calls
    }

    fn changes(&self) -> Options<'_> {
        let batting = self.state.batting();
        let fielding = self.state.fielding();
        match self.state.phase {
            Phase::FixLineup => Box::new(self.lineup_fixes()),
            Phase::Defence => {
                Box::new(self.legal_changes(self.bullpen(fielding).map(Choice::Relieve)))
            }
            Phase::Offence => {
                let pinch_runners = self.state.bases.runners().flat_map(move |(base, _)| {
                    self.bench(batting)
                        .map(move |runner| Choice::PinchRun(base, runner))
                });
                Box::new(
                    self.legal_changes(
                        self.bench(batting)
                            .map(Choice::PinchHit)
                            .chain(pinch_runners),
                    ),
                )
            }
            Phase::Send { .. } | Phase::Throw { .. } | Phase::Select(_) | Phase::Over(_) => {
                Box::new(std::iter::empty())
            }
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
        let may_move_runners = self.state.outs < 2 && !bases.is_empty() && !bases.has(Base::Third);
        let may_hit_and_run =
            may_move_runners && bases.has(Base::First) && self.batter_card().is_hitter();
        let steals = [
            Runners::alone(Base::First),
            Runners::alone(Base::Second),
            Runners::pair(Base::Second),
        ];
        std::iter::once(Choice::SwingAway)
            .chain(may_move_runners.then_some(Choice::Bunt))
            .chain(may_hit_and_run.then_some(Choice::HitAndRun))
            .chain(
                steals
                    .into_iter()
                    .filter(|&runners| self.may_steal(runners))
                    .map(Choice::Steal),
            )
    }

    fn may_steal(&self, runners: Runners) -> bool {
        let state = &self.state;
        let has_a_try = |base| {
            self.batting_slot_on(base)
                .is_some_and(|slot| !state.turn.tried_steal[slot.index()])
        };
        !state.bases.has(runners.lead.next())
            && runners.iter().all(has_a_try)
            && !self.is_lost_cause(RunningPlay::Steal, runners)
    }

    /// A man who cannot be safe is not offered alone. Beside another, he may draw the throw.
    fn is_lost_cause(&self, play: RunningPlay, runners: Runners) -> bool {
        runners.trail.is_none() && self.runner_contest(play, runners.lead).is_never_safe()
    }

    fn send_options(&self, play: RunningPlay, runners: Runners) -> impl Iterator<Item = Choice> {
        // A trailing man who cannot be thrown out follows the lead runner unasked.
        let trail_may_stay = runners
            .trail
            .is_some_and(|from| !self.runner_contest(play, from).is_always_safe());
        let sends = trail_may_stay
            .then_some(Runners::alone(runners.lead))
            .into_iter()
            .chain([runners]);
        std::iter::once(Choice::Hold).chain(
            sends
                .filter(move |&runners| !self.is_lost_cause(play, runners))
                .map(Choice::Send),
        )
    }

    fn throw_options(&self, play: RunningPlay, runners: Runners) -> impl Iterator<Item = Choice> {
        let can_be_out = move |from| !self.runner_contest(play, from).is_always_safe();
        // A steal is never automatic: there is a throw even if it cannot get anyone.
        let for_form = play != RunningPlay::OnContact && !runners.iter().any(can_be_out);
        let throws = runners
            .iter()
            .filter(move |&from| can_be_out(from) || (for_form && from == runners.lead));
        (play == RunningPlay::OnContact)
            .then_some(Choice::TakeOutAtFirst)
            .into_iter()
            .chain(throws.map(Choice::ThrowAt))
    }

    fn legal_changes(&self, choices: impl Iterator<Item = Choice>) -> impl Iterator<Item = Choice> {
        choices.filter(|choice| self.lineup_after(choice).is_ok())
    }
}
