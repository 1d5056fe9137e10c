//! Reads a league's file, and says by line and key what is wrong with it.

use std::fmt;

use toml::de::{DeTable, DeValue};

use super::LeagueRules;
use crate::game::{BATTING_SLOTS, MAX_ROSTER};

const LONGEST_FILE: usize = 64 << 10;
const LONGEST_NAME: usize = 60;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// From 1. `None` if the file states neither the key nor its table.
    pub line: Option<u32>,
    /// Dotted, such as `deck.max_cards`. Empty where the file is not TOML.
    pub key: String,
    pub message: String,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"))]
pub struct LeagueError(pub Vec<Mistake>);

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.key.as_str()) {
            (Some(line), "") => write!(f, "Line {line}: ")?,
            (Some(line), key) => write!(f, "Line {line}, `{key}`: ")?,
            (None, "") => {}
            (None, key) => write!(f, "`{key}`: ")?,
        }
        write!(f, "{}.", self.message)
    }
}

/// A key of the file, and the bytes of its name and of its value.
struct Entry {
    key: String,
    spans: [std::ops::Range<usize>; 2],
}

fn entries(table: &DeTable, within: &str) -> Vec<Entry> {
    let mut found = Vec::new();
    for (name, value) in table {
        let key = format!("{within}{}", name.get_ref());
        if let DeValue::Table(inner) = value.get_ref() {
            found.extend(entries(inner, &format!("{key}.")));
        }
        found.push(Entry {
            key,
            spans: [name.span(), value.span()],
        });
    }
    found
}

/// Inner keys come before their tables. A file that is not TOML gives what could be read of it.
fn entries_of(source: &str) -> Vec<Entry> {
    entries(DeTable::parse_recoverable(source).0.get_ref(), "")
}

fn line_at(source: &str, offset: usize) -> u32 {
    source
        .bytes()
        .take(offset)
        .filter(|&byte| byte == b'\n')
        .count() as u32
        + 1
}

/// The parser's message, without Rust's names for things.
fn plainly(message: &str) -> String {
    const WORDS: [(&str, &str); 8] = [
        ("field", "key"),
        ("expected u8", "expected a whole number from 0 to 255"),
        ("expected i8", "expected a whole number from -128 to 127"),
        ("expected u16", "expected a whole number from 0 to 65535"),
        ("expected u32", "expected a whole number"),
        ("expected usize", "expected a whole number"),
        ("expected a boolean", "expected `true` or `false`"),
        ("unknown variant", "unknown value"),
    ];
    let message = message.trim_end_matches('.').to_owned();
    WORDS.into_iter().fold(message, |message, (theirs, ours)| {
        message.replace(theirs, ours)
    })
}

impl Mistake {
    /// At the line that states `key`, or else its nearest table.
    pub fn at(source: &str, key: &str, message: impl Into<String>) -> Self {
        let holds_key = |entry: &Entry| format!("{key}.").starts_with(&format!("{}.", entry.key));
        let entry = entries_of(source).into_iter().find(holds_key);
        let line = entry.map(|entry| line_at(source, entry.spans[0].start));
        Self {
            line,
            key: key.into(),
            message: message.into(),
        }
    }

    fn of(source: &str, error: &toml::de::Error) -> Self {
        // A missing key is blamed on the start of the file.
        let offset = error
            .span()
            .filter(|span| span.end > 0)
            .map(|span| span.start);
        let holds = |entry: &Entry| {
            offset.is_some_and(|at| entry.spans.iter().any(|span| span.contains(&at)))
        };
        Self {
            line: offset.map(|offset| line_at(source, offset)),
            key: entries_of(source)
                .into_iter()
                .find(holds)
                .map(|entry| entry.key)
                .unwrap_or_default(),
            message: plainly(error.message()),
        }
    }
}

impl LeagueRules {
    pub const FORMAT: u16 = 1;

    /// Gives the first mistake of form, or else every setting that is out of bounds.
    pub fn parse(source: &str) -> Result<Self, LeagueError> {
        if source.len() > LONGEST_FILE {
            let message = format!("A league's file is at most {} KiB", LONGEST_FILE >> 10);
            return Err(LeagueError(vec![Mistake {
                line: None,
                key: String::new(),
                message,
            }]));
        }
        let rules: Self = toml::from_str(source)
            .map_err(|error| LeagueError(vec![Mistake::of(source, &error)]))?;
        let broken = rules
            .requirements()
            .into_iter()
            .filter(|&(_, holds, _)| !holds);
        let mut mistakes: Vec<_> = broken
            .map(|(key, _, message)| Mistake::at(source, key, message))
            .collect();
        mistakes.sort_by_key(|mistake| mistake.line);
        if mistakes.is_empty() {
            Ok(rules)
        } else {
            Err(LeagueError(mistakes))
        }
    }

    #[rustfmt::skip]
    fn requirements(&self) -> Vec<(&'static str, bool, &'static str)> {
        const NOT_ZERO: &str = "must be at least 1";
        let Self { deck, starter_pack: pack, packs, absence, crafting, gauntlet, own_cards, .. } = self;
        let pitchers = pack.pitchers.saturating_add(pack.extra_common_pitchers);
        let is_slug = |text: &str| {
            let is_word = |word: &str| !word.is_empty() && word.bytes().all(|c| matches!(c, b'a'..=b'z' | b'0'..=b'9'));
            text.len() <= LONGEST_NAME && text.split('-').all(is_word)
        };
        let is_name = |text: &str| {
            (1..=LONGEST_NAME).contains(&text.trim().chars().count()) && !text.contains(char::is_control)
        };
        let has_odds = |odds: &[_]| odds.iter().any(|&weight| weight > 0);
        let slug = "must be 1 to 60 lower-case letters, digits and hyphens";
        vec![
            ("format", self.format == Self::FORMAT, "must be 1"),
            ("slug", is_slug(&self.slug), slug),
            ("name", is_name(&self.name), "must be one line of 1 to 60 characters"),
            ("card_set", is_slug(&self.card_set), slug),
            ("game.innings", (1..=18).contains(&self.game.innings), "must be from 1 to 18"),
            ("deck.max_cards", deck.max_cards <= MAX_ROSTER, "must be at most 64"),
            ("deck.min_pitchers", deck.min_pitchers >= 1, NOT_ZERO),
            ("starter_pack.hitters", pack.hitters >= BATTING_SLOTS, "must be at least 9"),
            ("starter_pack.pitchers", pack.pitchers >= 2, "must be at least 2"),
            ("deck.min_pitchers", pitchers >= deck.min_pitchers, "must be within a starter pack's `pitchers` and `extra_common_pitchers`"),
            ("deck.max_cards", pack.hitters.saturating_add(pitchers) <= deck.max_cards, "must leave room for a starter pack"),
            ("deck.points_cap", deck.points_cap.is_none_or(|cap| pack.max_points <= cap), "must be at least `starter_pack.max_points`"),
            ("starter_pack.min_points", pack.min_points <= pack.max_points, "must be at most `max_points`"),
            ("packs.cards", packs.cards >= 1, NOT_ZERO),
            ("packs.standard.odds", has_odds(&packs.standard.odds), "must give some rarity a weight"),
            ("packs.premium.odds", has_odds(&packs.premium.odds), "must give some rarity a weight"),
            ("crafting.copies_for_one", crafting.copies_for_one >= 2, "must be at least 2"),
            ("crafting.copies_for_two", (crafting.copies_for_one.saturating_add(1)..=100).contains(&crafting.copies_for_two), "must be above `copies_for_one`, and at most 100"),
            // A craft never gives more XP than the default does, but stored files may state up to these.
            ("crafting.xp", crafting.xp <= 500, "must be at most 500"),
            ("crafting.xp_a_rarity", crafting.xp_a_rarity <= 250, "must be at most 250"),
            ("rewards.games_a_day", self.rewards.games_a_day <= 100, "must be at most 100"),
            ("market.fee_percent", self.market.fee_percent <= 100, "must be at most 100"),
            ("market.listing_days", self.market.listing_days >= 1, NOT_ZERO),
            ("trades.offer_days", self.trades.offer_days >= 1, NOT_ZERO),
            ("absence.live_expiries", absence.live_expiries >= 1, NOT_ZERO),
            ("absence.async_expiries", absence.async_expiries >= 1, NOT_ZERO),
            ("absence.return_seconds", absence.return_seconds >= 1, NOT_ZERO),
            ("absence.live_lobby_minutes", absence.live_lobby_minutes >= 1, NOT_ZERO),
            ("absence.async_lobby_days", absence.async_lobby_days >= 1, NOT_ZERO),
            ("gauntlet.wins", gauntlet.wins >= 1, NOT_ZERO),
            ("gauntlet.losses", gauntlet.losses >= 1, NOT_ZERO),
            ("pots.call", self.pots.call >= 1, NOT_ZERO),
            ("pots.largest_stake", self.pots.largest_stake >= self.pots.call, "must be at least `call`"),
            ("archive.after_days", self.archive.after_days.is_none_or(|days| (1..=36_500).contains(&days)), "must be from 1 to 36500, or `false`"),
            ("own_cards.fielding", (0..=20).contains(&own_cards.fielding), "must be from 0 to 20"),
        ]
    }
}
