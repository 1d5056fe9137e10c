//! A card as a picture, which Discord and other sites can show.

use entity::id::TemplateId;
use url::Url;

use crate::{App, Error, Result};

/// Where anyone can fetch the picture.
pub fn url(app: &App, template: TemplateId) -> Url {
    app.site.route(&format!("export/cards/{template}/card.png"))
}

/// Draws the card as a PNG file. It gives `None` if there is no such card.
pub async fn png(app: &App, template: TemplateId) -> Result<Option<Vec<u8>>> {
    let Some(template) = super::template(app, template).await? else {
        return Ok(None);
    };
    let draw = move || formats::card_picture::png(&template.card.0);
    let drawn = app.in_readers_turn(app.export_cores.run(draw)).await?;
    Ok(Some(drawn.ok_or_else(|| {
        Error::internal("a card could not be drawn")
    })?))
}
