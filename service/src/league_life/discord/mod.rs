//! A league in Discord: its slash commands, the buttons that play a game, and the channels that the bot posts in.
//!
//! Each command and button calls the same use case as the API, as the user who has linked that Discord account.

mod asker;
pub mod channels;
mod claims;
mod commands;
mod drafting;
mod game_message;
mod names;
mod playing;
mod press;
mod recent_plays;
mod season;
mod setup;
mod stat_pages;
mod trading;

use asker::Asker;
use chrono::{DateTime, Utc};
use commands::Command;
pub use commands::register_commands;
use entity::notification::{self, Kind};
use press::Press;
use twilight_model::{
    application::interaction::{Interaction, InteractionData, InteractionType},
    http::interaction::{InteractionResponse, InteractionResponseType},
};

use crate::{
    App, Code, Error, Result,
    games::GameRecord,
    people::accounts::Viewer,
    platform::discord::{
        self, Arguments, Readers, Rejection, Reply, RichText, SignedRequest, Verified, escape,
        relative_time,
    },
};

/// Whether the operator has given all that commands and channels need.
pub fn is_set_up(app: &App) -> bool {
    app.discord.application_with_commands().is_some()
}

/// Answers a request to the interactions route, within Discord's three seconds whatever the database does.
pub async fn receive(
    app: &App,
    request: SignedRequest<'_>,
) -> Result<InteractionResponse, Rejection> {
    let Verified::Interaction(interaction) = request.verify(app)? else {
        return Ok(InteractionResponse {
            kind: InteractionResponseType::Pong,
            data: None,
        });
    };
    let readers = match &interaction.data {
        Some(InteractionData::ApplicationCommand(data)) => {
            Command::named(&data.name).map(Command::readers)
        }
        _ => None,
    };
    let readers = readers.unwrap_or(Readers::OnlyTheUser);
    let work = Box::pin(answer(app.clone(), interaction.clone()));
    Ok(discord::answer_in_time(app, &interaction, readers, work).await)
}

async fn answer(app: App, interaction: Box<Interaction>) -> Result<Reply> {
    match dispatch(&app, &interaction).await {
        Err(Error::Refused(errors))
            if errors
                .iter()
                .any(|error| error.code == Code::DiscordRequired) =>
        {
            let text = RichText::new(escape(&Error::Refused(errors).to_string()));
            Ok(Reply::Aside(
                text.with_link("Open Settings", app.site.page("settings")),
            ))
        }
        other => other,
    }
}

async fn dispatch(app: &App, interaction: &Interaction) -> Result<Reply> {
    let unknown = || refusal("This server no longer has that command or button.");
    let asker = Asker::of(app, interaction).await?;
    match &interaction.data {
        Some(InteractionData::ApplicationCommand(data)) => {
            let command = Command::named(&data.name).ok_or_else(unknown)?;
            let arguments = Arguments::of(data);
            if interaction.kind == InteractionType::ApplicationCommandAutocomplete {
                return Ok(Reply::Suggestions(
                    names::suggest(&asker, command, &arguments).await?,
                ));
            }
            Ok(Reply::Message(
                Box::pin(command.run(&asker, &arguments)).await?,
            ))
        }
        Some(InteractionData::MessageComponent(data)) => {
            // A choice from a menu comes as its value.
            let id = data.values.first().unwrap_or(&data.custom_id);
            let press = Press::parse(id).ok_or_else(unknown)?;
            let readers = discord::readers_of_message(interaction);
            Ok(Reply::Message(Box::pin(press.run(&asker, readers)).await?))
        }
        _ => Err(unknown()),
    }
}

/// The direct message for news that a button can answer. It is `None` for other news, and if no press could arrive.
pub(super) async fn direct_message(
    app: &App,
    news: &notification::Model,
    game: Option<&GameRecord>,
) -> Result<Option<RichText>> {
    let (Some(team), Some(_)) = (news.team_id, app.discord.public_key) else {
        return Ok(None);
    };
    let viewer = Viewer::acted_for_by_server(news.user_id, team);
    let heading = escape(&news.message);
    Ok(match (news.kind, game) {
        // The message itself tells all that this news would.
        (Kind::YourTurn, Some(game)) => {
            let message =
                game_message::for_manager(app, &viewer, game, Readers::OnlyTheUser).await?;
            Some(message.under("It is your turn."))
        }
        (_, Some(game)) if game.row.waits_for.contains(&team.0) => {
            let message =
                game_message::for_manager(app, &viewer, game, Readers::OnlyTheUser).await?;
            Some(message.under(&heading))
        }
        (Kind::TradeOffer, _) => trading::direct_message(app, &viewer, news).await?,
        (Kind::DraftTurn, _) => drafting::direct_message(app, &viewer, news).await?,
        _ => None,
    })
}

/// A sentence to follow another, or nothing if there is no deadline.
fn deadline_in_words(deadline: Option<DateTime<Utc>>) -> String {
    let sentence = deadline.map(|at| format!(" Time runs out {}.", relative_time(at)));
    sentence.unwrap_or_default()
}

/// Turns down a command or a press, in plain words.
fn refusal(message: impl std::fmt::Display) -> Error {
    Code::InvalidInput.at("", message).into()
}
