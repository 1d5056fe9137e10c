//! The inputs that filter and sort a list of cards.

use async_graphql::InputObject;
use service::holdings::cards::{Filter, Sort};

use super::enums::{CardKind, CardSortField, PitcherRole, Position, Rarity, SortDirection};

/// A card must meet every part that is given.
#[derive(Default, InputObject)]
pub(in crate::schema) struct CardFilter {
    /// Words that are all part of the player's name, whatever their case or accents. Or the name as people write it, such as `Witt Jr., Bobby`, `JT Realmuto`, `Michael Trout` or `Max Muncy (LAD)`.
    search: Option<String>,
    /// Words that are all part of the club's name, or its usual abbreviation, such as `NYY`.
    club: Option<String>,
    /// Hitters or pitchers.
    kind: Option<CardKind>,
    /// Listed at this position. DESIGNATED_HITTER finds the hitters who list none.
    position: Option<Position>,
    /// Pitchers with this role.
    role: Option<PitcherRole>,
    /// Any of these: a copy's own rarity, or a template's base rarity.
    rarities: Option<Vec<Rarity>>,
    /// At least so many points.
    min_points: Option<i32>,
    /// At most so many points.
    max_points: Option<i32>,
}

impl From<CardFilter> for Filter {
    fn from(filter: CardFilter) -> Self {
        Self {
            search: filter.search,
            club: filter.club,
            kind: filter.kind.map(Into::into),
            position: filter.position.map(Into::into),
            role: filter.role.map(Into::into),
            rarities: filter
                .rarities
                .map(|rarities| rarities.into_iter().map(Into::into).collect()),
            min_points: filter.min_points,
            max_points: filter.max_points,
        }
    }
}

/// The order of a list of cards.
#[derive(InputObject)]
pub(in crate::schema) struct CardSort {
    /// What to sort by.
    field: CardSortField,
    /// Which way.
    #[graphql(default_with = "SortDirection::Ascending")]
    direction: SortDirection,
}

impl Default for CardSort {
    fn default() -> Self {
        Self {
            field: CardSortField::Points,
            direction: SortDirection::Descending,
        }
    }
}

impl From<CardSort> for Sort {
    fn from(sort: CardSort) -> Self {
        Self {
            field: sort.field.into(),
            direction: sort.direction.into(),
        }
    }
}
