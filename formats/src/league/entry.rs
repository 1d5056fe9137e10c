//! What one row of a league's sheets says.

use std::fmt;

use chrono::NaiveDate;
use domain::game::PerSide;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TeamRow {
    pub name: String,
    /// Discord ids. `None` if the table has no column for GMs.
    pub gms: Option<Vec<String>>,
    pub coins: Option<i32>,
    pub rating: Option<u16>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RosterRow {
    pub team: String,
    /// At least one of these two is given.
    pub player: Option<String>,
    pub key: Option<String>,
    /// These three tell cards of one name apart.
    pub club: Option<String>,
    pub points: Option<u16>,
    pub position: Option<String>,
    pub copies: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRow {
    pub round: Option<u16>,
    pub date: Option<NaiveDate>,
    pub teams: PerSide<String>,
    pub runs: Option<PerSide<u16>>,
}

pub(super) enum Entry {
    Team {
        row: TeamRow,
        usernames: Vec<String>,
    },
    Roster(RosterRow),
    Game(GameRow),
    /// With the reason.
    PassedOver(String),
}

/// As a plan's sample shows it.
impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = Vec::new();
        match self {
            Self::Team { row, usernames } => {
                parts.push(format!("The team {}", row.name));
                parts.extend(usernames.iter().map(|name| format!("GM {name}")));
                parts.extend(
                    row.gms
                        .iter()
                        .flatten()
                        .map(|id| format!("Discord user {id}")),
                );
                parts.extend(row.coins.map(|coins| format!("{coins} coins")));
                parts.extend(row.rating.map(|rating| format!("rated {rating}")));
            }
            Self::Roster(row) => {
                let who = row
                    .player
                    .as_ref()
                    .or(row.key.as_ref())
                    .map_or("", String::as_str);
                parts.push(format!("{} gets {}", row.team, crate::text::quoted(who)));
                parts.extend((row.copies > 1).then(|| format!("{} copies", row.copies)));
            }
            Self::Game(GameRow {
                round,
                date,
                teams,
                runs,
            }) => {
                parts.push(match runs {
                    Some(runs) => {
                        format!(
                            "{} {} at {} {}",
                            teams.away, runs.away, teams.home, runs.home
                        )
                    }
                    None => format!("{} at {}", teams.away, teams.home),
                });
                parts.extend(round.map(|round| format!("round {round}")));
                parts.extend(date.map(|date| date.format("%-d %B %Y").to_string()));
            }
            Self::PassedOver(why) => parts.push(format!("Passed over: {why}")),
        }
        f.write_str(&parts.join(", "))
    }
}
