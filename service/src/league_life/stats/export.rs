//! Completed games as files, a few games at a time.

use crate::games::FinishedGame;
use std::collections::HashMap;

use chrono::{DateTime, Utc};
use domain::game::{Final, PerSide};
use entity::{
    game::{self, Column, Status},
    id::GameId,
};
use formats::export::{Exporter, Piece, Scoresheet, Team};
use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use sea_orm::{
    ActiveEnum, ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect,
    sea_query::{Expr, ExprTrait},
};

use crate::{
    App, Error, Result,
    games::{self, GameFilter},
    platform::sql::statement,
};

const GAMES_AT_ONCE: u64 = 10;

/// They make Retrosheet's ids. They count what came before, which never changes, so every export gives the same.
const NUMBERS: &str = "
    SELECT id, slug,
        (SELECT count(*) FROM games AS other
         WHERE home_team_id = game.home_team_id AND status = 'completed' AND (ended_at, id) < (game.ended_at, game.id)
             AND ended_at >= date_trunc('day', game.ended_at, 'UTC')) AS in_day,
        (SELECT count(*) FROM teams WHERE league_id = game.league_id AND id <= game.home_team_id) AS home,
        (SELECT count(*) FROM teams WHERE league_id = game.league_id AND id <= game.away_team_id) AS away
    FROM games AS game, LATERAL (SELECT slug FROM leagues WHERE id = game.league_id) AS league
    WHERE id = ANY ($1)";

type Position = Option<(DateTime<Utc>, GameId)>;

/// In the order in which they ended. It reads only as fast as it is read, and holds no connection in between.
pub fn export(
    app: App,
    filter: GameFilter,
    exporter: Exporter,
) -> impl Stream<Item = Result<Piece>> + Send + 'static {
    let start = stream::iter([Ok(exporter.start())]);
    let batches = stream::try_unfold(Some((app, filter, exporter, None)), |state| async {
        let Some((app, filter, mut exporter, after)) = state else {
            return Ok::<_, Error>(None);
        };
        let (games, last) = next_games(&app, &filter, after).await?;
        if last.is_none() {
            return Ok(Some((exporter.finish(), None)));
        }
        let write = move || {
            (
                games.iter().map(|game| exporter.add(game)).collect(),
                exporter,
            )
        };
        let (pieces, exporter) = app.exporting.run(write).await?;
        Ok(Some((pieces, Some((app, filter, exporter, last)))))
    });
    start.chain(
        batches
            .map_ok(|pieces| stream::iter(pieces).map(Ok))
            .try_flatten(),
    )
}

async fn next_games(
    app: &App,
    filter: &GameFilter,
    after: Position,
) -> Result<(Vec<Scoresheet>, Position)> {
    let place = Expr::tuple([Column::EndedAt.into_expr(), Column::Id.into_expr()]);
    let is_later = after.map(|(time, id)| place.gt(Expr::tuple([Expr::val(time), Expr::val(id)])));
    let rows = game::Entity::find().filter(
        filter
            .condition()?
            .add(Column::Status.eq(Status::Completed))
            .add_option(is_later),
    );
    let rows = rows
        .order_by_asc(Column::EndedAt)
        .order_by_asc(Column::Id)
        .limit(GAMES_AT_ONCE)
        .all(&app.db)
        .await?;
    let last = rows.last().and_then(|row| Some((row.ended_at?, row.id)));
    let ids: Vec<_> = rows.iter().map(|row| row.id).collect();
    let records = games::with_copies(app, rows).await?;
    let finished_games = FinishedGame::of_records(app, records).await?;
    let results = super::results(app, &ids).await?;
    let mut numbers = HashMap::new();
    for row in app
        .db
        .query_all_raw(statement(
            NUMBERS,
            [ids.iter().map(|id| id.0).collect::<Vec<_>>().into()],
        ))
        .await?
    {
        let number = |column| row.try_get::<i64>("", column).map(|count| count as u32);
        let teams = PerSide {
            home: number("home")?,
            away: number("away")?,
        };
        numbers.insert(
            row.try_get::<GameId>("", "id")?,
            (row.try_get("", "slug")?, number("in_day")?, teams),
        );
    }
    let scoresheets = finished_games.into_iter().filter_map(|finished| {
        let FinishedGame {
            record,
            game,
            copies,
            result: on_the_field,
            ended_at,
            history,
        } = finished;
        let row = &record.row;
        let state = game.state();
        let (league, number_in_day, teams) = numbers.remove(&row.id)?;
        let corrected = results
            .iter()
            .find(|result| result.game_id == row.id && result.corrections > 0);
        let card_ids = |side| copies.cards[side].iter().map(ToString::to_string).collect();
        Some(Scoresheet {
            id: row.id.to_string(),
            league,
            mode: row.mode.to_value(),
            is_ranked: row.is_ranked,
            ended_at,
            number_in_day,
            result: corrected.map_or(on_the_field, |result| Final {
                winner: result.winner(),
                ..on_the_field
            }),
            score: corrected.map_or(state.score(), |result| result.score()),
            is_corrected: corrected.is_some(),
            teams: PerSide::from_fn(|side| {
                Some(Team {
                    id: record.team(side)?.to_string(),
                    number: teams[side],
                    card_ids: card_ids(side),
                })
            }),
            setup: copies.setup.clone(),
            events: history.into_iter().map(|row| row.event.0).collect(),
        })
    });
    Ok((scoresheets.collect(), last))
}
