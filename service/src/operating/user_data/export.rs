//! All that the server keeps of a user and their teams, as one JSON object that is sent as it is read.

use futures_util::{Stream, StreamExt, future, stream};
use sea_orm::ConnectionTrait;

use crate::{
    App, Error, Result,
    people::accounts::Viewer,
    platform::{
        rate_limits::{self, Limit},
        sql::statement,
    },
};

const ROWS_A_READ: usize = 500;

/// What a section is paged by. As its own type, so that an index serves it.
#[derive(Clone, Copy)]
enum Key {
    Id,
    Number,
    Text,
}

/// Each has the user's id as `$1` and their teams as `own`. Its first column is a `key` to page by, which is left out.
const SECTIONS: [(&str, Key, &str); 18] = [
    ("account", Key::Id, "SELECT id AS key, id, username, email, pending_email, role, xp, level, shares_telemetry, created_at FROM users WHERE id = $1"),
    ("discord", Key::Id, "SELECT user_id AS key, snowflake, username, display_name, avatar FROM discord_accounts WHERE user_id = $1"),
    ("api_tokens", Key::Id, "SELECT id AS key, name, created_at FROM api_tokens WHERE user_id = $1"),
    ("achievements", Key::Text, "SELECT key, key AS achievement, earned_at FROM achievements WHERE user_id = $1"),
    ("tutorial", Key::Id, "SELECT user_id AS key, done, is_skipped FROM tutorials WHERE user_id = $1"),
    ("notification_preferences", Key::Text, "SELECT kind AS key, kind, channels FROM notification_preferences WHERE user_id = $1"),
    ("notifications", Key::Id, "SELECT id AS key, kind, message, created_at, read_at FROM notifications WHERE user_id = $1"),
    ("chat_messages", Key::Text, "SELECT (game_id, number)::text AS key, game_id, text, created_at FROM chat_messages WHERE user_id = $1"),
    ("client_events", Key::Number, "SELECT id AS key, name, detail, created_at FROM client_events WHERE user_id = $1"),
    ("teams", Key::Id, "SELECT teams.id AS key, teams.id, name, slug AS league, rating, balance AS coins, standing_orders, teams.created_at
        FROM teams JOIN leagues ON leagues.id = teams.league_id JOIN ledger_accounts ON team_id = teams.id WHERE teams.id IN (TABLE own)"),
    ("cards", Key::Id, "SELECT cards.id AS key, cards.id, team_id, cards.rarity, origin, is_tradeable, acquired_at, card AS printed
        FROM cards JOIN card_templates ON card_templates.id = template_id WHERE team_id IN (TABLE own)"),
    ("decks", Key::Id, "SELECT id AS key, * FROM decks WHERE team_id IN (TABLE own)"),
    ("ledger", Key::Text, "SELECT (moved.id, team_id)::text AS key, team_id, reason, subject, created_at,
            CASE ledger_accounts.id WHEN to_account_id THEN amount ELSE -amount END AS coins
        FROM ledger_accounts JOIN ledger_transfers AS moved ON ledger_accounts.id IN (from_account_id, to_account_id)
        WHERE team_id IN (TABLE own)"),
    ("listings", Key::Id, "SELECT id AS key, id, card_id, seller_id, buyer_id, status, price, created_at, closed_at FROM listings WHERE seller_id IN (TABLE own)"),
    ("trade_offers", Key::Id, "SELECT id AS key, * FROM trade_offers WHERE from_team_id = ANY (ARRAY(TABLE own)) OR to_team_id = ANY (ARRAY(TABLE own))"),
    ("games", Key::Id, "SELECT id AS key, id, mode, status, visibility, home_team_id, away_team_id, home_runs, away_runs, created_at, ended_at
        FROM games LEFT JOIN game_results ON game_id = id WHERE home_team_id = ANY (ARRAY(TABLE own)) OR away_team_id = ANY (ARRAY(TABLE own))"),
    ("feat_weeks", Key::Id, "SELECT id AS key, team_id, monday, days, coins FROM feat_weeks WHERE team_id IN (TABLE own)"),
    ("stakes", Key::Text, "SELECT (game_id, team_id, pot)::text AS key, * FROM stakes WHERE team_id IN (TABLE own)"),
];

pub async fn export(
    app: &App,
    viewer: &Viewer,
) -> Result<impl Stream<Item = Result<String>> + use<>> {
    if !viewer.may_act() {
        return Err(Error::Forbidden(
            "A read-only token cannot export an account.",
        ));
    }
    rate_limits::spend(app, Limit::AccountExportsByUser, viewer.user, 1).await?;
    let app = app.clone();
    let user = viewer.user;
    let text = |text: String| stream::once(future::ok(text));
    let sections = stream::iter(SECTIONS).flat_map(move |(name, key, query)| {
        let app = app.clone();
        let query = paged(key, query);
        let pages = stream::try_unfold(Some(String::new()), move |after| {
            let app = app.clone();
            let query = query.clone();
            async move {
                let Some(after) = after else { return Ok(None) };
                let rows = app
                    .db
                    .query_all_raw(statement(&query, [user.into(), after.as_str().into()]))
                    .await?;
                let rows = rows
                    .iter()
                    .map(|row| row.try_get_many_by_index())
                    .collect::<Result<Vec<(String, String)>, _>>()?;
                let next = rows.get(ROWS_A_READ - 1).map(|(key, _)| key.clone());
                let page: String = rows.iter().map(|(_, json)| format!(",\n{json}")).collect();
                Result::<_>::Ok(Some((
                    page.chars().skip(after.is_empty().into()).collect(),
                    next,
                )))
            }
        });
        text(format!(",\n\"{name}\": ["))
            .chain(pages)
            .chain(text("]".into()))
    });
    Ok(text("{\"format\": 1".into())
        .chain(sections)
        .chain(text("}\n".into())))
}

/// `$2` is the last key that was sent, or empty.
fn paged(key: Key, query: &str) -> String {
    let after = match key {
        Key::Id => "coalesce(nullif($2, ''), repeat('0', 32))::uuid",
        Key::Number => "coalesce(nullif($2, ''), '0')::bigint",
        Key::Text => "$2",
    };
    format!(
        "WITH own AS (SELECT team_id FROM team_managers WHERE user_id = $1)
         SELECT key::text AS cursor, (to_jsonb(section) - 'key')::text FROM ({query}) AS section
         WHERE key > {after} ORDER BY key LIMIT {ROWS_A_READ}"
    )
}
