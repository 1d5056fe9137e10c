//! Sends each result to the league's own service until it is taken. A result is queued in the transaction that
//! records it.

use domain::game::PerSide;
use entity::{
    game, game_result,
    id::{GameId, LeagueId},
    submission::{ActiveModel, Column, Entity},
};
use formats::upstream::Submission;
use futures_util::future;
use sea_orm::{
    ActiveValue::Set, ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait,
    FromQueryResult, QueryFilter,
};

use crate::{
    App, Error, Result,
    games::FinishedGame,
    holdings::{
        leagues::{self, League},
        teams,
        upstream::client::Client,
    },
    league_life::stats,
    people::{accounts::Viewer, roles},
    platform::{
        sql::{self, statement},
        wakeups::{self, Due},
    },
};

/// Takes the next few for this node. The wait doubles from 15 s, which outlasts a call, to an hour; 200 tries span eight days.
const TAKE_DUE: &str = "
    UPDATE submissions
    SET tries = tries + 1, next_try_at = CASE WHEN tries + 1 < 200 THEN $1 + least(15 * 2 ^ tries, 3600) * interval '1 second' END
    WHERE game_id IN (SELECT game_id FROM submissions WHERE next_try_at <= $1 ORDER BY next_try_at LIMIT 8 FOR UPDATE SKIP LOCKED)
    RETURNING game_id";

/// Queues a result, if both teams are the service's. A correction takes the place of a result that is still waiting.
pub(crate) async fn queue_result(
    app: &App,
    txn: &DatabaseTransaction,
    game: &game::Model,
    result: &game_result::Model,
) -> Result<()> {
    let queue = "INSERT INTO submissions (game_id, league_id, corrections, tries, next_try_at)
        SELECT $1, $2, $3, 0, $4 FROM teams WHERE id IN ($5, $6) AND upstream_id IS NOT NULL HAVING count(*) = 2
        ON CONFLICT (game_id) DO UPDATE SET corrections = $3, tries = 0, next_try_at = $4";
    let values = [
        game.id.into(),
        game.league_id.into(),
        result.corrections.into(),
        app.clock.now().into(),
        game.home_team_id.into(),
        game.away_team_id.into(),
    ];
    txn.execute_raw(statement(queue, values)).await?;
    Ok(())
}

/// Waits until a result is due to be tried.
pub async fn until_due(app: &App) {
    let next_due = || Due::read(app, "SELECT min(next_try_at) FROM submissions");
    wakeups::until_due(app, &["submissions"], next_due).await;
}

/// Tries the next few results that are due, all at once.
pub async fn submit_due(app: &App) -> Result<()> {
    let due: Vec<GameId> = sql::column(&app.db, TAKE_DUE, [app.clock.now().into()]).await?;
    let tries = due.into_iter().map(|game| try_once(app, game));
    future::join_all(tries).await.into_iter().collect()
}

/// Takes the result out of the queue if the service takes it, and else notes why not.
async fn try_once(app: &App, game: GameId) -> Result<()> {
    match submit(app, game).await {
        Ok(revision) => {
            // A correction that was queued meanwhile stays.
            Entity::delete_many()
                .filter(Column::GameId.eq(game))
                .filter(Column::Corrections.lte(revision))
                .exec(&app.db)
                .await?;
        }
        Err(refusal @ Error::Refused(_)) => {
            Entity::update_many()
                .set(ActiveModel {
                    last_error: Set(Some(refusal.to_string())),
                    ..Default::default()
                })
                .filter(Column::GameId.eq(game))
                .exec(&app.db)
                .await?;
        }
        Err(error) => return Err(error),
    }
    Ok(())
}

/// Sends the game's result, and gives the revision that was taken.
async fn submit(app: &App, id: GameId) -> Result<i32> {
    let incomplete = || Error::internal(format!("{id} has no result to submit"));
    let finished = FinishedGame::get(app, id).await?;
    let result = stats::results(app, &[id])
        .await?
        .pop()
        .ok_or_else(incomplete)?;
    let record = &finished.record;
    let row = &record.row;
    let league = leagues::get(&app.db, row.league_id).await?;
    let team_ids: Vec<_> = finished.teams().into_iter().map(|(_, id)| id).collect();
    let teams = teams::by_ids(app, &team_ids).await?;
    let upstream_id = |side| {
        let team = teams
            .iter()
            .find(|team| Some(team.id) == record.team(side))?;
        team.upstream_id.clone()
    };
    let submission = Submission {
        game_id: id.to_string(),
        revision: result.corrections,
        league: &league.rules.slug,
        ended_at: finished.ended_at,
        team_ids: PerSide::from_fn(|side| upstream_id(side).unwrap_or_default()),
        winner: result.winner(),
        runs: result.score(),
        ending: finished.result.ending,
        game: &finished.game,
        score: finished.box_score(),
    };
    let client = Client::of(app, &league).await?;
    let key = submission.idempotency_key();
    let body = submission.to_json_with_plays(finished.events());
    client.post("/api/games/submit", &key, &body).await?;
    Ok(result.corrections)
}

/// Tries each result that is waiting or was given up again, now.
pub async fn retry_results(app: &App, viewer: &Viewer, id: LeagueId) -> Result<League> {
    let (league, _) = leagues::run_by(app, viewer, id).await?;
    Entity::update_many()
        .set(ActiveModel {
            tries: Set(0),
            next_try_at: Set(Some(app.clock.now())),
            ..Default::default()
        })
        .filter(Column::LeagueId.eq(id))
        .exec(&app.db)
        .await?;
    Ok(league)
}

/// How the sending of a league's results is going.
#[derive(FromQueryResult)]
pub struct Status {
    pub has_key: bool,
    pub undelivered: i64,
    pub last_error: Option<String>,
}

/// The league's status for a commissioner, and `None` for anyone else.
pub async fn status(app: &App, viewer: &Viewer, league: LeagueId) -> Result<Option<Status>> {
    if !roles::is_commissioner(app, viewer, league).await? {
        return Ok(None);
    }
    let read = "SELECT EXISTS (SELECT FROM upstream_keys WHERE league_id = $1) AS has_key, count(*) AS undelivered,
            (array_agg(last_error ORDER BY game_id DESC) FILTER (WHERE last_error IS NOT NULL))[1] AS last_error
        FROM submissions WHERE league_id = $1";
    Ok(Status::find_by_statement(statement(read, [league.into()]))
        .one(&app.db)
        .await?)
}
