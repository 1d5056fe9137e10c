//! The schema, by feature. Doc comments here are its descriptions.
//!
//! A mutation gives a `payload!`, a paged field a `Connection`, and a plain list of objects a `List`.

#[macro_use]
mod payload;
#[macro_use]
mod connection;

mod accounts;
mod admin;
mod cards;
mod competitions;
mod context;
mod cost;
mod crafting;
mod decks;
mod drafts;
mod erased;
mod feats;
mod franchises;
mod games;
mod gauntlets;
mod import_plan;
mod inbox;
mod integrations;
mod leagues;
mod ledger;
mod list;
mod loaders;
mod lookups;
mod market;
mod matchmaking;
mod node;
mod packs;
mod pots;
mod progression;
mod server_info;
mod sheets;
mod site;
mod stats;
mod teams;
mod telemetry;
mod trades;
mod tutorial;
mod user_error;

use async_graphql::{MergedObject, MergedSubscription, SDLExportOptions, SchemaBuilder};
pub(crate) use lookups::Lookups;
use service::App;

use crate::guard::DEEPEST_NESTING;

const DEEPEST_QUERY: usize = 20;

pub(crate) type Schema = async_graphql::Schema<Query, Mutation, Subscription>;

/// Public games, cards, teams, leagues and stats need no login.
#[derive(Default, MergedObject)]
pub(crate) struct Query(
    node::NodeQuery,
    accounts::AccountQuery,
    leagues::LeagueQuery,
    teams::TeamQuery,
    cards::CardQuery,
    decks::DeckQuery,
    decks::DeckHelpQuery,
    games::GameQuery,
    stats::StatsQuery,
    competitions::CompetitionQuery,
    crafting::CraftingQuery,
    progression::ProgressionQuery,
    admin::AdminQuery,
    FranchiseQueries,
    ServerQueries,
);

#[derive(Default, MergedObject)]
struct FranchiseQueries(drafts::DraftQuery, leagues::FoundingQuery);

#[derive(Default, MergedObject)]
struct ServerQueries(
    server_info::ServerInfoQuery,
    tutorial::HelpQuery,
    telemetry::TelemetryQuery,
);

/// A mutation that is refused says why in `userErrors`, and changes nothing.
#[derive(Default, MergedObject)]
pub(crate) struct Mutation(
    IntegrationMutations,
    FranchiseMutations,
    SiteMutations,
    AccountMutations,
    DailyPlayMutations,
    TeamMutations,
    GameMutations,
    CollectionMutations,
    LeagueMutations,
);

// The mutations are merged in groups, since a field is resolved through a large stack frame for each object that is merged after its own.
#[derive(Default, MergedObject)]
struct AccountMutations(
    accounts::AccountMutation,
    accounts::RecoveryMutation,
    accounts::DeletionMutation,
    accounts::DiscordMutation,
    accounts::ApiTokenMutation,
    inbox::InboxMutation,
    inbox::ChannelMutation,
);

#[derive(Default, MergedObject)]
struct IntegrationMutations(
    inbox::PushMutation,
    integrations::WebhookMutation,
    integrations::LeagueDiscordMutation,
);

#[derive(Default, MergedObject)]
struct FranchiseMutations(
    leagues::FoundingMutation,
    teams::ProfileMutation,
    drafts::DraftMutation,
    franchises::RosterMutation,
    franchises::YearMutation,
    competitions::SeasonMutation,
);

#[derive(Default, MergedObject)]
struct SiteMutations(
    site::NewsMutation,
    games::SpectatorChatMutation,
    accounts::UserProfileMutation,
    server_info::NoticeMutation,
);

#[derive(Default, MergedObject)]
struct DailyPlayMutations(
    feats::FeatMutation,
    pots::PotMutation,
    tutorial::TutorialMutation,
    telemetry::TelemetryMutation,
);

#[derive(Default, MergedObject)]
struct TeamMutations(
    teams::TeamMutation,
    teams::ManagerMutation,
    teams::TeamChangeMutation,
    decks::DeckMutation,
);

#[derive(Default, MergedObject)]
struct GameMutations(
    games::LobbyMutation,
    games::ChatMutation,
    games::DisputeMutation,
    matchmaking::MatchmakingMutation,
    gauntlets::GauntletMutation,
    games::TurnMutation,
);

#[derive(Default, MergedObject)]
struct CollectionMutations(
    packs::PackMutation,
    crafting::CraftingMutation,
    market::MarketMutation,
    trades::TradeMutation,
);

#[derive(Default, MergedObject)]
struct LeagueMutations(
    admin::AdminMutation,
    cards::CardImportMutation,
    stats::ResultMutation,
    games::GameCommissionerMutation,
    competitions::CompetitionMutation,
    leagues::LeagueMutation,
);

/// At `/graphql`, over a WebSocket (`graphql-transport-ws` or the older `graphql-ws`), as an event stream (`graphql-sse`) or as a multipart reply. A public game and the market need no login.
#[derive(Default, MergedSubscription)]
pub(crate) struct Subscription(
    games::GameSubscription,
    games::PresenceSubscription,
    games::ChatSubscription,
    games::SpectatorChatSubscription,
    matchmaking::MatchmakingSubscription,
    progression::ProgressionSubscription,
    market::MarketSubscription,
    trades::TradeSubscription,
    inbox::InboxSubscription,
    competitions::CompetitionSubscription,
    drafts::DraftSubscription,
);

fn builder() -> SchemaBuilder<Query, Mutation, Subscription> {
    let builder = Schema::build(
        Query::default(),
        Mutation::default(),
        Subscription::default(),
    );
    builder
        // Looking for names that are spelt alike can take seconds.
        .disable_suggestions()
        .limit_depth(DEEPEST_QUERY)
        .limit_recursive_depth(DEEPEST_NESTING)
        .limit_complexity(cost::HIGHEST)
}

pub(crate) fn build(app: App) -> Schema {
    builder().data(app).finish()
}

/// Gives the text of `schema.graphql`.
pub fn sdl() -> String {
    let options = SDLExportOptions::new()
        .use_space_ident()
        .prefer_single_line_descriptions();
    builder().finish().sdl_with_options(options)
}
