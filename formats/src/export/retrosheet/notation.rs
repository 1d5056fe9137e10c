//! Writes a play in Retrosheet's notation.
//!
//! The game names no fielder, so each kind of out always goes to the same ones.

use domain::game::{Advance, Base, Event, Fate, Play, PlayKind};

use PlayKind::*;

/// A try for a base belongs to the hit or the fly before it, and a steal to the strikeout on a hit-and-run.
pub(super) fn are_one_play(first: &Event, next: &Event) -> bool {
    let (Event::Played(first), Event::Played(next)) = (first, next) else {
        return false;
    };
    matches!(next.kind, ExtraBase | TagUp)
        || (first.kind, next.kind, first.batter) == (Strikeout, Steal, next.batter)
}

fn letter(base: Base) -> char {
    match base {
        Base::First => '1',
        Base::Second => '2',
        Base::Third => '3',
        Base::Home => 'H',
    }
}

/// Gives the number of the fielder who takes a throw to the base.
fn covering(base: Base) -> char {
    match base {
        Base::First => '3',
        Base::Second => '6',
        Base::Third => '5',
        Base::Home => '2',
    }
}

/// Writes a play, with the `sequels` that Retrosheet counts as part of it.
pub(super) fn of(play: &Play, sequels: &[&Play]) -> String {
    let all = || [play].into_iter().chain(sequels.iter().copied());
    let mut runners = runners(all());
    let outs = all().map(Play::outs).sum::<u16>();
    let scores = all().any(|play| play.runs() > 0);
    let double_play = if outs > 1 { "/DP" } else { "" };
    let event = match play.kind {
        Strikeout if sequels.is_empty() => "K".into(),
        Strikeout => format!("K+{}{double_play}", steals(&mut runners)),
        Steal | TakesSecond => steals(&mut runners),
        PopOut => "6/P".into(),
        BuntPopOut => "2/BP".into(),
        GroundOut => "63/G".into(),
        SacrificeBunt => "13/SH".into(),
        FlyOut => format!("8/{}{double_play}", if scores { "SF" } else { "F" }),
        DoublePlay => format!("64({})3/GDP", letter(take_forced_runner(&mut runners))),
        // With the bases full the out at home is a force.
        FieldersChoice if has_force_out(play) => {
            let from = take_forced_runner(&mut runners);
            format!("4{}({})/FO/G", covering(from.next()), letter(from))
        }
        FieldersChoice => "FC4/G".into(),
        Walk => "W".into(),
        IntentionalWalk => "IW".into(),
        Single => "S".into(),
        Double => "D".into(),
        Triple => "T".into(),
        HomeRun => "HR".into(),
        ExtraBase | TagUp => "OA".into(),
    };
    let thrower = if play.kind == FieldersChoice {
        '4'
    } else {
        '8'
    };
    let advances: Vec<_> = runners
        .iter()
        .map(|advance| movement(advance, thrower))
        .collect();
    if advances.is_empty() {
        event
    } else {
        format!("{event}.{}", advances.join(";"))
    }
}

fn has_force_out(play: &Play) -> bool {
    let is_forced = |advance: &Advance| {
        advance
            .from
            .is_some_and(|from| play.before.bases.is_forced(from))
    };
    play.outs() > 0
        && play
            .advances
            .iter()
            .any(|advance| advance.is_out() && is_forced(advance))
}

/// Takes the runner who is forced out from `runners`, and gives the base that he left.
fn take_forced_runner(runners: &mut Vec<Advance>) -> Base {
    let index = runners.iter().position(Advance::is_out).unwrap_or(0);
    runners.remove(index).from.unwrap_or(Base::First)
}

/// Lists where each man who was on base ends, lead runner first.
fn runners<'a>(plays: impl Iterator<Item = &'a Play>) -> Vec<Advance> {
    let mut runners: Vec<Advance> = Vec::new();
    for advance in plays
        .flat_map(|play| &play.advances)
        .filter(|advance| advance.from.is_some())
    {
        match runners
            .iter_mut()
            .find(|earlier| earlier.runner.player == advance.runner.player)
        {
            Some(earlier) => earlier.fate = advance.fate,
            None => runners.push(*advance),
        }
    }
    runners.sort_by_key(|advance| std::cmp::Reverse(advance.from));
    runners
}

/// Writes the steals, and takes their men out of `runners`. When one is caught, the other has only moved up.
fn steals(runners: &mut Vec<Advance>) -> String {
    let is_caught = runners.iter().any(Advance::is_out);
    let covered = runners
        .extract_if(.., |advance| advance.is_out() == is_caught)
        .map(|advance| match advance.fate {
            Fate::OutAt(base) => format!("CS{}(2{})", letter(base), covering(base)),
            _ => format!(
                "SB{}",
                letter(advance.from.map_or(Base::Second, Base::next))
            ),
        });
    covered.collect::<Vec<_>>().join(";")
}

fn movement(advance: &Advance, thrower: char) -> String {
    let from = advance.from.map_or('B', letter);
    match advance.fate {
        Fate::Safe(Base::Home) if !advance.runner.charge.earned => format!("{from}-H(UR)"),
        Fate::Safe(base) => format!("{from}-{}", letter(base)),
        Fate::OutAt(base) => format!("{from}X{}({thrower}{})", letter(base), covering(base)),
        Fate::Out => format!("{from}X{from}({thrower})"),
    }
}
