//! How far each user is through the tutorial. The front end says when a step is done.

use domain::tutorial::Guide;
use entity::{
    id::UserId,
    tutorial::{Entity, Model},
};
use sea_orm::EntityTrait;

use crate::{App, Code, Result, people::accounts::Viewer, platform::sql};

/// The steps that the user has done, and whether they have skipped the rest.
pub async fn progress(app: &App, user_id: UserId) -> Result<Model> {
    let stored = Entity::find_by_id(user_id).one(&app.db).await?;
    Ok(stored.unwrap_or(Model {
        user_id,
        done: Vec::new(),
        is_skipped: false,
    }))
}

/// Marks a step as done. It is safe to repeat.
pub async fn complete(app: &App, viewer: &Viewer, step: &str) -> Result<Model> {
    if Guide::shipped().step(step).is_none() {
        let message = "The tutorial has no such step.";
        return Err(Code::StepNotFound.at("key", message).into());
    }
    let add = "INSERT INTO tutorials AS old (user_id, done, is_skipped)
        VALUES ($1, ARRAY[$2], false)
        ON CONFLICT (user_id) DO UPDATE SET done = old.done || $2 WHERE $2 <> ALL (old.done)";
    sql::execute(&app.db, add, [viewer.user.into(), step.into()]).await?;
    progress(app, viewer.user).await
}

pub async fn skip(app: &App, viewer: &Viewer) -> Result<Model> {
    let skip = "INSERT INTO tutorials (user_id, done, is_skipped) VALUES ($1, '{}', true)
        ON CONFLICT (user_id) DO UPDATE SET is_skipped = true";
    sql::execute(&app.db, skip, [viewer.user.into()]).await?;
    progress(app, viewer.user).await
}

pub async fn reset(app: &App, viewer: &Viewer) -> Result<Model> {
    Entity::delete_by_id(viewer.user).exec(&app.db).await?;
    progress(app, viewer.user).await
}
