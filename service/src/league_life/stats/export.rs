//! Completed games as files, a few games at a time.

use chrono::{DateTime, Datelike, Utc};
use domain::game::PerSide;
use entity::{
    game::{self, Column, Status, Visibility},
    game_result,
    id::{CompetitionId, GameId},
};
use formats::export::{Exporter, Piece, Schedule, Scoresheet, Team};
use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use sea_orm::{
    ActiveEnum, ColumnTrait, EntityTrait, FromQueryResult, QueryFilter, QueryOrder, QuerySelect,
    sea_query::{Expr, ExprTrait},
};

use crate::{
    App, Result,
    games::{self, FinishedGame, GameFilter},
    platform::sql::statement,
};

const GAMES_AT_ONCE: u64 = 10;

/// The numbers that make Retrosheet's ids. They count what came before, which never changes, so every export gives
/// the same.
const NUMBERS: &str = "
    SELECT game.id, slug, competition_id, competition, is_playoff,
        (SELECT count(*) FROM games AS other
         WHERE home_team_id = game.home_team_id AND status = 'completed' AND visibility = 'public' AND (ended_at, id) < (game.ended_at, game.id)
             AND ended_at >= date_trunc('day', game.ended_at, 'UTC')) AS in_day,
        (SELECT count(*) FROM teams WHERE league_id = game.league_id AND id <= game.home_team_id) AS home,
        (SELECT count(*) FROM teams WHERE league_id = game.league_id AND id <= game.away_team_id) AS away
    FROM games AS game, LATERAL (SELECT slug FROM leagues WHERE id = game.league_id) AS league
    LEFT JOIN LATERAL (
        SELECT competition_id, name AS competition, is_playoff
        FROM fixtures JOIN competitions ON competitions.id = competition_id WHERE game_id = game.id
    ) AS schedule ON true
    WHERE id = ANY ($1)";

/// A row of [`NUMBERS`].
#[derive(FromQueryResult)]
struct Numbers {
    id: GameId,
    slug: String,
    competition_id: Option<CompetitionId>,
    competition: Option<String>,
    is_playoff: Option<bool>,
    /// How many public games the home team had completed at home earlier that day.
    in_day: i64,
    home: i64,
    away: i64,
}

impl Numbers {
    /// A private game's number is drawn from its id, so that no number tells of a game that its reader cannot see.
    fn in_day(&self, visibility: Visibility) -> u32 {
        const FIRST_PRIVATE: u32 = 100_000_000;
        match visibility {
            Visibility::Public => self.in_day as u32,
            Visibility::Private => FIRST_PRIVATE + self.id.0.as_u128() as u32 % FIRST_PRIVATE,
        }
    }

    fn schedule(&self) -> Option<Schedule> {
        Some(Schedule {
            competition_id: self.competition_id?.to_string(),
            competition: self.competition.clone()?,
            is_playoff: self.is_playoff?,
        })
    }
}

/// A game's place in the order of an export.
#[derive(Clone, Copy)]
struct Position {
    ended_at: DateTime<Utc>,
    id: GameId,
}

/// An export that has games still to read.
struct Progress {
    app: App,
    filter: GameFilter,
    exporter: Exporter,
    after: Option<Position>,
}

/// Writes the completed games that the filter admits, in the order in which they ended.
///
/// It reads only as fast as it is read, and holds no connection in between.
pub fn export(
    app: App,
    filter: GameFilter,
    exporter: Exporter,
) -> impl Stream<Item = Result<Piece>> + Send + 'static {
    let start = stream::iter([Ok(exporter.start())]);
    let progress = Progress {
        app,
        filter,
        exporter,
        after: None,
    };
    let batches = stream::try_unfold(Some(progress), |progress| async {
        match progress {
            Some(progress) => progress.write_batch().await.map(Some),
            None => Ok(None),
        }
    });
    let pieces = batches.map_ok(|pieces| stream::iter(pieces).map(Ok));
    start.chain(pieces.try_flatten())
}

/// The year that names an export's Retrosheet files: that in which its first game ended, or else this one.
pub async fn year_of_export(app: &App, filter: &GameFilter) -> Result<i32> {
    let first = next_games(app, filter, None)
        .await?
        .first()
        .and_then(|game| game.ended_at);
    Ok(first.unwrap_or(app.clock.now()).year())
}

impl Progress {
    /// Writes the next few games, or the end of the export. Gives the progress too, unless that was the end.
    async fn write_batch(self) -> Result<(Vec<Piece>, Option<Self>)> {
        let Self {
            app,
            filter,
            mut exporter,
            after,
        } = self;
        let rows = next_games(&app, &filter, after).await?;
        let Some(last) = rows.last().and_then(position_of) else {
            return Ok((exporter.finish(), None));
        };
        let ids: Vec<_> = rows.iter().map(|row| row.id).collect();
        let mut games = scoresheets(&app, rows).await?;
        if exporter.has_win_probability() {
            for (id, found) in super::reviews::of_games(&app, &ids).await? {
                let id = id.to_string();
                for game in games.iter_mut().filter(|game| game.id == id) {
                    game.review = Some(found.review.clone());
                }
            }
        }
        let write = move || {
            let pieces = games.iter().map(|game| exporter.add(game)).collect();
            (pieces, exporter)
        };
        let (pieces, exporter) = app.export_cores.run(write).await?;
        let progress = Self {
            app,
            filter,
            exporter,
            after: Some(last),
        };
        Ok((pieces, Some(progress)))
    }
}

fn position_of(game: &game::Model) -> Option<Position> {
    Some(Position {
        ended_at: game.ended_at?,
        id: game.id,
    })
}

async fn next_games(
    app: &App,
    filter: &GameFilter,
    after: Option<Position>,
) -> Result<Vec<game::Model>> {
    let mut wanted = filter
        .condition()?
        .add(Column::Status.eq(Status::Completed));
    if let Some(after) = after {
        let position = Expr::tuple([Column::EndedAt.into_expr(), Column::Id.into_expr()]);
        let after = Expr::tuple([Expr::val(after.ended_at), Expr::val(after.id)]);
        wanted = wanted.add(position.gt(after));
    }
    let games = game::Entity::find()
        .filter(wanted)
        .order_by_asc(Column::EndedAt)
        .order_by_asc(Column::Id)
        .limit(GAMES_AT_ONCE);
    Ok(games.all(&app.db).await?)
}

async fn scoresheets(app: &App, rows: Vec<game::Model>) -> Result<Vec<Scoresheet>> {
    let ids: Vec<_> = rows.iter().map(|row| row.id).collect();
    let records = games::with_copies(app, rows).await?;
    let finished_games = FinishedGame::of_records(app, records).await?;
    let results = super::results(app, &ids).await?;
    let uuids: Vec<_> = ids.iter().map(|id| id.0).collect();
    let numbers = Numbers::find_by_statement(statement(NUMBERS, [uuids.into()]))
        .all(&app.db)
        .await?;

    let mut scoresheets = Vec::new();
    for finished in finished_games {
        let id = finished.id();
        let corrected = results
            .iter()
            .find(|result| result.game_id == id && result.corrections > 0);
        if let Some(numbers) = numbers.iter().find(|numbers| numbers.id == id) {
            scoresheets.push(scoresheet(finished, numbers, corrected));
        }
    }
    Ok(scoresheets)
}

/// `corrected` is the official result, if a commissioner has changed it.
fn scoresheet(
    finished: FinishedGame,
    numbers: &Numbers,
    corrected: Option<&game_result::Model>,
) -> Scoresheet {
    let FinishedGame {
        record,
        game,
        copies,
        mut result,
        ended_at,
        history,
    } = finished;
    let mut score = game.state().score();
    if let Some(corrected) = corrected {
        result.winner = corrected.winner();
        score = corrected.score();
    }
    let team_numbers = PerSide {
        home: numbers.home as u32,
        away: numbers.away as u32,
    };
    let teams = PerSide::from_fn(|side| {
        Some(Team {
            id: record.team(side)?.to_string(),
            number: team_numbers[side],
            card_ids: copies.cards[side].iter().map(ToString::to_string).collect(),
        })
    });
    Scoresheet {
        id: record.row.id.to_string(),
        league: numbers.slug.clone(),
        mode: record.row.mode.to_value(),
        is_ranked: record.row.is_ranked,
        ended_at,
        number_in_day: numbers.in_day(record.row.visibility),
        schedule: numbers.schedule(),
        review: None,
        result,
        score,
        is_corrected: corrected.is_some(),
        teams,
        setup: copies.setup.clone(),
        events: history.into_iter().map(|row| row.event.0).collect(),
    }
}
