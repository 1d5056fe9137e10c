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

/// What a row of a roster has been found to mean.
enum Finding<'a> {
    Cards(Vec<&'a Card>),
    LeftOut,
    /// The row means no card, for the reason given.
    Unknown(String),
}

/// What to ask about a row that matches no card exactly.
struct Doubt<'a> {
    question_key: String,
    candidates: Vec<&'a Card>,
    /// The key of the card that is taken unless a person chooses another.
    assumed: Option<String>,
    /// What is wrong with the row, if nothing is assumed and nobody answers.
    fault: String,
}

struct Finder<'a> {
    index: CardIndex<'a>,
    choices: &'a Choices,
    /// The cards with the nearest names, by the name that was searched for.
    nearest: HashMap<String, Vec<&'a Card>>,
    notes: Vec<String>,
}

/// Gives a line for each card of the rosters. What is not found goes into the sheets' errors and questions.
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
        let mut doubt = Doubt {
            question_key: question_key(row),
            candidates: Vec::new(),
            assumed: None,
            fault: String::new(),
        };
        match found {
            Match::Exact(card) => return Finding::Cards(vec![card]),
            Match::Likely(card) => {
                doubt.assumed = Some(card.key.clone());
                doubt.candidates = vec![card];
            }
            Match::WithOtherClub(card) => {
                doubt.assumed = Some(card.key.clone());
                doubt.candidates = vec![card];
                if self.choices.get(&doubt.question_key).is_none() {
                    let note = format!(
                        "{place}: {who} is taken for {}, though the row has another club.",
                        describe(card)
                    );
                    self.notes.push(note);
                }
            }
            Match::Several(cards) => {
                // Two teams may each have one of the namesakes.
                doubt.question_key += &format!(":{}", team_key(&row.team));
                doubt.fault = format!(
                    "{who} may be {}. Add a `Key`, `Club` or `Position` column, or choose one.",
                    list(&cards)
                );
                doubt.candidates = cards;
            }
            Match::Disagreeing(cards) => {
                doubt.fault = format!(
                    "The row does not agree with the set, which has {}.",
                    list(&cards)
                );
                doubt.candidates = cards;
            }
            Match::None => {
                doubt.candidates = self.nearest_to(row);
                doubt.fault = format!("The league's set has no card for {who}.");
                if !doubt.candidates.is_empty() {
                    doubt.fault += &format!(" The nearest: {}.", list(&doubt.candidates));
                }
            }
        }
        self.ask(doubt, place, row, reading)
    }

    fn ask(
        &self,
        doubt: Doubt<'a>,
        place: &Place,
        row: &RosterRow,
        reading: &mut Reading,
    ) -> Finding<'a> {
        let key = doubt.question_key;
        let mut candidates = doubt.candidates;
        candidates.truncate(MOST_OFFERED);
        let two_way_cards = match candidates[..] {
            [first, second] if first.player == second.player => vec![first, second],
            _ => Vec::new(),
        };
        // Any card of the set may be chosen, a candidate or not.
        if let Some(answer) = self.choices.get(&key)
            && let Some(chosen) = self.index.by_key(answer)
            && !candidates.contains(&chosen)
        {
            candidates.push(chosen);
        }

        let mut options: Vec<_> = candidates
            .iter()
            .map(|card| Answer::new(&card.key, describe(card)))
            .collect();
        if !two_way_cards.is_empty() {
            options.push(Answer::new(BOTH, "Both cards"));
        }
        options.push(Answer::new(IGNORE, "Leave the row out"));
        let prompt = format!("Which card is {}, of {}?", who(row), row.team);
        let question = Question::new(QuestionKind::Player, key, place.clone(), prompt, options);
        let answer = reading.ask(question.assuming(doubt.assumed), self.choices);
        match answer.as_deref() {
            None => Finding::Unknown(doubt.fault),
            Some(IGNORE) => Finding::LeftOut,
            Some(BOTH) => Finding::Cards(two_way_cards),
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

/// The row's player in quotes, by name or else by key.
fn who(row: &RosterRow) -> String {
    let name = row.player.as_deref().or(row.key.as_deref());
    quoted(name.unwrap_or(""))
}

/// The key has all that the row says of the card, so a remembered answer holds only for the same row.
fn question_key(row: &RosterRow) -> String {
    let points = row.points.map(|points| points.to_string());
    let parts = [&row.player, &row.key, &row.club, &row.position, &points]
        .into_iter()
        .flatten();
    let parts: Vec<_> = parts.map(|part| text::slug(&quoted(part))).collect();
    format!("player:{}", parts.join(","))
}

/// Describes a card, as in `Max Muncy (Athletics, hitter, 210 points)`.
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
