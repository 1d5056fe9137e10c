//! Posts in a league's two channels: the lines that wait for either, and in that of scores a message for each game.
//!
//! A node holds a channel while it posts, so that lines keep their order. Turns never wait for any of this.

use std::time::{Duration, Instant};

use chrono::TimeDelta;
use entity::{
    discord_channel::{Model as Channel, Purpose},
    discord_line::{Column as LineColumn, Entity as Lines},
    discord_score,
    id::GameId,
};
use sea_orm::{ColumnTrait, EntityTrait, FromQueryResult, QueryFilter, QueryOrder, QuerySelect};

use super::game_message;
use crate::{
    App, Result,
    games::{self, jobs::CheckDeadline},
    platform::{
        discord::{self, LONGEST_MESSAGE, Message, Outcome, RichText, escape},
        queue::Job,
        sql::{self, statement},
        wakeups::{self, Due},
    },
};

/// This outlasts a run and its last request. If a node dies, its channels are free again after it.
const HELD_FOR: TimeDelta = TimeDelta::seconds(90);
const LONGEST_RUN: Duration = Duration::from_secs(10);
const WAIT_AFTER_REFUSAL: TimeDelta = TimeDelta::seconds(60);
const WAIT_AFTER_FAILURE: TimeDelta = TimeDelta::seconds(10);
const LINES_A_READ: u64 = 100;
const GAMES_A_RUN: i64 = 20;

/// The games of the league `channel.league_id` whose message is missing or behind, each with how far.
///
/// Practice against the computer and simulated games get none.
const GAMES_BEHIND: &str = "
    SELECT id, 2147483647 AS behind FROM games
    WHERE league_id = channel.league_id AND status = 'active' AND visibility = 'public' AND away_team_id IS NOT NULL
        AND NOT terms ? 'is_simulated' AND NOT EXISTS (SELECT FROM discord_scores WHERE game_id = games.id)
    UNION ALL
    SELECT id, games.version - shown.version FROM discord_scores AS shown JOIN games ON games.id = game_id
    WHERE shown.league_id = channel.league_id AND NOT is_settled AND games.version > shown.version";

/// The SQL condition for a row named `channel`.
fn has_something_to_post() -> String {
    format!(
        "EXISTS (SELECT FROM discord_lines WHERE league_id = channel.league_id AND purpose = channel.purpose)
         OR purpose = 'scores' AND EXISTS ({GAMES_BEHIND})"
    )
}

/// Waits until [`claim_due`] has a channel.
pub async fn until_due(app: &App) {
    let next_due = format!(
        "SELECT min(busy_until) FROM discord_channels AS channel WHERE {}",
        has_something_to_post()
    );
    // A game that starts as it is made is first heard of by its deadline's job.
    let topics = [
        "discord_channels",
        "discord_lines",
        games::CHANGED_HERE,
        CheckDeadline::QUEUE,
    ];
    wakeups::until_due(app, &topics, || Due::read(app, &next_due)).await;
}

/// Takes up to `most` channels that have something to post, the longest idle first. Pass each to [`post_due`].
pub async fn claim_due(app: &App, most: usize) -> Result<Vec<Channel>> {
    let claim = format!(
        "UPDATE discord_channels SET busy_until = $2 WHERE (league_id, purpose) IN (
            SELECT league_id, purpose FROM discord_channels AS channel
            WHERE busy_until <= $1 AND ({})
            ORDER BY busy_until LIMIT $3 FOR NO KEY UPDATE SKIP LOCKED)
        RETURNING *",
        has_something_to_post()
    );
    let now = app.clock.now();
    let values = [now.into(), (now + HELD_FOR).into(), (most as i64).into()];
    Ok(Channel::find_by_statement(statement(&claim, values))
        .all(&app.db)
        .await?)
}

/// Whether the bot can write in a channel.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    Open,
    Refused,
}

/// Posts what waits for a claimed channel, and then lets it go.
pub async fn post_due(app: &App, channel: Channel) -> Result<()> {
    let posted = post_all(app, &channel).await;
    let (wait, is_refused) = match posted {
        Ok(Access::Open) => (TimeDelta::zero(), false),
        Ok(Access::Refused) => (WAIT_AFTER_REFUSAL, true),
        Err(_) => (WAIT_AFTER_FAILURE, channel.is_refused),
    };
    let release = "UPDATE discord_channels SET busy_until = $4, is_refused = $5
        WHERE league_id = $1 AND purpose = $2 AND snowflake = $3";
    let values = [
        channel.league_id.into(),
        channel.purpose.into(),
        channel.snowflake.into(),
        (app.clock.now() + wait).into(),
        is_refused.into(),
    ];
    sql::execute(&app.db, release, values).await?;
    posted.map(drop)
}

async fn post_all(app: &App, channel: &Channel) -> Result<Access> {
    let began = Instant::now();
    let access = post_lines(app, channel).await?;
    if access == Access::Refused || channel.purpose != Purpose::Scores {
        return Ok(access);
    }
    let behind = format!(
        "SELECT id FROM (SELECT $1::uuid AS league_id) AS channel, LATERAL ({GAMES_BEHIND}) AS games ORDER BY behind DESC, id LIMIT $2"
    );
    let games: Vec<GameId> = sql::column(
        &app.db,
        &behind,
        [channel.league_id.into(), GAMES_A_RUN.into()],
    )
    .await?;
    for game in games {
        if began.elapsed() > LONGEST_RUN {
            break;
        }
        if show_game(app, channel, game).await? == Access::Refused {
            return Ok(Access::Refused);
        }
    }
    Ok(Access::Open)
}

/// Posts as many of the oldest lines as one message holds.
async fn post_lines(app: &App, channel: &Channel) -> Result<Access> {
    let waiting = Lines::find()
        .filter(LineColumn::LeagueId.eq(channel.league_id))
        .filter(LineColumn::Purpose.eq(channel.purpose))
        .order_by_asc(LineColumn::Id)
        .limit(LINES_A_READ);
    let mut content = String::new();
    let mut ids = Vec::new();
    for line in waiting.all(&app.db).await? {
        let longer = format!("{content}{}\n", escape(&line.text));
        if longer.chars().count() > LONGEST_MESSAGE && !ids.is_empty() {
            break;
        }
        content = longer;
        ids.push(line.id);
    }
    if ids.is_empty() {
        return Ok(Access::Open);
    }
    // The key names every line, or a retry that had gained some would be dropped as a repeat and lose them.
    let key = format!("{} {ids:?}", channel.league_id);
    if let Outcome::Gone = post(app, channel, RichText::new(content.trim_end()), &key).await? {
        return Ok(Access::Refused);
    }
    Lines::delete_many()
        .filter(LineColumn::Id.is_in(ids))
        .exec(&app.db)
        .await?;
    Ok(Access::Open)
}

async fn post(app: &App, channel: &Channel, text: RichText, key: &str) -> Result<Outcome> {
    let message = Message {
        text,
        snowflake: None,
        key,
    };
    discord::post_to_channel(app, &channel.snowflake, &message).await
}

/// Posts a game's message, or edits it if what it shows has changed.
async fn show_game(app: &App, channel: &Channel, id: GameId) -> Result<Access> {
    // The row is read before the game, so that a result which comes between the two unsettles it.
    let shown = discord_score::Entity::find_by_id(id).one(&app.db).await?;
    let Some(record) = games::many_readable(app, [id]).await?.pop() else {
        return Ok(Access::Open);
    };
    let Some(game) = &record.play else {
        return Ok(Access::Open);
    };
    let text = game_message::for_spectators(app, &record, game).await?;
    let mut row = discord_score::Model {
        game_id: id,
        league_id: channel.league_id,
        channel: Some(channel.snowflake.clone()),
        message: None,
        content: text.content.clone(),
        version: record.row.version,
        results: shown.as_ref().map_or(0, |shown| shown.results),
        is_settled: record.is_over(),
    };

    // A commissioner may have chosen another channel since.
    let here = shown.filter(|shown| shown.channel == row.channel);
    let outcome = match here.and_then(|shown| Some((shown.message?, shown.content))) {
        Some((message, content)) => {
            row.message = Some(message.clone());
            if content == row.content {
                return save(app, row).await;
            }
            discord::edit_message(app, &channel.snowflake, &message, &text).await?
        }
        None => {
            let outcome = post(app, channel, text, &format!("{} {id}", channel.snowflake)).await?;
            row.message = outcome.made_id().map(Into::into);
            outcome
        }
    };
    match outcome {
        Outcome::Gone => return Ok(Access::Refused),
        // A moderator has deleted the message, so the game is left alone.
        Outcome::Refused => row.is_settled = true,
        Outcome::Accepted(_) => {}
    }
    save(app, row).await
}

async fn save(app: &App, row: discord_score::Model) -> Result<Access> {
    const SAVE: &str = "
        INSERT INTO discord_scores AS old (game_id, league_id, channel, message, content, version, is_settled)
        VALUES ($1, $2, $3, $4, $5, $6, $7)
        ON CONFLICT (game_id) DO UPDATE SET channel = $3, message = $4, content = $5,
            version = CASE WHEN old.results = $8 THEN $6 ELSE -1 END, is_settled = $7 AND old.results = $8";
    let values = [
        row.game_id.into(),
        row.league_id.into(),
        row.channel.into(),
        row.message.into(),
        row.content.into(),
        row.version.into(),
        row.is_settled.into(),
        row.results.into(),
    ];
    sql::execute(&app.db, SAVE, values).await?;
    Ok(Access::Open)
}
