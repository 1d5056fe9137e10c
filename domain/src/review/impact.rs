//! What each man added to his side's chance of winning.

use std::collections::HashMap;

use super::Review;
use crate::{
    forecast::EvenGame,
    game::{Play, RosterSlot, Setup, Side},
};

/// Which end of a play a man was on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// At bat or on the bases.
    Batting,
    Pitching,
}

/// One man's part in one role, over a game or many.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Impact {
    pub win_probability_added: f64,
    /// The sum of the leverage of his plate appearances, or of the batters whom he faced.
    pub leverage: f64,
}

/// Each man's impact. `plays` are those that stand, as the review has them.
///
/// A play's swing counts against the pitcher. It goes to the batter for all that follows from his
/// turn, and to the lead runner for what happens between turns. It is the swing in a game of
/// average men, so that a star gets the credit for his card.
pub fn impacts<'a>(
    setup: &Setup,
    review: &Review,
    plays: impl IntoIterator<Item = &'a Play>,
) -> HashMap<(Side, RosterSlot, Role), Impact> {
    let even_game = EvenGame::like(setup);
    let mut impacts = HashMap::<_, Impact>::new();
    let mut last_chance = None;
    let mut last_credit: Option<(&Play, RosterSlot)> = None;
    for (play, reviewed) in plays.into_iter().zip(&review.plays) {
        let chance_at = |situation| even_game.home_chance(play.inning, play.half, situation);
        // Each play goes on from the last, so that the swings add up exactly.
        let before = last_chance.unwrap_or_else(|| chance_at(play.before));
        let after = chance_at(play.after);
        last_chance = Some(after);
        let home_swing = after - before;
        let batting = play.half.batting();
        let swing = match batting {
            Side::Home => home_swing,
            Side::Away => -home_swing,
        };
        let hitter = match last_credit {
            Some((earlier, hitter)) if play.continues(earlier) => hitter,
            _ => maker(play),
        };
        last_credit = Some((play, hitter));
        let leverage = if play.kind.is_plate_appearance() {
            reviewed.leverage
        } else {
            0.0
        };
        for (man, added) in [
            ((batting, hitter, Role::Batting), swing),
            ((batting.opponent(), play.pitcher, Role::Pitching), -swing),
        ] {
            let impact = impacts.entry(man).or_default();
            impact.win_probability_added += added;
            impact.leverage += leverage;
        }
    }
    impacts
}

/// The batter of a plate appearance, or else the lead runner.
fn maker(play: &Play) -> RosterSlot {
    match play.advances.first() {
        Some(lead) if !play.kind.is_plate_appearance() => lead.runner.player,
        _ => play.batter,
    }
}
