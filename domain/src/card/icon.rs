//! The icons on a card, each of which is a power that its player may use.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

/// One icon. `Display` gives it as a card prints it.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumIter,
    strum::EnumString,
)]
#[serde(rename_all = "snake_case")]
#[strum(ascii_case_insensitive)]
pub enum Icon {
    #[strum(to_string = "K")]
    Strikeout,
    #[strum(to_string = "20")]
    TwentyWins,
    #[strum(to_string = "RP")]
    Relief,
    #[strum(to_string = "CY")]
    CyYoung,
    #[strum(to_string = "G", serialize = "GG")]
    GoldGlove,
    #[strum(to_string = "HR")]
    HomeRun,
    #[strum(to_string = "S")]
    Slugger,
    #[strum(to_string = "V", serialize = "MVP")]
    MostValuable,
    #[strum(to_string = "SB")]
    StolenBase,
    #[strum(to_string = "R")]
    Rookie,
    #[strum(to_string = "RY", serialize = "ROY")]
    RookieOfTheYear,
}

impl Icon {
    /// What the icon does, in a league that plays with icons.
    pub fn effect(self) -> &'static str {
        match self {
            Self::Strikeout => "Once a game, he turns a result into a strikeout.",
            Self::TwentyWins => "Once an inning, he adds 3 to his Control for one pitch.",
            Self::Relief => "Once a game, he adds 3 to his Control for an inning after the sixth.",
            Self::CyYoung => "He gains 1 IP after each 1-2-3 inning.",
            Self::GoldGlove => "Once a game, he adds 10 to a throw that he is part of.",
            Self::HomeRun => "Once a game, his double or triple becomes a home run.",
            Self::Slugger => "Once a game, his single becomes a double.",
            Self::MostValuable => "Twice a game, he rolls an out again.",
            Self::StolenBase => "Once a game, he steals second or third with no throw.",
            Self::Rookie => "He was a rookie. It does not change play.",
            Self::RookieOfTheYear => "He was rookie of the year. It does not change play.",
        }
    }
}

/// The icons of one card, written with spaces between them: `K 20 CY`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Icons(u16);

/// A word in a list of icons that names none.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not an icon. The icons are K, 20, RP, CY, G, HR, S, V, SB, R and RY")]
pub struct UnknownIcon(String);

impl Icons {
    pub fn add(&mut self, icon: Icon) {
        self.0 |= 1 << icon as u16;
    }

    pub fn has(self, icon: Icon) -> bool {
        self.0 & (1 << icon as u16) != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Icon> {
        Icon::iter().filter(move |&icon| self.has(icon))
    }
}

impl FromStr for Icons {
    type Err = UnknownIcon;

    /// Any punctuation may stand between the icons.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut icons = Self::default();
        let words = text.split(|letter: char| !letter.is_alphanumeric());
        for word in words.filter(|word| !word.is_empty()) {
            icons.add(word.parse().map_err(|_| UnknownIcon(word.to_owned()))?);
        }
        Ok(icons)
    }
}

impl fmt::Display for Icons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words: Vec<_> = self.iter().map(|icon| icon.to_string()).collect();
        f.write_str(&words.join(" "))
    }
}

impl From<Icons> for String {
    fn from(icons: Icons) -> Self {
        icons.to_string()
    }
}

impl TryFrom<String> for Icons {
    type Error = UnknownIcon;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}
