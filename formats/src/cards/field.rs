//! What a column of a card table can hold, and how a choice names it.

use std::sync::LazyLock;

use domain::card::Outcome;

use crate::plan::{Answer, IGNORE};

/// How many columns of positions a table may pair with columns of Fielding.
pub(super) const MOST_POSITION_COLUMNS: u8 = 4;
/// The positions that may have a column of their own.
pub(super) const POSITION_NAMES: [&str; 11] = [
    "C", "1B", "2B", "3B", "SS", "LF", "CF", "RF", "LF-RF", "OF", "IF",
];

/// What a column of a table of cards holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Key,
    Id,
    Year,
    Set,
    Expansion,
    Number,
    Player,
    PlayerId,
    LahmanId,
    UpstreamId,
    Name,
    FirstName,
    LastName,
    Club,
    Points,
    Rarity,
    Hand,
    Bats,
    Throws,
    Image,
    Kind,
    /// A column of positions, with its number from 1 to 4.
    Position(u8),
    /// Rates the column of positions that has the same number.
    PairedFielding(u8),
    /// Rates every column of positions that has no column of its own.
    Fielding,
    /// Rates one of [`POSITION_NAMES`].
    FieldingAt(&'static str),
    Arm,
    Role,
    OnBase,
    Control,
    OnBaseOrControl,
    Speed,
    Ip,
    SpeedOrIp,
    Chart,
    Faces(Outcome),
    Icons,
    ErrorRating,
    HitByPitch,
    WildPitch,
    Balk,
    PassedBall,
}

use Field::*;

pub(super) const POSITIONS: [Field; MOST_POSITION_COLUMNS as usize] =
    [Position(1), Position(2), Position(3), Position(4)];

/// Each field with its value and its label. Choices are remembered by the values, so none may change.
const NAMED: [(Field, &str, &str); 37] = [
    (Name, "name", "Name"),
    (FirstName, "first-name", "First name"),
    (LastName, "last-name", "Last name"),
    (Points, "points", "Points"),
    (OnBase, "on-base", "On-Base"),
    (Control, "control", "Control"),
    (OnBaseOrControl, "on-base-or-control", "On-Base or Control"),
    (Speed, "speed", "Speed"),
    (Ip, "ip", "IP"),
    (SpeedOrIp, "speed-or-ip", "Speed or IP"),
    (Role, "role", "Pitcher's role"),
    (Kind, "kind", "Hitter or pitcher"),
    (Club, "club", "Club"),
    (Hand, "hand", "Hand"),
    (Bats, "bats", "Bats"),
    (Throws, "throws", "Throws"),
    (Year, "year", "Year"),
    (Set, "set", "Set"),
    (Expansion, "expansion", "Expansion"),
    (Number, "number", "Card number"),
    (Id, "id", "Card ID"),
    (Key, "key", "Card key"),
    (Player, "player-key", "Player key"),
    (PlayerId, "player-id", "Player ID"),
    (LahmanId, "lahman-id", "Lahman ID"),
    (UpstreamId, "upstream-id", "Upstream ID"),
    (Rarity, "base-rarity", "Base rarity"),
    (Image, "image", "Image URL"),
    (Chart, "chart", "Whole chart"),
    (Fielding, "fielding", "Fielding at every position"),
    (Arm, "arm", "Catcher's Arm"),
    (Icons, "icons", "Icons"),
    (ErrorRating, "error-rating", "Error rating"),
    (HitByPitch, "hit-by-pitch-rating", "Hit-by-pitch rating"),
    (WildPitch, "wild-pitch-rating", "Wild pitch rating"),
    (Balk, "balk-rating", "Balk rating"),
    (PassedBall, "passed-ball-rating", "Passed ball rating"),
];

/// Every field, with the answer that chooses it.
static ANSWERS: LazyLock<Vec<(Field, Answer)>> = LazyLock::new(|| {
    let mut answers =
        Vec::from(NAMED.map(|(field, value, label)| (field, Answer::new(value, label))));
    for outcome in Outcome::ALL {
        let value = format!("faces-{outcome}")
            .to_lowercase()
            .replace('+', "-plus");
        let label = format!("Chart: {} ({outcome})", outcome.name());
        answers.push((Faces(outcome), Answer::new(value, label)));
    }
    for number in 1..=MOST_POSITION_COLUMNS {
        let position = Answer::new(format!("position-{number}"), format!("Position {number}"));
        answers.push((Position(number), position));
        let label = format!("Fielding at position {number}");
        answers.push((
            PairedFielding(number),
            Answer::new(format!("fielding-{number}"), label),
        ));
    }
    for name in POSITION_NAMES {
        let value = format!("fielding-at-{}", name.to_lowercase());
        answers.push((
            FieldingAt(name),
            Answer::new(value, format!("Fielding at {name}")),
        ));
    }
    answers
});

impl Field {
    /// Finds the field that a choice names.
    pub fn from_value(value: &str) -> Option<Self> {
        ANSWERS
            .iter()
            .find(|(_, answer)| answer.value == value)
            .map(|(field, _)| *field)
    }

    /// The text by which a choice names this field.
    pub fn value(self) -> &'static str {
        let named = ANSWERS.iter().find(|(field, _)| *field == self);
        named.map_or(IGNORE, |(_, answer)| &answer.value)
    }
}

/// Lists what a person may take a column for.
pub(super) fn column_roles() -> Vec<Answer> {
    let mut roles = vec![Answer::new(IGNORE, "Not read")];
    roles.extend(ANSWERS.iter().map(|(_, answer)| answer.clone()));
    roles
}
