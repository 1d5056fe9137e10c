//! What a roll against a table or a rating found, in words.

use super::{event::Names, play::the_fielder, sentence};
use crate::{
    card::Icon,
    game::{Check, Finding, Slip},
};

pub(super) fn describe_check(check: &Check, names: Names) -> String {
    let batter = |player| names.player(check.batting, player);
    let fielder = |player| names.player(check.batting.opponent(), player);
    let face = check.roll.face();
    sentence(match check.finding {
        Finding::HardChance => format!("A roll of {face} makes it a hard chance"),
        Finding::Fielder { player, position } => {
            let position = the_fielder(position);
            format!(
                "On a roll of {face}, the ball goes to {position}, {}",
                fielder(player)
            )
        }
        Finding::Glove { player, limit, .. } => {
            let verdict = if face <= limit {
                "an error"
            } else {
                "no error"
            };
            let name = fielder(player);
            format!("{name} rolls {face} against his Error rating of {limit}: {verdict}")
        }
        Finding::HitBatter {
            batter: player,
            limit,
        } => {
            let verdict = if face <= limit { "is hit" } else { "walks" };
            let name = batter(player);
            format!("A roll of {limit} or less hits the batter. It is {face}, so {name} {verdict}")
        }
        Finding::Control { pitcher, slip } => {
            let name = fielder(pitcher);
            format!(
                "After a pitch of 1, {name} rolls {face} for control: {}",
                slip_in_words(slip)
            )
        }
        Finding::PickOff { runner, limit } => {
            let verdict = if face <= limit {
                "breaks early"
            } else {
                "gets back"
            };
            let name = batter(runner);
            format!(
                "A roll of {limit} or less picks the runner off. It is {face}, so {name} {verdict}"
            )
        }
        Finding::Jump { runner, needed } => {
            let verdict = if face >= needed { "goes" } else { "stays" };
            let name = batter(runner);
            format!("{name} needs {needed} or more for a jump. He rolls {face}, and {verdict}")
        }
    })
}

fn slip_in_words(slip: Slip) -> &'static str {
    match slip {
        Slip::None => "the pitch stands",
        Slip::Balk => "a balk",
        Slip::PassedBall => "a passed ball",
        Slip::WildPitch => "a wild pitch",
        Slip::HurriedThrow => "a hurried pick-off throw",
    }
}

/// What using `icon` gives, to follow a colon.
pub(super) fn icon_effect(icon: Icon) -> &'static str {
    match icon {
        Icon::Strikeout => "a strikeout instead",
        Icon::TwentyWins => "+3 Control for this pitch",
        Icon::Relief => "+3 Control for this inning",
        Icon::CyYoung => "+1 IP for a 1-2-3 inning",
        Icon::GoldGlove => "+10 to this throw",
        Icon::HomeRun => "a home run instead",
        Icon::Slugger => "a double instead",
        Icon::MostValuable => "the swing is rolled again",
        Icon::StolenBase => "a steal with no throw",
        Icon::Rookie | Icon::RookieOfTheYear => "nothing changes",
    }
}
