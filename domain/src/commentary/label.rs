//! The words on a choice's button, and the odds that are shown beside it.

use super::{check::icon_effect, toward};
use crate::game::{
    Alignment, Base, Choice, Contest, Fate, Game, IconMoment, Move, Phase, Runners, Scorecard,
};

/// What a button for `choice` says, as an answer to the pending decision of `game`.
pub fn label(game: &Game, choice: &Choice) -> String {
    let state = game.state();
    let hitter = |player| &game.card(state.batting(), player).name;
    let pitcher = |player| &game.card(state.fielding(), player).name;
    let batter = hitter(state.batter());
    let runner = |base| runner_name(game, base);
    match choice {
        Choice::Pitch(Alignment::Normal) => "Pitch".into(),
        Choice::Pitch(Alignment::InfieldIn) => "Pitch with the infield in".into(),
        Choice::Pitch(Alignment::OutfieldShallow) => "Pitch with the outfield shallow".into(),
        Choice::Pitch(Alignment::OutfieldDeep) => "Pitch with the outfield deep".into(),
        Choice::IntentionalWalk => format!("Walk {batter} intentionally"),
        Choice::Relieve(reliever) => format!("Bring in {} to pitch", pitcher(*reliever)),
        Choice::FixLineup(mound) => format!("Take the field with {} pitching", pitcher(*mound)),
        Choice::SwingAway => "Swing away".into(),
        Choice::Bunt => "Bunt".into(),
        Choice::HitAndRun => "Hit and run".into(),
        Choice::Steal(runners) if runners.trail.is_some() => {
            format!("Double steal: {}", describe_runners(game, *runners))
        }
        Choice::Steal(runners) => {
            format!(
                "Steal {} with {}",
                runners.lead.next(),
                runner(runners.lead)
            )
        }
        Choice::PinchHit(player) => format!("Have {} bat for {batter}", hitter(*player)),
        Choice::PinchRun(base, player) => {
            format!("Have {} run for {}", hitter(*player), runner(*base))
        }
        Choice::Hold => "Hold".into(),
        Choice::Send(runners) => format!("Send {}", describe_runners(game, *runners)),
        Choice::ThrowAt(from) => format!("Throw {} to get {}", toward(from.next()), runner(*from)),
        Choice::TakeOutAtFirst => "Take the out at first".into(),
        Choice::Substitute(_) => "Change the lineup".into(),
        Choice::Select(outcome) => outcome.name().into(),
        Choice::Declare(declared) => describe_scorecard(game, &declared.into()),
        Choice::Score(scorecard) => describe_scorecard(game, scorecard),
        Choice::UseIcon(icon, player) => {
            let side = game
                .decision()
                .map_or(state.batting(), |decision| decision.side);
            let name = &game.card(side, *player).name;
            format!("Use the {icon} icon of {name}: {}", icon_effect(*icon))
        }
        Choice::KeepIcons => match state.phase {
            Phase::Icon(IconMoment::PitchersAnswer(swing) | IconMoment::BattersAnswer(swing)) => {
                format!("Let the {} stand", swing.outcome.name().to_lowercase())
            }
            _ => "Throw without an icon".into(),
        },
    }
}

fn runner_name(game: &Game, base: Base) -> &str {
    let state = game.state();
    match state.bases.on(base) {
        Some(runner) => &game.card(state.batting(), runner.player).name,
        None => "the runner",
    }
}

/// Says who is going where: "Ruth home and Gehrig to third".
fn describe_runners(game: &Game, runners: Runners) -> String {
    let describe = |from: Base| format!("{} {}", runner_name(game, from), toward(from.next()));
    let clauses: Vec<_> = runners.iter().map(describe).collect();
    clauses.join(" and ")
}

fn describe_scorecard(game: &Game, declared: &Scorecard) -> String {
    let mut clauses = vec![declared.result.name().to_owned()];
    for &Move { from, to, is_out } in &declared.moves {
        let runner = runner_name(game, from);
        if is_out {
            clauses.push(format!("{runner} out at {to}"));
        } else {
            clauses.push(format!("{runner} {}", toward(to)));
        }
    }
    match declared.batter {
        Some(Fate::Safe(Base::First)) => clauses.push("the batter safe".into()),
        Some(Fate::Safe(base)) => clauses.push(format!("the batter {}", toward(base))),
        Some(Fate::OutAt(base)) => clauses.push(format!("the batter out at {base}")),
        Some(Fate::Out) | None => {}
    }
    if !declared.fielders.is_empty() {
        clauses.push(declared.fielders.to_string());
    }
    if let Some(fielder) = declared.error {
        clauses.push(format!("E{}", fielder.number()));
    }
    clauses.join(", ")
}

/// The chance on which `choice` rests, in words, as the side that makes it sees it.
///
/// Of two runners, it gives the worse chance. It is `None` if the choice risks no pitch or throw.
pub fn odds(game: &Game, choice: &Choice) -> Option<String> {
    if *choice == Choice::Bunt {
        let throw = game.setup().rules.contests.bunt_contest()?;
        return Some(odds_for_offence(
            throw,
            "that the lead runner is safe",
            "out",
        ));
    }
    let contests = game.stakes(choice).into_iter().map(|(_, contest)| contest);
    let Some(throw) = contests.min_by_key(|contest| contest.roll_needed()) else {
        let pitch = game.pitch_contest(choice)?;
        return Some(odds_for_offence(pitch, "of advantage", "lost"));
    };
    match choice {
        Choice::ThrowAt(_) => Some(odds_of_an_out(throw)),
        Choice::Steal(_) => {
            let if_he_goes = odds_for_offence(throw, "to be safe", "out");
            Some(match game.setup().rules.contests.jump_needed() {
                Some(needed) => format!("{if_he_goes}, if he gets a jump on {needed}+"),
                None => if_he_goes,
            })
        }
        _ => Some(odds_for_offence(throw, "to be safe", "out")),
    }
}

fn odds_for_offence(contest: Contest, success: &str, failure: &str) -> String {
    if contest.is_always_safe() {
        return format!("100% chance {success}");
    }
    if contest.is_never_safe() {
        return format!("no chance {success}");
    }
    let percent = safe_percent(contest);
    let roll = contest.roll_needed();
    format!("{percent}% chance {success} ({failure} on a roll of {roll}+)")
}

fn odds_of_an_out(throw: Contest) -> String {
    if throw.is_always_safe() {
        return "no chance of an out".into();
    }
    let percent = 100.0 - safe_percent(throw);
    let roll = throw.roll_needed();
    format!("{percent}% chance of an out (on a roll of {roll}+)")
}

fn safe_percent(contest: Contest) -> f64 {
    (contest.safe_chance() * 100.0).round()
}
