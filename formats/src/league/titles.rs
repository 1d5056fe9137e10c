//! Recognises what a column holds from its title.

use strum::{Display, EnumIter, EnumString};

use crate::{names::folded, text};

/// The most bytes of a title. It leaves room for a form's question, and spares the work on a long text.
const LONGEST_TITLE: usize = 500;
const AWAY_WORDS: [&str; 7] = [
    "away", "visitors", "visitor", "visiting", "road", "guest", "vis",
];
const RUNS_WORDS: [&str; 8] = [
    "score",
    "runs",
    "r",
    "pts",
    "points",
    "final",
    "finalscore",
    "runsscored",
];

/// What a column of a league's sheets holds.
#[derive(Clone, Copy, PartialEq, Eq, Display, EnumIter, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub(super) enum Column {
    Team,
    DiscordId,
    Owner,
    Coins,
    Rating,
    Division,
    Player,
    FirstName,
    LastName,
    Key,
    Club,
    Points,
    Position,
    Copies,
    Round,
    Date,
    Away,
    Home,
    Matchup,
    AwayRuns,
    HomeRuns,
    Score,
    Winner,
}

impl Column {
    pub fn label(self) -> &'static str {
        match self {
            Self::Team => "Team",
            Self::DiscordId => "GM's Discord id",
            Self::Owner => "GM's username",
            Self::Coins => "Coins",
            Self::Rating => "Rating",
            Self::Division => "Division",
            Self::Player => "Player",
            Self::FirstName => "First name",
            Self::LastName => "Last name",
            Self::Key => "Card's key",
            Self::Club => "Real club",
            Self::Points => "Card's points",
            Self::Position => "Position",
            Self::Copies => "Copies",
            Self::Round => "Round",
            Self::Date => "Date",
            Self::Away => "Away team",
            Self::Home => "Home team",
            Self::Matchup => "Both teams, as Away @ Home",
            Self::AwayRuns => "Away runs",
            Self::HomeRuns => "Home runs scored",
            Self::Score => "Both scores, as 3-5",
            Self::Winner => "Winner",
        }
    }

    pub fn may_repeat(self) -> bool {
        matches!(self, Self::DiscordId | Self::Owner | Self::Position)
    }

    /// Finds what a title means. Case, spaces and punctuation do not count.
    pub fn titled(title: &str) -> Option<Self> {
        if title.len() > LONGEST_TITLE {
            return None;
        }
        let word = folded(title);
        Some(match word.as_str() {
            "team" | "teams" | "teamname" | "franchise" | "franchisename" | "fantasyteam"
            | "leagueteam" | "draftingteam" => Self::Team,
            _ if word.contains("snowflake")
                || (word.contains("discord") && word.contains("id")) =>
            {
                Self::DiscordId
            }
            "gmid" | "gm1id" | "gm2id" | "gmid2" | "cogmid" => Self::DiscordId,
            _ if is_owner(&word) => Self::Owner,
            "coins" | "balance" | "wallet" | "money" | "cash" | "bank" | "coinbalance"
            | "funds" | "startingcoins" => Self::Coins,
            "division" | "div" | "divisionname" => Self::Division,
            "rating" | "elo" | "elorating" => Self::Rating,
            "player" | "players" | "playername" | "card" | "cardname" | "name" | "fullname" => {
                Self::Player
            }
            "first" | "firstname" => Self::FirstName,
            "last" | "lastname" | "surname" => Self::LastName,
            "key" | "cardkey" => Self::Key,
            "club" | "realteam" | "mlbteam" | "mlb" | "mlbclub" | "proteam" | "tm" => Self::Club,
            "points" | "pts" => Self::Points,
            "pos" | "position" | "positions" | "role" => Self::Position,
            "copies" | "count" | "quantity" | "qty" => Self::Copies,
            "round" | "week" | "wk" | "rd" | "matchday" | "gameweek" | "weekno" | "weeknumber"
            | "roundno" | "roundnumber" => Self::Round,
            "date" | "deadline" | "due" | "duedate" | "gamedate" | "playby" | "dateplayed" => {
                Self::Date
            }
            "matchup" | "fixture" => Self::Matchup,
            "score" | "result" | "final" | "finalscore" => Self::Score,
            "winner" | "winningteam" | "wonby" => Self::Winner,
            _ => return of_a_side(&word),
        })
    }
}

/// Whether a folded title is such as `Owner`, `Co-GM`, `GM 2` or `Manager's username`.
fn is_owner(word: &str) -> bool {
    let word = word.replace(|c: char| c.is_ascii_digit(), "");
    let word = word.strip_prefix("team").unwrap_or(&word);
    let people = [
        "owner",
        "gm",
        "manager",
        "generalmanager",
        "coach",
        "user",
        "discord",
        "dugout",
    ];
    let endings = ["", "s", "name", "sname", "username", "susername", "handle"];
    let is_person = |word: &str| {
        people
            .iter()
            .filter_map(|person| word.strip_prefix(person))
            .any(|rest| endings.contains(&rest))
    };
    is_person(word)
        || word.strip_prefix("co").is_some_and(is_person)
        || ["draftedby", "ownedby", "pickedby"].contains(&word)
}

/// Reads a folded title that names a side, such as `Visitor`, `Away Team Score` or `Runs (home)`.
fn of_a_side(word: &str) -> Option<Column> {
    let word = word
        .replace("teams", "")
        .replace("team", "")
        .replace("name", "");
    let without = |side: &str| word.strip_prefix(side).or(word.strip_suffix(side));
    // In `Visitor score`, the word `visitors` takes the first letter of `score`.
    let is_runs = |rest: &str| RUNS_WORDS.contains(&rest) || rest == "core";
    if let Some(rest) = AWAY_WORDS.into_iter().find_map(without) {
        return match rest {
            "" => Some(Column::Away),
            _ if is_runs(rest) => Some(Column::AwayRuns),
            _ => None,
        };
    }
    match without("home").or(without("host"))? {
        "" => Some(Column::Home),
        rest if is_runs(rest) => Some(Column::HomeRuns),
        _ => None,
    }
}

/// Whether the title means runs and does not say whose, as `R` and `Score 2` do.
pub(super) fn is_runs_of_a_side(title: &str) -> bool {
    RUNS_WORDS.contains(&folded(title).trim_end_matches(['1', '2']))
}

/// Is like [`text::has_any_word`], but finds nothing in a text that is too long for a title.
pub(super) fn has_any_word(text: &str, words: &str) -> bool {
    text.len() <= LONGEST_TITLE && text::has_any_word(text, words)
}
