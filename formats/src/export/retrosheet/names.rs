//! The ids of games, teams and players, and the files that say who they are. Each is the same in every export.

use std::collections::BTreeMap;

use domain::{
    card::{Card, Hand},
    game::{RosterSlot, Side},
};
use sha2::{Digest, Sha256};

use crate::export::{Piece, Scoresheet};

fn base_36(number: u64, digits: u32) -> String {
    (0..digits)
        .rev()
        .filter_map(|place| char::from_digit((number / 36_u64.pow(place) % 36) as u32, 36))
        .collect()
}

/// From `A01` up, and `000` for the computer.
pub(super) fn team_id(game: &Scoresheet, side: Side) -> String {
    let number = game.teams[side]
        .as_ref()
        .map_or(0, |team| 10 * 36 * 36 + u64::from(team.number));
    base_36(number, number.max(36 * 36).ilog(36) + 1).to_uppercase()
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
    let digest = Sha256::digest(format!(
        "{}:{}",
        team_id(game, side),
        game.setup.card(side, slot).key
    ));
    format!(
        "d{}",
        base_36(
            digest
                .iter()
                .take(8)
                .fold(0, |number, &byte| number << 8 | u64::from(byte)),
            7
        )
    )
}

/// The files have no escapes, and their readers take ASCII.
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

/// By team id: its name, and each of its men's lines by id.
#[derive(Default)]
pub struct Rosters(BTreeMap<String, (String, BTreeMap<String, String>)>);

impl Rosters {
    pub fn add(&mut self, game: &Scoresheet) {
        for side in Side::BOTH {
            let team = team_id(game, side);
            let roster = &game.setup.rosters[side];
            let (name, men) = self.0.entry(team.clone()).or_default();
            *name = plain(roster.name());
            men.extend(
                roster
                    .players()
                    .map(|(slot, card)| (player_id(game, side, slot), roster_line(card, &team))),
            );
        }
    }

    pub fn files(self, year: i32) -> Vec<Piece> {
        let team = |(id, (name, _)): (&String, &(String, _))| {
            // Readers drop a team that lacks either.
            let (city, nickname) = name.rsplit_once(' ').unwrap_or((name, name));
            format!("{id},N,{city},{nickname}\r\n")
        };
        let teams: String = self.0.iter().map(team).collect();
        let rosters = self.0.iter().map(|(team, (_, men))| {
            (
                format!("{team}{year}.ROS"),
                men.iter()
                    .map(|(id, line)| format!("{id},{line}\r\n"))
                    .collect(),
            )
        });
        let files = [(format!("TEAM{year}"), teams)].into_iter().chain(rosters);
        files
            .map(|(file, text)| Piece {
                file,
                bytes: text.into(),
            })
            .collect()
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
    match card.hitter().map(|hitter| hitter.fielding.listed().next()) {
        None => format!("{last},{first},?,{hand},{team},P"),
        Some(listed) => format!(
            "{last},{first},{hand},?,{team},{}",
            listed.map_or("DH".into(), |(position, _)| position.to_string())
        ),
    }
}
