//! An admin's view of recent days.

use chrono::{Days, NaiveDate};
use domain::calendar::Calendar;
use entity::id::LeagueId;
use sea_orm::FromQueryResult;

use super::KEPT_FOR;
use crate::{
    App, Code, Result,
    holdings::leagues,
    people::{accounts::Viewer, roles},
    platform::sql::statement,
};

/// The tables that both queries start from. `$1` holds the start of each day and then the end of the last, and `$2`
/// the league, if only one is wanted.
const SCOPE: &str = "
    span AS (SELECT ($1::timestamptz[])[1] AS since, $1[cardinality($1)] AS until),
    wanted AS (SELECT id FROM leagues WHERE id = coalesce($2, id)),
    people AS (
        SELECT id, created_at FROM users WHERE id NOT IN (SELECT user_id FROM demo_clubs) AND ($2 IS NULL OR id IN (
            SELECT user_id FROM team_managers JOIN teams ON teams.id = team_id WHERE league_id = $2
        ))
    ),
    reported AS (
        SELECT * FROM client_events, span WHERE created_at >= since AND created_at < until AND user_id IN (SELECT id FROM people)
    )";

/// Follows [`SCOPE`], and gives a row for each day. `$3` is the first day's date.
const DAYS: &str = "
    , ended AS (
        SELECT width_bucket(ended_at, $1) AS day, count(*) FILTER (WHERE status = 'completed') AS completed,
               count(*) FILTER (WHERE ending_of(games) IN ('concession', 'forfeit')) AS given_up,
               count(*) FILTER (WHERE status = 'abandoned') AS abandoned
        FROM games WHERE league_id IN (TABLE wanted) AND ended_at >= $1[1] AND id NOT IN (SELECT id FROM exhibitions WHERE ended_at >= $1[1])
        GROUP BY 1
    ), coins AS (
        SELECT width_bucket(created_at, $1) AS day,
               sum(amount) FILTER (WHERE account.id = from_account_id) AS made, sum(amount) FILTER (WHERE account.id = to_account_id) AS sunk
        FROM ledger_transfers JOIN ledger_accounts AS account ON account.id IN (from_account_id, to_account_id)
        WHERE kind IN ('mint', 'fee_sink') AND league_id IN (TABLE wanted) AND created_at >= $1[1]
        GROUP BY 1
    ), active AS (SELECT width_bucket(created_at, $1) AS day, count(DISTINCT user_id) AS users FROM reported GROUP BY 1
    ), joined AS (SELECT width_bucket(created_at, $1) AS day, count(*) AS users FROM people GROUP BY 1)
    SELECT $3::date + day - 1 AS date, coalesce(active.users, 0) AS active_users, coalesce(joined.users, 0) AS new_users,
           coalesce(completed, 0) AS games_completed, coalesce(given_up, 0) AS games_given_up,
           coalesce(abandoned, 0) AS games_abandoned, coalesce(made, 0) AS coins_made, coalesce(sunk, 0) AS coins_sunk
    FROM generate_series(1, cardinality($1) - 1) AS day
        LEFT JOIN ended USING (day) LEFT JOIN coins USING (day) LEFT JOIN active USING (day) LEFT JOIN joined USING (day)
    ORDER BY day";

/// Follows [`SCOPE`], and gives the events that the most users have sent.
const EVENTS: &str = "
    SELECT name, detail, count(*), count(DISTINCT user_id) AS users FROM reported
    GROUP BY name, detail ORDER BY users DESC, count DESC, name, detail LIMIT 50";

/// What happened on each of the last days, and what front ends reported most.
pub struct Activity {
    pub calendar: Calendar,
    /// The oldest day is first, and today is last.
    pub days: Vec<DayOfActivity>,
    /// The events that the most users have sent.
    pub events: Vec<EventCount>,
}

/// The users, games and coins of one day.
#[derive(FromQueryResult)]
pub struct DayOfActivity {
    pub date: NaiveDate,
    pub active_users: i64,
    pub new_users: i64,
    pub games_completed: i64,
    pub games_given_up: i64,
    pub games_abandoned: i64,
    pub coins_made: i64,
    pub coins_sunk: i64,
}

/// How often one event was reported, and by how many users.
#[derive(FromQueryResult)]
pub struct EventCount {
    pub name: String,
    pub detail: Option<String>,
    pub count: i64,
    pub users: i64,
}

/// Gives an admin the last `days` days of a league by its own calendar, or of the whole server by UTC's.
///
/// The demo's own clubs and games are left out, but for their coins.
pub async fn activity(
    app: &App,
    viewer: &Viewer,
    league: Option<LeagueId>,
    days: i32,
) -> Result<Activity> {
    roles::require_admin(app, viewer).await?;
    let most = KEPT_FOR.num_days();
    if !(1..=most).contains(&days.into()) {
        let message = format!("Ask for 1 to {most} days.");
        return Err(Code::InvalidInput.at("days", message).into());
    }
    let calendar = match league {
        Some(league) => leagues::found(app, league).await?.rules.calendar,
        None => Calendar::default(),
    };
    let days = days.unsigned_abs();
    let today = calendar.day_of(app.clock.now());
    let first_day = today - Days::new(u64::from(days) - 1);
    let boundaries: Vec<_> = first_day
        .iter_days()
        .take(days as usize + 1)
        .map(|day| calendar.start_of(day))
        .collect();
    let by_day = statement(
        &format!("WITH {SCOPE} {DAYS}"),
        [boundaries.clone().into(), league.into(), first_day.into()],
    );
    let events = statement(
        &format!("WITH {SCOPE} {EVENTS}"),
        [boundaries.into(), league.into()],
    );
    Ok(Activity {
        calendar,
        days: DayOfActivity::find_by_statement(by_day)
            .all(&app.db)
            .await?,
        events: EventCount::find_by_statement(events).all(&app.db).await?,
    })
}
