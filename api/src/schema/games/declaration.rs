//! The input with which the offence declares a whole play.

use async_graphql::{Enum, ID, InputObject};
use domain::game::{self as rules, Fate, Fielders, MOST_FIELDERS, Move, Scorecard, ScoredResult};
use service::Code;

use super::enums::Base;
use crate::schema::cards::{ChartResult, Position};

/// A result read off a card, with all that it does. Give either `result` or `play`.
#[derive(InputObject)]
pub(super) struct GameResultDeclareInput {
    /// The game.
    pub game_id: ID,
    /// The decision that it answers.
    pub decision_id: ID,
    /// What the batter does, if a chart could say it.
    result: Option<ChartResult>,
    /// What happens, if no chart could say it.
    play: Option<DeclaredPlay>,
    /// A runner who is not named stays where he is. With a `play` and no moves at all, the runners whom it forces or awards a base take one.
    #[graphql(default)]
    moves: Vec<RunnerMoveInput>,
    /// For a ground ball that retires a runner instead, or a strikeout on which the batter reaches on an error.
    #[graphql(default)]
    is_batter_safe: bool,
    /// Where the batter goes, if that is further than the result puts him.
    batter_to: Option<Base>,
    /// Whether he is out at `batterTo`, trying for more.
    #[graphql(default)]
    is_batter_out: bool,
    /// Who handled the ball on the outs, in order. With misplays on, the usual men are credited if none are named.
    #[graphql(default)]
    fielders: Vec<Position>,
    /// Who made an error. On a hit or an out, it accounts for the bases beyond those that the result gives.
    error_by: Option<Position>,
}

/// What a runner does.
#[derive(InputObject)]
struct RunnerMoveInput {
    /// Where he stands.
    from: Base,
    /// Where he goes. For a man who is picked off or doubled off, it is where he stands.
    to: Base,
    /// Whether he is out there.
    #[graphql(default)]
    is_out: bool,
}

/// A play that no chart has. Later releases add values.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
enum DeclaredPlay {
    /// The batter lines out.
    LineOut,
    /// The batter reaches on an error. It needs `errorBy`.
    Error,
    /// The batter is hit by the pitch.
    HitByPitch,
    /// The batter is given first on catcher's interference.
    Interference,
    /// The batter strikes out, and reaches on a wild pitch.
    StrikeoutWildPitch,
    /// The batter strikes out, and reaches on a passed ball.
    StrikeoutPassedBall,
    /// Runners move on a wild pitch, and the same batter stays up.
    WildPitch,
    /// Runners move on a passed ball, and the same batter stays up.
    PassedBall,
    /// Every runner is given a base, and the same batter stays up.
    Balk,
    /// A runner is picked off, or moves up on an error. The same batter stays up.
    PickOff,
}

impl From<DeclaredPlay> for ScoredResult {
    fn from(play: DeclaredPlay) -> Self {
        match play {
            DeclaredPlay::LineOut => Self::LineOut,
            DeclaredPlay::Error => Self::Error,
            DeclaredPlay::HitByPitch => Self::HitByPitch,
            DeclaredPlay::Interference => Self::Interference,
            DeclaredPlay::StrikeoutWildPitch => Self::StrikeoutWildPitch,
            DeclaredPlay::StrikeoutPassedBall => Self::StrikeoutPassedBall,
            DeclaredPlay::WildPitch => Self::WildPitch,
            DeclaredPlay::PassedBall => Self::PassedBall,
            DeclaredPlay::Balk => Self::Balk,
            DeclaredPlay::PickOff => Self::PickOff,
        }
    }
}

impl GameResultDeclareInput {
    pub fn scorecard(&self) -> service::Result<Scorecard> {
        let moves = self.moves.iter().map(|runner| Move {
            from: runner.from.into(),
            to: runner.to.into(),
            is_out: runner.is_out,
        });
        Ok(Scorecard {
            result: self.scored_result()?,
            moves: moves.collect(),
            batter: self.batters_fate()?,
            fielders: self.fielders()?,
            error: self.error_by.map(Into::into),
        })
    }

    fn scored_result(&self) -> service::Result<ScoredResult> {
        match (self.result, self.play) {
            (Some(outcome), None) => Ok(ScoredResult::Swing(outcome.into())),
            (None, Some(play)) => Ok(play.into()),
            _ => {
                let message = "Give either a result or a play.";
                Err(Code::InvalidInput.at("result", message).into())
            }
        }
    }

    fn batters_fate(&self) -> service::Result<Option<Fate>> {
        match (self.batter_to, self.is_batter_out, self.is_batter_safe) {
            (Some(base), true, false) => Ok(Some(Fate::OutAt(base.into()))),
            (Some(base), false, _) => Ok(Some(Fate::Safe(base.into()))),
            (None, false, is_safe) => Ok(is_safe.then_some(Fate::Safe(rules::Base::First))),
            (_, true, _) => {
                let message = "A batter who is out trying for more needs a base, and is not safe.";
                Err(Code::IllegalMove.at("batterTo", message).into())
            }
        }
    }

    fn fielders(&self) -> service::Result<Fielders> {
        let positions: Vec<_> = self.fielders.iter().copied().map(Into::into).collect();
        Fielders::new(&positions).ok_or_else(|| {
            let message = format!(
                "Name at most {MOST_FIELDERS} fielders. Nobody throws to himself, and the DH does not field."
            );
            Code::IllegalMove.at("fielders", message).into()
        })
    }
}
