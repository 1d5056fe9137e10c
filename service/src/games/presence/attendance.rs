//! Whether each side of a game is there. A side is there while either of its managers is.

use chrono::{DateTime, TimeDelta, Utc};
use entity::{
    attendance::{Model, State},
    id::{GameId, TeamId},
};
use sea_orm::{
    ActiveModelTrait, ActiveValue::Set, ConnectionTrait, DatabaseTransaction, FromQueryResult,
    IntoActiveModel,
};

use crate::{
    App, Result,
    games::absence,
    platform::{
        announcements::{Announcement, announce},
        sql::statement,
    },
};

/// A client that renews its token closes its socket and opens another within this.
pub(crate) const GRACE: TimeDelta = TimeDelta::seconds(5);
/// Another node may take this long to report a request that came just in time.
const REPORT_LAG: TimeDelta = TimeDelta::seconds(2);

/// The rows that may have to change. A bot's team is never absent, though its clock runs as any other's.
const UNSETTLED: &str = "
    WITH connected AS (
        SELECT team_id FROM team_managers WHERE user_id IN (SELECT unnest(users) FROM live_nodes)
        UNION SELECT team_id FROM bot_teams
    ), asked AS (
        SELECT team_id, max(at) AS at
        FROM jsonb_to_recordset($1) AS (user_id uuid, at timestamptz) JOIN team_managers USING (user_id)
        GROUP BY team_id
    ), seen AS (
        SELECT attendance.*, team_id IN (SELECT team_id FROM connected) AS is_connected,
               coalesce(at >= since, false) AS has_asked
        FROM attendance LEFT JOIN asked USING (team_id)
    )
    SELECT * FROM seen
    WHERE CASE state WHEN 'unseen' THEN is_connected WHEN 'connected' THEN NOT is_connected WHEN 'away' THEN has_asked ELSE true END";

pub(super) fn return_by(row: &Model) -> DateTime<Utc> {
    row.since + TimeDelta::seconds(row.return_seconds.into())
}

/// What is to be done to a game, which cannot be done in the update's transaction.
pub(super) enum Due {
    Forfeit(GameId, TeamId),
    /// Both sides went at once, which points to a fault near the server.
    CallOff(GameId),
    HandBack(GameId, TeamId),
}

/// What the nodes know of one side.
struct Sighting {
    row: Model,
    is_connected: bool,
    /// Whether a manager has made a request since the row last changed.
    has_asked: bool,
}

impl Sighting {
    fn next_state(&self, now: DateTime<Utc>) -> State {
        let row = &self.row;
        let is_half_its_time_gone = now - row.since >= return_by(row) - now;
        match row.state {
            _ if self.is_connected => State::Connected,
            State::Connected => State::Dropped,
            _ if self.has_asked => State::Polling,
            State::Polling if is_half_its_time_gone => State::Left,
            State::Dropped if now >= row.since + GRACE => State::Left,
            unchanged => unchanged,
        }
    }
}

/// Brings each side's row up to date, and gives what must then be done to games.
pub(super) async fn update_rows(
    txn: &DatabaseTransaction,
    requests: &serde_json::Value,
    now: DateTime<Utc>,
) -> Result<Vec<Due>> {
    let mut due = Vec::new();
    let mut absent = Vec::new();
    let unsettled = statement(UNSETTLED, [requests.clone().into()]);
    for found in txn.query_all_raw(unsettled).await? {
        let sighting = Sighting {
            row: Model::from_query_result(&found, "")?,
            is_connected: found.try_get("", "is_connected")?,
            has_asked: found.try_get("", "has_asked")?,
        };
        let state = sighting.next_state(now);
        let Sighting { row, has_asked, .. } = sighting;
        if row.state == State::Away {
            due.push(Due::HandBack(row.game_id, row.team_id));
            continue;
        }
        if !has_asked && (state == row.state || state == State::Left) {
            absent.push(row.clone());
        }
        if has_asked || state != row.state {
            set_state(txn, row, state, now).await?;
        }
    }
    due.extend(due_for_absence(&absent, now));
    Ok(due)
}

/// A side that has stayed away too long forfeits, unless the other left with it or before it.
fn due_for_absence(absent: &[Model], now: DateTime<Utc>) -> Vec<Due> {
    let mut due = Vec::new();
    for row in absent {
        if now < return_by(row) + REPORT_LAG {
            continue;
        }
        let other = absent
            .iter()
            .find(|other| other.game_id == row.game_id && other.team_id != row.team_id);
        match other.map(|other| other.since - row.since) {
            Some(gap) if gap.abs() <= GRACE => due.push(Due::CallOff(row.game_id)),
            Some(gap) if gap < TimeDelta::zero() => {}
            _ => due.push(Due::Forfeit(row.game_id, row.team_id)),
        }
    }
    due
}

async fn set_state(
    txn: &DatabaseTransaction,
    row: Model,
    state: State,
    now: DateTime<Utc>,
) -> Result<()> {
    if row.state == State::Left || state == State::Left {
        let return_by = (state == State::Left).then(|| return_by(&row));
        announce(
            txn,
            Announcement::Attendance {
                game: row.game_id,
                team: row.team_id,
                return_by,
            },
        )
        .await?;
    }
    let since = if state == State::Left { row.since } else { now };
    let row = entity::attendance::ActiveModel {
        state: Set(state),
        since: Set(since),
        ..row.into_active_model()
    };
    match row.update(txn).await {
        // The game has just ended.
        Ok(_) | Err(sea_orm::DbErr::RecordNotUpdated) => Ok(()),
        Err(error) => Err(error.into()),
    }
}

pub(super) async fn settle(app: &App, due: Vec<Due>) -> Result<()> {
    for due in due {
        let settled = match due {
            Due::Forfeit(game, team) => absence::forfeit(app, game, team).await,
            Due::CallOff(game) => absence::call_off_deserted(app, game).await,
            Due::HandBack(game, team) => absence::hand_back(app, game, team).await,
        };
        // One game that cannot be changed must not hold up the others.
        if let Err(error) = settled {
            tracing::warn!(%error, "cannot act on a side's absence or return");
        }
    }
    Ok(())
}
