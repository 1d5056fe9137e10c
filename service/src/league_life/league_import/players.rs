//! Finds the card that each row of a roster means, and asks where it cannot tell.

use std::collections::HashMap;

use domain::card::{Card, Ratings};
use entity::card_template;
use formats::{
    league::{RosterRow, Sheets},
    names::{CardIndex, Match, Wanted, team_key},
    plan::{Answer, Choices, IGNORE, Question, QuestionKind, Reading},
    sheet::{Place, Problem},
    text::{self, quoted},
};

use crate::holdings::cards::LoadedSet;

/// Each search for the nearest names looks at the whole set.
const MOST_SEARCHES: usize = 200;
const MOST_OFFERED: usize = 20;
const MOST_NAMED: usize = 5;
const BOTH: &str = "both";

/// One card of a row. A two-way player's row may give two.
pub(super) struct RosterLine {
    pub place: Place,
    pub team: String,
    pub template: card_template::Model,
    pub copies: usize,
}

enum Finding<'a> {
    Cards(Vec<&'a Card>),
    LeftOut,
    /// With what is wrong.
    Unknown(String),
}

struct Finder<'a> {
    index: CardIndex<'a>,
    choices: &'a Choices,
    /// By the name that was searched for.
    nearest: HashMap<String, Vec<&'a Card>>,
    notes: Vec<String>,
}

/// What is not found goes into the sheets' errors and questions.
pub(super) fn find_cards(
    sheets: &mut Sheets,
    set: &LoadedSet,
    choices: &Choices,
) -> Vec<RosterLine> {
    let mut finder = Finder {
        index: CardIndex::new(&set.cards),
        choices,
        nearest: HashMap::new(),
        notes: Vec::new(),
    };
    let mut lines = Vec::new();
    for (place, row) in &sheets.rosters {
        match finder.find(place, row, &mut sheets.reading) {
            Finding::Cards(cards) => lines.extend(cards.into_iter().map(|card| RosterLine {
                place: place.clone(),
                team: row.team.clone(),
                template: set.template(card).clone(),
                copies: row.copies.into(),
            })),
            Finding::LeftOut => {
                let why = format!("{} is left out.", who(row));
                sheets.notes.push(format!("{place}: {why}"));
                sheets.reading.pass_over(place.clone(), why);
            }
            Finding::Unknown(message) => sheets.errors.push(Problem {
                place: place.clone(),
                message,
            }),
        }
    }
    sheets.notes.extend(finder.notes);
    lines
}

impl<'a> Finder<'a> {
    fn find(&mut self, place: &Place, row: &RosterRow, reading: &mut Reading) -> Finding<'a> {
        let found = self.index.find(Wanted {
            key: row.key.as_deref(),
            name: row.player.as_deref(),
            club: row.club.as_deref(),
            points: row.points,
            position: row.position.as_deref(),
        });
        let who = who(row);
        let mut key = question_key(row);
        let mut assumed = None;
        let (mut candidates, fault) = match found {
            Match::Exact(card) => return Finding::Cards(vec![card]),
            Match::Likely(card) => {
                assumed = Some(card.key.clone());
                (vec![card], String::new())
            }
            Match::WithOtherClub(card) => {
                assumed = Some(card.key.clone());
                if self.choices.get(&key).is_none() {
                    let note = format!(
                        "{place}: {who} is taken for {}, though the row has another club.",
                        describe(card)
                    );
                    self.notes.push(note);
                }
                (vec![card], String::new())
            }
            Match::Several(cards) => {
                // Two teams may each have one of the namesakes.
                key = format!("{key}:{}", team_key(&row.team));
                let fault = format!(
                    "{who} may be {}. Add a `Key`, `Club` or `Position` column, or choose one.",
                    list(&cards)
                );
                (cards, fault)
            }
            Match::Disagreeing(cards) => {
                let fault = format!(
                    "The row does not agree with the set, which has {}.",
                    list(&cards)
                );
                (cards, fault)
            }
            Match::None => {
                let cards = self.nearest_to(row);
                let hint = if cards.is_empty() {
                    String::new()
                } else {
                    format!(" The nearest: {}.", list(&cards))
                };
                (
                    cards,
                    format!("The league's set has no card for {who}.{hint}"),
                )
            }
        };
        candidates.truncate(MOST_OFFERED);
        let two_way =
            matches!(candidates[..], [a, b] if a.player == b.player).then(|| candidates.clone());
        let chosen = self
            .choices
            .get(&key)
            .and_then(|answer| self.index.by_key(answer));
        if let Some(chosen) = chosen.filter(|chosen| !candidates.contains(chosen)) {
            candidates.push(chosen);
        }

        let mut options: Vec<_> = candidates
            .iter()
            .map(|card| Answer::new(&card.key, describe(card)))
            .collect();
        options.extend(two_way.as_ref().map(|_| Answer::new(BOTH, "Both cards")));
        options.push(Answer::new(IGNORE, "Leave the row out"));
        let prompt = format!("Which card is {who}, of {}?", row.team);
        let question = Question::new(QuestionKind::Player, key, place.clone(), prompt, options);
        match reading
            .ask(question.assuming(assumed), self.choices)
            .as_deref()
        {
            None => Finding::Unknown(fault),
            Some(IGNORE) => Finding::LeftOut,
            Some(BOTH) => Finding::Cards(two_way.unwrap_or_default()),
            Some(key) => Finding::Cards(Vec::from_iter(self.index.by_key(key))),
        }
    }

    fn nearest_to(&mut self, row: &RosterRow) -> Vec<&'a Card> {
        let Some(name) = &row.player else {
            return Vec::new();
        };
        if self.nearest.len() < MOST_SEARCHES && !self.nearest.contains_key(name) {
            self.nearest.insert(name.clone(), self.index.nearest(name));
        }
        self.nearest.get(name).cloned().unwrap_or_default()
    }
}

fn who(row: &RosterRow) -> String {
    quoted(
        row.player
            .as_ref()
            .or(row.key.as_ref())
            .map_or("", String::as_str),
    )
}

/// It has all that the row says of the card, so a remembered answer holds only for the same row.
fn question_key(row: &RosterRow) -> String {
    let points = row.points.map(|points| points.to_string());
    let parts = [&row.player, &row.key, &row.club, &row.position, &points]
        .into_iter()
        .flatten();
    let parts: Vec<_> = parts.map(|part| text::slug(&quoted(part))).collect();
    format!("player:{}", parts.join(","))
}

/// Such as `Max Muncy (Athletics, hitter, 210 points)`.
pub(super) fn describe(card: &Card) -> String {
    let kind = match card.ratings {
        Ratings::Hitter(_) => "hitter",
        Ratings::Pitcher(_) => "pitcher",
    };
    let club = if card.club.is_empty() {
        String::new()
    } else {
        format!("{}, ", card.club)
    };
    format!("{} ({club}{kind}, {} points)", card.name, card.points)
}

fn list(cards: &[&Card]) -> String {
    let named = cards
        .iter()
        .take(MOST_NAMED)
        .map(|card| format!("{} {}", quoted(&card.key), describe(card)));
    named.collect::<Vec<_>>().join("; ")
}
