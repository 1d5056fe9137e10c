//! Writes a play in Retrosheet's notation.
//!
//! Where a game names no fielders, each kind of out always goes to the same ones.

use domain::{
    card::Position,
    game::{Advance, Base, Event, Fate, Misplay, Play, PlayKind, RosterSlot},
    scoring::Liability,
};

use PlayKind::*;

/// Whether Retrosheet counts `next` as part of the play `first`.
pub(super) fn are_one_play(first: &Event, next: &Event) -> bool {
    matches!((first, next), (Event::Played(first), Event::Played(next)) if next.continues(first))
}

fn letter(base: Option<Base>) -> char {
    match base {
        None => 'B',
        Some(Base::First) => '1',
        Some(Base::Second) => '2',
        Some(Base::Third) => '3',
        Some(Base::Home) => 'H',
    }
}

fn numbers(fielders: &[Position]) -> String {
    fielders
        .iter()
        .map(|man| man.number().to_string())
        .collect()
}

/// What became of one man over all the parts of a play.
struct Man {
    player: RosterSlot,
    from: Option<Base>,
    fate: Fate,
    /// The fielders who put him out.
    fielders: String,
    is_batted_in: bool,
}

/// Writes the play that `parts` make up. `liability` says whether a man's run on it is earned.
pub(super) fn of(parts: &[&Play], liability: impl Fn(RosterSlot) -> Liability) -> String {
    let play = parts[0];
    let mut men = men(parts);
    let has_run = parts.iter().any(|part| part.runs() > 0);
    let mut event = match play.kind {
        Strikeout => strikeout(parts, &mut men),
        Steal | TakesSecond => steals(parts, &mut men),
        PickOff => pick_off(play, &mut men),
        PopOut | BuntPopOut | FlyOut | LineOut => catch(play, has_run, &men),
        GroundOut | SacrificeBunt | DoublePlay | TriplePlay | FieldersChoice => {
            ground_ball(play, &mut men)
        }
        ReachedOnError => reached_on_error(play),
        Single | Double | Triple => hit(play),
        HomeRun => "HR".into(),
        Walk => "W".into(),
        IntentionalWalk => "IW".into(),
        HitByPitch => "HP".into(),
        Interference => "C/E2".into(),
        WildPitch => "WP".into(),
        PassedBall => "PB".into(),
        Balk => "BK".into(),
        ExtraBase | TagUp | Error => "OA".into(),
    };
    event += match (play.kind, parts.iter().map(|part| part.outs()).sum()) {
        (DoublePlay, 2) => "/GDP",
        (DoublePlay, _) => "/GDP/TP",
        (TriplePlay, _) => "/GTP",
        (_, 2) => "/DP",
        (_, 3) => "/TP",
        _ => "",
    };

    men.retain(|man| man.from.is_some() || !is_implied(play, man.fate, liability(man.player)));
    // An error that follows the play is written once, on the first man whom it moves.
    let mut error = parts[1..]
        .iter()
        .find_map(|part| Some((*part, part.misplay?)));
    let mut movements = Vec::new();
    for man in &men {
        let moves_him = |&mut (part, _): &mut (&Play, Misplay)| advance_of(part, man).is_some();
        let error = error.take_if(moves_him).map(|(_, misplay)| misplay);
        movements.push(movement(play, man, error, liability(man.player)));
    }
    if movements.is_empty() {
        event
    } else {
        format!("{event}.{}", movements.join(";"))
    }
}

fn advance_of<'a>(part: &'a Play, man: &Man) -> Option<&'a Advance> {
    part.advances
        .iter()
        .find(|advance| advance.runner.player == man.player)
}

/// Lists where each man ends, the lead runner first and the batter last.
fn men(parts: &[&Play]) -> Vec<Man> {
    let mut men: Vec<Man> = Vec::new();
    for part in parts {
        for advance in &part.advances {
            let player = advance.runner.player;
            let earlier = men.iter().position(|man| man.player == player);
            men.push(Man {
                player,
                from: earlier.map_or(advance.from, |index| men[index].from),
                fate: advance.fate,
                fielders: fielders_against(part, advance),
                is_batted_in: part.bats_in(advance),
            });
            if let Some(index) = earlier {
                men.remove(index);
            }
        }
    }
    men.sort_by_key(|man| std::cmp::Reverse(man.from));
    men
}

/// The numbers of the fielders who put a man out, or the usual ones if the play names none.
fn fielders_against(part: &Play, advance: &Advance) -> String {
    if let Some(putout) = part.putouts().find(|putout| putout.advance == advance) {
        return numbers(putout.fielders);
    }
    let covering = match advance.fate {
        Fate::OutAt(Base::First) => "3",
        Fate::OutAt(Base::Second) if matches!(part.kind, DoublePlay | TriplePlay) => "4",
        Fate::OutAt(Base::Second) => "6",
        Fate::OutAt(Base::Third) => "5",
        Fate::OutAt(Base::Home) => "2",
        Fate::Safe(_) | Fate::Out => "",
    };
    let first = match part.kind {
        DoublePlay | TriplePlay if advance.from.is_none() => "4",
        GroundOut | DoublePlay | TriplePlay | PopOut | LineOut => "6",
        SacrificeBunt | PickOff => "1",
        FieldersChoice => "4",
        WildPitch | PassedBall if covering == "2" => "1",
        Steal if covering == "2" => "1",
        Strikeout | BuntPopOut | Steal | WildPitch | PassedBall => "2",
        _ => "8",
    };
    format!("{first}{covering}")
}

/// Whether the event alone says that this is the batter's fate, and all about his run.
fn is_implied(play: &Play, fate: Fate, liability: Liability) -> bool {
    match fate {
        Fate::Out | Fate::OutAt(Base::First) => true,
        Fate::Safe(_) if play.kind == Strikeout => false,
        Fate::Safe(Base::Home) => play.kind == HomeRun && liability == Liability::Earned,
        _ => fate == Fate::Safe(Base::numbered(play.kind.bases())),
    }
}

fn batters_fielders(men: &[Man]) -> &str {
    let batter = men.iter().find(|man| man.from.is_none());
    batter.map_or("", |batter| &batter.fielders)
}

fn strikeout(parts: &[&Play], men: &mut Vec<Man>) -> String {
    match (parts[0].misplay, batters_fielders(men)) {
        (Some(Misplay::WildPitch), _) => "K+WP".into(),
        (Some(Misplay::PassedBall), _) => "K+PB".into(),
        (Some(error), _) => format!("K+{}", error_mark(error)),
        (None, fielders) => {
            let strikeout = format!("K{}", if fielders == "2" { "" } else { fielders });
            if parts.len() == 1 {
                strikeout
            } else {
                format!("{strikeout}+{}", steals(parts, men))
            }
        }
    }
}

/// Writes the steals, and takes out of `men` those whom that says all about.
///
/// When one is caught, the others have only moved up.
fn steals(parts: &[&Play], men: &mut Vec<Man>) -> String {
    let Some(steal) = parts
        .iter()
        .find(|part| matches!(part.kind, Steal | TakesSecond))
    else {
        return String::new();
    };
    let mut marks = Vec::new();
    men.retain(|man| {
        let Some(advance) = advance_of(steal, man) else {
            return true;
        };
        let next = advance.from.map(Base::next);
        match advance.fate {
            Fate::OutAt(_) => marks.push(format!("CS{}({})", letter(next), man.fielders)),
            _ if steal.outs() == 0 => marks.push(format!("SB{}", letter(next))),
            _ => return true,
        }
        // A run is written out, so that it can be marked as unearned.
        man.fate
            .base_reached()
            .is_some_and(|base| Some(base) != next || base == Base::Home)
    });
    marks.join(";")
}

fn pick_off(play: &Play, men: &mut Vec<Man>) -> String {
    if let Some(error) = play.misplay {
        let base = men.last().and_then(|man| man.from);
        return format!("PO{}({})", letter(base), error_mark(error));
    }
    let caught = men.extract_if(.., |man| man.fate.base_reached().is_none());
    let mark = |man: Man| match man.fate {
        Fate::OutAt(base) if Some(base) != man.from => {
            format!("POCS{}({})", letter(Some(base)), man.fielders)
        }
        _ => format!("PO{}({})", letter(man.from), man.fielders),
    };
    caught.map(mark).collect()
}

fn catch(play: &Play, has_run: bool, men: &[Man]) -> String {
    let is_sacrifice = has_run && men.iter().any(|man| man.is_batted_in);
    let trajectory = match play.kind {
        FlyOut if is_sacrifice => "SF",
        PopOut if is_sacrifice => "P/SF",
        LineOut if is_sacrifice => "L/SF",
        PopOut => "P",
        BuntPopOut => "BP",
        LineOut => "L",
        _ => "F",
    };
    format!("{}/{trajectory}", batters_fielders(men))
}

/// Writes the outs of a ground ball, and takes the runners who are in them out of `men`.
fn ground_ball(play: &Play, men: &mut Vec<Man>) -> String {
    let is_forced = |man: &Man| {
        let from = man.from.filter(|&from| play.before.bases.is_forced(from));
        from.is_some_and(|from| man.fate == Fate::OutAt(from.next()))
    };
    if play.kind == FieldersChoice && !men.iter().any(is_forced) {
        let first = play
            .fielders
            .positions()
            .first()
            .map_or(4, |man| man.number());
        return format!("FC{first}/G");
    }

    let mut outs = String::new();
    let mut holder = None;
    men.retain(|man| {
        if man.fate.base_reached().is_some() {
            return true;
        }
        // The man who made the last putout is not written again, unless he makes this one alone.
        let rest = holder.and_then(|holder| man.fielders.strip_prefix(holder));
        outs += rest
            .filter(|rest| !rest.is_empty())
            .unwrap_or(&man.fielders);
        holder = man.fielders.chars().next_back();
        if man.from.is_some() {
            outs += &format!("({})", letter(man.from));
        }
        false
    });
    outs + match play.kind {
        SacrificeBunt => "/SH",
        FieldersChoice => "/FO/G",
        GroundOut => "/G",
        _ => "",
    }
}

fn reached_on_error(play: &Play) -> String {
    let Some(misplay) = play.misplay else {
        return "E6/G".into();
    };
    let trajectory = match misplay {
        Misplay::DroppedCatch(fielder) if fielder.is_outfield() => "F",
        Misplay::DroppedCatch(_) => "P",
        _ => "G",
    };
    format!("{}/{trajectory}", error_mark(misplay))
}

fn hit(play: &Play) -> String {
    let kind = match play.kind {
        Single => "S",
        Double => "D",
        _ => "T",
    };
    match play.fielders.positions().first() {
        Some(fielder) if fielder.is_outfield() => format!("{kind}{}", fielder.number()),
        _ => kind.into(),
    }
}

fn error_mark(misplay: Misplay) -> String {
    let number = misplay.error_by().map_or(0, Position::number);
    match misplay {
        Misplay::ThrowingError(_) => format!("E{number}/TH"),
        _ => format!("E{number}"),
    }
}

fn movement(play: &Play, man: &Man, error: Option<Misplay>, liability: Liability) -> String {
    let from = letter(man.from);
    let to = match man.fate {
        Fate::Safe(base) => base,
        Fate::OutAt(base) => return format!("{from}X{}({})", letter(Some(base)), man.fielders),
        Fate::Out => return format!("{from}X{from}({})", man.fielders),
    };
    let mut movement = format!("{from}-{}", letter(Some(to)));
    if let Some(error) = error {
        movement += &format!("({})", error_mark(error));
    }
    if to == Base::Home {
        // A reader gives the batter the run, except on an error and a few plays that never do.
        let is_in_doubt = play.misplay.is_some() || error.is_some();
        movement += match man.is_batted_in {
            true if is_in_doubt => "(RBI)",
            false if play.kind.is_plate_appearance() && play.kind != DoublePlay => "(NR)",
            _ => "",
        };
        movement += match liability {
            Liability::Earned => "",
            Liability::PitcherOnly => "(TUR)",
            Liability::Unearned => "(UR)",
        };
    }
    movement
}
