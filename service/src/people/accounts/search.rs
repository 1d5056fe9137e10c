//! Finds users by part of their name.

use entity::user;
use sea_orm::{ColumnTrait, EntityTrait};

use crate::{
    App, Result,
    platform::{
        paging::{Direction, Keyset, SortKey},
        sql::statement,
        text,
    },
};

/// A search gives a few users to pick from. There is no next page, so that nobody can list
/// everyone.
pub const MOST_USERS_FOUND: u8 = 10;

/// Those whose name has `part` earliest come first, and then the shortest, so an exact match leads.
/// Banned and deleted users are left out.
pub async fn search(app: &App, part: &str) -> Result<Vec<user::Model>> {
    const FIND: &str = r#"
        SELECT users.* FROM users, lower(username COLLATE "C") AS lowered
        WHERE strpos(lowered, $1) > 0 AND banned_at IS NULL AND deleted_at IS NULL
        ORDER BY strpos(lowered, $1), length(lowered), lowered
        LIMIT $2"#;
    let part = text::part_of_name("search", part)?.to_ascii_lowercase();
    if part.is_empty() {
        return Ok(Vec::new());
    }
    let find = statement(FIND, [part.into(), i64::from(MOST_USERS_FOUND).into()]);
    Ok(user::Entity::find().from_raw_sql(find).all(&app.db).await?)
}

/// The order of a list of users.
pub(crate) fn by_username_order() -> Keyset<user::Model> {
    Keyset {
        key: SortKey::Text(user::Column::Username.into_expr(), |user| &user.username),
        id: (user::Column::Id.into_expr(), |user| user.id.0),
        direction: Direction::Ascending,
    }
}
