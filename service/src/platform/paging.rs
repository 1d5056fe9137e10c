//! Keyset paging: a cursor is the last row's sort key and id, so a page never shifts under its reader.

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

#[derive(Clone, Debug)]
pub struct PageRequest {
    pub(crate) size: u16,
    pub(crate) after: Option<String>,
}

pub struct Page<T> {
    /// Each with its cursor.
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
        let size = first.map_or(Ok(DEFAULT_PAGE), |first| {
            u16::try_from(Ord::min(first, LARGEST_PAGE.into()))
        });
        Ok(Self {
            size: size.map_err(|_| {
                Code::InvalidInput.at("first", "A page cannot have a negative size.")
            })?,
            after,
        })
    }

    /// For a list whose cursors are plain numbers. 0 is before its first item.
    pub(crate) fn after_number<N: FromStr + Default + Ord>(&self) -> Result<N> {
        let after = self
            .after
            .as_deref()
            .map_or(Some(N::default()), |cursor| cursor.parse().ok());
        Ok(after
            .filter(|after| *after >= N::default())
            .ok_or_else(bad_cursor)?)
    }

    /// The page of a list that is in memory, in the order of the numbers that are its cursors.
    pub fn of_numbered<T>(&self, items: impl IntoIterator<Item = (i32, T)>) -> Result<Page<T>> {
        let after = self.after_number()?;
        let later = items.into_iter().filter(|&(number, _)| number > after);
        Ok(self.page(later.map(|(number, item)| (number.to_string(), item))))
    }

    pub(crate) fn limit(&self) -> u64 {
        u64::from(self.size) + 1
    }

    /// Makes the page from up to one more item than it holds.
    pub(crate) fn page<T>(&self, items: impl IntoIterator<Item = (String, T)>) -> Page<T> {
        let mut items: Vec<_> = items.into_iter().collect();
        let has_next = items.len() > self.size.into();
        items.truncate(self.size.into());
        Page {
            items,
            has_previous: self.after.is_some(),
            has_next,
        }
    }
}

pub(crate) fn bad_cursor() -> UserError {
    Code::InvalidInput.at("after", "This is not a cursor of this list and order.")
}

/// A column to sort `Row`s by, and how to read it off one.
pub(crate) enum SortKey<Row> {
    Number(Expr, fn(&Row) -> i32),
    Text(Expr, fn(&Row) -> &str),
    Time(Expr, fn(&Row) -> DateTime<Utc>),
}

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
        let columns = [column.clone(), self.id.0.clone()];
        if let Some(cursor) = &request.after {
            let last = Expr::tuple(self.decode(cursor).ok_or_else(bad_cursor)?.map(Expr::val));
            let row = Expr::tuple(columns.clone());
            query = query.filter(if self.direction == Direction::Ascending {
                row.gt(last)
            } else {
                row.lt(last)
            });
        }
        let order = if self.direction == Direction::Ascending {
            Order::Asc
        } else {
            Order::Desc
        };
        Ok(columns
            .into_iter()
            .fold(query, |query, column| query.order_by(column, order.clone()))
            .limit(request.limit()))
    }

    pub async fn read<E: EntityTrait<Model = Row>>(
        &self,
        db: &impl ConnectionTrait,
        select: Select<E>,
        request: &PageRequest,
    ) -> Result<Page<Row>> {
        Ok(self.page(self.narrow(select, request)?.all(db).await?, request))
    }

    pub fn page(&self, rows: impl IntoIterator<Item = Row>, request: &PageRequest) -> Page<Row> {
        request.page(rows.into_iter().map(|row| (self.encode(&row), row)))
    }

    fn encode(&self, row: &Row) -> String {
        fn encode(key: impl Serialize, id: Uuid) -> String {
            BASE64_URL_SAFE_NO_PAD.encode(serde_json::json!([key, id]).to_string())
        }
        let id = self.id.1(row);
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
            let (key, id): (K, Uuid) =
                serde_json::from_slice(&BASE64_URL_SAFE_NO_PAD.decode(cursor).ok()?).ok()?;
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
