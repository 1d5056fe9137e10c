//! Stops a play for the icons that could change it, and plays those that are used.

use super::Step;
use crate::{
    card::{Icon, Outcome},
    game::{Event, Fate, IconMoment, IconUse, Phase, PlayKind, RolledSwing, RosterSlot, Sign},
};

impl Step<'_> {
    /// The pitcher may answer a swing, and then the batter. No icon changes a bunt.
    pub(super) fn offer_icons_on(&mut self, swing: RolledSwing) {
        if self.game.setup.rules.icons && swing.sign != Sign::Bunt {
            self.offer_icons(IconMoment::PitchersAnswer(swing));
        } else {
            self.play_outcome(swing.sign, swing.outcome);
        }
    }

    /// Asks at `moment` if an icon could be used, and otherwise plays on.
    pub(super) fn offer_icons(&mut self, moment: IconMoment) {
        if self.game.setup.rules.icons {
            self.ask(Phase::Icon(moment));
        } else {
            self.keep_icons(moment);
        }
    }

    /// Plays on from `moment`.
    pub(super) fn keep_icons(&mut self, moment: IconMoment) {
        match moment {
            IconMoment::PitchersAnswer(swing) => self.offer_icons(IconMoment::BattersAnswer(swing)),
            IconMoment::BattersAnswer(swing) => self.play_outcome(swing.sign, swing.outcome),
            IconMoment::Relay => self.turn_two(),
        }
    }

    /// Plays an icon that is among the options.
    pub(super) fn use_icon(&mut self, icon: Icon, player: RosterSlot) {
        let Some(decision) = self.game.decision() else {
            return;
        };
        let side = decision.side;
        let state = &mut self.game.state;
        state.teams[side].icons_used.push(IconUse {
            player,
            icon,
            inning: state.inning,
        });
        self.events.push(Event::IconUsed { side, player, icon });
        match (icon, state.phase) {
            (
                _,
                Phase::Icon(IconMoment::PitchersAnswer(swing) | IconMoment::BattersAnswer(swing)),
            ) => {
                self.change_swing(icon, swing);
            }
            (Icon::GoldGlove, phase) => {
                state.turn.has_throw_icon = true;
                self.ask(phase);
            }
            (Icon::TwentyWins, _) => state.turn.has_pitch_icon = true,
            (Icon::StolenBase, _) => self.steal_without_a_throw(player),
            // An RP icon works for as long as the inning in which it was used.
            _ => {}
        }
    }

    fn change_swing(&mut self, icon: Icon, swing: RolledSwing) {
        let outcome = match icon {
            Icon::Slugger => Outcome::Double,
            Icon::HomeRun => Outcome::HomeRun,
            Icon::Strikeout => Outcome::Strikeout,
            _ => return self.swing(swing.sign, swing.chart),
        };
        self.play_outcome(swing.sign, outcome);
    }

    fn steal_without_a_throw(&mut self, player: RosterSlot) {
        let bases = self.game.state.bases;
        let advance = self.runners(move |from| {
            let is_his = bases.on(from)?.player == player;
            is_his.then_some(Fate::Safe(from.next()))
        });
        self.record(PlayKind::Steal, advance);
        self.settle();
    }

    /// A half has ended. If he retired the side in order, a pitcher with a CY icon gains an IP.
    pub(super) fn reward_one_two_three_inning(&mut self) {
        let state = &mut self.game.state;
        let runs = state.teams[state.batting()].runs_by_inning.last();
        let nobody_reached = state.bases.is_empty() && runs == Some(&0);
        let side = state.fielding();
        let player = state.pitcher();
        let outing = &mut state.teams[side].outing;
        let retired = std::mem::take(&mut outing.retired_this_half);
        if retired == 3 && nobody_reached {
            outing.extra_ip += 1;
            let icon = Icon::CyYoung;
            self.events.push(Event::IconUsed { side, player, icon });
        }
    }
}
