//! Holds what one row of a league's sheets says.

use std::fmt;

use chrono::NaiveDate;
use domain::game::PerSide;

/// A row of a table of teams.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TeamRow {
    pub name: String,
    /// The GMs' Discord ids, or `None` if the table has no column for GMs.
    pub gms: Option<Vec<String>>,
    pub coins: Option<i32>,
    pub rating: Option<u16>,
}

/// A row of a roster: a card that a team has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RosterRow {
    pub team: String,
    /// The player's name. A row has this or `key`, or both.
    pub player: Option<String>,
    /// The card's key in its set.
    pub key: Option<String>,
    /// The player's real club. With `points` and `position`, it tells cards of one name apart.
    pub club: Option<String>,
    pub points: Option<u16>,
    pub position: Option<String>,
    pub copies: u8,
}

/// A row of a schedule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRow {
    pub round: Option<u16>,
    pub date: Option<NaiveDate>,
    pub teams: PerSide<String>,
    /// The score, if the game has been played.
    pub runs: Option<PerSide<u16>>,
}

/// What a row of any kind of table was read as.
pub(super) enum ParsedRow {
    Team {
        row: TeamRow,
        /// The GMs who are named other than by Discord id.
        usernames: Vec<String>,
        division: Option<String>,
    },
    Roster(RosterRow),
    Game(GameRow),
    /// The row holds nothing to import, for this reason.
    PassedOver(String),
}

/// Describes the row for a plan's sample.
impl fmt::Display for ParsedRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Team {
                row,
                usernames,
                division,
            } => {
                describe_team(f, row, usernames)?;
                division
                    .iter()
                    .try_for_each(|division| write!(f, ", in {division}"))
            }
            Self::Roster(row) => describe_roster_row(f, row),
            Self::Game(row) => describe_game(f, row),
            Self::PassedOver(why) => write!(f, "Passed over: {why}"),
        }
    }
}

fn describe_team(f: &mut fmt::Formatter<'_>, row: &TeamRow, usernames: &[String]) -> fmt::Result {
    write!(f, "The team {}", row.name)?;
    for name in usernames {
        write!(f, ", GM {name}")?;
    }
    for id in row.gms.iter().flatten() {
        write!(f, ", Discord user {id}")?;
    }
    if let Some(coins) = row.coins {
        write!(f, ", {coins} coins")?;
    }
    if let Some(rating) = row.rating {
        write!(f, ", rated {rating}")?;
    }
    Ok(())
}

fn describe_roster_row(f: &mut fmt::Formatter<'_>, row: &RosterRow) -> fmt::Result {
    let who = row.player.as_deref().or(row.key.as_deref()).unwrap_or("");
    write!(f, "{} gets {}", row.team, crate::text::quoted(who))?;
    if row.copies > 1 {
        write!(f, ", {} copies", row.copies)?;
    }
    Ok(())
}

fn describe_game(f: &mut fmt::Formatter<'_>, row: &GameRow) -> fmt::Result {
    let PerSide { home, away } = &row.teams;
    match row.runs {
        Some(runs) => write!(f, "{away} {} at {home} {}", runs.away, runs.home)?,
        None => write!(f, "{away} at {home}")?,
    }
    if let Some(round) = row.round {
        write!(f, ", round {round}")?;
    }
    if let Some(date) = row.date {
        write!(f, ", {}", date.format("%-d %B %Y"))?;
    }
    Ok(())
}
