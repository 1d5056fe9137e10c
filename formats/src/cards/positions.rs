//! A hitter's positions as people write them: `CF+3, LF-RF+2`, `1b+1`, `LFRF`, `OF`.

use domain::card::{Fielding, Position};

use super::{
    Wrong,
    cell::{Cell, whole_number},
};

/// The positions that share one rating, as they were named.
#[derive(Default)]
struct Group {
    names: Vec<&'static str>,
    rating: Option<i8>,
}

/// `CF` comes before `C`, which would match its start.
const NAMES: [&str; 11] = ["1B", "2B", "3B", "SS", "LF", "CF", "RF", "OF", "IF", "DH", "C"];
const MOST_FIELDING: i8 = 20;

/// `column` is a column of Fielding, if the table has one. With no rating anywhere, a position is +0.
pub(super) fn read(cell: Cell, column: Option<Cell>) -> Result<Fielding, Wrong> {
    if cell.says_none() {
        return Ok(Fielding::default());
    }
    let groups = groups(cell.text).ok_or_else(|| {
        cell.is_not("a position such as `SS+3`, `CF+2, LF-RF+1`, `DH` or `Starter`")
    })?;
    let from_column = column.filter(|column| !column.says_none()).map(|column| {
        rating(column.text.trim_start_matches('+'))
            .ok_or_else(|| column.is_not("a Fielding from 0 to 20"))
    });
    let from_column = from_column.transpose()?;
    let in_field = || groups.iter().filter(|group| group.names != ["DH"]);
    if in_field()
        .any(|group| group.rating.zip(from_column).is_some_and(|(own, other)| own != other))
    {
        return Err(cell.wrong("has another rating than the column of Fielding"));
    } else if from_column.is_none()
        && in_field().any(|group| group.rating.is_some())
        && in_field().any(|group| group.rating.is_none())
    {
        return Err(cell.wrong("rates some positions and not others. Rate each, or join those that share a rating, as in `2B-SS+3`"));
    }

    // A position that is named overrules `OF` or `IF`.
    let (mut grouped, mut named) = (Fielding::default(), Fielding::default());
    for group in &groups {
        for &name in &group.names {
            let rating = group.rating.or(from_column).unwrap_or(0);
            let Ok(one) = format!("{name}+{rating}").parse::<Fielding>() else { continue };
            let so_far = if name.parse::<Position>().is_ok() { &mut named } else { &mut grouped };
            *so_far = union(*so_far, one).ok_or_else(|| cell.wrong("rates one position twice"))?;
        }
    }
    named.listed().for_each(|(position, rating)| grouped.list(position, rating));
    Ok(grouped)
}

/// `None` if they rate a position differently.
pub(super) fn union(mut a: Fielding, b: Fielding) -> Option<Fielding> {
    for (position, rating) in b.listed() {
        (!a.lists(position) || a.at(position) == Some(rating)).then(|| a.list(position, rating))?;
    }
    Some(a)
}

fn rating(text: &str) -> Option<i8> {
    whole_number(text).filter(|rating| (0..=MOST_FIELDING).contains(rating))
}

fn groups(cell: &str) -> Option<Vec<Group>> {
    let text = deunicode::deunicode(cell).to_uppercase();
    let (mut rest, mut groups, mut open) = (text.as_str(), Vec::new(), Group::default());
    while let Some(next) = rest.chars().next() {
        if let Some(name) = NAMES.into_iter().find(|name| rest.starts_with(name)) {
            open.names.push(name);
            rest = &rest[name.len()..];
            continue;
        }
        rest = &rest[next.len_utf8()..];
        match next {
            '+' if !open.names.is_empty() => {
                rest = rest.trim_start();
                let (digits, after) =
                    rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
                (open.rating, rest) = (Some(rating(digits)?), after);
                groups.push(std::mem::take(&mut open));
            }
            ',' | ';' => groups.push(std::mem::take(&mut open)),
            '-' | '/' | ' ' | '\n' | '(' | ')' => {}
            _ => return None,
        }
    }
    groups.push(open);
    groups.retain(|group| !group.names.is_empty());
    Some(groups).filter(|groups| !groups.is_empty())
}
