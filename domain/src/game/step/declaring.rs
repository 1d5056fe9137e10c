//! Plays what the offence has declared, once that has passed its check.

use super::{Step, record::Entry};
use crate::{
    card::{Outcome, Position},
    game::{
        Advance, Base, Declaration, Fate, Fielders, Misplay, PlayKind, Scorecard, ScoredResult,
    },
};

impl Step<'_> {
    pub(super) fn declare(&mut self, declared: &Declaration) {
        let scorecard = Scorecard::from(declared);
        // Stored games have declarations whose three outs were recorded as a double play.
        let kind = match scorecard.kind() {
            PlayKind::TriplePlay => PlayKind::DoublePlay,
            kind => kind,
        };
        self.play_scorecard(&scorecard, kind);
    }

    pub(super) fn score(&mut self, scorecard: &Scorecard) {
        self.play_scorecard(scorecard, scorecard.kind());
    }

    fn play_scorecard(&mut self, scorecard: &Scorecard, kind: PlayKind) {
        let bases = self.game.state.bases;
        let mut men: Vec<_> = self
            .runners(|from| scorecard.fate_from(from, bases))
            .collect();
        men.extend(scorecard.batters_fate().map(|fate| self.batter(fate)));
        let later_error = scorecard.error.zip(scorecard.bases_before_error());
        let on_the_error = match later_error {
            Some((_, bases)) => split_off_bases_beyond(bases, &mut men),
            None => Vec::new(),
        };

        let entry = Entry {
            kind,
            fielders: self.fielders_for(scorecard, &men),
            misplay: scorecard.misplay(),
        };
        if scorecard.batters_fate() == Some(Fate::Out) {
            self.record_batter_then_runners(entry, men);
        } else {
            self.record(entry, men);
        }
        if let Some((position, _)) = later_error
            && self.game.half_goes_on()
        {
            let entry = Entry::misplayed(PlayKind::Error, Misplay::FieldingError(position));
            self.record(entry, on_the_error);
        }

        let is_plain = scorecard.batter.is_none() && scorecard.error.is_none();
        if scorecard.result == ScoredResult::Swing(Outcome::SinglePlus) && is_plain {
            self.take_second();
        }
        if kind.is_plate_appearance() {
            self.next_batter();
        } else {
            self.settle();
        }
    }

    /// Runners who move after a catch or a strikeout do so in a play of their own.
    fn record_batter_then_runners(&mut self, entry: Entry, mut men: Vec<Advance>) {
        let batter = men.pop();
        let runners_kind = if entry.kind == PlayKind::Strikeout {
            PlayKind::Steal
        } else {
            PlayKind::TagUp
        };
        let mut runners_play = Entry::from(runners_kind);
        let mut batters_play = entry;
        if men.iter().any(Advance::is_out)
            && let Some(&first) = batters_play.fielders.positions().first()
        {
            runners_play.fielders = batters_play.fielders;
            batters_play.fielders = Fielders::of(first);
        }
        self.record(batters_play, batter);
        if !men.is_empty() && self.game.half_goes_on() {
            self.record(runners_play, men);
        }
    }

    /// The fielders that were named. With misplays on, the usual ones stand in if none were.
    fn fielders_for(&self, scorecard: &Scorecard, men: &[Advance]) -> Fielders {
        let is_anyone_out = men.iter().any(Advance::is_out);
        if !scorecard.fielders.is_empty() || !self.game.setup.rules.misplays || !is_anyone_out {
            return scorecard.fielders.clone();
        }
        let mut fielders = Fielders::of(scorecard.usual_fielder());
        for man in men {
            if let Fate::OutAt(base) = man.fate {
                fielders = fielders.to(base);
            }
        }
        fielders
    }
}

/// Cuts each man's advance to so many `bases`, and gives the parts that were cut off.
fn split_off_bases_beyond(bases: u8, men: &mut Vec<Advance>) -> Vec<Advance> {
    let mut beyond = Vec::new();
    for man in men.iter_mut() {
        let earned = man
            .from
            .map_or(Base::numbered(bases), |from| from.plus(bases));
        if man.fate.base_reached() > Some(earned) {
            beyond.push(Advance {
                from: Some(earned),
                ..*man
            });
            man.fate = Fate::Safe(earned);
        }
    }
    men.retain(|man| man.from.is_none_or(|from| man.fate != Fate::Safe(from)));
    beyond
}

impl Scorecard {
    /// How a scorer would name the play that it begins with.
    fn kind(&self) -> PlayKind {
        let outcome = match self.result {
            ScoredResult::Swing(outcome) => outcome,
            ScoredResult::StrikeoutWildPitch | ScoredResult::StrikeoutPassedBall => {
                Outcome::Strikeout
            }
            ScoredResult::LineOut => return PlayKind::LineOut,
            ScoredResult::Error => return PlayKind::ReachedOnError,
            ScoredResult::HitByPitch => return PlayKind::HitByPitch,
            ScoredResult::Interference => return PlayKind::Interference,
            ScoredResult::WildPitch => return PlayKind::WildPitch,
            ScoredResult::PassedBall => return PlayKind::PassedBall,
            ScoredResult::Balk => return PlayKind::Balk,
            ScoredResult::PickOff => return PlayKind::PickOff,
        };
        let runners_out = self.moves.iter().filter(|runner| runner.is_out).count();
        let is_batter_out = self.batters_fate().is_some_and(Fate::is_out);
        match outcome {
            Outcome::PopUp => PlayKind::PopOut,
            Outcome::FlyBall => PlayKind::FlyOut,
            Outcome::Strikeout => PlayKind::Strikeout,
            Outcome::Walk => PlayKind::Walk,
            Outcome::GroundBall if !is_batter_out => PlayKind::FieldersChoice,
            Outcome::GroundBall if runners_out == 0 => PlayKind::GroundOut,
            Outcome::GroundBall if runners_out == 1 => PlayKind::DoublePlay,
            Outcome::GroundBall => PlayKind::TriplePlay,
            hit => PlayKind::hit_to(Base::numbered(hit.bases())),
        }
    }

    /// The misplay that is part of that play, as opposed to an error that follows it.
    fn misplay(&self) -> Option<Misplay> {
        match self.result {
            ScoredResult::WildPitch | ScoredResult::StrikeoutWildPitch => Some(Misplay::WildPitch),
            ScoredResult::PassedBall | ScoredResult::StrikeoutPassedBall => {
                Some(Misplay::PassedBall)
            }
            ScoredResult::Balk => Some(Misplay::Balk),
            ScoredResult::Interference => Some(Misplay::Interference),
            ScoredResult::PickOff => self.error.map(Misplay::ThrowingError),
            _ if self.bases_before_error().is_some() => None,
            _ if self.error.is_some_and(Position::is_outfield) => {
                self.error.map(Misplay::DroppedCatch)
            }
            _ => self.error.map(Misplay::FieldingError),
        }
    }

    /// Who is taken to have the ball first, if nobody is named.
    fn usual_fielder(&self) -> Position {
        match self.result {
            ScoredResult::PickOff => Position::Pitcher,
            ScoredResult::WildPitch | ScoredResult::PassedBall => Position::Catcher,
            ScoredResult::Swing(Outcome::FlyBall) => Position::CenterField,
            result if result.is_strikeout() => Position::Catcher,
            result if result.bases() > 0 => Position::CenterField,
            _ => Position::Shortstop,
        }
    }
}
