//! Puts a checked lineup change into effect.

use super::Step;
use crate::game::{Base, Charge, Event, Lineup, Outing, Side};

impl Step<'_> {
    pub(super) fn change_lineup(&mut self, side: Side, lineup: Lineup) {
        self.events.push(Event::LineupChanged {
            side,
            substitutions: self.game.substitutions_to(side, &lineup),
        });
        if side == self.game.state.batting() {
            self.send_in_pinch_runners(&lineup);
        } else if lineup.pitcher != self.game.state.pitcher() {
            self.bring_in_reliever(&lineup);
        }
        self.game.state.teams[side].set_lineup(lineup);
        self.game.state.turn.lineup_changes[side] += 1;
        self.back_to_the_defence();
    }

    /// A pinch runner is charged to the pitcher who put the first man on.
    fn send_in_pinch_runners(&mut self, lineup: &Lineup) {
        for (base, mut runner) in self.game.state.bases.runners() {
            if let Some(slot) = self.game.batting_slot_on(base) {
                runner.player = lineup[slot].player;
                self.game.state.bases.set(base, Some(runner));
            }
        }
    }

    fn bring_in_reliever(&mut self, lineup: &Lineup) {
        let on_second = self.game.batting_slot_on(Base::Second);
        let state = &mut self.game.state;
        let fielding = state.fielding();
        state.teams[fielding].outing = Outing::relief(state.inning);
        state.turn.has_pitch_icon = false;

        // The extra-innings runner belongs to whoever pitches to the half's leadoff man.
        let leadoff_man_is_up =
            state.outs == 0 && on_second == Some(state.teams[state.batting()].due_up.previous());
        if leadoff_man_is_up
            && let Some(mut runner) = state.bases.on(Base::Second)
            && !runner.charge.earned
        {
            runner.charge = Charge::unearned(lineup.pitcher);
            state.bases.set(Base::Second, Some(runner));
        }
    }
}
