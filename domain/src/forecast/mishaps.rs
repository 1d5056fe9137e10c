//! The chances of misplays and pick-offs, as the model of a turn at bat needs them.

use crate::game::{Ball, Gloves, GroundBallHold};

/// What one batter can expect of the defence's gloves. The default is a game with misplays off.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mishaps {
    /// The chance that a pitch gives the runners a base.
    pub(super) slip: f32,
    /// The chances that a ground ball is an error for one base, and for two.
    pub(super) ground_ball: [f32; 2],
    /// The chance that a ground ball is a line-drive double play instead, if it can be.
    pub(super) line_drive: f32,
    pub(super) fly_ball: f32,
    pub(super) pop_up: f32,
    pub(super) hit: f32,
    /// The chances that a ground ball with first open holds the man on second, and that it holds
    /// everyone.
    pub(super) holds: [f32; 2],
}

impl Mishaps {
    pub fn new(gloves: &Gloves, is_left_handed: bool) -> Self {
        let errors = |ball| gloves.error_odds(ball, is_left_handed);
        let ground_ball = errors(Ball::Ground);
        let [_, man_on_second, everyone] = GroundBallHold::shares(is_left_handed);
        Self {
            slip: gloves.chance_of_a_slip() as f32 / 20.0,
            ground_ball: [ground_ball.one_base as f32, ground_ball.two_bases as f32],
            line_drive: gloves.chance_of_a_line_drive(is_left_handed) as f32,
            fly_ball: errors(Ball::Fly).any() as f32,
            pop_up: errors(Ball::PopUp).any() as f32,
            hit: errors(Ball::Hit).any() as f32,
            holds: [man_on_second as f32, everyone as f32],
        }
    }
}
