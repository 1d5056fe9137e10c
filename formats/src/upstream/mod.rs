//! Defines what a league's own service says. Keys that are not named here are passed over.

mod scouting;
mod submission;

use domain::{
    card::{Chart, Fielding, Hand, Position, Role, ScoutingEntry},
    image::ImageUrl,
    league::{MOST_MANAGERS, Sketch},
};
use scouting::Scouting;
use serde::{Deserialize, Deserializer, de};
use serde_json::Value;
pub use submission::Submission;

use crate::text;

const LONGEST_ID: usize = 60;

/// An id at the service, which may send a number or a string. It goes into a URL's path, so it is a plain word.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Value")]
pub struct Id(String);

impl Id {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<Value> for Id {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let id = value
            .as_str()
            .map(str::to_owned)
            .or(value.as_u64().map(|id| id.to_string()));
        let is_word = |id: &String| {
            (1..=LONGEST_ID).contains(&id.len())
                && id
                    .bytes()
                    .all(|c| c.is_ascii_alphanumeric() || b"_-".contains(&c))
        };
        id.filter(is_word)
            .map(Self)
            .ok_or("an id is 1 to 60 letters, digits, hyphens and underscores")
    }
}

/// A team, as the service describes it.
#[derive(Debug, Deserialize)]
pub struct Team {
    #[serde(deserialize_with = "name")]
    pub name: String,
    /// The Discord ids of its GMs.
    #[serde(default, deserialize_with = "snowflakes")]
    pub gms: Vec<String>,
}

/// The players that the service gives a team.
#[derive(Debug, Deserialize)]
pub struct Roster {
    pub players: Vec<Id>,
}

/// A player, as the service describes him.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Player {
    #[serde(deserialize_with = "name")]
    name: String,
    positions: Option<Positions>,
    hand: Option<Hand>,
    image: Option<ImageUrl>,
    /// The name of one of the league's charts.
    chart: Option<String>,
    pub card_id: Option<Id>,
    #[serde(flatten)]
    scouting: Scouting,
}

/// A player's card, as the service describes it. Any part may be left out.
#[derive(Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Card {
    chart: Option<Chart>,
    points: Option<u16>,
    on_base: Option<u8>,
    speed: Option<u8>,
    control: Option<u8>,
    ip: Option<u8>,
    #[serde(flatten)]
    scouting: Scouting,
}

/// A pitcher's role, or a hitter's positions with any ratings.
#[derive(Debug, Deserialize)]
#[serde(try_from = "Vec<String>")]
enum Positions {
    Pitcher(Role),
    Hitter(Vec<(Position, Option<i8>)>),
}

impl TryFrom<Vec<String>> for Positions {
    type Error = String;

    fn try_from(entries: Vec<String>) -> Result<Self, String> {
        let mut listed = Vec::new();
        for entry in &entries {
            let is_rated = entry.contains('+');
            let fielding = match entry.as_str() {
                "SP" => return Ok(Self::Pitcher(Role::Starter)),
                "RP" => return Ok(Self::Pitcher(Role::Reliever)),
                "CL" => return Ok(Self::Pitcher(Role::Closer)),
                "DH" => continue,
                _ if is_rated => entry.parse::<Fielding>(),
                _ => format!("{entry}+0").parse(),
            };
            let fielding = fielding.map_err(|_| {
                format!(
                    "{} is not a position, such as `SS`, `SS+3` or `SP`",
                    text::quoted(entry)
                )
            })?;
            listed.extend(
                fielding
                    .listed()
                    .map(|(position, rating)| (position, is_rated.then_some(rating))),
            );
        }
        Ok(Self::Hitter(listed))
    }
}

fn name<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    let name = text::composed(String::deserialize(from)?.trim());
    if text::is_name(&name) {
        Ok(name)
    } else {
        Err(de::Error::custom("a name is 1 to 60 printable characters"))
    }
}

fn snowflakes<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<String>, D::Error> {
    let mut ids: Vec<_> = Vec::<Id>::deserialize(from)?
        .into_iter()
        .map(|id| id.0)
        .collect();
    ids.dedup();
    let are_fit = ids.len() <= MOST_MANAGERS && ids.iter().all(|id| text::is_snowflake(id));
    if are_fit {
        Ok(ids)
    } else {
        Err(de::Error::custom("`gms` is up to two Discord ids"))
    }
}

impl Player {
    /// His scouting data, ratings and probabilities. For each of the three, his card's stands before his own.
    pub fn scouting(&self, card: &Card) -> Vec<ScoutingEntry> {
        card.scouting.entries_or(&self.scouting)
    }

    /// Joins the player and his card into all that the service says of him.
    pub fn sketch(self, id: Id, card: Card) -> Sketch {
        let (role, positions) = match self.positions {
            Some(Positions::Pitcher(role)) => (Some(role), None),
            Some(Positions::Hitter(listed)) => (None, Some(listed)),
            None => (None, None),
        };
        Sketch {
            id: id.0,
            name: self.name,
            club: String::new(),
            hand: self.hand,
            role,
            positions,
            image: self.image,
            chart: card.chart,
            chart_name: self.chart,
            points: card.points,
            on_base: card.on_base,
            speed: card.speed,
            control: card.control,
            ip: card.ip,
        }
    }
}
