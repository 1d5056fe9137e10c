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
    accounts::{self, Viewer},
    games::{self, Audience, GameFilter, Onlooker},
    leagues,
    rate_limits::{Limit, spend},
    stats,
};

use super::{Server, accept::Json, http};
use crate::{
    allowance::Reader,
    executor::Caller,
    fault::{Fault, FaultCode, Result},
    rate_limits,
};

const FILES: &str = "The files are games.json, games.csv, lines.csv, plays.csv and retrosheet.zip.";

#[derive(serde::Deserialize)]
pub(super) struct Share {
    share: Option<String>,
}

pub(super) async fn game(
    State(server): State<Server>,
    Extension(caller): Extension<Caller>,
    Path((id, file)): Path<(String, String)>,
    Query(Share { share }): Query<Share>,
) -> Response {
    let download = async {
        let viewer = viewer(&server, &caller).await?;
        let id = id.parse().unwrap_or_default();
        let app = reading_app(&server, viewer.as_ref(), &caller);
        let onlooker = Onlooker {
            viewer: viewer.as_ref(),
            share_code: share.as_deref(),
        };
        let game = games::by_id(&app, onlooker, id)
            .await?
            .filter(|game| game.row.status == Status::Completed);
        let ended_at = game
            .and_then(|game| game.row.ended_at)
            .ok_or_else(|| missing("There is no such completed game."))?;
        // Who may see it has just been checked.
        let filter = GameFilter {
            audience: Audience::Operator,
            game: Some(id),
            ..GameFilter::default()
        };
        respond(app, filter, ended_at.year(), &file)
    };
    download
        .await
        .unwrap_or_else(|fault| refuse(&server, fault))
}

pub(super) async fn season(
    State(server): State<Server>,
    Extension(caller): Extension<Caller>,
    Path((slug, year, file)): Path<(String, String, String)>,
) -> Response {
    let download = async {
        let viewer = viewer(&server, &caller).await?;
        let app = reading_app(&server, viewer.as_ref(), &caller);
        let league = leagues::by_slug(&app, &slug)
            .await?
            .ok_or_else(|| missing("There is no such league."))?;
        let year = year.parse().unwrap_or(0);
        let filter = GameFilter {
            audience: viewer.as_ref().into(),
            league: Some(league.id),
            year: Some(year),
            ..GameFilter::default()
        };
        filter.check()?;
        rate_limits::count_by_address(&app, Limit::SeasonExportsByAddress, caller.address).await?;
        respond(app, filter, year, &file)
    };
    download
        .await
        .unwrap_or_else(|fault| refuse(&server, fault))
}

pub(super) async fn account(
    State(server): State<Server>,
    Extension(caller): Extension<Caller>,
) -> Response {
    let download = async {
        let viewer = viewer(&server, &caller)
            .await?
            .ok_or(Error::Unauthenticated)?;
        let app = reading_app(&server, Some(&viewer), &caller);
        let pieces = accounts::export(&app, &viewer).await?.map_err(cut_short);
        Ok(attachment(
            "account.json",
            "application/json",
            Body::from_stream(pieces),
        ))
    };
    download
        .await
        .unwrap_or_else(|fault| refuse(&server, fault))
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
    server
        .executor
        .app
        .for_reader(Reader::new(viewer, caller.address))
}

fn missing(message: &str) -> Fault {
    Error::from(Code::InvalidInput.at("", message)).into()
}

fn refuse(server: &Server, fault: Fault) -> Response {
    let status = match fault.code {
        FaultCode::Forbidden => StatusCode::FORBIDDEN,
        code => http::own_status(code).unwrap_or(StatusCode::NOT_FOUND),
    };
    (
        status,
        http::reply(Json::Plain, server.executor.refuse(fault)),
    )
        .into_response()
}

/// A failure part way cuts the connection, so that no client takes half a file for the whole.
fn cut_short(error: Error) -> io::Error {
    io::Error::other(Fault::from(error).message)
}

fn respond(app: App, filter: GameFilter, year: i32, file: &str) -> Result<Response> {
    let (format, content_type) = match file.rsplit_once('.') {
        Some(("games", "json")) => (Format::Json, "application/json"),
        Some(("retrosheet", "zip")) => (Format::Retrosheet, "application/zip"),
        Some((table, "csv")) => (
            Format::Csv(table.parse().map_err(|_| missing(FILES))?),
            "text/csv; charset=utf-8",
        ),
        _ => return Err(missing(FILES)),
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

fn zipped(
    pieces: impl Stream<Item = io::Result<Piece>> + Send + 'static,
) -> impl Stream<Item = io::Result<Vec<u8>>> {
    stream::try_unfold(Some((pieces.boxed(), Archive::default())), |state| async {
        let Some((mut pieces, mut archive)) = state else {
            return Ok(None);
        };
        Ok(Some(match pieces.try_next().await? {
            Some(piece) => (archive.add(piece)?, Some((pieces, archive))),
            None => (archive.finish()?, None),
        }))
    })
}
