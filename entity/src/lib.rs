//! The database's tables, as SeaORM entities. The migrations say what each column is for.

pub mod achievement;
pub mod admin_entry;
pub mod api_token;
pub mod appointment;
pub mod attendance;
pub mod card;
pub mod card_career;
pub mod card_set;
pub mod card_template;
pub mod card_transfer;
pub mod chat_message;
pub mod chat_mute;
pub mod client_event;
pub mod closed_team;
pub mod commissioner;
pub mod competition;
pub mod costly_choice;
pub mod deck;
pub mod demo_club;
pub mod departure;
pub mod discord_account;
pub mod discord_channel;
pub mod discord_line;
pub mod discord_score;
pub mod discord_server;
pub mod dispute;
pub mod draft;
pub mod draft_bid;
pub mod draft_event;
pub mod draft_pick;
pub mod feat_week;
pub mod feed_entry;
pub mod fixture;
pub mod franchise;
pub mod game;
pub mod game_event;
pub mod game_result;
pub mod game_review;
pub mod game_reward;
pub mod game_setup;
pub mod gauntlet;
pub mod id;
pub mod idempotency_key;
pub mod import_choices;
pub mod imported_fixture;
pub mod imported_team;
pub mod last_backup;
pub mod league;
pub mod league_founder;
pub mod league_invitation;
pub mod league_link;
pub mod league_rules;
pub mod league_version;
pub mod league_webhook;
pub mod ledger_account;
pub mod ledger_transfer;
pub mod listing;
pub mod lopsided_deal;
pub mod manager_review;
pub mod match_ticket;
pub mod news;
pub mod notification;
pub mod notification_preference;
pub mod off_leaderboard_game;
pub mod pack;
pub mod player_claim;
pub mod pots;
pub mod push_subscription;
pub mod real_line;
pub mod refresh_token;
pub mod roster_deck;
pub mod roster_move;
pub mod roster_plan;
pub mod roster_player;
pub mod scouting_report;
pub mod season_honour;
pub mod season_odds;
pub mod season_roster;
pub mod secret;
pub mod server_notice;
pub mod session;
pub mod simulation_request;
pub mod spectator_message;
pub mod stake;
pub mod stat_line;
pub mod stat_total;
pub mod submission;
pub mod team;
pub mod team_claim;
pub mod team_invitation;
pub mod team_manager;
pub mod team_profile;
pub mod ticket;
pub mod trade_offer;
pub mod tutorial;
pub mod upstream_key;
pub mod user;
pub mod user_counter;
pub mod waiver;
pub mod webhook;
pub mod webhook_delivery;
pub mod xp_game;

/// Declares a JSON column that holds a type of `domain`.
macro_rules! json_column {
    ($name:ident($inner:ty)) => {
        #[derive(
            Clone,
            Debug,
            PartialEq,
            Eq,
            serde::Serialize,
            serde::Deserialize,
            sea_orm::FromJsonQueryResult,
        )]
        pub struct $name(pub $inner);
    };
}
use json_column;
