//! The name that a user is shown by. Their username stays what tells them from others.

use entity::user;
use sea_orm::{
    ActiveModelTrait,
    ActiveValue::{Set, Unchanged},
};

use super::Viewer;
use crate::{App, Result, platform::text};

const LONGEST_DISPLAY_NAME: usize = 40;

/// Sets the viewer's display name. A blank one takes it away.
pub async fn set_display_name(app: &App, viewer: &Viewer, name: &str) -> Result<()> {
    let name = text::plain("displayName", name.trim(), LONGEST_DISPLAY_NAME)?;
    let user = user::ActiveModel {
        id: Unchanged(viewer.user),
        display_name: Set((!name.is_empty()).then(|| name.into())),
        ..Default::default()
    };
    user.update(&app.db).await?;
    Ok(())
}
