//! Reads the body of a POST. Only an import by someone who runs a league may be large.

use std::time::Duration;

use axum::{
    body::{Body, BodyDataStream},
    extract::{DefaultBodyLimit, FromRequest, Request, rejection::JsonRejection},
    http::StatusCode,
};
use formats::sheet::MOST_BYTES;
use futures_util::StreamExt;
use service::holdings::imports::{self, Upload};
use tokio::time;

use super::Rejection;
use crate::{
    executor::{Caller, Executor},
    fault::Fault,
    operation::{LARGEST_UPLOAD, Parameters},
    transport::LARGEST_REQUEST,
};

const BODY_TIMEOUT: Duration = Duration::from_secs(30);
const UPLOAD_TIMEOUT: Duration = Duration::from_secs(120);

/// A request, read but not yet admitted.
pub(super) struct Received {
    pub parameters: Parameters,
    /// The right to upload is held until the answer, if the body is larger than any but an import's may be.
    pub upload: Option<Upload>,
}

pub(super) async fn read(
    executor: &Executor,
    caller: &Caller,
    request: Request,
) -> Result<Received, Rejection> {
    let (head, body) = request.into_parts();
    let mut chunks = body.into_data_stream();
    let mut bytes = Vec::new();
    read_past(LARGEST_REQUEST, BODY_TIMEOUT, &mut chunks, &mut bytes).await?;
    let mut upload = None;
    if bytes.len() > LARGEST_REQUEST {
        upload = Some(begin_upload(executor, caller).await?);
        read_past(LARGEST_UPLOAD, UPLOAD_TIMEOUT, &mut chunks, &mut bytes).await?;
        if bytes.len() > LARGEST_UPLOAD {
            return Err(too_large());
        }
    }

    let mut parameters = parse(Request::from_parts(head, Body::from(bytes))).await?;
    if upload.is_some() {
        parameters = parameters.with_room_for_files();
    }
    Ok(Received { parameters, upload })
}

fn too_large() -> Rejection {
    Rejection::Malformed(StatusCode::PAYLOAD_TOO_LARGE, too_large_message())
}

pub(super) fn too_large_message() -> String {
    format!(
        "The request is too large. A commissioner's import may have {} MiB of files in all. A body may have {LARGEST_REQUEST} bytes otherwise.",
        MOST_BYTES >> 20
    )
}

/// Reads until the body ends, or `bytes` is longer than `limit`.
async fn read_past(
    limit: usize,
    timeout: Duration,
    chunks: &mut BodyDataStream,
    bytes: &mut Vec<u8>,
) -> Result<(), Rejection> {
    let reading = async {
        while bytes.len() <= limit
            && let Some(chunk) = chunks.next().await
        {
            bytes.extend_from_slice(&chunk?);
        }
        Ok::<_, axum::Error>(())
    };
    let (status, message) = match time::timeout(timeout, reading).await {
        Ok(Ok(())) => return Ok(()),
        Ok(Err(_)) => (
            StatusCode::BAD_REQUEST,
            "The body broke off before its end.",
        ),
        Err(_) => (
            StatusCode::REQUEST_TIMEOUT,
            "The body took too long to come.",
        ),
    };
    Err(Rejection::Malformed(status, message.into()))
}

async fn begin_upload(executor: &Executor, caller: &Caller) -> Result<Upload, Rejection> {
    let upload = match executor.viewer(caller).await.map_err(Rejection::Refused)? {
        Some(viewer) => imports::begin_upload(&executor.app, &viewer).await,
        // A commissioner whose token has expired must hear that, and not that the files are too large.
        None if caller.authorization.is_some() => Err(service::Error::Unauthenticated),
        None => Ok(None),
    };
    let upload = upload.map_err(|error| Rejection::Refused(Fault::from(error)))?;
    upload.ok_or_else(too_large)
}

/// Parses the body. It insists on a JSON content type, which a form on another site cannot send.
async fn parse(mut request: Request) -> Result<Parameters, Rejection> {
    DefaultBodyLimit::max(LARGEST_UPLOAD).apply(&mut request);
    match axum::Json::from_request(request, &()).await {
        Ok(axum::Json(parameters)) => Ok(parameters),
        Err(JsonRejection::JsonDataError(error)) => {
            let message = format!("Send one request, as an object. {}", error.body_text());
            Err(Rejection::Malformed(StatusCode::BAD_REQUEST, message))
        }
        Err(error) => Err(Rejection::Malformed(error.status(), error.body_text())),
    }
}
