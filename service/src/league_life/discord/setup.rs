//! The command that ties a league to a Discord server.
//!
//! It is a command, and not a form on the site, since only Discord can vouch that the user manages the server.

use entity::{commissioner, discord_channel::Purpose};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter};

use super::{Asker, names, refusal};
use crate::{
    Result,
    holdings::leagues::{
        self, League,
        discord_server::{self, ChosenChannel},
    },
    people::roles,
    platform::discord::{Arguments, RichText, Suggestion, escape},
};

/// Each channel's option, with what the channel carries.
const CHANNELS: [(&str, Purpose, &str); 2] = [
    ("scores", Purpose::Scores, "Live scores"),
    (
        "transactions",
        Purpose::Transactions,
        "Transactions and the draft",
    ),
];

pub(super) async fn command(asker: &Asker<'_>, arguments: &Arguments<'_>) -> Result<RichText> {
    let viewer = asker.viewer()?;
    let Some(server) = asker.server.as_ref().filter(|_| asker.manages_server) else {
        return Err(refusal(
            "Use this command in a Discord server in which you have the Manage Server permission.",
        ));
    };
    let typed = arguments.text("league").unwrap_or_default();
    let mut found = leagues_run(asker, typed).await?;
    if found.iter().any(|league| league.rules.slug == typed) {
        found.retain(|league| league.rules.slug == typed);
    }
    let league = names::only(found, typed, "league that you run", |league| {
        &league.rules.name
    })?;

    let mut lines = vec![format!(
        "**{}** now lives in this server.",
        escape(&league.rules.name)
    )];
    let mut chosen = Vec::new();
    for (option, purpose, what) in CHANNELS {
        let Some(channel) = arguments.channel(option) else {
            lines.push(format!(
                "{what}: no channel. To add one, use /setup again and name both."
            ));
            continue;
        };
        lines.push(format!("{what}: <#{}>", channel.id));
        chosen.push(ChosenChannel {
            purpose,
            snowflake: channel.id.to_string(),
            name: channel.name.replace(formats::text::is_unprintable, " "),
        });
    }
    discord_server::connect(asker.app, viewer, league.id, server, chosen).await?;
    let desk = asker
        .app
        .site
        .page(&format!("desk/{}/discord", league.rules.slug));
    Ok(RichText::new(lines.join("\n")).with_link("Open the desk", desk))
}

pub(super) async fn suggest_leagues(asker: &Asker<'_>, typed: &str) -> Result<Vec<Suggestion>> {
    let suggest = |league: League| Suggestion {
        label: league.rules.name,
        value: league.rules.slug,
    };
    Ok(leagues_run(asker, typed)
        .await?
        .into_iter()
        .map(suggest)
        .collect())
}

/// The leagues that the asker runs, and whose name or slug fits.
async fn leagues_run(asker: &Asker<'_>, typed: &str) -> Result<Vec<League>> {
    let app = &asker.reader;
    let viewer = asker.viewer()?;
    let mut leagues = if roles::is_admin(&app.db, viewer).await? {
        leagues::all(app).await?
    } else {
        let own = commissioner::Entity::find().filter(commissioner::Column::UserId.eq(viewer.user));
        let own: Vec<_> = own
            .all(&app.db)
            .await?
            .iter()
            .map(|role| role.league_id)
            .collect();
        leagues::by_ids(app, &own).await?
    };
    leagues.retain(|league| {
        names::contains(&league.rules.name, typed) || names::contains(&league.rules.slug, typed)
    });
    Ok(leagues)
}
