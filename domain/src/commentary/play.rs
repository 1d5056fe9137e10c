//! A play in words.

use super::sentences;
use crate::game::{Advance, Base, Fate, Play, PlayKind, Setup};

/// Tells the batter's result and then each runner's, lead runner first.
pub fn describe_play(play: &Play, setup: &Setup) -> String {
    let name = |player| &setup.card(play.half.batting(), player).name;
    let mut clauses = Vec::new();
    if let Some(part) = batters_part(play) {
        clauses.push(format!("{} {part}", name(play.batter)));
    }
    for advance in &play.advances {
        if advance.from.is_some() {
            let runner = name(advance.runner.player);
            clauses.push(format!("{runner} {}", runners_part(play, advance)));
        }
    }
    sentences(clauses)
}

/// What the batter did, or `None` on a play that is the runners' alone.
fn batters_part(play: &Play) -> Option<&'static str> {
    Some(match play.kind {
        PlayKind::Strikeout => "strikes out",
        PlayKind::PopOut => "pops out",
        PlayKind::GroundOut => "grounds out",
        PlayKind::FlyOut => "flies out",
        PlayKind::DoublePlay => "grounds into a double play",
        PlayKind::FieldersChoice => "reaches on a fielder's choice",
        PlayKind::SacrificeBunt => "lays down a sacrifice bunt",
        PlayKind::BuntPopOut => "pops up the bunt",
        PlayKind::Walk => "walks",
        PlayKind::IntentionalWalk => "is walked intentionally",
        PlayKind::Single => "singles",
        PlayKind::Double => "doubles",
        PlayKind::Triple => "triples",
        PlayKind::HomeRun if play.before.bases.are_full() => "hits a grand slam!",
        PlayKind::HomeRun => "homers!",
        PlayKind::Steal | PlayKind::ExtraBase | PlayKind::TagUp | PlayKind::TakesSecond => {
            return None;
        }
    })
}

fn runners_part(play: &Play, advance: &Advance) -> String {
    match (play.kind, advance.fate) {
        (PlayKind::Steal, Fate::OutAt(base)) => format!("is caught stealing {base}"),
        (PlayKind::Steal, Fate::Safe(base)) if play.outs() == 0 => format!("steals {base}"),
        (PlayKind::TakesSecond, _) => "takes second without a throw".into(),
        (PlayKind::TagUp, Fate::Safe(Base::Home)) => "tags up and scores".into(),
        (PlayKind::TagUp, Fate::Safe(base)) => format!("tags up and takes {base}"),
        (PlayKind::TagUp | PlayKind::ExtraBase, Fate::OutAt(base)) => {
            format!("is thrown out at {base}")
        }
        (_, Fate::Safe(Base::Home)) => "scores".into(),
        (_, Fate::Safe(base)) => format!("goes to {base}"),
        (_, Fate::OutAt(base)) => format!("is out at {base}"),
        (_, Fate::Out) => "is out".into(),
    }
}
