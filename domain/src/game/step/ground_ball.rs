//! Ground balls: the force, the double play, the runners who must hold, and the infield in.

use super::Step;
use crate::{
    card::Position,
    dice::Roll,
    game::{Alignment, Ball, Base, Fate, Game, IconMoment, Phase, PlayKind, Runners, RunningPlay},
};

/// Which runners must hold on a ground ball with first base open, by who fields it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum GroundBallHold {
    Nobody,
    /// The ball is in front of the man on second.
    ManOnSecond,
    Everyone,
}

impl GroundBallHold {
    pub(crate) fn by(fielder: Position) -> Self {
        match fielder {
            Position::Shortstop => Self::ManOnSecond,
            Position::Pitcher | Position::ThirdBase => Self::Everyone,
            _ => Self::Nobody,
        }
    }

    /// The share of a batter's ground balls that give each, in the order of the variants.
    pub(crate) fn shares(is_left_handed: bool) -> [f64; 3] {
        let mut shares = [0.0; 3];
        for roll in Roll::all() {
            shares[Self::by(Ball::Ground.fielder(is_left_handed, roll)) as usize] += 0.05;
        }
        shares
    }

    pub(crate) fn holds(self, from: Base) -> bool {
        match self {
            Self::Nobody => false,
            Self::ManOnSecond => from == Base::Second,
            Self::Everyone => true,
        }
    }
}

impl Game {
    /// Whether it matters to the runners who fields a ground ball.
    pub(super) fn may_hold_runners(&self) -> bool {
        let state = &self.state;
        state.outs < 2
            && !state.bases.is_empty()
            && !state.bases.has(Base::First)
            && state.turn.alignment != Alignment::InfieldIn
    }
}

impl Step<'_> {
    pub(super) fn ground_ball(&mut self) {
        let state = &self.game.state;
        let infield_in = state.turn.alignment == Alignment::InfieldIn;
        if state.outs == 2 {
            self.out_at_first(PlayKind::GroundOut, GroundBallHold::Everyone);
        } else if infield_in && state.bases.are_full() {
            self.force(Base::Third, Fate::Safe(Base::First));
        } else if infield_in {
            return self.offer_home_on_contact();
        } else if state.bases.has(Base::First) {
            return self.offer_icons(IconMoment::Relay);
        } else {
            let hold = state.turn.fielder.map(GroundBallHold::by);
            self.out_at_first(PlayKind::GroundOut, hold.unwrap_or(GroundBallHold::Nobody));
        }
        self.next_batter();
    }

    /// The batter is out at first, and the runners who need not `hold` go up one base.
    pub(super) fn out_at_first(&mut self, kind: PlayKind, hold: GroundBallHold) {
        let runners =
            self.runners(move |from| (!hold.holds(from)).then_some(Fate::Safe(from.next())));
        let batter = self.batter(Fate::OutAt(Base::First));
        let entry = self.fielded(kind, &[Base::First]);
        self.record(entry, runners.chain([batter]));
    }

    /// The man from first is forced, and the infield throws for the double play.
    pub(super) fn turn_two(&mut self) {
        let contest = self.game.double_play_contest();
        let relay = self.throw(self.game.state.batter(), Base::First, contest);
        self.force(Base::First, relay);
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
    pub(super) fn force(&mut self, forced: Base, batters_fate: Fate) {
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
        let entry = if batter.is_out() {
            self.fielded(PlayKind::DoublePlay, &[forced.next(), Base::First])
        } else {
            self.fielded(PlayKind::FieldersChoice, &[forced.next()])
        };
        self.record(entry, runners.chain([batter]));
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
        let entry = if batter.is_out() {
            self.fielded(PlayKind::GroundOut, &[Base::First])
        } else {
            self.fielded(PlayKind::FieldersChoice, &[Base::Home])
        };
        self.record(entry, runners.chain([batter]));
        self.next_batter();
    }
}
