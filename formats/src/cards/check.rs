//! Checks the limits that hold for every card, from whatever kind of file.

use std::ops::RangeInclusive;

use domain::card::{Card, HIGHEST_MISPLAY_RATING, Ratings};

use super::field::Field::{self, *};
use crate::text::{is_unprintable, quoted};

const LONGEST_TEXT: usize = 150;
const MOST_RANGES: u16 = 30;

/// Why a card is refused.
pub(super) struct CardFault {
    /// The fields that may hold the wrong value.
    pub fields: Vec<Field>,
    pub message: String,
}

impl CardFault {
    fn new(fields: &[Field], message: String) -> Self {
        Self {
            fields: fields.to_vec(),
            message,
        }
    }
}

/// Gives the first fault of the card, if it has any.
pub(super) fn card(card: &Card) -> Result<(), CardFault> {
    check_texts(card)?;
    check_numbers(card)?;
    if let Some(outcome) = card.foreign_outcome() {
        let kind = if card.is_hitter() {
            "hitter"
        } else {
            "pitcher"
        };
        let message = format!("A {kind}'s chart cannot have {outcome}.");
        return Err(CardFault::new(&[Faces(outcome), Chart], message));
    }
    Ok(())
}

fn check_texts(card: &Card) -> Result<(), CardFault> {
    required_text(&[Name, LastName], "name", &card.name)?;
    printable_text(&[Club], "club", &card.club)?;
    required_text(&[Key, Id], "key", &card.key)?;
    required_text(&[Player, Name, LastName], "player's key", &card.player)?;
    if let Some(id) = &card.ids.lahman_id {
        printable_text(&[LahmanId], "Lahman id", id)?;
    }
    if let Some(id) = &card.ids.upstream_id {
        printable_text(&[UpstreamId], "upstream id", id)?;
    }
    Ok(())
}

fn check_numbers(card: &Card) -> Result<(), CardFault> {
    within(&[Points], "Points", card.points, 0..=9999)?;
    let ranges = card.chart.ranges().len().min(999) as u16;
    within(&[Chart], "The number of ranges", ranges, 2..=MOST_RANGES)?;
    let misplays = card.misplays;
    for (field, what, rating) in [
        (HitByPitch, "The hit-by-pitch rating", misplays.hit_by_pitch),
        (WildPitch, "The wild pitch rating", misplays.wild_pitch),
        (Balk, "The balk rating", misplays.balk),
        (PassedBall, "The passed ball rating", misplays.passed_ball),
    ] {
        within(
            &[field],
            what,
            rating.unwrap_or(0),
            0..=HIGHEST_MISPLAY_RATING.into(),
        )?;
    }
    match &card.ratings {
        Ratings::Hitter(hitter) => {
            within(
                &[OnBase, OnBaseOrControl],
                "On-Base",
                hitter.on_base,
                1..=20,
            )?;
            within(&[Speed, SpeedOrIp], "Speed", hitter.speed, 1..=40)
        }
        Ratings::Pitcher(pitcher) => {
            within(
                &[Control, OnBaseOrControl],
                "Control",
                pitcher.control,
                0..=12,
            )?;
            within(&[Ip, SpeedOrIp], "IP", pitcher.ip, 1..=12)
        }
    }
}

fn required_text(fields: &[Field], what: &str, text: &str) -> Result<(), CardFault> {
    if text.trim().is_empty() {
        let message = format!("The {what} has no letter or digit.");
        return Err(CardFault::new(fields, message));
    }
    printable_text(fields, what, text)
}

fn printable_text(fields: &[Field], what: &str, text: &str) -> Result<(), CardFault> {
    if text.chars().count() > LONGEST_TEXT || text.contains(is_unprintable) {
        let message = format!(
            "The {what} {} has a control character, or over {LONGEST_TEXT} characters.",
            quoted(text)
        );
        return Err(CardFault::new(fields, message));
    }
    Ok(())
}

fn within(
    fields: &[Field],
    what: &str,
    value: impl Into<u16>,
    range: RangeInclusive<u16>,
) -> Result<(), CardFault> {
    let value = value.into();
    if range.contains(&value) {
        return Ok(());
    }
    let (least, most) = range.into_inner();
    let message = format!("{what} must be from {least} to {most}, not {value}.");
    Err(CardFault::new(fields, message))
}
