//! Which runs are earned (rule 9.16). Each half is played over without its errors and passed balls.

use crate::game::{Advance, Base, Charge, Misplay, Play, PlayKind, RosterSlot};

/// A run, and whom it is charged to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// The index of the play on which it scored.
    pub play: usize,
    pub runner: RosterSlot,
    pub pitcher: RosterSlot,
    pub liability: Liability,
}

/// Whether a run is earned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Liability {
    Earned,
    /// It is earned for a reliever, who gets no benefit of the errors before he came in, and
    /// unearned for his team.
    PitcherOnly,
    Unearned,
}

/// Every run of `plays`, which are a game's in order.
///
/// A run that a misplay hastened is unearned until later plays show that it would have scored.
pub fn runs(plays: &[&Play]) -> Vec<Run> {
    let mut runs = Vec::new();
    let mut index = 0;
    for half in plays.chunk_by(|a, b| (a.inning, a.half) == (b.inning, b.half)) {
        let mut clean = CleanHalf::default();
        for play in half {
            clean.add(index, play, &mut runs);
            index += 1;
        }
    }
    runs
}

/// A man who has reached base in this half.
struct Man {
    charge: Charge,
    /// Where he really is. At home, he has scored.
    real: Base,
    /// Where he would be without the misplays, or `None` if he would not have reached.
    clean: Option<Base>,
    /// The index of his run, once he has scored.
    run: Option<usize>,
}

/// A half as it would stand without its misplays.
#[derive(Default)]
struct CleanHalf {
    /// The lead runner comes first.
    men: Vec<Man>,
    /// The outs that errors have cost.
    outs_missed: u8,
    /// Each pitcher, with the outs that were missed before he came in.
    pitchers: Vec<(RosterSlot, u8)>,
}

impl CleanHalf {
    fn add(&mut self, index: usize, play: &Play, runs: &mut Vec<Run>) {
        self.note_newcomers(play);
        self.outs_missed += u8::from(misses_an_out(play));
        let batter = self.batter(play);

        self.men.retain_mut(|man| {
            let advance = advance_from(play, man.real);
            let real = advance.map_or(Some(man.real), |advance| advance.fate.base_reached());
            let Some(real) = real else {
                return false;
            };
            man.clean = man
                .clean
                .map(|clean| clean_base(play, clean, man.real, real));
            man.real = real;
            if let Some(advance) = advance {
                man.score(index, advance, runs);
            }
            true
        });
        if let Some((mut man, advance)) = batter {
            man.score(index, advance, runs);
            self.men.push(man);
        }

        self.force_runners();
        for man in &self.men {
            if let (Some(Base::Home), Some(run)) = (man.clean, man.run) {
                runs[run].liability = self.liability(man.charge, play);
            }
        }
        self.men
            .retain(|man| man.run.is_none() || man.clean.is_some_and(|base| base < Base::Home));
    }

    /// Takes in a new pitcher, and runners who reached on no play: those who were placed, or
    /// carried over.
    fn note_newcomers(&mut self, play: &Play) {
        if self
            .pitchers
            .iter()
            .all(|&(known, _)| known != play.pitcher)
        {
            self.pitchers.push((play.pitcher, self.outs_missed));
        }
        for (base, runner) in play.before.bases.runners() {
            if self.men.iter().all(|man| man.real != base) {
                self.men.push(Man {
                    charge: runner.charge,
                    real: base,
                    clean: Some(base),
                    run: None,
                });
            }
        }
    }

    /// The batter, if he reaches base. It must be asked before the runners are moved.
    fn batter<'a>(&self, play: &'a Play) -> Option<(Man, &'a Advance)> {
        let advance = play
            .advances
            .iter()
            .find(|advance| advance.from.is_none())?;
        let real = advance.fate.base_reached()?;
        let is_put_out = |man: &Man| advance_from(play, man.real).is_some_and(Advance::is_out);
        // A batter who takes the place of a man who should not have been on is no better off.
        let replaces_a_gift = play.kind == PlayKind::FieldersChoice
            && self
                .men
                .iter()
                .any(|man| man.clean.is_none() && is_put_out(man));
        let is_gift = misses_an_out(play) || play.kind == PlayKind::Interference || replaces_a_gift;
        let man = Man {
            charge: advance.runner.charge,
            real,
            clean: (!is_gift).then_some(real),
            run: None,
        };
        Some((man, advance))
    }

    /// Moves each man on who would be on the base of the man behind him.
    fn force_runners(&mut self) {
        let mut behind: Option<Base> = None;
        for man in self.men.iter_mut().rev() {
            if let Some(clean) = &mut man.clean {
                *clean = behind.map_or(*clean, |behind| behind.next().max(*clean));
                behind = Some(*clean);
            }
        }
    }

    /// The verdict on a run that would have scored on `play`.
    fn liability(&self, charge: Charge, play: &Play) -> Liability {
        // A run on a ground ball comes after its outs, and any other comes before them.
        let is_batter_or_force_out = play.kind.is_plate_appearance() && !play.kind.is_hit();
        let outs = if is_batter_or_force_out {
            play.after.outs
        } else {
            play.before.outs
        };
        let goes_on = |outs_missed: u8| outs_missed == 0 || outs + outs_missed < 3;
        let entered = self
            .pitchers
            .iter()
            .find(|(pitcher, _)| *pitcher == charge.pitcher);
        let missed_before_him = entered.map_or(0, |&(_, missed)| missed);
        if !charge.earned || !goes_on(self.outs_missed - missed_before_him) {
            Liability::Unearned
        } else if goes_on(self.outs_missed) {
            Liability::Earned
        } else {
            Liability::PitcherOnly
        }
    }
}

impl Man {
    /// Adds his run, if `advance` is one.
    fn score(&mut self, play: usize, advance: &Advance, runs: &mut Vec<Run>) {
        if advance.scores() {
            self.charge = advance.runner.charge;
            self.run = Some(runs.len());
            runs.push(Run {
                play,
                runner: advance.runner.player,
                pitcher: self.charge.pitcher,
                liability: Liability::Unearned,
            });
        }
    }
}

fn advance_from(play: &Play, base: Base) -> Option<&Advance> {
    play.advances
        .iter()
        .find(|advance| advance.from == Some(base))
}

/// Whether the batter reaches where he should have been out. A wild pitch is the pitcher's own.
fn misses_an_out(play: &Play) -> bool {
    match play.kind {
        PlayKind::ReachedOnError => true,
        PlayKind::Strikeout => play
            .misplay
            .is_some_and(|cause| cause != Misplay::WildPitch),
        _ => false,
    }
}

/// Where `play` takes a man from `clean`, when it really took him from `from` to `to`.
fn clean_base(play: &Play, clean: Base, from: Base, to: Base) -> Base {
    let bases_taken = to as u8 - from as u8;
    let bases = match (play.kind, play.misplay) {
        (PlayKind::ReachedOnError, _) => play.would_have_moved_up(clean).into(),
        (_, Some(Misplay::WildPitch | Misplay::Balk)) => bases_taken.max(1),
        (_, Some(_)) => 0,
        // These move only the men who are forced.
        (PlayKind::Walk | PlayKind::IntentionalWalk | PlayKind::HitByPitch, _) => 0,
        (kind, None) => bases_taken.max(kind.bases()),
    };
    clean.plus(bases).min(to)
}
