//! One row of a table, as a card.

use std::str::FromStr;

use domain::card::{Card, Chart, Hand, Hitter, OutsideIds, Pitcher, Rarity, Ratings, Role};

use super::{
    Place, Problem, Wrong, chart, check,
    header::{Field, Header},
    merge::Entry,
    positions,
};
use crate::text::{composed, quoted, slug};

/// Where no role is given, a pitcher with this IP is a starter.
const STARTERS_IP: u8 = 4;

#[derive(Clone, Copy)]
pub(super) struct Cell<'a> {
    pub column: usize,
    pub text: &'a str,
}

impl Cell<'_> {
    pub fn says_none(self) -> bool {
        self.text.chars().all(|c| matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}'))
            || ["n/a", "none"].iter().any(|word| self.text.eq_ignore_ascii_case(word))
    }

    pub fn wrong(self, fault: &str) -> Wrong {
        Wrong { column: Some(self.column), message: format!("{} {fault}.", quoted(self.text)) }
    }

    pub fn is_not(self, expected: &str) -> Wrong {
        self.wrong(&format!("is not {expected}"))
    }

    fn number<N: FromStr>(self, expected: &str) -> Result<N, Wrong> {
        whole_number(self.text.trim_start_matches('+')).ok_or_else(|| self.is_not(expected))
    }

    /// With single spaces between its words.
    fn words(self) -> String {
        composed(&self.text.split_whitespace().collect::<Vec<_>>().join(" "))
    }
}

/// Digits, perhaps with `.0` or `,00` after them, or `2.3E+02`. `1.000` may be one or a thousand, so it is neither.
pub(super) fn whole_number<N: FromStr>(text: &str) -> Option<N> {
    if text.contains(['e', 'E']) {
        return text.parse::<f64>().ok().filter(|number| *number >= 0.0)?.to_string().parse().ok();
    }
    let digits = [".0", ",0", ".00", ",00"]
        .iter()
        .find_map(|zeros| text.strip_suffix(zeros))
        .unwrap_or(text);
    digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| digits.parse().ok())?
}

struct Row<'a> {
    header: &'a Header<'a>,
    cells: &'a [String],
}

pub(super) fn read(header: &Header, cells: &[String], place: Place) -> Entry {
    let row = Row { header, cells };
    let card = row.card().map_err(|Wrong { column, message }| Problem {
        place: Place { column: column.map(|column| header.describe(column)), ..place.clone() },
        message,
    });
    Entry { identity: row.identity(), place, card }
}

impl<'a> Row<'a> {
    fn filled(&self, field: Field) -> impl Iterator<Item = Cell<'a>> {
        let columns = self.header.columns().filter(move |&(_, other)| other == field);
        columns
            .filter_map(|(column, _)| Some(Cell { column, text: self.cells.get(column)? }))
            .filter(|cell| !cell.text.is_empty())
    }

    /// For what does not change play.
    fn first(&self, field: Field) -> Option<Cell<'a>> {
        self.filled(field).find(|cell| !cell.says_none())
    }

    /// For what does: columns that could each hold it must agree.
    fn agreed(&self, fields: &[Field]) -> Result<Option<Cell<'a>>, Wrong> {
        let mut cells = fields.iter().flat_map(|&field| self.filled(field));
        let Some(first) = cells.next() else { return Ok(None) };
        match cells.find(|other| !other.text.eq_ignore_ascii_case(first.text)) {
            Some(other) => Err(other.wrong(&format!(
                "differs from column {}, which holds the same thing. Rename one of them",
                self.header.describe(first.column)
            ))),
            None => Ok(Some(first)),
        }
    }

    fn needed(&self, fields: &[Field], what: &str) -> Result<Cell<'a>, Wrong> {
        self.agreed(fields)?.ok_or_else(|| Wrong {
            column: self.column(fields),
            message: format!("The row has no {what}."),
        })
    }

    fn column(&self, fields: &[Field]) -> Option<usize> {
        self.header.columns().find(|(_, field)| fields.contains(field)).map(|(column, _)| column)
    }

    fn name(&self) -> Result<String, Wrong> {
        let parts =
            [Field::FirstName, Field::LastName].into_iter().filter_map(|field| self.first(field));
        let parts: Vec<_> = parts.map(Cell::words).collect();
        match self.needed(&[Field::Name], "name") {
            Err(_) if !parts.is_empty() => Ok(parts.join(" ")),
            name => name.map(Cell::words),
        }
    }

    /// What the rows of one card share, if the table numbers its cards. A number with no set may be a shirt's.
    fn identity(&self) -> String {
        let has = |field| self.first(field).is_some();
        let fields: &[Field] = match () {
            () if has(Field::Key) => &[Field::Key],
            () if has(Field::Id) => &[Field::Year, Field::Set, Field::Id],
            () if has(Field::Set) && has(Field::Number) => {
                &[Field::Year, Field::Set, Field::Number]
            }
            () => return self.key_without_kind(),
        };
        let parts: Vec<_> = fields
            .iter()
            .filter_map(|&field| self.first(field))
            .map(|cell| slug(cell.text))
            .collect();
        // An id may only count one table's rows.
        if fields.contains(&Field::Id) { self.key_without_kind() } else { parts.join(" ") }
    }

    /// It has the name in it, so that renumbered rows never turn one player's cards into another's.
    fn key_without_kind(&self) -> String {
        let number = self.first(Field::Id).or(self.first(Field::Number));
        let parts = [self.first(Field::Year), self.first(Field::Set), number].into_iter().flatten();
        slug(
            &parts
                .fold(self.name().unwrap_or_default(), |key, part| format!("{key} {}", part.text)),
        )
    }

    fn card(&self) -> Result<Card, Wrong> {
        if self.cells.len() > self.header.width() && self.chart().is_err() {
            let message = "The row has more cells than the header. A cell with a separator in it needs quotation marks.";
            return Err(Wrong { column: Some(self.header.width()), message: message.into() });
        }
        let name = self.name()?;
        let (points, ratings) = (self.points()?, self.ratings()?);
        let kind = if matches!(ratings, Ratings::Hitter(_)) { "h" } else { "p" };
        let text = |field| self.first(field).map(Cell::words);
        let ids =
            OutsideIds { lahman_id: text(Field::LahmanId), upstream_id: text(Field::UpstreamId) };
        let image = self.first(Field::Image).map(|cell| {
            cell.text.to_owned().try_into().map_err(|_| {
                cell.is_not("an http or https URL of up to 2,000 bytes, with no user or password")
            })
        });
        let rarity = self.first(Field::Rarity).map(|cell| {
            serde_json::from_value(cell.text.to_lowercase().into())
                .map_err(|_| cell.is_not("common, uncommon, rare, epic or legendary"))
        });
        let card = Card {
            key: text(Field::Key).unwrap_or_else(|| format!("{}-{kind}", self.key_without_kind())),
            player: text(Field::Player).or(ids.lahman_id.clone()).unwrap_or_else(|| person(&name)),
            club: text(Field::Club).unwrap_or_default(),
            rarity: rarity.transpose()?.unwrap_or(Rarity::for_points(points)),
            hand: self.hand(&ratings)?,
            chart: self.chart()?,
            image: image.transpose()?,
            name,
            points,
            ratings,
            ids,
        };
        check::card(&card)
            .map_err(|(fields, message)| Wrong { column: self.column(&fields), message })?;
        Ok(card)
    }

    fn points(&self) -> Result<u16, Wrong> {
        let cell = self.needed(&[Field::Points], "points")?;
        let thousands = cell
            .text
            .split_once([',', ' ', '\'', '\u{a0}', '\u{202f}'])
            .filter(|(_, rest)| rest.len() >= 3);
        let digits = thousands
            .map_or(cell.text.to_owned(), |(thousands, rest)| format!("{thousands}{rest}"));
        whole_number(&digits).ok_or_else(|| cell.is_not("a whole number of points, such as 1200"))
    }

    fn hand(&self, ratings: &Ratings) -> Result<Hand, Wrong> {
        // Bats comes before throws, in one cell or in two.
        let mut hands = self
            .filled(Field::Hand)
            .filter(|cell| !cell.says_none())
            .flat_map(|cell| cell.text.split('/').map(move |text| Cell { text, ..cell }));
        let Some(cell) =
            (if matches!(ratings, Ratings::Hitter(_)) { hands.next() } else { hands.last() })
        else {
            return Ok(Hand::Unknown);
        };
        match slug(cell.text).as_str() {
            "l" | "lh" | "lhp" | "lhb" | "left" => Ok(Hand::Left),
            "r" | "rh" | "rhp" | "rhb" | "right" => Ok(Hand::Right),
            "s" | "b" | "sh" | "switch" | "both" => Ok(Hand::Switch),
            "unknown" => Ok(Hand::Unknown),
            _ => Err(cell.is_not("a hand: L, R or S")),
        }
    }

    fn ratings(&self) -> Result<Ratings, Wrong> {
        let position = self.agreed(&[Field::Position])?;
        let roles =
            [self.first(Field::Role), position, self.first(Field::Kind)].into_iter().flatten();
        let roles: Vec<_> = roles.filter_map(|cell| pitching_role(cell.text)).collect();
        let is_pitcher = match (self.first(Field::OnBase), self.first(Field::Control)) {
            (Some(_), Some(control)) if roles.is_empty() && position.is_none() => {
                return Err(control
                    .wrong("is a Control, beside an On-Base. Give the row a position or a role"));
            }
            (None, Some(_)) => true,
            _ => !roles.is_empty(),
        };
        if !is_pitcher {
            let speed = self.needed(&[Field::Speed, Field::SpeedOrIp], "Speed")?;
            let position =
                self.needed(&[Field::Position], "position. A man who has none is `DH`")?;
            return Ok(Ratings::Hitter(Hitter {
                fielding: positions::read(position, self.agreed(&[Field::Fielding])?)?,
                on_base: self
                    .needed(&[Field::OnBase, Field::OnBaseOrControl], "On-Base")?
                    .number("an On-Base")?,
                speed: match slug(speed.text).as_str() {
                    "a" => 20,
                    "b" => 15,
                    "c" => 10,
                    _ => speed.number("a Speed: a number, or A, B or C")?,
                },
            }));
        }
        let mut named =
            [self.first(Field::Role), self.first(Field::Position)].into_iter().flatten();
        if let Some(cell) = named.find(|cell| pitching_role(cell.text).is_none()) {
            return Err(cell.is_not("a pitcher's role: Starter, Reliever or Closer"));
        }
        let ip =
            self.needed(&[Field::Ip, Field::SpeedOrIp], "IP")?.number("a number of innings")?;
        let by_ip = if ip >= STARTERS_IP { Role::Starter } else { Role::Reliever };
        Ok(Ratings::Pitcher(Pitcher {
            control: self
                .needed(&[Field::Control, Field::OnBaseOrControl], "Control")?
                .number("a Control")?,
            role: roles.into_iter().flatten().next().unwrap_or(by_ip),
            ip,
        }))
    }

    fn chart(&self) -> Result<Chart, Wrong> {
        let mut cells = Vec::new();
        for (column, field) in self.header.columns() {
            if let Field::Faces(outcome) = field {
                cells.extend(
                    self.agreed(&[field])?
                        .filter(|cell| cell.column == column)
                        .map(|cell| (outcome, cell)),
                );
            }
        }
        if cells.is_empty() {
            let faces = domain::card::Outcome::ALL.map(Field::Faces);
            let cell = self.needed(&[&[Field::Chart], faces.as_slice()].concat(), "chart")?;
            return cell.text.to_uppercase().parse().map_err(|error| Wrong {
                column: Some(cell.column),
                message: chart::sentence(&error),
            });
        }
        chart::read(&cells)
    }
}

/// `Some(None)` for a word that says only that he pitches.
fn pitching_role(text: &str) -> Option<Option<Role>> {
    match slug(text).as_str() {
        "starter" | "sp" | "starting-pitcher" => Some(Some(Role::Starter)),
        "reliever" | "rp" | "relief" | "relief-pitcher" => Some(Some(Role::Reliever)),
        "closer" | "cl" | "cp" => Some(Some(Role::Closer)),
        "pitcher" | "p" => Some(None),
        _ => None,
    }
}

/// `Barry Bonds '90` is the same man as `Barry Bonds`.
fn person(name: &str) -> String {
    let season = name
        .rsplit_once(['\'', '\u{2019}', '\u{2018}'])
        .filter(|(_, year)| year.len() == 2 && whole_number::<u8>(year).is_some());
    slug(season.map_or(name, |(name, _)| name))
}
