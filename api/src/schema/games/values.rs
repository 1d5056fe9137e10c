//! Small groups of figures that several of a game's types share.

use async_graphql::SimpleObject;
use domain::game::{Final, PerSide};

use super::enums::{GameEnding, Side};

/// Runs.
#[derive(SimpleObject)]
pub(crate) struct Score {
    /// The home side's.
    home: u16,
    /// The visitors'.
    away: u16,
}

impl From<PerSide<u16>> for Score {
    fn from(PerSide { home, away }: PerSide<u16>) -> Self {
        Self { home, away }
    }
}

/// One column of the line score.
#[derive(SimpleObject)]
pub(super) struct InningScore {
    /// From 1.
    pub inning: usize,
    /// The visitors' runs.
    pub away: u16,
    /// The home side's runs. Null if it has not batted.
    pub home: Option<u16>,
}

/// How a game came out.
#[derive(SimpleObject)]
pub(super) struct GameResult {
    /// The side that won. After a concession or a forfeit it may have fewer runs.
    winner: Side,
    /// How it won.
    ending: GameEnding,
}

impl From<Final> for GameResult {
    fn from(result: Final) -> Self {
        Self {
            winner: result.winner.into(),
            ending: result.ending.into(),
        }
    }
}

/// The time that each side has.
#[derive(SimpleObject)]
pub(in crate::schema) struct TimeControl {
    /// For each decision.
    decision_seconds: u32,
    /// For the whole game, drawn on when a decision's time runs out.
    bank_seconds: u32,
}

impl From<domain::clock::TimeControl> for TimeControl {
    fn from(control: domain::clock::TimeControl) -> Self {
        Self {
            decision_seconds: control.decision_seconds(),
            bank_seconds: control.bank_seconds(),
        }
    }
}

/// Die n (from 0) is the first byte below 240 of HMAC-SHA256, keyed by the seed's bytes, of
/// `{homeNonce}:{awayNonce}:{n}`; mod 20, plus 1.
#[derive(SimpleObject)]
pub(super) struct Dice {
    /// The hex SHA-256 of the seed, fixed when the game was created.
    pub commitment: String,
    /// 32 bytes in hex. Null until the game is over.
    pub seed: Option<String>,
    /// Empty if the home side set none.
    pub home_nonce: String,
    /// Empty if the visitors set none.
    pub away_nonce: String,
}

/// A d20 plus `rating` must be above `target` for the defence to win.
#[derive(SimpleObject)]
pub(super) struct Contest {
    /// What the defence adds to its roll, with every bonus.
    rating: i16,
    /// The offence's number, with every bonus.
    target: i16,
    /// The lowest roll that wins for the defence: 1 if any does, 21 if none does.
    roll_needed: i16,
    /// The offence's chance of winning, from 0 to 1.
    offence_chance: f64,
}

impl From<domain::game::Contest> for Contest {
    fn from(contest: domain::game::Contest) -> Self {
        Self {
            rating: contest.rating,
            target: contest.target,
            roll_needed: contest.roll_needed(),
            offence_chance: contest.safe_chance(),
        }
    }
}

/// Each side's chance of winning, from 0 to 1, if both are well managed from here on.
#[derive(SimpleObject)]
pub(super) struct WinProbability {
    /// The home side's.
    home: f64,
    /// The visitors'.
    away: f64,
}

impl WinProbability {
    pub fn of_home(home: f64) -> Self {
        Self {
            home,
            away: 1.0 - home,
        }
    }
}

/// The league's dice, rolled for a card that is only an image.
#[derive(SimpleObject)]
pub(crate) struct Selection {
    /// What each die shows, in the order of `GameRules.selectionDice`.
    faces: Vec<u8>,
    /// Whose card is read. Null in a league whose dice say so.
    card: Option<super::enums::Advantage>,
}

impl From<domain::game::Selection> for Selection {
    fn from(selection: domain::game::Selection) -> Self {
        Self {
            faces: selection.faces().collect(),
            card: selection.card.map(Into::into),
        }
    }
}

/// A further roll that a league names, for tables of its own.
#[derive(SimpleObject)]
pub(in crate::schema) struct LeagueRoll {
    /// What `gameRollCall` calls it.
    name: String,
    /// The sides of each of its dice.
    dice: Vec<u8>,
}

impl LeagueRoll {
    pub fn new(name: &str, dice: &domain::game::RollDice) -> Self {
        Self {
            name: name.to_owned(),
            dice: dice.sides().to_vec(),
        }
    }
}
