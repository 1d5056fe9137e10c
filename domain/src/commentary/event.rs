//! One line of commentary for each event of a game.

use super::{
    check::{describe_check, icon_effect},
    describe_play, half_inning, sentence, sentences, toward,
};
use crate::game::{
    Advantage, Decider, Ending, Event, Final, PerSide, Pitch, RosterSlot, Selection, Setup, Side,
    Substitution, SubstitutionRole, Swing, Throw,
};

/// One line on `event`. `setup` is `None` for a game that has not started.
pub fn describe(event: &Event, setup: Option<&Setup>) -> String {
    let names = Names { setup };
    match event {
        Event::Accepted => "The challenge is accepted.".into(),
        Event::Vacated => "The game is open to another opponent again.".into(),
        Event::Readied { side: Side::Home } => "The home side is ready.".into(),
        Event::Readied { side: Side::Away } => "The visiting side is ready.".into(),
        Event::Abandoned { side: Some(side) } => {
            format!("{} calls the game off.", names.team(*side))
        }
        Event::Abandoned { side: None } => "The game is called off.".into(),
        Event::Lapsed => "The game did not start in time, and is called off.".into(),
        Event::Paused => "A commissioner pauses the game.".into(),
        Event::Resumed => "A commissioner resumes the game.".into(),
        Event::Undone { side, .. } => {
            format!("The last decision for {} is taken back.", names.team(*side))
        }
        Event::Penalised { side } => {
            let team = names.team(*side);
            format!("Time is up: the next roll for {team} counts as a 1.")
        }
        Event::RollOverridden { side, .. } => {
            let team = names.team(*side);
            format!("As a penalty, the roll for {team} counts as a 1.")
        }
        Event::Started => {
            let away = names.team(Side::Away);
            let home = names.team(Side::Home);
            format!("Play ball: {away} at {home}.")
        }
        Event::HalfStarted { inning, half } => {
            let team = names.team(half.batting());
            format!("{}: {team} at bat.", half_inning(*half, *inning))
        }
        Event::RunnerPlaced { side, player } => {
            let runner = names.player(*side, *player);
            format!("{runner} starts the inning on second.")
        }
        Event::Decided {
            side, label, by, ..
        } => describe_decision(names.team(*side), label, *by),
        Event::LineupChanged {
            side,
            substitutions,
        } => {
            let describe = |substitution| describe_substitution(substitution, *side, names);
            sentences(substitutions.iter().map(describe))
        }
        Event::DiceRolled { roll, side, .. } => {
            format!("Roll for {}: {}.", names.team(*side), roll.face())
        }
        Event::Pitched(pitch) => describe_pitch(pitch, names),
        Event::Swung(swing) => describe_swing(swing, names),
        Event::DiceShown {
            batting,
            batter,
            selection,
        } => describe_dice(names.player(*batting, *batter), selection),
        Event::Thrown(throw) => describe_throw(throw, names),
        Event::Played(play) => match setup {
            Some(setup) => describe_play(play, setup),
            None => String::new(),
        },
        Event::HalfEnded {
            inning,
            half,
            runs,
            left_on_base,
        } => {
            let half = half_inning(*half, *inning);
            let plural = if *runs == 1 { "" } else { "s" };
            format!("{half} is over: {runs} run{plural}, {left_on_base} left on base.")
        }
        Event::Ended { result, score, .. } => describe_ending(*result, *score, names),
        Event::Checked(check) => describe_check(check, names),
        Event::IconUsed { side, player, icon } => {
            let player = names.player(*side, *player);
            format!("{player} uses his {icon} icon: {}.", icon_effect(*icon))
        }
        Event::RollCalled { side, roll } => {
            format!(
                "The {} roll is called for by {}",
                roll.name,
                sentence(names.team(*side).into())
            )
        }
        Event::RollShown { name, faces, .. } => {
            let faces: Vec<_> = faces.iter().map(u8::to_string).collect();
            format!("The {name} roll gives {}.", faces.join(", "))
        }
    }
}

/// The names of a game's teams and players, with stand-ins until it has a setup.
#[derive(Clone, Copy)]
pub(super) struct Names<'a> {
    setup: Option<&'a Setup>,
}

impl<'a> Names<'a> {
    fn team(self, side: Side) -> &'a str {
        match (self.setup, side) {
            (Some(setup), _) => setup.rosters[side].name(),
            (None, Side::Home) => "The home side",
            (None, Side::Away) => "The visiting side",
        }
    }

    pub(super) fn player(self, side: Side, player: RosterSlot) -> &'a str {
        self.setup
            .map_or("", |setup| &setup.card(side, player).name)
    }
}

fn describe_decision(team: &str, label: &str, by: Decider) -> String {
    if by == Decider::BenchCoach {
        sentence(format!(
            "Time is up, and the bench coach decides for {team}: {label}"
        ))
    } else {
        sentence(format!("{team}: {label}"))
    }
}

fn describe_substitution(substitution: &Substitution, side: Side, names: Names) -> String {
    let player = names.player(side, substitution.player);
    let replaced = substitution.replaces.map(|other| names.player(side, other));
    match (substitution.role, replaced) {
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

fn describe_pitch(pitch: &Pitch, names: Names) -> String {
    let pitcher = names.player(pitch.batting.opponent(), pitch.pitcher);
    let winner = match pitch.advantage {
        Advantage::Pitcher => pitcher,
        Advantage::Batter => names.player(pitch.batting, pitch.batter),
    };
    let total = pitch.contest.total(pitch.roll);
    let on_base = pitch.contest.target;
    format!(
        "The pitch from {pitcher} totals {total} against On-Base {on_base}, \
         so {winner} has the advantage."
    )
}

fn describe_swing(swing: &Swing, names: Names) -> String {
    let batter = names.player(swing.batting, swing.batter);
    let face = swing.roll.face();
    let whose = match swing.chart {
        Advantage::Pitcher => "the pitcher's",
        Advantage::Batter => "his own",
    };
    format!("{batter} rolls {face} on {whose} chart: {}.", swing.outcome)
}

fn describe_dice(batter: &str, selection: &Selection) -> String {
    let card = match selection.card {
        Some(Advantage::Pitcher) => "the pitcher's card",
        Some(Advantage::Batter) => "his own card",
        None => "the cards",
    };
    format!("{batter} rolls {selection}, to be read off {card}.")
}

fn describe_throw(throw: &Throw, names: Names) -> String {
    let to_base = toward(throw.to);
    let total = throw.contest.total(throw.roll);
    let target = throw.contest.target;
    let runner = names.player(throw.batting, throw.runner);
    let call = if throw.is_out { "out" } else { "safe" };
    format!(
        "The throw {to_base} totals {total} against the runner's {target}, so {runner} is {call}."
    )
}

fn describe_ending(result: Final, score: PerSide<u16>, names: Names) -> String {
    let winner = names.team(result.winner);
    let winners_runs = score[result.winner];
    let loser = names.team(result.winner.opponent());
    let losers_runs = score[result.winner.opponent()];
    let score = format!("{winner} {winners_runs}, {loser} {losers_runs}");
    match result.ending {
        Ending::LastOut => format!("Final: {score}."),
        Ending::WalkOff => format!("A walk-off! Final: {score}."),
        Ending::Forfeit => format!("Forfeited by {loser}. The score was {score}."),
        Ending::Concession => format!("Conceded by {loser}. The score was {score}."),
    }
}
