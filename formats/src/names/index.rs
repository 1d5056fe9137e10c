//! Finds the card of a set that a roster's row means.

use std::collections::HashMap;

use domain::card::{Card, Position};

use super::{WrittenName, is_club, is_same_club, likeness, other_forms};
use crate::text;

/// It bounds the work for one row. Past it, a card is found only by its key.
const MOST_NAMESAKES: usize = 200;
const MOST_CANDIDATES: usize = 5;
/// From 0 to 1. A name that is less alike is no help as a candidate.
const LEAST_LIKENESS: f64 = 0.75;

/// What a row says of a card.
#[derive(Clone, Copy, Default)]
pub struct Wanted<'a> {
    pub key: Option<&'a str>,
    pub name: Option<&'a str>,
    pub club: Option<&'a str>,
    pub points: Option<u16>,
    /// It tells only a two-way player's cards, or namesakes, apart.
    pub position: Option<&'a str>,
}

#[derive(Debug, PartialEq)]
pub enum Match<'a> {
    /// The name as the set has it, but for its order, punctuation and suffix.
    Exact(&'a Card),
    /// By a nickname, an initial or the last name alone, which a person may want to check.
    Likely(&'a Card),
    /// The only card of exactly that name. It has another club, as a traded player's does.
    WithOtherClub(&'a Card),
    Several(Vec<&'a Card>),
    /// These have the name, and another club or other points.
    Disagreeing(Vec<&'a Card>),
    None,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Hitter,
    Pitcher,
}

pub(super) fn kind_named(position: &str) -> Option<Kind> {
    match text::slug(position).split('-').next()? {
        "p" | "sp" | "rp" | "cl" | "lhp" | "rhp" | "pitcher" | "starter" | "reliever"
        | "closer" => Some(Kind::Pitcher),
        "h" | "hitter" | "batter" | "of" | "if" | "ut" | "util" => Some(Kind::Hitter),
        other => other
            .to_uppercase()
            .parse::<Position>()
            .ok()
            .map(|_| Kind::Hitter),
    }
}

struct Entry<'a> {
    card: &'a Card,
    name: WrittenName,
    /// The name's words, joined.
    whole: String,
}

pub struct CardIndex<'a> {
    entries: Vec<Entry<'a>>,
    by_key: HashMap<&'a str, usize>,
    by_whole_name: HashMap<String, Vec<usize>>,
    by_last_word: HashMap<String, Vec<usize>>,
}

impl<'a> CardIndex<'a> {
    pub fn new(cards: &'a [Card]) -> Self {
        let mut index = Self {
            entries: Vec::new(),
            by_key: HashMap::new(),
            by_whole_name: HashMap::new(),
            by_last_word: HashMap::new(),
        };
        for (number, card) in cards.iter().enumerate() {
            let mut name = WrittenName::parse(&card.name);
            list_under(&mut index.by_whole_name, name.words.concat(), number);
            // `Barry Bonds '90` is found as `Barry Bonds` too, if no card has just that name.
            name.words
                .pop_if(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
            if let Some(last) = name.words.last() {
                list_under(&mut index.by_last_word, last.clone(), number);
            }
            index.by_key.insert(&card.key, number);
            index.entries.push(Entry {
                card,
                whole: name.words.concat(),
                name,
            });
        }
        index
    }

    pub fn by_key(&self, key: &str) -> Option<&'a Card> {
        self.by_key
            .get(key)
            .map(|&number| self.entries[number].card)
    }

    pub fn find(&self, wanted: Wanted) -> Match<'a> {
        let mut name = WrittenName::parse(wanted.name.unwrap_or_default());
        let (mut named, mut is_exact) = self.named(&name);
        while let Some(shorter) = name.without_trailing_remark().filter(|_| named.is_empty()) {
            name = shorter;
            (named, is_exact) = self.named(&name);
        }
        if let Some(key) = wanted.key {
            let Some(&number) = self.by_key.get(key) else {
                return Match::None;
            };
            let is_named =
                named.contains(&number) || name.words.concat() == self.entries[number].whole;
            if wanted.name.is_some() && !is_named {
                return Match::Disagreeing(self.cards(&[number]));
            }
            named = vec![number];
            is_exact = true;
        }
        if named.is_empty() {
            return Match::None;
        }

        let remarks = || name.remarks.iter().map(String::as_str);
        let clubs: Vec<_> = remarks().chain(wanted.club).collect();
        let mut left = named.clone();
        left.retain(|&number| agrees(self.entries[number].card, &clubs, wanted.points));
        let kind = remarks().chain(wanted.position).find_map(kind_named);
        self.prefer(&mut left, |entry| {
            kind.is_some_and(|kind| kind == kind_of(entry.card))
        });
        self.prefer(&mut left, |entry| {
            clubs
                .iter()
                .any(|club| is_same_club(club, &entry.card.club))
        });
        self.prefer(&mut left, |entry| entry.name.suffix == name.suffix);
        match self.cards(&left)[..] {
            [] => match self.cards(&named)[..] {
                [card] if is_exact && agrees(card, &[], wanted.points) => {
                    Match::WithOtherClub(card)
                }
                _ => Match::Disagreeing(self.cards(&named)),
            },
            [card] if is_exact => Match::Exact(card),
            [card] => Match::Likely(card),
            _ => Match::Several(self.cards(&left)),
        }
    }

    /// The cards whose names are most like this one, best first. It looks at every card.
    pub fn nearest(&self, name: &str) -> Vec<&'a Card> {
        let name = WrittenName::parse(name);
        let whole = name.words.concat();
        let last = name.words.last().map_or("", String::as_str);
        let mut scored = Vec::new();
        for entry in &self.entries {
            let own_last = entry.name.words.last().map_or("", String::as_str);
            let of_whole = likeness(&whole, &entry.whole);
            let score = of_whole.max((of_whole + 2.0 * likeness(last, own_last)) / 3.0);
            if score >= LEAST_LIKENESS {
                scored.push((score, entry.card));
            }
        }
        scored.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.key.cmp(&b.1.key)));
        scored
            .into_iter()
            .take(MOST_CANDIDATES)
            .map(|(_, card)| card)
            .collect()
    }

    /// The entries that bear the name in the closest way that any does, and whether that is exactly.
    fn named(&self, name: &WrittenName) -> (Vec<usize>, bool) {
        let Some((last, given)) = name.words.split_last() else {
            return (Vec::new(), false);
        };
        if let Some(exact) = self.by_whole_name.get(&name.words.concat()) {
            return (exact.clone(), true);
        }
        let whole = name.words.concat();
        let first = given.first().map_or("", String::as_str);
        let forms = other_forms(first);
        let own_first = |entry: &Entry| entry.name.words[0].clone();
        let ways: [&dyn Fn(&Entry) -> bool; 4] = [
            // Without the card's year, or with a middle name more or less.
            &|entry| entry.whole == whole || first.len() > 1 && own_first(entry) == first,
            &|entry| forms.contains(&own_first(entry).as_str()),
            // By an initial, as in `A. Judge`.
            &|entry| given.len() == 1 && first.len() == 1 && entry.whole.starts_with(first),
            // By the last name alone.
            &|entry| entry.name.words[1..].ends_with(&name.words),
        ];
        let relatives = self.by_last_word.get(last).map_or(&[][..], Vec::as_slice);
        for is_named in ways {
            let mut found = relatives.to_vec();
            found.retain(|&number| is_named(&self.entries[number]));
            if !found.is_empty() {
                return (found, false);
            }
        }
        let reversed = [std::slice::from_ref(last), given].concat().concat();
        (
            self.by_whole_name
                .get(&reversed)
                .cloned()
                .unwrap_or_default(),
            false,
        )
    }

    /// Keeps only the entries that are preferred, if any is.
    fn prefer(&self, numbers: &mut Vec<usize>, is_preferred: impl Fn(&Entry) -> bool) {
        if numbers
            .iter()
            .any(|&number| is_preferred(&self.entries[number]))
        {
            numbers.retain(|&number| is_preferred(&self.entries[number]));
        }
    }

    fn cards(&self, numbers: &[usize]) -> Vec<&'a Card> {
        numbers
            .iter()
            .map(|&number| self.entries[number].card)
            .collect()
    }
}

fn list_under(lists: &mut HashMap<String, Vec<usize>>, name: String, number: usize) {
    let list = lists.entry(name).or_default();
    if list.len() < MOST_NAMESAKES {
        list.push(number);
    }
}

fn kind_of(card: &Card) -> Kind {
    if card.is_hitter() {
        Kind::Hitter
    } else {
        Kind::Pitcher
    }
}

/// A remark that is no known club, such as `FA` or a nickname, contradicts nothing. One of a traded player's clubs is enough.
fn agrees(card: &Card, remarks: &[&str], points: Option<u16>) -> bool {
    let clubs = || remarks.iter().flat_map(|remark| remark.split(['/', ',']));
    let has_its_club = clubs().any(|club| is_same_club(club, &card.club));
    let names_a_club = is_club(&card.club) && clubs().any(is_club);
    (has_its_club || !names_a_club) && points.is_none_or(|points| points == card.points)
}
