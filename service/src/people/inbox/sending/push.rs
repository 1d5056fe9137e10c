//! A notification by Web Push, to each of its user's browsers.

use entity::{
    notification::{self, Kind},
    push_subscription::{Column, Entity, Model},
};
use futures_util::future;
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, sea_query::Expr};
use serde_json::json;

use crate::{
    App, Error, Result,
    people::inbox::{link, push_subscriptions},
    platform::{
        outbound::Delivery,
        push::{Device, Outcome, WebPush},
        text,
    },
};

/// At four bytes a character, this leaves room for the rest within a push's 4 KB.
const LONGEST_BODY: usize = 600;

/// Fails if any push service does, and then sends only to the browsers that were missed.
pub(super) async fn send(
    app: &App,
    news: &notification::Model,
    waiting_games: u64,
) -> Result<Delivery> {
    let Some(push) = &app.push else {
        return Ok(Delivery::Refused);
    };
    let message = json!({
        "title": title_of(news.kind),
        "body": text::shortened(&news.message, LONGEST_BODY),
        "url": link(app, news).as_str(),
        // Later news of the same subject takes this one's place on the screen.
        "tag": news.id.to_string(),
        "waitingGames": waiting_games,
    })
    .to_string();
    let key = super::key_of(news);
    let subscriptions = push_subscriptions::of_user(app, news.user_id).await?;
    let sends = subscriptions
        .into_iter()
        .map(|subscription| send_to(app, push, subscription, &key, &message));
    let outcomes: Vec<_> = future::join_all(sends)
        .await
        .into_iter()
        .collect::<Result<_>>()?;
    if outcomes.contains(&Outcome::Accepted) {
        Ok(Delivery::Sent)
    } else {
        Ok(Delivery::Refused)
    }
}

async fn send_to(
    app: &App,
    push: &WebPush,
    row: Model,
    key: &str,
    message: &str,
) -> Result<Outcome> {
    if row.last_key.as_deref() == Some(key) {
        return Ok(Outcome::Accepted);
    }
    let endpoint = row.endpoint.parse().map_err(Error::internal)?;
    let device =
        Device::new(endpoint, &row.public_key, &row.auth_secret).map_err(Error::internal)?;
    let outcome = push.send(&device, message).await?;
    match outcome {
        Outcome::Accepted => {
            Entity::update_many()
                .col_expr(Column::LastKey, Expr::value(key))
                .filter(Column::Id.eq(row.id))
                .exec(&app.db)
                .await?;
        }
        Outcome::Gone => {
            Entity::delete_by_id(row.id).exec(&app.db).await?;
        }
        Outcome::Refused => {}
    }
    Ok(outcome)
}

fn title_of(kind: Kind) -> &'static str {
    match kind {
        Kind::YourTurn => "Your turn",
        Kind::DeadlineNear => "Your time is running out",
        Kind::Challenge => "A challenge",
        Kind::MatchFound | Kind::GameStarted | Kind::Scheduled => "Play ball",
        Kind::GameOver => "Game over",
        Kind::DraftTurn => "The draft",
        Kind::TradeOffer | Kind::TradeApproval => "A trade",
        _ => "League news",
    }
}
