//! The win, the loss and the save.

use std::cmp::Reverse;

use super::{BoxScore, PitchingLine, TeamBox};
use crate::game::{Play, RosterSlot, Side};

/// The most innings that a starter must pitch to get the win.
const INNINGS_FOR_A_STARTERS_WIN: u16 = 5;

/// What a pitcher is credited with at the end of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Credit {
    Win,
    Loss,
    Save,
}

/// Follows the last run that put a side ahead.
#[derive(Default)]
pub(super) struct LeadTracker(Option<GoAheadRun>);

struct GoAheadRun {
    /// The scoring side's pitcher, who stays so until his relief takes the mound.
    pitcher_of_record: RosterSlot,
    charged_to: RosterSlot,
}

impl LeadTracker {
    pub(super) fn add_play(&mut self, play: &Play, score: &BoxScore) {
        let side = play.half.batting();
        let Ok(runs_behind) = usize::try_from(-play.before.score.lead(side)) else {
            return;
        };
        let mut runs = play.advances.iter().filter(|advance| advance.scores());
        if let Some(go_ahead) = runs.nth(runs_behind)
            && let Some(&(pitcher_of_record, _)) = score.teams[side].pitching.last()
        {
            self.0 = Some(GoAheadRun {
                pitcher_of_record,
                charged_to: go_ahead.runner.charge.pitcher,
            });
        }
    }

    pub(super) fn give_credit(&self, score: &mut BoxScore, winner: Side, innings: u16) {
        let Some(run) = &self.0 else { return };
        let losers = &mut score.teams[winner.opponent()];
        losers.pitcher(run.charged_to).credit = Some(Credit::Loss);

        let team = &mut score.teams[winner];
        let winning_pitcher = winning_pitcher(team, run.pitcher_of_record, innings);
        team.pitcher(winning_pitcher).credit = Some(Credit::Win);
        if let Some((_, finisher)) = team.pitching.last_mut()
            && finisher.credit.is_none()
            && earns_save(finisher, winner)
        {
            finisher.credit = Some(Credit::Save);
        }
    }
}

/// The pitcher who gets the win, which is usually the one `of_record`.
///
/// A starter needs five innings, or more than half of a league's fewer `innings`. Otherwise the
/// scorer picks the most effective reliever: here the one with the most outs less three for each
/// run, the earliest of equals.
fn winning_pitcher(team: &TeamBox, of_record: RosterSlot, innings: u16) -> RosterSlot {
    let outs_needed = 3 * (innings / 2 + 1).min(INNINGS_FOR_A_STARTERS_WIN);
    match team.pitching.as_slice() {
        [(starter, line), relievers @ ..] if *starter == of_record && line.outs < outs_needed => {
            let effect = |line: &PitchingLine| i32::from(line.outs) - 3 * i32::from(line.runs);
            relievers
                .iter()
                .min_by_key(|(_, line)| Reverse(effect(line)))
                .map_or(of_record, |&(reliever, _)| reliever)
        }
        _ => of_record,
    }
}

/// Whether the pitcher who finished a win for `side` saved it.
fn earns_save(line: &PitchingLine, side: Side) -> bool {
    let Some(entered) = line.entered else {
        return false;
    };
    let lead = entered.score.lead(side);
    if lead <= 0 || line.outs == 0 {
        return false;
    }
    // The tying run was on base, at bat or on deck.
    let tying_run_was_near = lead <= i32::from(entered.bases.count()) + 2;
    let held_small_lead_for_an_inning = lead <= 3 && line.outs >= 3;
    let pitched_three_innings = line.outs >= 9;
    tying_run_was_near || held_small_lead_for_an_inning || pitched_three_innings
}
