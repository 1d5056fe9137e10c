//! What comes after a play: the next batter, the next half, or the end of the game.

use super::Step;
use crate::game::{
    Alignment, Base, Bases, Charge, Ending, Event, Final, Game, Half, Phase, Runner, Side,
    TurnAtBat,
};

impl Game {
    /// Whether the side at bat wins the moment it leads.
    pub fn is_walk_off_half(&self) -> bool {
        self.state.half == Half::Bottom && self.state.inning >= self.setup.rules.innings
    }

    /// Where the man stands whose run would end the game.
    pub(super) fn winning_runner(&self) -> Option<Base> {
        if !self.is_walk_off_half() {
            return None;
        }
        let runs_behind = usize::try_from(self.state.score().lead(Side::Away)).ok()?;
        let (base, _) = self.state.bases.runners().nth(runs_behind)?;
        Some(base)
    }

    /// So many `bases`, cut to those that the winning run needs if it would end the game.
    pub(super) fn bases_that_count(&self, bases: u8) -> u8 {
        match self.winning_runner() {
            Some(base) => bases.min(base.bases_to_score()),
            None => bases,
        }
    }

    pub(super) fn half_goes_on(&self) -> bool {
        self.state.outs < 3 && self.result_on_the_field().is_none()
    }

    /// The result, if play has decided the game. Nothing else tests for the end of a game.
    fn result_on_the_field(&self) -> Option<Final> {
        let state = &self.state;
        let lead = state.score().lead(state.batting());
        if self.is_walk_off_half() && lead > 0 {
            Some(Final {
                winner: Side::Home,
                ending: Ending::WalkOff,
            })
        } else if state.inning >= self.setup.rules.innings && state.outs == 3 && lead < 0 {
            Some(Final {
                winner: state.fielding(),
                ending: Ending::LastOut,
            })
        } else {
            None
        }
    }
}

impl Step<'_> {
    /// The batter's turn is over, and the order moves on.
    pub(super) fn next_batter(&mut self) {
        let state = &mut self.game.state;
        let team = &mut state.teams[state.half.batting()];
        team.due_up = team.due_up.next();
        self.end_turn_at_bat();
        self.settle();
    }

    fn end_turn_at_bat(&mut self) {
        let state = &mut self.game.state;
        let fielding = state.fielding();
        state.teams[fielding].outing.has_faced_batter = true;
        state.turn = TurnAtBat::default();
    }

    /// A play is over. Either the defence decides again, or the half ends.
    pub(super) fn settle(&mut self) {
        if self.game.half_goes_on() {
            return self.back_to_the_defence();
        }
        self.end_turn_at_bat();
        self.reward_one_two_three_inning();
        let state = &self.game.state;
        let runs_by_inning = &state.teams[state.batting()].runs_by_inning;
        self.events.push(Event::HalfEnded {
            inning: state.inning,
            half: state.half,
            runs: runs_by_inning.last().copied().unwrap_or(0),
            left_on_base: state.bases.count(),
        });
        match self.game.result_on_the_field() {
            Some(result) => self.events.push(self.game.end(result)),
            None => self.start_next_half(),
        }
    }

    pub(super) fn back_to_the_defence(&mut self) {
        self.game.state.turn.alignment = Alignment::Normal;
        self.game.state.phase = Phase::Defence;
    }

    fn start_next_half(&mut self) {
        let state = &mut self.game.state;
        match state.half {
            Half::Top => state.half = Half::Bottom,
            Half::Bottom => {
                state.inning += 1;
                state.half = Half::Top;
            }
        }
        state.outs = 0;
        state.bases = Bases::default();
        state.intentional_walks = 0;
        let batting = state.batting();
        let fielding = state.fielding();
        state.teams[batting].runs_by_inning.push(0);
        self.events.push(Event::HalfStarted {
            inning: state.inning,
            half: state.half,
        });

        let rules = self.game.setup.rules;
        if rules.extra_innings_runner && state.inning > rules.innings {
            self.place_extra_innings_runner();
        }

        let fielders = &self.game.state.teams[fielding].lineup;
        let is_fit = self.game.check_positions(fielding, fielders).is_ok();
        self.game.state.phase = if is_fit {
            Phase::Defence
        } else {
            Phase::FixLineup
        };
    }

    /// Puts the man who bats before the leadoff hitter on second.
    fn place_extra_innings_runner(&mut self) {
        let state = &mut self.game.state;
        let side = state.batting();
        let team = &state.teams[side];
        let player = team.lineup[team.due_up.previous()].player;
        let charge = Charge::unearned(state.pitcher());
        state
            .bases
            .set(Base::Second, Some(Runner { player, charge }));
        self.events.push(Event::RunnerPlaced { side, player });
    }
}
