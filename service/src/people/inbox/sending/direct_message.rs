//! A direct message, in the channel that is kept for its user.

use entity::discord_account::{Column, Entity};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, sea_query::Expr};

use crate::{
    App, Result,
    platform::{
        discord::{self, Message, Outcome},
        outbound::Delivery,
    },
};

/// A channel is opened only if none is kept, since Discord stops a bot that opens many.
pub(super) async fn send(app: &App, snowflake: &str, message: &Message<'_>) -> Result<Delivery> {
    let account = Entity::find()
        .filter(Column::Snowflake.eq(snowflake))
        .one(&app.db)
        .await?;
    if let Some(channel) = account.and_then(|account| account.direct_channel_id) {
        match discord::post_to_channel(app, &channel, message).await? {
            Outcome::Accepted(_) => return Ok(Delivery::Sent),
            Outcome::Refused => return Ok(Delivery::Refused),
            // It may be the channel of a bot that the operator has replaced.
            Outcome::Gone => keep_channel(app, snowflake, None).await?,
        }
    }

    let Some(channel) = discord::open_direct_channel(app, snowflake).await? else {
        return Ok(Delivery::Refused);
    };
    keep_channel(app, snowflake, Some(channel.clone())).await?;
    match discord::post_to_channel(app, &channel, message).await? {
        Outcome::Accepted(_) => Ok(Delivery::Sent),
        Outcome::Refused | Outcome::Gone => Ok(Delivery::Refused),
    }
}

async fn keep_channel(app: &App, snowflake: &str, channel: Option<String>) -> Result<()> {
    Entity::update_many()
        .col_expr(Column::DirectChannelId, Expr::value(channel))
        .filter(Column::Snowflake.eq(snowflake))
        .exec(&app.db)
        .await?;
    Ok(())
}
