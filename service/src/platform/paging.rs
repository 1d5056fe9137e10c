//! Keyset paging: a cursor is the last row's sort key and id, so a page never shifts under its
//! reader.

use std::str::FromStr;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use chrono::{DateTime, Utc};
use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, Order, QueryFilter, QueryOrder, QuerySelect, Select,
    Value,
    sea_query::{Expr, ExprTrait},
};
use serde::{Serialize, de::DeserializeOwned};
use uuid::Uuid;

use crate::{Code, Result, UserError};

pub const LARGEST_PAGE: u16 = 100;
pub const DEFAULT_PAGE: u16 = 20;
const NOT_A_CURSOR: &str = "This is not a cursor of this list and order.";

/// Which page of a list a client asks for.
#[derive(Clone, Debug)]
pub struct PageRequest {
    pub(crate) size: u16,
    pub(crate) after: Option<String>,
    /// Only a list whose cursors are numbers is asked for these two.
    before: Option<String>,
    pub(crate) is_from_end: bool,
}

/// One page of a list.
pub struct Page<T> {
    /// Each item comes after its cursor.
    pub items: Vec<(String, T)>,
    pub has_previous: bool,
    pub has_next: bool,
}

impl<T> Page<T> {
    pub fn map<U>(self, convert: impl Fn(T) -> U) -> Page<U> {
        self.filter_map(|item| Some(convert(item)))
    }

    pub fn filter_map<U>(self, convert: impl Fn(T) -> Option<U>) -> Page<U> {
        let items = self
            .items
            .into_iter()
            .filter_map(|(cursor, item)| Some((cursor, convert(item)?)))
            .collect();
        Page {
            items,
            has_previous: self.has_previous,
            has_next: self.has_next,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Ascending,
    Descending,
}

impl PageRequest {
    /// A request for more than the largest page gets the largest page.
    pub fn new(first: Option<i32>, after: Option<String>) -> Result<Self> {
        Self::from_either_end(first, after, None, None)
    }

    /// The same for a list whose cursors are numbers, which `last` and `before` read from the end.
    pub fn from_either_end(
        first: Option<i32>,
        after: Option<String>,
        last: Option<i32>,
        before: Option<String>,
    ) -> Result<Self> {
        let (field, size) = match (first, last) {
            (Some(_), Some(_)) => {
                return Err(Code::InvalidInput
                    .at("last", "Give `first` or `last`, but not both.")
                    .into());
            }
            (_, Some(last)) => ("last", last),
            (first, None) => ("first", first.unwrap_or(DEFAULT_PAGE.into())),
        };
        let Ok(size) = u16::try_from(Ord::min(size, LARGEST_PAGE.into())) else {
            let message = "A page cannot have a negative size.";
            return Err(Code::InvalidInput.at(field, message).into());
        };
        Ok(Self {
            size,
            after,
            is_from_end: last.is_some() || (first.is_none() && before.is_some()),
            before,
        })
    }

    /// The cursor of a list whose cursors are plain numbers. It is 0 for the first page.
    pub(crate) fn after_number<N: FromStr + Default + Ord>(&self) -> Result<N> {
        Ok(number_in("after", &self.after)?.unwrap_or_default())
    }

    pub(crate) fn before_number<N: FromStr + Default + Ord>(&self) -> Result<Option<N>> {
        number_in("before", &self.before)
    }

    /// The page of a list that is in memory, in the order of the numbers that are its cursors.
    pub fn of_numbered<T>(&self, items: impl IntoIterator<Item = (i32, T)>) -> Result<Page<T>> {
        let after: i32 = self.after_number()?;
        let before = self.before_number()?.unwrap_or(i32::MAX);
        let between = items
            .into_iter()
            .filter(|&(number, _)| after < number && number < before);
        let mut items: Vec<_> = between
            .map(|(number, item)| (number.to_string(), item))
            .collect();
        if self.is_from_end {
            items.reverse();
        }
        Ok(self.page(items))
    }

    /// Sorts `query` by a `column` of numbers, and narrows it to the page and one row more.
    pub(crate) fn narrow_by_number<E: EntityTrait>(
        &self,
        query: Select<E>,
        column: E::Column,
    ) -> Result<Select<E>> {
        let order = if self.is_from_end {
            Order::Desc
        } else {
            Order::Asc
        };
        Ok(query
            .filter(ColumnTrait::gt(&column, self.after_number::<i64>()?))
            .filter(ColumnTrait::lt(
                &column,
                self.before_number()?.unwrap_or(i64::MAX),
            ))
            .order_by(column, order)
            .limit(self.limit()))
    }

    /// How many rows to read. The one extra row shows whether there is a next page.
    pub(crate) fn limit(&self) -> u64 {
        u64::from(self.size) + 1
    }

    /// Makes the page from up to one more item than it holds, which start at the end that was asked for.
    pub(crate) fn page<T>(&self, items: impl IntoIterator<Item = (String, T)>) -> Page<T> {
        let mut items: Vec<_> = items.into_iter().collect();
        let has_more = items.len() > self.size.into();
        items.truncate(self.size.into());
        if self.is_from_end {
            items.reverse();
        }
        Page {
            items,
            has_previous: self.after.is_some() || (has_more && self.is_from_end),
            has_next: self.before.is_some() || (has_more && !self.is_from_end),
        }
    }
}

fn number_in<N: FromStr + Default + Ord>(
    field: &str,
    cursor: &Option<String>,
) -> Result<Option<N>> {
    match cursor.as_deref().map(str::parse) {
        None => Ok(None),
        Some(Ok(number)) if number >= N::default() => Ok(Some(number)),
        Some(_) => Err(Code::InvalidInput.at(field, NOT_A_CURSOR).into()),
    }
}

pub(crate) fn bad_cursor() -> UserError {
    Code::InvalidInput.at("after", NOT_A_CURSOR)
}

/// A column to sort `Row`s by, and how to read it off one.
pub(crate) enum SortKey<Row> {
    Number(Expr, fn(&Row) -> i32),
    Text(Expr, fn(&Row) -> &str),
    Time(Expr, fn(&Row) -> DateTime<Utc>),
}

/// The order of a list: by `key`, and then by `id`, which is its column and how to read it off a
/// row.
pub(crate) struct Keyset<Row> {
    pub key: SortKey<Row>,
    pub id: (Expr, fn(&Row) -> Uuid),
    pub direction: Direction,
}

/// The keyset that lists a module of `entity` by `created_at`, newest first.
macro_rules! newest_first {
    ($table:ident) => {
        $crate::platform::paging::Keyset::<entity::$table::Model>::newest_first(
            entity::$table::Column::CreatedAt,
            entity::$table::Column::Id,
            |row| row.created_at,
            |row| row.id.0,
        )
    };
}
pub(crate) use newest_first;

impl<Row> Keyset<Row> {
    pub fn newest_first(
        time: impl ColumnTrait,
        id: impl ColumnTrait,
        read_time: fn(&Row) -> DateTime<Utc>,
        read_id: fn(&Row) -> Uuid,
    ) -> Self {
        Self {
            key: SortKey::Time(time.into_expr(), read_time),
            id: (id.into_expr(), read_id),
            direction: Direction::Descending,
        }
    }

    /// Sorts `query`, and narrows it to the page and one row more.
    pub fn narrow<Q: QueryFilter + QueryOrder + QuerySelect>(
        &self,
        mut query: Q,
        request: &PageRequest,
    ) -> Result<Q> {
        let (SortKey::Number(column, _) | SortKey::Text(column, _) | SortKey::Time(column, _)) =
            &self.key;
        let (id, _) = &self.id;
        if let Some(cursor) = &request.after {
            let last = self.decode(cursor).ok_or_else(bad_cursor)?;
            let last = Expr::tuple(last.map(Expr::val));
            let row = Expr::tuple([column.clone(), id.clone()]);
            query = query.filter(match self.direction {
                Direction::Ascending => row.gt(last),
                Direction::Descending => row.lt(last),
            });
        }
        let order = match self.direction {
            Direction::Ascending => Order::Asc,
            Direction::Descending => Order::Desc,
        };
        Ok(query
            .order_by(column.clone(), order.clone())
            .order_by(id.clone(), order)
            .limit(request.limit()))
    }

    /// Reads one page of `select`.
    pub async fn read<E: EntityTrait<Model = Row>>(
        &self,
        db: &impl ConnectionTrait,
        select: Select<E>,
        request: &PageRequest,
    ) -> Result<Page<Row>> {
        let rows = self.narrow(select, request)?.all(db).await?;
        Ok(self.page(rows, request))
    }

    /// Makes the page from the rows of a query that has been through [`Self::narrow`].
    pub fn page(&self, rows: impl IntoIterator<Item = Row>, request: &PageRequest) -> Page<Row> {
        request.page(rows.into_iter().map(|row| (self.encode(&row), row)))
    }

    fn encode(&self, row: &Row) -> String {
        fn encode(key: impl Serialize, id: Uuid) -> String {
            BASE64_URL_SAFE_NO_PAD.encode(serde_json::json!([key, id]).to_string())
        }
        let (_, read_id) = self.id;
        let id = read_id(row);
        // Text is put in a list, so that a cursor of a time is never taken for one of a name.
        match self.key {
            SortKey::Number(_, key) => encode(key(row), id),
            SortKey::Text(_, key) => encode([key(row)], id),
            SortKey::Time(_, key) => encode(key(row), id),
        }
    }

    fn decode(&self, cursor: &str) -> Option<[Value; 2]> {
        fn decode<K: DeserializeOwned>(
            cursor: &str,
            value: impl FnOnce(K) -> Option<Value>,
        ) -> Option<[Value; 2]> {
            let json = BASE64_URL_SAFE_NO_PAD.decode(cursor).ok()?;
            let (key, id): (K, Uuid) = serde_json::from_slice(&json).ok()?;
            Some([value(key)?, id.into()])
        }
        // Only what Postgres can hold is let through.
        match self.key {
            SortKey::Number(..) => decode(cursor, |key: i32| Some(key.into())),
            SortKey::Text(..) => decode(cursor, |[key]: [String; 1]| {
                (!key.contains('\0')).then(|| key.into())
            }),
            SortKey::Time(..) => decode(cursor, |key: DateTime<Utc>| {
                (key >= DateTime::UNIX_EPOCH).then(|| key.into())
            }),
        }
    }
}
