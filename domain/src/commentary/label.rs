use super::toward;
use crate::game::{Alignment, Choice, Game, Runners};

/// What a button for `choice` says, as an answer to the pending decision of `game`.
pub fn label(game: &Game, choice: &Choice) -> String {
    let state = game.state();
    let hitter = |player| &game.card(state.batting(), player).name;
    let pitcher = |player| &game.card(state.fielding(), player).name;
    let runner = |base| {
        state
            .bases
            .on(base)
            .map_or("the runner", |runner| hitter(runner.player))
    };
    let going = |runners: &Runners| {
        runners
            .iter()
            .map(|from| format!("{} {}", runner(from), toward(from.next())))
            .collect::<Vec<_>>()
            .join(" and ")
    };
    match choice {
        Choice::Pitch(Alignment::Normal) => "Pitch".into(),
        Choice::Pitch(Alignment::InfieldIn) => "Pitch with the infield in".into(),
        Choice::Pitch(Alignment::OutfieldShallow) => "Pitch with the outfield shallow".into(),
        Choice::Pitch(Alignment::OutfieldDeep) => "Pitch with the outfield deep".into(),
        Choice::IntentionalWalk => format!("Walk {} intentionally", hitter(state.batter())),
        Choice::Relieve(reliever) => format!("Bring in {} to pitch", pitcher(*reliever)),
        Choice::FixLineup(mound) => format!("Take the field with {} pitching", pitcher(*mound)),
        Choice::SwingAway => "Swing away".into(),
        Choice::Bunt => "Bunt".into(),
        Choice::HitAndRun => "Hit and run".into(),
        Choice::Steal(runners) if runners.trail.is_some() => {
            format!("Double steal: {}", going(runners))
        }
        Choice::Steal(runners) => {
            format!(
                "Steal {} with {}",
                runners.lead.next(),
                runner(runners.lead)
            )
        }
        Choice::PinchHit(player) => {
            format!(
                "Have {} bat for {}",
                hitter(*player),
                hitter(state.batter())
            )
        }
        Choice::PinchRun(base, player) => {
            format!("Have {} run for {}", hitter(*player), runner(*base))
        }
        Choice::Hold => "Hold".into(),
        Choice::Send(runners) => format!("Send {}", going(runners)),
        Choice::ThrowAt(from) => format!("Throw {} to get {}", toward(from.next()), runner(*from)),
        Choice::TakeOutAtFirst => "Take the out at first".into(),
        Choice::Substitute(_) => "Change the lineup".into(),
        Choice::Select(outcome) => outcome.name().into(),
        Choice::Declare(declared) => {
            let moves = declared.moves.iter().map(|made| match made.is_out {
                true => format!(", {} out at {}", runner(made.from), made.to),
                false => format!(", {} {}", runner(made.from), toward(made.to)),
            });
            let batter = if declared.is_batter_safe {
                ", the batter safe"
            } else {
                ""
            };
            format!(
                "{}{}{batter}",
                declared.outcome.name(),
                moves.collect::<String>()
            )
        }
    }
}

/// The roll on which `choice` rests, from the side of whoever makes it. Of two runners, it gives the worse chance.
pub fn odds(game: &Game, choice: &Choice) -> Option<String> {
    let runner = game
        .stakes(choice)
        .into_iter()
        .map(|(_, contest)| contest)
        .min_by_key(|contest| contest.roll_needed());
    let (contest, prize, setback) = match runner {
        Some(contest) => (contest, "to be safe", "out"),
        None => (game.pitch_contest(choice)?, "of advantage", "lost"),
    };
    let roll = contest.roll_needed();
    let percent = (contest.safe_chance() * 100.0).round();
    Some(match choice {
        Choice::ThrowAt(_) if contest.is_always_safe() => "no chance of an out".into(),
        Choice::ThrowAt(_) => {
            format!(
                "{}% chance of an out (on a roll of {roll}+)",
                100.0 - percent
            )
        }
        _ if contest.is_always_safe() => format!("100% chance {prize}"),
        _ if contest.is_never_safe() => format!("no chance {prize}"),
        _ => format!("{percent}% chance {prize} ({setback} on a roll of {roll}+)"),
    })
}
