//! The game in words: a line for each event, and a label for each option.

mod label;
mod play;

pub use label::{label, odds};
pub use play::describe_play;

use crate::game::{
    Advantage, Base, Decider, Ending, Event, Half, RosterSlot, Setup, Side, Substitution,
    SubstitutionRole,
};

/// One line on `event`. `setup` is `None` for a game that has not started.
pub fn describe(event: &Event, setup: Option<&Setup>) -> String {
    let team = |side| match (setup, side) {
        (Some(setup), _) => setup.rosters[side].name(),
        (None, Side::Home) => "The home side",
        (None, Side::Away) => "The visiting side",
    };
    let name = |side, player| setup.map_or("", |setup| &setup.card(side, player).name);
    match event {
        Event::Accepted => "The challenge is accepted.".into(),
        Event::Vacated => "The game is open to another opponent again.".into(),
        Event::Readied { side: Side::Home } => "The home side is ready.".into(),
        Event::Readied { side: Side::Away } => "The visiting side is ready.".into(),
        Event::Abandoned { side: Some(side) } => format!("{} calls the game off.", team(*side)),
        Event::Abandoned { side: None } => "The game is called off.".into(),
        Event::Lapsed => "The game did not start in time, and is called off.".into(),
        Event::Paused => "A commissioner pauses the game.".into(),
        Event::Resumed => "A commissioner resumes the game.".into(),
        Event::Undone { side, .. } => {
            format!("The last decision for {} is taken back.", team(*side))
        }
        Event::Penalised { side } => {
            format!(
                "Time is up: the next roll for {} counts as a 1.",
                team(*side)
            )
        }
        Event::RollOverridden { side, .. } => {
            format!("As a penalty, the roll for {} counts as a 1.", team(*side))
        }
        Event::Started => format!("Play ball: {} at {}.", team(Side::Away), team(Side::Home)),
        Event::HalfStarted { inning, half } => {
            format!(
                "{}: {} at bat.",
                half_inning(*half, *inning),
                team(half.batting())
            )
        }
        Event::RunnerPlaced { side, player } => {
            format!("{} starts the inning on second.", name(*side, *player))
        }
        Event::Decided {
            side,
            label,
            by: Decider::BenchCoach,
            ..
        } => sentences([format!(
            "Time is up, and the bench coach decides for {}: {label}",
            team(*side)
        )]),
        Event::Decided { side, label, .. } => sentences([format!("{}: {label}", team(*side))]),
        Event::LineupChanged {
            side,
            substitutions,
        } => {
            sentences(substitutions.iter().map(|substitution| {
                describe_substitution(substitution, |player| name(*side, player))
            }))
        }
        Event::DiceRolled { roll, side, .. } => {
            format!("Roll for {}: {}.", team(*side), roll.face())
        }
        Event::Pitched(pitch) => {
            let pitcher = name(pitch.batting.opponent(), pitch.pitcher);
            let batter = name(pitch.batting, pitch.batter);
            let winner = if pitch.advantage == Advantage::Pitcher {
                pitcher
            } else {
                batter
            };
            sentences([format!(
                "The pitch from {pitcher} totals {} against On-Base {}, so {winner} has the advantage",
                pitch.contest.total(pitch.roll),
                pitch.contest.target
            )])
        }
        Event::Swung(swing) => {
            let chart = if swing.chart == Advantage::Pitcher {
                "the pitcher's"
            } else {
                "his own"
            };
            format!(
                "{} rolls {} on {chart} chart: {}.",
                name(swing.batting, swing.batter),
                swing.roll.face(),
                swing.outcome
            )
        }
        Event::DiceShown {
            batting,
            batter,
            selection,
        } => {
            let card = match selection.card {
                Some(Advantage::Pitcher) => "the pitcher's card",
                Some(Advantage::Batter) => "his own card",
                None => "the cards",
            };
            format!(
                "{} rolls {selection}, to be read off {card}.",
                name(*batting, *batter)
            )
        }
        Event::Thrown(throw) => {
            let total = throw.contest.total(throw.roll);
            let call = if throw.is_out { "out" } else { "safe" };
            format!(
                "The throw {} totals {total} against the runner's {}, so {} is {call}.",
                toward(throw.to),
                throw.contest.target,
                name(throw.batting, throw.runner)
            )
        }
        Event::Played(play) => setup
            .map(|setup| describe_play(play, setup))
            .unwrap_or_default(),
        Event::HalfEnded {
            inning,
            half,
            runs,
            left_on_base,
        } => {
            format!(
                "{} is over: {runs} run{}, {left_on_base} left on base.",
                half_inning(*half, *inning),
                if *runs == 1 { "" } else { "s" }
            )
        }
        Event::Ended { result, score, .. } => {
            let winner = result.winner;
            let loser = result.winner.opponent();
            let line = format!(
                "{} {}, {} {}",
                team(winner),
                score[winner],
                team(loser),
                score[loser]
            );
            match result.ending {
                Ending::LastOut => format!("Final: {line}."),
                Ending::WalkOff => format!("A walk-off! Final: {line}."),
                Ending::Forfeit => format!("Forfeited by {}. The score was {line}.", team(loser)),
                Ending::Concession => format!("Conceded by {}. The score was {line}.", team(loser)),
            }
        }
    }
}

fn describe_substitution<'a>(
    substitution: &Substitution,
    name: impl Fn(RosterSlot) -> &'a str,
) -> String {
    let player = name(substitution.player);
    match (substitution.role, substitution.replaces.map(&name)) {
        (SubstitutionRole::Fielder(position), Some(replaced)) => {
            format!("{player} replaces {replaced}, at {}", position.name())
        }
        (SubstitutionRole::Fielder(position), None) => {
            format!("{player} is now at {}", position.name())
        }
        (SubstitutionRole::PinchHitter, replaced) => {
            format!("{player} bats for {}", replaced.unwrap_or_default())
        }
        (SubstitutionRole::PinchRunner, replaced) => {
            format!("{player} runs for {}", replaced.unwrap_or_default())
        }
    }
}

/// Ends each clause with one full stop, which a name such as "Jr." may have brought already.
fn sentences(clauses: impl IntoIterator<Item = String>) -> String {
    let stopped = clauses.into_iter().map(|clause| {
        if clause.ends_with(['.', '!']) {
            clause
        } else {
            clause + "."
        }
    });
    stopped.collect::<Vec<_>>().join(" ")
}

/// "home", or "to third".
fn toward(base: Base) -> String {
    if base == Base::Home {
        base.to_string()
    } else {
        format!("to {base}")
    }
}

pub fn half_inning(half: Half, inning: u16) -> String {
    let suffix = match (inning % 10, inning % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    format!(
        "{} of the {inning}{suffix}",
        if half == Half::Top { "Top" } else { "Bottom" }
    )
}
