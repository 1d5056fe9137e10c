//! A play in words.

use super::sentences;
use crate::{
    card::Position,
    game::{Advance, Base, Fate, Misplay, Play, PlayKind, Setup},
};

/// Tells the batter's result and then each runner's, lead runner first.
pub fn describe_play(play: &Play, setup: &Setup) -> String {
    sentences(clauses(play, setup, batters_part(play)))
}

/// A clause for each man in the play. `verb` tells the batter's result, if he has one.
pub(super) fn clauses(play: &Play, setup: &Setup, verb: Option<&str>) -> Vec<String> {
    let name = |player| &setup.card(play.half.batting(), player).name;
    let mut clauses = Vec::new();
    match verb {
        Some(part) => clauses.push(format!("{} {part}{}", name(play.batter), detail(play))),
        None => clauses.extend(misplay_alone(play, setup)),
    }
    for advance in &play.advances {
        let runner = name(advance.runner.player);
        if advance.from.is_some() || goes_further(play, advance) {
            let part = runners_part(play, advance);
            clauses.push(format!("{runner} {part}{}", fielders_of(play, advance)));
        }
    }
    clauses
}

/// What the batter did, or `None` on a play that is the runners' alone.
pub(super) fn batters_part(play: &Play) -> Option<&'static str> {
    Some(match play.kind {
        PlayKind::Strikeout => "strikes out",
        PlayKind::PopOut => "pops out",
        PlayKind::GroundOut => "grounds out",
        PlayKind::FlyOut => "flies out",
        PlayKind::LineOut => "lines out",
        PlayKind::DoublePlay => "grounds into a double play",
        PlayKind::TriplePlay => "grounds into a triple play",
        PlayKind::FieldersChoice => "reaches on a fielder's choice",
        PlayKind::SacrificeBunt => "lays down a sacrifice bunt",
        PlayKind::BuntPopOut => "pops up the bunt",
        PlayKind::Walk => "walks",
        PlayKind::IntentionalWalk => "is walked intentionally",
        PlayKind::HitByPitch => "is hit by the pitch",
        PlayKind::ReachedOnError | PlayKind::Interference => "reaches",
        PlayKind::Single => "singles",
        PlayKind::Double => "doubles",
        PlayKind::Triple => "triples",
        PlayKind::HomeRun if play.before.bases.are_full() => "hits a grand slam!",
        PlayKind::HomeRun => "homers!",
        PlayKind::Steal
        | PlayKind::ExtraBase
        | PlayKind::TagUp
        | PlayKind::TakesSecond
        | PlayKind::WildPitch
        | PlayKind::PassedBall
        | PlayKind::Balk
        | PlayKind::PickOff
        | PlayKind::Error => return None,
    })
}

/// What follows the batter's part: the misplay that let him reach, or where the ball went.
fn detail(play: &Play) -> String {
    if let Some(misplay) = play.misplay {
        let but = if play.kind == PlayKind::Strikeout {
            " but reaches"
        } else {
            ""
        };
        return format!("{but} on {}", misplay_in_words(misplay));
    }
    match (play.kind, play.fielders.positions()) {
        (_, []) | (PlayKind::Strikeout, [_]) | (PlayKind::HomeRun, _) => String::new(),
        (kind, &[fielder, ..]) if kind.is_hit() && fielder.is_outfield() => {
            format!(" to {}", fielder.name())
        }
        (kind, _) if kind.is_hit() => String::new(),
        (PlayKind::PopOut | PlayKind::FlyOut | PlayKind::LineOut, &[fielder]) => {
            format!(" to {}", the_fielder(fielder))
        }
        (_, [_]) => format!(" ({} unassisted)", play.fielders),
        _ => format!(" ({})", play.fielders),
    }
}

/// Tells the misplay of a play in which the batter has no part.
fn misplay_alone(play: &Play, setup: &Setup) -> Option<String> {
    let pitcher = &setup
        .card(play.half.batting().opponent(), play.pitcher)
        .name;
    Some(match play.misplay? {
        Misplay::WildPitch => format!("{pitcher} throws a wild pitch"),
        Misplay::Balk => format!("{pitcher} balks"),
        Misplay::PassedBall => "The pitch gets by the catcher for a passed ball".into(),
        error if play.kind == PlayKind::PickOff => {
            format!("A pick-off goes wrong, on {}", misplay_in_words(error))
        }
        error => format!("The ball gets away, on {}", misplay_in_words(error)),
    })
}

fn misplay_in_words(misplay: Misplay) -> String {
    let error = |kind: &str, fielder: Position| {
        format!("{kind} by {} (E{})", the_fielder(fielder), fielder.number())
    };
    match misplay {
        Misplay::FieldingError(fielder) => error("an error", fielder),
        Misplay::ThrowingError(fielder) => error("a throwing error", fielder),
        Misplay::DroppedCatch(fielder) => error("a ball dropped", fielder),
        Misplay::WildPitch => "a wild pitch".into(),
        Misplay::PassedBall => "a passed ball".into(),
        Misplay::Balk => "a balk".into(),
        Misplay::Interference => "catcher's interference (E2)".into(),
    }
}

/// The man at a position: "the shortstop".
pub(super) fn the_fielder(position: Position) -> String {
    match position {
        Position::FirstBase | Position::SecondBase | Position::ThirdBase => {
            format!("the {}man", position.name())
        }
        _ if position.is_outfield() => format!("the {}er", position.name()),
        _ => format!("the {}", position.name()),
    }
}

/// Whether the batter ends somewhere that his result does not tell.
fn goes_further(play: &Play, batter: &Advance) -> bool {
    match batter.fate {
        Fate::Safe(base) | Fate::OutAt(base) => base > Base::numbered(play.kind.bases()),
        Fate::Out => false,
    }
}

/// The men who put a runner out, unless the batter's part has named them.
fn fielders_of(play: &Play, advance: &Advance) -> String {
    let are_named = play.kind.is_plate_appearance() && !play.kind.is_hit();
    let Some(putout) = play.putouts().find(|putout| putout.advance == advance) else {
        return String::new();
    };
    if are_named {
        return String::new();
    }
    let numbers = putout.fielders.iter().map(|man| man.number().to_string());
    format!(" ({})", numbers.collect::<Vec<_>>().join("-"))
}

fn runners_part(play: &Play, advance: &Advance) -> String {
    let is_caught_off = advance.from.map(Fate::OutAt) == Some(advance.fate);
    match (play.kind, advance.fate) {
        (PlayKind::PickOff, Fate::OutAt(base)) if is_caught_off => format!("is picked off {base}"),
        (_, Fate::OutAt(base)) if is_caught_off => format!("is doubled off {base}"),
        (PlayKind::PickOff, Fate::OutAt(base)) => {
            format!("is picked off, and caught stealing {base}")
        }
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
