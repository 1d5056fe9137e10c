//! The slash commands: what Discord is told of each, and what runs it.

use std::time::Duration;

use tokio::time;
use twilight_model::{
    application::command::{self, CommandOption, CommandType},
    channel::ChannelType,
    guild::Permissions,
};
use twilight_util::builder::command::{
    ChannelBuilder, CommandBuilder, IntegerBuilder, StringBuilder, SubCommandBuilder,
};

use super::{Asker, claims, drafting, playing, season, setup, stat_pages, trading};
use crate::{
    App, Result,
    platform::discord::{self, Arguments, Outcome, Readers, RichText},
};

const REGISTRATION_TRIES: u32 = 12;
const LONGEST_NAME: u16 = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Command {
    Standings,
    Scores,
    Schedule,
    Leaders,
    Team,
    Player,
    Challenge,
    Games,
    Draft,
    Claim,
    Trades,
    Setup,
}

/// Each command with its name and its description.
const COMMANDS: [(Command, &str, &str); 12] = [
    (Command::Standings, "standings", "Show the standings"),
    (
        Command::Scores,
        "scores",
        "Show the games in play and the latest results",
    ),
    (
        Command::Schedule,
        "schedule",
        "Show the next games of the season",
    ),
    (Command::Leaders, "leaders", "Show the league's leaders"),
    (Command::Team, "team", "Show a team's record and players"),
    (Command::Player, "player", "Show a player's card and stats"),
    (
        Command::Challenge,
        "challenge",
        "Challenge a team to a game over days, or play the computer",
    ),
    (
        Command::Games,
        "games",
        "Play your next turn, and list your other games",
    ),
    (Command::Draft, "draft", "Take part in the draft"),
    (
        Command::Claim,
        "claim",
        "Claim a free agent, or show your claims",
    ),
    (
        Command::Trades,
        "trades",
        "Answer the trade offers that wait for you",
    ),
    (
        Command::Setup,
        "setup",
        "Tie a league to this server and its channels",
    ),
];

impl Command {
    pub fn named(name: &str) -> Option<Self> {
        let found = COMMANDS.iter().find(|(_, own, _)| *own == name);
        found.map(|&(command, ..)| command)
    }

    /// Queues, bids, claims and offers are secrets, and a user's games may be private.
    pub fn readers(self) -> Readers {
        match self {
            Self::Standings
            | Self::Scores
            | Self::Schedule
            | Self::Leaders
            | Self::Team
            | Self::Player
            | Self::Challenge => Readers::Channel,
            Self::Games | Self::Draft | Self::Claim | Self::Trades | Self::Setup => {
                Readers::OnlyTheUser
            }
        }
    }

    pub async fn run(self, asker: &Asker<'_>, arguments: &Arguments<'_>) -> Result<RichText> {
        match self {
            Self::Standings => season::standings(asker).await,
            Self::Scores => season::scores(asker).await,
            Self::Schedule => season::schedule(asker, arguments).await,
            Self::Leaders => stat_pages::leaders(asker, arguments).await,
            Self::Team => stat_pages::team(asker, arguments).await,
            Self::Player => stat_pages::player(asker, arguments).await,
            Self::Challenge => Box::pin(playing::challenge(asker, arguments)).await,
            Self::Games => playing::own_games(asker).await,
            Self::Draft => Box::pin(drafting::command(asker, arguments)).await,
            Self::Claim => Box::pin(claims::command(asker, arguments)).await,
            Self::Trades => trading::waiting_offers(asker).await,
            Self::Setup => setup::command(asker, arguments).await,
        }
    }

    fn options(self) -> Vec<CommandOption> {
        match self {
            Self::Standings | Self::Scores | Self::Games | Self::Trades => Vec::new(),
            Self::Schedule => vec![name("team", "Only this team's games").build()],
            Self::Leaders => {
                let titles = stat_pages::LEADER_LISTS.map(|(title, _)| (title, title));
                vec![
                    StringBuilder::new("stat", "The top ten in this")
                        .choices(titles)
                        .build(),
                ]
            }
            Self::Team => vec![name("team", "The team, if it is not your own").build()],
            Self::Player => vec![name("player", "The player").required(true).build()],
            Self::Challenge => vec![
                name("opponent", "A team, or the computer")
                    .required(true)
                    .build(),
            ],
            Self::Draft => draft_subcommands(),
            Self::Claim => vec![
                name("player", "The free agent to claim").build(),
                name("drop", "Whom to drop if the claim wins").build(),
            ],
            Self::Setup => vec![
                name("league", "A league that you run")
                    .required(true)
                    .build(),
                channel("scores", "The channel with a message for each game"),
                channel("transactions", "The channel for transactions and the draft"),
            ],
        }
    }
}

/// An option whose value is suggested as it is typed.
fn name(option: &str, description: &str) -> StringBuilder {
    StringBuilder::new(option, description)
        .autocomplete(true)
        .max_length(LONGEST_NAME)
}

fn channel(option: &str, description: &str) -> CommandOption {
    let kinds = [ChannelType::GuildText, ChannelType::GuildAnnouncement];
    ChannelBuilder::new(option, description)
        .channel_types(kinds)
        .build()
}

fn draft_subcommands() -> Vec<CommandOption> {
    let amount = IntegerBuilder::new("amount", "Your sealed bid, or 0 to pass")
        .min_value(0)
        .max_value(i32::MAX.into());
    vec![
        SubCommandBuilder::new("status", "Show who is on the clock").build(),
        SubCommandBuilder::new("pick", "Use your pick")
            .option(name("player", "The player to draft").required(true))
            .build(),
        SubCommandBuilder::new("queue", "Show your secret queue, or add to it")
            .option(name("player", "The player to add at its end"))
            .build(),
        SubCommandBuilder::new("bid", "In an auction, nominate a player or bid for him")
            .option(name("player", "The player").required(true))
            .option(amount.required(true))
            .build(),
    ]
}

fn definitions() -> Vec<command::Command> {
    let define = |&(command, name, description): &(Command, &str, &str)| {
        let mut builder = CommandBuilder::new(name, description, CommandType::ChatInput);
        if command == Command::Setup {
            builder = builder.default_member_permissions(Permissions::MANAGE_GUILD);
        }
        command
            .options()
            .into_iter()
            .fold(builder, CommandBuilder::option)
            .build()
    };
    COMMANDS.iter().map(define).collect()
}

/// Tells Discord of the commands, if they are set up. While Discord is away, it tries for about two hours.
pub async fn register_commands(app: &App) {
    let Some(application) = app.discord.application_with_commands() else {
        if app.discord.public_key.is_some() {
            tracing::warn!(
                "Discord's commands need discord_client_id, discord_client_secret and discord_bot_token as well as the public key"
            );
        }
        return;
    };
    for tries in 1..=REGISTRATION_TRIES {
        match discord::set_commands(app, application, &definitions()).await {
            Ok(Outcome::Accepted(_)) => return,
            Ok(Outcome::Refused | Outcome::Gone) => break,
            Err(error) => tracing::warn!(%error, "cannot register the Discord commands yet"),
        }
        time::sleep(Duration::from_secs(1 << tries)).await;
    }
    tracing::error!(
        "the Discord commands are not registered; check the client id and the bot token, and restart"
    );
}
