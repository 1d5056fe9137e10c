//! Converts between a stored type and the type that the rest of the server uses.
//!
//! The macros name every field and variant on both sides, so one that is added to `domain` does not compile until it is stored.

use std::sync::Arc;

use chrono::{DateTime, Utc};
use entity::id;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use uuid::Uuid;

use crate::games::storage::format::Unreadable;

/// The stored form of `Live`.
pub(super) trait Stored: Serialize + DeserializeOwned {
    type Live;

    fn store(live: Self::Live) -> Self;
    fn load(self) -> Result<Self::Live, Unreadable>;
}

/// Declares the stored form of a struct. After `by` comes a struct of its parts, if some of its fields are private.
macro_rules! stored_struct {
    ($name:ident for $live:ty { $($fields:tt)* }) => {
        stored_struct!($name for $live, by $live { $($fields)* });
    };
    ($name:ident for $live:ty, by $parts:ty { $($field:ident: $type:ty,)* }) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        pub(super) struct $name {
            $($field: $type,)*
        }

        impl Stored for $name {
            type Live = $live;

            fn store(live: $live) -> Self {
                type Parts = $parts;
                let Parts { $($field),* } = live.into();
                Self { $($field: Stored::store($field)),* }
            }

            fn load(self) -> Result<$live, Unreadable> {
                type Parts = $parts;
                Ok(Parts { $($field: self.$field.load()?),* }.into())
            }
        }
    };
}
pub(super) use stored_struct;

/// Declares the stored form of an enum. The items of a tuple variant are given names, which are not stored.
macro_rules! stored_enum {
    ($name:ident for $live:ty {
        $($variant:ident $(($($item:ident: $item_type:ty),*))? $({ $($field:ident: $field_type:ty),* })?,)*
    }) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        pub(super) enum $name {
            $($variant $(($($item_type),*))? $({ $($field: $field_type),* })?,)*
        }

        impl Stored for $name {
            type Live = $live;

            fn store(live: $live) -> Self {
                type Live = $live;
                match live {$(
                    Live::$variant $(($($item),*))? $({ $($field),* })? => {
                        Self::$variant $(($(Stored::store($item)),*))? $({ $($field: Stored::store($field)),* })?
                    }
                )*}
            }

            fn load(self) -> Result<$live, Unreadable> {
                type Live = $live;
                Ok(match self {$(
                    Self::$variant $(($($item),*))? $({ $($field),* })? => {
                        Live::$variant $(($($item.load()?),*))? $({ $($field: $field.load()?),* })?
                    }
                )*})
            }
        }
    };
}
pub(super) use stored_enum;

/// Declares the stored form of a type that is stored as one value of another, with the conversions both ways.
macro_rules! stored_as {
    ($name:ident($inner:ty) for $live:ty, store: $store:expr, load: $load:expr $(,)?) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        pub(super) struct $name($inner);

        impl Stored for $name {
            type Live = $live;

            fn store(live: $live) -> Self {
                let store: fn($live) -> <$inner as Stored>::Live = $store;
                Self(Stored::store(store(live)))
            }

            fn load(self) -> Result<$live, Unreadable> {
                type Inner = <$inner as Stored>::Live;
                let load: fn(Inner) -> Option<$live> = $load;
                let damaged = || Unreadable::damaged(concat!("not a valid ", stringify!($name)));
                load(self.0.load()?).ok_or_else(damaged)
            }
        }
    };
}
pub(super) use stored_as;

macro_rules! stored_as_they_are {
    ($($type:ty),*) => {$(
        impl Stored for $type {
            type Live = Self;

            fn store(live: Self) -> Self {
                live
            }

            fn load(self) -> Result<Self, Unreadable> {
                Ok(self)
            }
        }
    )*};
}

stored_as_they_are!(bool, u8, u16, u32, u64, i8, i16, i32, i64, String);

macro_rules! stored_ids {
    ($($name:ident),*) => {$(
        stored_as!($name([u8; 16]) for id::$name,
            store: |id| id.0.into_bytes(),
            load: |bytes| Some(id::$name(Uuid::from_bytes(bytes))),
        );
    )*};
}

stored_ids!(CardId, DeckId, UserId);

stored_as!(Time((i64, u32)) for DateTime<Utc>,
    store: |time| (time.timestamp(), time.timestamp_subsec_nanos()),
    load: |(seconds, nanoseconds)| DateTime::from_timestamp(seconds, nanoseconds),
);

#[derive(Serialize, Deserialize)]
pub(super) struct PerSide<T> {
    home: T,
    away: T,
}

impl<T: Stored> Stored for PerSide<T> {
    type Live = domain::game::PerSide<T::Live>;

    fn store(live: Self::Live) -> Self {
        Self {
            home: T::store(live.home),
            away: T::store(live.away),
        }
    }

    fn load(self) -> Result<Self::Live, Unreadable> {
        Ok(domain::game::PerSide {
            home: self.home.load()?,
            away: self.away.load()?,
        })
    }
}

impl<T: Stored> Stored for Option<T> {
    type Live = Option<T::Live>;

    fn store(live: Self::Live) -> Self {
        live.map(T::store)
    }

    fn load(self) -> Result<Self::Live, Unreadable> {
        self.map(T::load).transpose()
    }
}

impl<T: Stored> Stored for Vec<T> {
    type Live = Vec<T::Live>;

    fn store(live: Self::Live) -> Self {
        live.into_iter().map(T::store).collect()
    }

    fn load(self) -> Result<Self::Live, Unreadable> {
        self.into_iter().map(T::load).collect()
    }
}

impl<T: Stored, const N: usize> Stored for [T; N]
where
    Self: Serialize + DeserializeOwned,
{
    type Live = [T::Live; N];

    fn store(live: Self::Live) -> Self {
        live.map(T::store)
    }

    fn load(self) -> Result<Self::Live, Unreadable> {
        let items: Result<Vec<_>, _> = self.into_iter().map(T::load).collect();
        Self::Live::try_from(items?).map_err(|_| Unreadable::damaged("a list of the wrong length"))
    }
}

impl<A: Stored, B: Stored> Stored for (A, B) {
    type Live = (A::Live, B::Live);

    fn store(live: Self::Live) -> Self {
        (A::store(live.0), B::store(live.1))
    }

    fn load(self) -> Result<Self::Live, Unreadable> {
        Ok((self.0.load()?, self.1.load()?))
    }
}

impl<T: Stored> Stored for Box<T> {
    type Live = Box<T::Live>;

    fn store(live: Self::Live) -> Self {
        Self::new(T::store(*live))
    }

    fn load(self) -> Result<Self::Live, Unreadable> {
        T::load(*self).map(Box::new)
    }
}

/// A value that is behind an `Arc` when it is live.
#[derive(Serialize, Deserialize)]
pub(super) struct Shared<T>(T);

impl<T: Stored<Live: Clone>> Stored for Shared<T> {
    type Live = Arc<T::Live>;

    fn store(live: Self::Live) -> Self {
        Self(T::store(Arc::unwrap_or_clone(live)))
    }

    fn load(self) -> Result<Self::Live, Unreadable> {
        self.0.load().map(Arc::new)
    }
}
