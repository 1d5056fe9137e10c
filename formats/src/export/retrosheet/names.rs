//! Makes the ids of games, teams and players, and the files that say who they are.
//!
//! Each id is the same in every export.

use std::collections::BTreeMap;

use domain::{
    card::{Card, Hand},
    game::{RosterSlot, Side},
};
use sha2::{Digest, Sha256};

use crate::export::{Piece, Scoresheet};

/// This is `A00` in base 36, from which the teams are numbered.
const TEAM_ID_BASE: u64 = 10 * 36 * 36;
const TEAM_ID_DIGITS: u32 = 3;
const PLAYER_ID_DIGITS: u32 = 7;

/// Writes the number's last `digits` digits in base 36.
fn base_36(number: u64, digits: u32) -> String {
    (0..digits)
        .rev()
        .filter_map(|place| char::from_digit((number / 36_u64.pow(place) % 36) as u32, 36))
        .collect()
}

/// Teams have ids from `A01` up, and the computer has `000`.
pub(super) fn team_id(game: &Scoresheet, side: Side) -> String {
    let number = match &game.teams[side] {
        Some(team) => TEAM_ID_BASE + u64::from(team.number),
        None => 0,
    };
    let digits_needed = number.max(1).ilog(36) + 1;
    base_36(number, digits_needed.max(TEAM_ID_DIGITS)).to_uppercase()
}

pub fn game_id(game: &Scoresheet) -> String {
    format!(
        "{}{}{}",
        team_id(game, Side::Home),
        game.ended_at.format("%Y%m%d"),
        game.number_in_day
    )
}

/// A template has another id on each team, since both sides of a game may hold it.
pub fn player_id(game: &Scoresheet, side: Side, slot: RosterSlot) -> String {
    let key = &game.setup.card(side, slot).key;
    let digest = Sha256::digest(format!("{}:{key}", team_id(game, side)));
    let first_bytes = digest.first_chunk().expect("a digest has 32 bytes");
    let number = u64::from_be_bytes(*first_bytes);
    format!("d{}", base_36(number, PLAYER_ID_DIGITS))
}

/// Makes a name safe for the files, which have no escapes and whose readers take ASCII.
pub(super) fn plain(name: &str) -> String {
    let kept = deunicode::deunicode(name).replace(
        |c: char| !c.is_ascii_alphanumeric() && !"'.-".contains(c),
        " ",
    );
    let words: Vec<_> = kept
        .trim_start_matches(['\'', '.', '-', ' '])
        .split_whitespace()
        .collect();
    if words.is_empty() {
        "Unnamed".into()
    } else {
        words.join(" ")
    }
}

/// The teams of the games so far, by id.
#[derive(Default)]
pub struct Rosters(BTreeMap<String, TeamRoster>);

#[derive(Default)]
struct TeamRoster {
    name: String,
    /// The rest of each player's line in the roster file, by his id.
    players: BTreeMap<String, String>,
}

impl Rosters {
    pub fn add(&mut self, game: &Scoresheet) {
        for side in Side::BOTH {
            let id = team_id(game, side);
            let roster = &game.setup.rosters[side];
            let team = self.0.entry(id.clone()).or_default();
            team.name = plain(roster.name());
            for (slot, card) in roster.players() {
                team.players
                    .insert(player_id(game, side, slot), roster_line(card, &id));
            }
        }
    }

    /// Writes the file of teams, and a roster file for each.
    pub fn files(self, year: i32) -> Vec<Piece> {
        let mut teams = String::new();
        let mut rosters = Vec::new();
        for (id, team) in &self.0 {
            // Readers drop a team that lacks a city or a nickname.
            let name = team.name.as_str();
            let (city, nickname) = name.rsplit_once(' ').unwrap_or((name, name));
            teams += &format!("{id},N,{city},{nickname}\r\n");

            let players: String = team
                .players
                .iter()
                .map(|(player, line)| format!("{player},{line}\r\n"))
                .collect();
            rosters.push(Piece {
                file: format!("{id}{year}.ROS"),
                bytes: players.into(),
            });
        }
        let mut files = vec![Piece {
            file: format!("TEAM{year}"),
            bytes: teams.into(),
        }];
        files.extend(rosters);
        files
    }
}

fn roster_line(card: &Card, team: &str) -> String {
    let name = plain(&card.name);
    let (first, last) = name.split_once(' ').unwrap_or((&name, &name));
    let hand = match card.hand {
        Hand::Left => "L",
        Hand::Right => "R",
        Hand::Switch => "B",
        Hand::Unknown => "?",
    };
    let Some(hitter) = card.hitter() else {
        return format!("{last},{first},?,{hand},{team},P");
    };
    let position = match hitter.fielding.listed().next() {
        Some((position, _)) => position.to_string(),
        None => "DH".into(),
    };
    format!("{last},{first},{hand},?,{team},{position}")
}
