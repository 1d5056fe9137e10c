//! All that the server keeps of a user and their teams, as one JSON object that is sent as it is read.

use entity::id::UserId;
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

/// The type of the column that a section is paged by. It is compared as that type, so that an index serves it.
#[derive(Clone, Copy)]
enum Key {
    Id,
    Number,
    Text,
}

/// One array of the export.
#[derive(Clone, Copy)]
struct Section {
    name: &'static str,
    key: Key,
    /// Has the user's id as `$1` and their teams as `own`. Its first column is a `key` to page by, which is left out.
    query: &'static str,
}

const SECTIONS: [Section; 22] = [
    Section {
        name: "account",
        key: Key::Id,
        query: "SELECT id AS key, id, username, display_name, email, pending_email, role, xp, level, shares_telemetry, created_at FROM users WHERE id = $1",
    },
    Section {
        name: "discord",
        key: Key::Id,
        query: "SELECT user_id AS key, snowflake, username, display_name, avatar FROM discord_accounts WHERE user_id = $1",
    },
    Section {
        name: "api_tokens",
        key: Key::Id,
        query: "SELECT id AS key, name, plays_for_team_id, created_at FROM api_tokens WHERE user_id = $1",
    },
    Section {
        name: "push_subscriptions",
        key: Key::Id,
        query: "SELECT id AS key, label, created_at FROM push_subscriptions WHERE user_id = $1",
    },
    Section {
        name: "achievements",
        key: Key::Text,
        query: "SELECT key, key AS achievement, earned_at, claimed_at FROM achievements WHERE user_id = $1",
    },
    Section {
        name: "tutorial",
        key: Key::Id,
        query: "SELECT user_id AS key, done, is_skipped FROM tutorials WHERE user_id = $1",
    },
    Section {
        name: "notification_preferences",
        key: Key::Text,
        query: "SELECT kind AS key, kind, channels FROM notification_preferences WHERE user_id = $1",
    },
    Section {
        name: "notifications",
        key: Key::Id,
        query: "SELECT id AS key, kind, message, created_at, read_at FROM notifications WHERE user_id = $1",
    },
    Section {
        name: "chat_messages",
        key: Key::Text,
        query: "SELECT (game_id, number)::text AS key, game_id, text, created_at FROM chat_messages WHERE user_id = $1",
    },
    Section {
        name: "spectator_messages",
        key: Key::Text,
        query: "SELECT (game_id, number)::text AS key, game_id, text, created_at FROM spectator_messages WHERE user_id = $1",
    },
    Section {
        name: "posts",
        key: Key::Id,
        query: "SELECT id AS key, league_id, headline, text, created_at FROM news WHERE author_id = $1",
    },
    Section {
        name: "decision_costs",
        key: Key::Id,
        query: "SELECT game_id AS key, game_id, decisions, cost, ended_at FROM manager_reviews WHERE user_id = $1",
    },
    Section {
        name: "client_events",
        key: Key::Number,
        query: "SELECT id AS key, name, detail, created_at FROM client_events WHERE user_id = $1",
    },
    Section {
        name: "teams",
        key: Key::Id,
        query: "SELECT teams.id AS key, teams.id, name, slug AS league, rating, balance AS coins, standing_orders, teams.created_at
        FROM teams JOIN leagues ON leagues.id = teams.league_id JOIN ledger_accounts ON team_id = teams.id WHERE teams.id IN (TABLE own)",
    },
    Section {
        name: "cards",
        key: Key::Id,
        query: "SELECT cards.id AS key, cards.id, team_id, cards.rarity, origin, is_tradeable, acquired_at, card AS printed
        FROM cards JOIN card_templates ON card_templates.id = template_id WHERE team_id IN (TABLE own)",
    },
    Section {
        name: "decks",
        key: Key::Id,
        query: "SELECT id AS key, * FROM decks WHERE team_id IN (TABLE own)",
    },
    Section {
        name: "ledger",
        key: Key::Text,
        query: "SELECT (moved.id, team_id)::text AS key, team_id, reason, subject, created_at,
            CASE ledger_accounts.id WHEN to_account_id THEN amount ELSE -amount END AS coins
        FROM ledger_accounts JOIN ledger_transfers AS moved ON ledger_accounts.id IN (from_account_id, to_account_id)
        WHERE team_id IN (TABLE own)",
    },
    Section {
        name: "listings",
        key: Key::Id,
        query: "SELECT id AS key, id, card_id, seller_id, buyer_id, status, price, created_at, closed_at FROM listings WHERE seller_id IN (TABLE own)",
    },
    Section {
        name: "trade_offers",
        key: Key::Id,
        query: "SELECT id AS key, * FROM trade_offers WHERE from_team_id = ANY (ARRAY(TABLE own)) OR to_team_id = ANY (ARRAY(TABLE own))",
    },
    Section {
        name: "games",
        key: Key::Id,
        query: "SELECT id AS key, id, mode, status, visibility, home_team_id, away_team_id, home_runs, away_runs, created_at, ended_at
        FROM games LEFT JOIN game_results ON game_id = id WHERE home_team_id = ANY (ARRAY(TABLE own)) OR away_team_id = ANY (ARRAY(TABLE own))",
    },
    Section {
        name: "feat_weeks",
        key: Key::Id,
        query: "SELECT id AS key, team_id, monday, days, coins FROM feat_weeks WHERE team_id IN (TABLE own)",
    },
    Section {
        name: "stakes",
        key: Key::Text,
        query: "SELECT (game_id, team_id, pot)::text AS key, * FROM stakes WHERE team_id IN (TABLE own)",
    },
];

/// Gives the viewer's data as pieces of text that together make one JSON object.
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
    let sections = stream::iter(SECTIONS).flat_map(move |section| section.write(app.clone(), user));
    Ok(literal("{\"format\": 1".into())
        .chain(sections)
        .chain(literal("}\n".into())))
}

fn literal(text: String) -> impl Stream<Item = Result<String>> {
    stream::once(future::ok(text))
}

/// Where the reading of a section has got to.
enum Cursor {
    Start,
    After(String),
    End,
}

impl Section {
    /// The section as a member of the JSON object, with the comma that comes before it.
    fn write(self, app: App, user: UserId) -> impl Stream<Item = Result<String>> {
        let pages = stream::try_unfold(Cursor::Start, move |cursor| {
            self.read_page(app.clone(), user, cursor)
        });
        literal(format!(",\n\"{}\": [", self.name))
            .chain(pages)
            .chain(literal("]".into()))
    }

    /// The next rows as JSON, and the cursor that follows them. `None` once all are read.
    async fn read_page(
        self,
        app: App,
        user: UserId,
        cursor: Cursor,
    ) -> Result<Option<(String, Cursor)>> {
        let after = match cursor {
            Cursor::Start => String::new(),
            Cursor::After(key) => key,
            Cursor::End => return Ok(None),
        };
        let query = statement(
            &paged(self.key, self.query),
            [user.into(), after.as_str().into()],
        );
        let mut page = String::new();
        let mut next = Cursor::End;
        for (index, row) in app.db.query_all_raw(query).await?.iter().enumerate() {
            let (key, json): (String, String) = row.try_get_many_by_index()?;
            let is_first_of_section = after.is_empty() && index == 0;
            page += if is_first_of_section { "\n" } else { ",\n" };
            page += &json;
            if index + 1 == ROWS_A_READ {
                next = Cursor::After(key);
            }
        }
        Ok(Some((page, next)))
    }
}

/// Wraps a section's query so that it gives one page of keys and JSON. `$2` is the last key that was sent, or empty.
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
