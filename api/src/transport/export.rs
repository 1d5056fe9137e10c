//! Downloads of completed games and of a user's own data, sent as they are read.

use std::io;

use axum::{
    Extension,
    body::Body,
    extract::{Path, Query, State},
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use chrono::Datelike;
use entity::game::Status;
use formats::export::{Archive, Exporter, Format, Piece};
use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use service::{
    App, Code, Error,
    games::{self, Audience, GameFilter, Onlooker},
    holdings::leagues::{self, League},
    league_life::stats::{self, Group},
    operating::user_data,
    people::accounts::Viewer,
    platform::rate_limits::{Limit, spend},
};

use super::{Server, export_search::Search, http};
use crate::{
    allowance::Reader,
    executor::Caller,
    fault::{Fault, FaultCode, Result},
    rate_limits,
};

const CSV: &str = "text/csv; charset=utf-8";
const NO_SUCH_FILE: &str = "The files are games.json, games.csv, lines.csv, plays.csv and retrosheet.zip. \
    A league's search also has batting.csv, pitching.csv and fielding.csv.";

#[derive(serde::Deserialize)]
pub(super) struct GameQuery {
    /// A private game's share code.
    share: Option<String>,
}

#[derive(serde::Deserialize)]
pub(super) struct GamePath {
    id: String,
    file: String,
}

#[derive(serde::Deserialize)]
pub(super) struct SeasonPath {
    slug: String,
    year: String,
    file: String,
}

/// Sends one completed game.
pub(super) async fn game(
    State(server): State<Server>,
    Extension(caller): Extension<Caller>,
    Path(path): Path<GamePath>,
    Query(query): Query<GameQuery>,
) -> Response {
    let download = download_game(&server, &caller, path, query).await;
    download.unwrap_or_else(|fault| refuse(&server, fault))
}

/// Sends a league's completed games of one year.
pub(super) async fn season(
    State(server): State<Server>,
    Extension(caller): Extension<Caller>,
    Path(path): Path<SeasonPath>,
) -> Response {
    let download = download_season(&server, &caller, path).await;
    download.unwrap_or_else(|fault| refuse(&server, fault))
}

/// Sends those of a league's completed games that the query string asks for, or a table of their stats.
pub(super) async fn search(
    State(server): State<Server>,
    Extension(caller): Extension<Caller>,
    Path((slug, file)): Path<(String, String)>,
    Query(search): Query<Search>,
) -> Response {
    let download = download_search(&server, &caller, &slug, &file, search).await;
    download.unwrap_or_else(|fault| refuse(&server, fault))
}

/// Sends the viewer's own data.
pub(super) async fn account(
    State(server): State<Server>,
    Extension(caller): Extension<Caller>,
) -> Response {
    let download = download_account(&server, &caller).await;
    download.unwrap_or_else(|fault| refuse(&server, fault))
}

async fn download_game(
    server: &Server,
    caller: &Caller,
    path: GamePath,
    query: GameQuery,
) -> Result<Response> {
    let no_such_game = || not_found("There is no such completed game.");
    let viewer = viewer(server, caller).await?;
    let id = path.id.parse().map_err(|_| no_such_game())?;
    let app = reading_app(server, viewer.as_ref(), caller);
    let onlooker = Onlooker {
        viewer: viewer.as_ref(),
        share_code: query.share.as_deref(),
    };
    let game = games::by_id(&app, onlooker, id).await?;
    let completed = game.filter(|game| game.row.status == Status::Completed);
    let ended_at = completed.and_then(|game| game.row.ended_at);
    let year = ended_at.ok_or_else(no_such_game)?.year();
    // Who may see it has just been checked.
    let filter = GameFilter {
        audience: Audience::Operator,
        game: Some(id),
        ..GameFilter::default()
    };
    games_file(app, filter, year, &path.file)
}

async fn download_season(server: &Server, caller: &Caller, path: SeasonPath) -> Result<Response> {
    // What is no number is refused by the filter's check, as a year out of range.
    let year = path.year.parse().unwrap_or(0);
    let filter = GameFilter {
        year: Some(year),
        ..GameFilter::default()
    };
    let export = LeagueExport::of(server, caller, &path.slug).await?;
    filter.check()?;
    let filter = export.admit(filter).await?;
    games_file(export.app, filter, year, &path.file)
}

async fn download_search(
    server: &Server,
    caller: &Caller,
    slug: &str,
    file: &str,
    search: Search,
) -> Result<Response> {
    let export = LeagueExport::of(server, caller, slug).await?;
    let group = search.group().map_err(bad_search)?;
    let mut scope = search.scope().map_err(bad_search)?;
    scope.games.check().map_err(bad_search)?;
    scope.games = export.admit(scope.games).await?;
    let LeagueExport { app, league, .. } = export;
    let group = group.unwrap_or(Group::of_players(&league.rules));

    if let Some(table) = file.strip_suffix(".csv").and_then(|name| name.parse().ok()) {
        let csv = stats::table_as_csv(&app, &league, table, group, scope).await;
        let csv = csv.map_err(bad_search)?;
        return Ok(attachment(file, CSV, csv.into()));
    }
    let year = stats::year_of_export(&app, &scope.games).await?;
    games_file(app, scope.games, year, file)
}

async fn download_account(server: &Server, caller: &Caller) -> Result<Response> {
    let viewer = viewer(server, caller).await?;
    let viewer = viewer.ok_or(Error::Unauthenticated)?;
    let app = reading_app(server, Some(&viewer), caller);
    let pieces = user_data::export(&app, &viewer).await?;
    let body = Body::from_stream(pieces.map_err(cut_short));
    Ok(attachment("account.json", "application/json", body))
}

/// One caller's download from one league.
struct LeagueExport<'a> {
    app: App,
    league: League,
    viewer: Option<Viewer>,
    caller: &'a Caller,
}

impl<'a> LeagueExport<'a> {
    async fn of(server: &Server, caller: &'a Caller, slug: &str) -> Result<Self> {
        let viewer = viewer(server, caller).await?;
        let app = reading_app(server, viewer.as_ref(), caller);
        let league = leagues::by_slug(&app, slug).await?;
        Ok(Self {
            league: league.ok_or_else(|| not_found("There is no such league."))?,
            app,
            viewer,
            caller,
        })
    }

    /// Narrows `filter` to what the caller may see of the league, and counts the download against its address.
    async fn admit(&self, mut filter: GameFilter) -> Result<GameFilter> {
        filter.audience = self.viewer.as_ref().into();
        filter.league = Some(self.league.id);
        let limit = Limit::SeasonExportsByAddress;
        rate_limits::count_by_address(&self.app, limit, self.caller.address).await?;
        Ok(filter)
    }
}

/// A bad token is refused, since going on as nobody would leave games out in silence.
async fn viewer(server: &Server, caller: &Caller) -> Result<Option<Viewer>> {
    let viewer = server.executor.viewer(caller).await?;
    match &viewer {
        Some(viewer) => spend(&server.executor.app, Limit::RequestsByUser, viewer.user, 1).await?,
        None if caller.authorization.is_some() => return Err(Error::Unauthenticated.into()),
        None => {}
    }
    Ok(viewer)
}

fn reading_app(server: &Server, viewer: Option<&Viewer>, caller: &Caller) -> App {
    let reader = Reader::new(viewer, caller.address);
    server.executor.app.for_reader(reader)
}

fn not_found(message: &str) -> Fault {
    Error::from(Code::InvalidInput.at("", message)).into()
}

/// A mistake in the query string is a bad request, and not a missing file.
fn bad_search(error: impl Into<Error>) -> Fault {
    let mut fault = Fault::from(error.into());
    if fault.code == FaultCode::BadUserInput {
        fault.code = FaultCode::BadRequest;
    }
    fault
}

fn refuse(server: &Server, fault: Fault) -> Response {
    let status = match fault.code {
        FaultCode::BadRequest => StatusCode::BAD_REQUEST,
        FaultCode::Forbidden => StatusCode::FORBIDDEN,
        code => http::status_of_refusal(code).unwrap_or(StatusCode::NOT_FOUND),
    };
    (status, http::refusal(&server.executor, fault)).into_response()
}

/// A failure part way cuts the connection, so that no client takes half a file for the whole.
fn cut_short(error: Error) -> io::Error {
    io::Error::other(Fault::from(error).message)
}

/// Sends the games that meet `filter`, in the format that the name of `file` asks for.
fn games_file(app: App, filter: GameFilter, year: i32, file: &str) -> Result<Response> {
    let (format, content_type) = match file.rsplit_once('.') {
        Some(("games", "json")) => (Format::Json, "application/json"),
        Some(("retrosheet", "zip")) => (Format::Retrosheet, "application/zip"),
        Some((table, "csv")) => (
            Format::Csv(table.parse().map_err(|_| not_found(NO_SUCH_FILE))?),
            CSV,
        ),
        _ => return Err(not_found(NO_SUCH_FILE)),
    };
    let pieces = stats::export(app, filter, Exporter::new(format, year));
    let pieces = pieces.map_err(cut_short);
    let body = if format == Format::Retrosheet {
        Body::from_stream(zipped(pieces))
    } else {
        Body::from_stream(pieces.map_ok(|piece| piece.bytes))
    };
    Ok(attachment(file, content_type, body))
}

fn attachment(file: &str, content_type: &str, body: Body) -> Response {
    let headers = [
        (header::CONTENT_TYPE, content_type),
        (
            header::CONTENT_DISPOSITION,
            &format!("attachment; filename=\"{file}\""),
        ),
        (header::CACHE_CONTROL, "no-store"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    (headers, body).into_response()
}

/// Packs the pieces into a zip file as they come.
fn zipped(
    pieces: impl Stream<Item = io::Result<Piece>> + Send + 'static,
) -> impl Stream<Item = io::Result<Vec<u8>>> {
    stream::try_unfold(Some((pieces.boxed(), Archive::default())), |state| async {
        let Some((mut pieces, mut archive)) = state else {
            return Ok(None);
        };
        match pieces.try_next().await? {
            Some(piece) => {
                let bytes = archive.add(piece)?;
                Ok(Some((bytes, Some((pieces, archive)))))
            }
            None => Ok(Some((archive.finish()?, None))),
        }
    })
}
