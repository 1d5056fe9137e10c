//! Finds the card of a set that a roster's row means.

use std::collections::HashMap;

use domain::card::{Card, Position};

use super::{WrittenName, is_club, is_same_club, likeness, other_forms};
use crate::text;

/// This bounds the work for one row. Past so many of one name, a card is found only by its key.
const MOST_NAMESAKES: usize = 200;
const MOST_CANDIDATES: usize = 5;
/// A name whose [`likeness`] is lower than this is no help as a candidate.
const LEAST_LIKENESS: f64 = 0.75;

/// What a row says of a card.
#[derive(Clone, Copy, Default)]
pub struct Wanted<'a> {
    pub key: Option<&'a str>,
    pub name: Option<&'a str>,
    pub club: Option<&'a str>,
    pub points: Option<u16>,
    /// The position serves only to tell a two-way player's cards, or namesakes, apart.
    pub position: Option<&'a str>,
}

/// The cards that a row may mean, and how sure that is.
#[derive(Debug, PartialEq)]
pub enum Match<'a> {
    /// The row has the card's name, but for its order, punctuation and suffix.
    Exact(&'a Card),
    /// The row has a nickname, an initial or the last name alone, which a person may want to check.
    Likely(&'a Card),
    /// The only card of exactly that name. It has another club, as a traded player's does.
    WithOtherClub(&'a Card),
    /// The row fits all of these equally.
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

/// Says whether a position or a role is a hitter's or a pitcher's.
pub(super) fn kind_named(position: &str) -> Option<Kind> {
    match text::slug(position).split('-').next()? {
        "p" | "sp" | "rp" | "cl" | "lhp" | "rhp" | "pitcher" | "starter" | "reliever"
        | "closer" => Some(Kind::Pitcher),
        "h" | "hitter" | "batter" | "of" | "if" | "ut" | "util" => Some(Kind::Hitter),
        other if other.to_uppercase().parse::<Position>().is_ok() => Some(Kind::Hitter),
        _ => None,
    }
}

struct IndexedCard<'a> {
    card: &'a Card,
    name: WrittenName,
    /// The name's words, joined.
    whole: String,
}

/// A way in which a written name may mean a card without being exactly its name.
#[derive(Clone, Copy)]
enum LooseMatch {
    /// It lacks the card's year, or has a middle name more or less.
    FirstAndLastName,
    Nickname,
    /// It is such as `A. Judge`.
    Initial,
    LastNameAlone,
}

impl LooseMatch {
    const CLOSEST_FIRST: [Self; 4] = [
        Self::FirstAndLastName,
        Self::Nickname,
        Self::Initial,
        Self::LastNameAlone,
    ];
}

/// The entries that bear a name.
#[derive(Default)]
struct Named {
    numbers: Vec<usize>,
    is_exact: bool,
}

/// A set's cards, arranged to be found by key or by name. The maps hold indexes into `entries`.
pub struct CardIndex<'a> {
    entries: Vec<IndexedCard<'a>>,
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
            index.entries.push(IndexedCard {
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

    /// Finds the card that a row means, by its key if it has one and else by its name.
    pub fn find(&self, wanted: Wanted) -> Match<'a> {
        let mut name = WrittenName::parse(wanted.name.unwrap_or_default());
        let mut named = self.named(&name);
        while named.numbers.is_empty()
            && let Some(shorter) = name.without_trailing_remark()
        {
            name = shorter;
            named = self.named(&name);
        }
        if let Some(key) = wanted.key {
            let Some(&number) = self.by_key.get(key) else {
                return Match::None;
            };
            let is_named = named.numbers.contains(&number)
                || name.words.concat() == self.entries[number].whole;
            if wanted.name.is_some() && !is_named {
                return Match::Disagreeing(self.cards(&[number]));
            }
            named = Named {
                numbers: vec![number],
                is_exact: true,
            };
        }

        let namesakes = self.cards(&named.numbers);
        let fitting = self.narrow(named.numbers, &name, wanted);
        match (&fitting[..], &namesakes[..]) {
            (_, []) => Match::None,
            ([], [card]) if named.is_exact && agrees(card, &[], wanted.points) => {
                Match::WithOtherClub(card)
            }
            ([], _) => Match::Disagreeing(namesakes),
            ([card], _) if named.is_exact => Match::Exact(card),
            ([card], _) => Match::Likely(card),
            _ => Match::Several(fitting),
        }
    }

    /// Keeps the entries that agree with the row, and of those the ones that fit it best.
    fn narrow(&self, mut numbers: Vec<usize>, name: &WrittenName, wanted: Wanted) -> Vec<&'a Card> {
        let remarks = || name.remarks.iter().map(String::as_str);
        let clubs: Vec<_> = remarks().chain(wanted.club).collect();
        numbers.retain(|&number| agrees(self.entries[number].card, &clubs, wanted.points));
        if let Some(kind) = remarks().chain(wanted.position).find_map(kind_named) {
            self.prefer(&mut numbers, |entry| kind_of(entry.card) == kind);
        }
        self.prefer(&mut numbers, |entry| {
            clubs
                .iter()
                .any(|club| is_same_club(club, &entry.card.club))
        });
        self.prefer(&mut numbers, |entry| entry.name.suffix == name.suffix);
        self.cards(&numbers)
    }

    /// Lists the cards whose names are most like this one, best first. It looks at every card.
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
        scored.sort_by(|(a_score, a), (b_score, b)| {
            b_score.total_cmp(a_score).then_with(|| a.key.cmp(&b.key))
        });
        scored
            .into_iter()
            .take(MOST_CANDIDATES)
            .map(|(_, card)| card)
            .collect()
    }

    /// Finds the entries that bear the name in the closest way that any does.
    fn named(&self, name: &WrittenName) -> Named {
        let Some((last, given)) = name.words.split_last() else {
            return Named::default();
        };
        let whole = name.words.concat();
        if let Some(exact) = self.by_whole_name.get(&whole) {
            return Named {
                numbers: exact.clone(),
                is_exact: true,
            };
        }

        let first = given.first().map_or("", String::as_str);
        let nicknames = other_forms(first);
        let fits = |entry: &IndexedCard, way| {
            let own_first = entry.name.words[0].as_str();
            match way {
                LooseMatch::FirstAndLastName => {
                    entry.whole == whole || (first.len() > 1 && own_first == first)
                }
                LooseMatch::Nickname => nicknames.contains(&own_first),
                LooseMatch::Initial => {
                    given.len() == 1 && first.len() == 1 && entry.whole.starts_with(first)
                }
                LooseMatch::LastNameAlone => entry.name.words[1..].ends_with(&name.words),
            }
        };
        for way in LooseMatch::CLOSEST_FIRST {
            let mut numbers = self.by_last_word.get(last).cloned().unwrap_or_default();
            numbers.retain(|&number| fits(&self.entries[number], way));
            if !numbers.is_empty() {
                return Named {
                    numbers,
                    is_exact: false,
                };
            }
        }

        // `Judge Aaron` has the last name first, with no comma to say so.
        let reversed = format!("{last}{}", given.concat());
        let numbers = self
            .by_whole_name
            .get(&reversed)
            .cloned()
            .unwrap_or_default();
        Named {
            numbers,
            is_exact: false,
        }
    }

    /// Keeps only the entries that are preferred, if any is.
    fn prefer(&self, numbers: &mut Vec<usize>, is_preferred: impl Fn(&IndexedCard) -> bool) {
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

/// Whether the card has the club and the points that a row gives.
///
/// A remark that is no known club, such as `FA` or a nickname, contradicts nothing. One of a traded player's clubs is enough.
fn agrees(card: &Card, remarks: &[&str], points: Option<u16>) -> bool {
    let clubs = || remarks.iter().flat_map(|remark| remark.split(['/', ',']));
    let has_its_club = clubs().any(|club| is_same_club(club, &card.club));
    let names_a_club = is_club(&card.club) && clubs().any(is_club);
    (has_its_club || !names_a_club) && points.is_none_or(|points| points == card.points)
}
