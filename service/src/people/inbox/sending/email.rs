//! A notification as an email.

use entity::{
    notification::{Kind, Model},
    team,
};
use sea_orm::EntityTrait;

use super::GameFacts;
use crate::{
    App, Result,
    people::{inbox::link, unsubscribe::Links},
    platform::{mail::Letter, outbound::Delivery},
};

pub(super) async fn send(
    app: &App,
    to: &str,
    news: &Model,
    game: Option<&GameFacts>,
) -> Result<Delivery> {
    let Some(mailer) = &app.mailer else {
        return Ok(Delivery::Refused);
    };
    let unsubscribe = Links::for_user(app, news.user_id).await?;
    let body = format!(
        "{}\n\n{}\n\nChoose which emails you get: {}\nStop all of them: {}\n",
        news.message,
        link(app, news),
        app.site.page("settings"),
        unsubscribe.page,
    );
    let subject = match game {
        Some(game) if news.kind == Kind::YourTurn => subject_of_turn(app, game).await?,
        _ => news.message.clone(),
    };
    let letter = Letter {
        to,
        subject: &subject,
        body,
        key: super::key_of(news),
        unsubscribe_url: Some(unsubscribe.one_click),
    };
    mailer.send(letter).await
}

/// A turn's message goes on to tell the latest plays, which is too long for a subject.
async fn subject_of_turn(app: &App, game: &GameFacts) -> Result<String> {
    let opponent = match game.opponent {
        Some(id) => team::Entity::find_by_id(id).one(&app.db).await?,
        None => None,
    };
    let name = opponent.as_ref().map_or("the computer", |team| &team.name);
    Ok(format!("It is your turn against {name}."))
}
