//! Putouts, assists, errors, double plays and passed balls.

use super::{TeamBox, lines::line_of};
use crate::{
    card::Position,
    game::{Misplay, Play},
};

/// What one man did in the field in a game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FieldingLine {
    pub putouts: u16,
    pub assists: u16,
    pub errors: u16,
    /// The double plays in which he had a putout or an assist.
    pub double_plays: u16,
    pub passed_balls: u16,
}

impl TeamBox {
    /// Credits this side's fielders with the last of `parts`, which a scorer counts as one play.
    pub(super) fn add_fielding(&mut self, parts: &[&Play]) {
        let Some(play) = parts.last() else {
            return;
        };
        for putout in play.putouts() {
            let Some((&last, throwers)) = putout.fielders.split_last() else {
                continue;
            };
            self.fielder(last, play).putouts += 1;
            // A man who throws twice in a rundown has one assist.
            for position in Position::NUMBERED {
                if throwers.contains(&position) {
                    self.fielder(position, play).assists += 1;
                }
            }
        }
        if let Some(position) = play.misplay.and_then(Misplay::error_by) {
            self.fielder(position, play).errors += 1;
        }
        if play.misplay == Some(Misplay::PassedBall) {
            self.fielder(Position::Catcher, play).passed_balls += 1;
        }

        let outs: u16 = parts.iter().map(|part| part.outs()).sum();
        if play.outs() > 0 && outs == 2 {
            for position in Position::NUMBERED {
                let mut putouts = parts.iter().flat_map(|part| part.putouts());
                if putouts.any(|putout| putout.fielders.contains(&position)) {
                    self.fielder(position, play).double_plays += 1;
                }
            }
        }
    }

    fn fielder(&mut self, position: Position, play: &Play) -> &mut FieldingLine {
        let spot = self.order.iter().find(|spot| spot.position == position);
        let player = match spot {
            Some(spot) if position != Position::Pitcher => spot.player,
            _ => play.pitcher,
        };
        line_of(&mut self.fielding, player)
    }

    /// The errors that the side made.
    pub fn errors(&self) -> u16 {
        self.fielding.iter().map(|(_, line)| line.errors).sum()
    }
}
