//! Ground balls: the force, the double play, and the infield in.

use super::Step;
use crate::game::{Alignment, Base, Fate, Phase, PlayKind, Runners, RunningPlay};

impl Step<'_> {
    pub(super) fn ground_ball(&mut self) {
        let state = &self.game.state;
        let infield_in = state.turn.alignment == Alignment::InfieldIn;
        if state.outs == 2 {
            self.record(PlayKind::GroundOut, [self.batter(Fate::OutAt(Base::First))]);
        } else if infield_in && state.bases.are_full() {
            self.force(Base::Third, Fate::Safe(Base::First));
        } else if infield_in {
            return self.offer_home_on_contact();
        } else if state.bases.has(Base::First) {
            let contest = self.game.double_play_contest();
            let relay = self.throw(state.batter(), Base::First, contest);
            self.force(Base::First, relay);
        } else {
            self.move_runners_up(PlayKind::GroundOut);
        }
        self.next_batter();
    }

    /// With the infield in and no force at home, the man on third may go or hold.
    fn offer_home_on_contact(&mut self) {
        let play = RunningPlay::OnContact;
        let runners = Runners::alone(Base::Third);
        if self.game.runner_contest(play, Base::Third).is_always_safe() {
            self.send(play, runners);
        } else {
            self.ask(Phase::Send { play, runners });
        }
    }

    /// The man from `forced` is out. The others go up one, unless the play ends the half.
    fn force(&mut self, forced: Base, batters_fate: Fate) {
        let mut batter = self.batter(batters_fate);
        // A batter who reaches in place of a forced runner is charged to that runner's pitcher.
        if let Some(runner) = self.game.state.bases.on(forced) {
            batter.runner.charge = runner.charge;
        }
        let ends_half = batter.is_out() && self.game.state.outs == 1;
        let runners = self.runners(move |from| {
            if from == forced {
                Some(Fate::OutAt(from.next()))
            } else if ends_half {
                None
            } else {
                Some(Fate::Safe(from.next()))
            }
        });
        let kind = if batter.is_out() {
            PlayKind::DoublePlay
        } else {
            PlayKind::FieldersChoice
        };
        self.record(kind, runners.chain([batter]));
    }

    /// The man on third stays, and the batter is out.
    pub(super) fn hold_on_contact(&mut self) {
        self.play_on_contact(None, Fate::OutAt(Base::First));
    }

    /// The man on third scores, and the batter is out.
    pub(super) fn take_out_at_first(&mut self) {
        self.play_on_contact(Some(Fate::Safe(Base::Home)), Fate::OutAt(Base::First));
    }

    /// The defence went for the man coming home, who met `fate`, so the batter is safe.
    pub(super) fn throw_home_on_contact(&mut self, fate: Fate) {
        self.play_on_contact(Some(fate), Fate::Safe(Base::First));
    }

    /// With the infield in, a man on first goes to second and a man on second stays.
    fn play_on_contact(&mut self, fate_from_third: Option<Fate>, batters_fate: Fate) {
        let batter = self.batter(batters_fate);
        let runners = self.runners(move |from| match from {
            Base::Third => fate_from_third,
            Base::First => Some(Fate::Safe(Base::Second)),
            Base::Second | Base::Home => None,
        });
        let kind = if batter.is_out() {
            PlayKind::GroundOut
        } else {
            PlayKind::FieldersChoice
        };
        self.record(kind, runners.chain([batter]));
        self.next_batter();
    }
}
