//! The route that gives a card as a picture.

use axum::{
    Extension,
    extract::{Path, State},
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use service::holdings::cards::picture;

use super::{Server, plain_refusal::PlainRefusal};
use crate::{allowance::Reader, executor::Caller};

pub(super) async fn get(
    State(server): State<Server>,
    Extension(caller): Extension<Caller>,
    Path(id): Path<String>,
) -> Result<Response, PlainRefusal> {
    let app = server
        .executor
        .app
        .for_reader(Reader::new(None, caller.address));
    let Some(png) = picture::png(&app, id.parse().unwrap_or_default()).await? else {
        return Ok((StatusCode::NOT_FOUND, "There is no such card.").into_response());
    };
    // An import can change a card, so the picture is not kept for long.
    let headers = [
        (header::CONTENT_TYPE, "image/png"),
        (header::CACHE_CONTROL, "public, max-age=3600"),
    ];
    Ok((headers, png).into_response())
}
