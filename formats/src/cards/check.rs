//! What holds for every card, from whatever kind of file.

use std::ops::RangeInclusive;

use domain::card::{Card, Ratings};

use super::field::Field;
use crate::text::{is_unprintable, quoted};

const LONGEST_TEXT: usize = 150;
const MOST_RANGES: usize = 30;

/// The fields that may hold what is wrong, and what it is.
type Fault = (Vec<Field>, String);

pub(super) fn card(card: &Card) -> Result<(), Fault> {
    use Field::*;

    let id = |id: &Option<String>| id.clone().unwrap_or_default();
    for (fields, what, text, is_needed) in [
        (vec![Name, LastName], "name", &card.name, true),
        (vec![Club], "club", &card.club, false),
        (vec![Key, Id], "key", &card.key, true),
        (
            vec![Player, Name, LastName],
            "player's key",
            &card.player,
            true,
        ),
        (vec![LahmanId], "Lahman id", &id(&card.ids.lahman_id), false),
        (
            vec![UpstreamId],
            "upstream id",
            &id(&card.ids.upstream_id),
            false,
        ),
    ] {
        if is_needed && text.trim().is_empty() {
            return Err((fields, format!("The {what} has no letter or digit.")));
        } else if text.chars().count() > LONGEST_TEXT || text.contains(is_unprintable) {
            return Err((
                fields,
                format!(
                    "The {what} {} has a control character, or over {LONGEST_TEXT} characters.",
                    quoted(text)
                ),
            ));
        }
    }
    let within = |fields: &[Field], what: &str, value: u16, range: RangeInclusive<u16>| match range
        .contains(&value)
    {
        true => Ok(()),
        false => Err((
            fields.to_vec(),
            format!(
                "{what} must be from {} to {}, not {value}.",
                range.start(),
                range.end()
            ),
        )),
    };
    within(&[Points], "Points", card.points, 0..=9999)?;
    within(
        &[Chart],
        "The number of ranges",
        card.chart.ranges().len().min(999) as u16,
        2..=MOST_RANGES as u16,
    )?;
    match &card.ratings {
        Ratings::Hitter(hitter) => {
            within(
                &[OnBase, OnBaseOrControl],
                "On-Base",
                hitter.on_base.into(),
                1..=20,
            )?;
            within(&[Speed, SpeedOrIp], "Speed", hitter.speed.into(), 1..=40)?;
        }
        Ratings::Pitcher(pitcher) => {
            within(
                &[Control, OnBaseOrControl],
                "Control",
                pitcher.control.into(),
                0..=12,
            )?;
            within(&[Ip, SpeedOrIp], "IP", pitcher.ip.into(), 1..=12)?;
        }
    }
    let kind = if card.is_hitter() {
        "hitter"
    } else {
        "pitcher"
    };
    card.foreign_outcome().map_or(Ok(()), |outcome| {
        Err((
            vec![Faces(outcome), Chart],
            format!("A {kind}'s chart cannot have {outcome}."),
        ))
    })
}
