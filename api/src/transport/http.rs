//! GraphQL over HTTP: queries by GET or POST, mutations by POST, and subscriptions as event streams.

use std::time::Duration;

use async_graphql_parser::types::OperationType;
use axum::{
    Extension,
    extract::{FromRequest, Query, Request, State, rejection::JsonRejection},
    http::{HeaderValue, Method, StatusCode, Uri, header, request::Parts},
    response::{IntoResponse, Response},
};
use serde_json::{Map, json};
use tokio::time;

use super::{
    LARGEST_REQUEST, Server,
    accept::{Accept, Json, Liking},
    sse,
};
use crate::{
    executor::Caller,
    fault::{self, Fault, FaultCode},
    operation::Parameters,
};

const BODY_WITHIN: Duration = Duration::from_secs(30);

/// A request that is not GraphQL over HTTP at all.
struct Malformed(StatusCode, String);

pub(super) async fn get(server: Server, caller: Caller, request: Parts) -> Response {
    let (accept, parameters) = (Accept::of(&request.headers), read_query(&request.uri));
    answer(server, caller, request.method, accept, parameters).await
}

pub(super) async fn post(
    State(server): State<Server>,
    Extension(caller): Extension<Caller>,
    request: Request,
) -> Response {
    let accept = Accept::of(request.headers());
    answer(server, caller, Method::POST, accept, read_body(request).await).await
}

fn read_query(uri: &Uri) -> Result<Parameters, Malformed> {
    let malformed = |message| Malformed(StatusCode::BAD_REQUEST, message);
    let Query(pairs) = Query::<Vec<(String, String)>>::try_from_uri(uri)
        .map_err(|error| malformed(error.body_text()))?;
    let object = pairs.into_iter().map(|(key, text)| {
        // What is not JSON stays text, and is then refused as no object.
        let is_json = key == "variables" || key == "extensions";
        let json = is_json.then(|| serde_json::from_str(&text).ok()).flatten();
        (key, json.unwrap_or_else(|| text.into()))
    });
    object.collect::<Map<_, _>>().try_into().map_err(malformed)
}

/// It insists on a JSON content type, which a form on another site cannot send.
async fn read_body(request: Request) -> Result<Parameters, Malformed> {
    let body = time::timeout(BODY_WITHIN, axum::Json::from_request(request, &())).await;
    let late = |_| Malformed(StatusCode::REQUEST_TIMEOUT, "The body took too long to come.".into());
    body.map_err(late)?.map(|axum::Json(parameters)| parameters).map_err(|error| match error {
        JsonRejection::JsonDataError(_) => {
            let message = format!("Send one request, as an object. {}", error.body_text());
            Malformed(StatusCode::BAD_REQUEST, message)
        }
        _ if error.status() == StatusCode::PAYLOAD_TOO_LARGE => {
            Malformed(error.status(), format!("A body may have {LARGEST_REQUEST} bytes."))
        }
        _ => Malformed(error.status(), error.body_text()),
    })
}

async fn answer(
    server: Server,
    caller: Caller,
    method: Method,
    accept: Accept,
    parameters: Result<Parameters, Malformed>,
) -> Response {
    let (executor, json) = (&server.executor, accept.json.unwrap_or(Json::Plain));
    let refuse = |status: StatusCode, message: &str| {
        (status, reply(json, executor.refuse(Fault::bad_request(message)))).into_response()
    };
    if accept.json.is_none() && accept.events.is_none() {
        let kinds =
            "Accept application/graphql-response+json, application/json or text/event-stream.";
        return refuse(StatusCode::NOT_ACCEPTABLE, kinds);
    }
    let parameters = match parameters {
        Ok(parameters) => parameters,
        Err(Malformed(status, message)) => return refuse(status, &message),
    };
    let wants_events = accept.events == Some(Liking::Preferred);
    let admitted = match executor.admit(&caller, parameters).await {
        Ok(admitted) => admitted,
        // An `EventSource` shows nothing of a reply that is not a stream.
        Err(fault) if wants_events && own_status(fault.code).is_none() => {
            return sse::only(executor.refuse(fault));
        }
        Err(fault) => return reply(json, executor.refuse(fault)),
    };

    match admitted.operation.kind {
        OperationType::Mutation if method != Method::POST => {
            let refusal = refuse(StatusCode::METHOD_NOT_ALLOWED, "Send a mutation by POST.");
            ([(header::ALLOW, "POST")], refusal).into_response()
        }
        OperationType::Subscription if accept.events.is_none() => refuse(
            StatusCode::BAD_REQUEST,
            "Subscribe over a WebSocket, or with `Accept: text/event-stream`.",
        ),
        OperationType::Subscription => sse::subscribe(&server, &caller, admitted)
            .unwrap_or_else(|fault| reply(json, executor.refuse(fault))),
        _ if wants_events => sse::only(executor.execute(admitted).await),
        _ => reply(json, executor.execute(admitted).await),
    }
}

/// The status of a refusal that is no fault of the document's.
pub(super) fn own_status(code: FaultCode) -> Option<StatusCode> {
    match code {
        FaultCode::Unauthenticated => Some(StatusCode::UNAUTHORIZED),
        FaultCode::RateLimited => Some(StatusCode::TOO_MANY_REQUESTS),
        FaultCode::Unavailable => Some(StatusCode::SERVICE_UNAVAILABLE),
        FaultCode::Internal => Some(StatusCode::INTERNAL_SERVER_ERROR),
        _ => None,
    }
}

/// A request that never ran has no `data`.
pub(super) fn body(result: &async_graphql::Response) -> String {
    let body = if fault::never_ran(result) {
        serde_json::to_string(&json!({ "errors": result.errors }))
    } else {
        serde_json::to_string(result)
    };
    body.expect("a reply is made of JSON values")
}

/// A request that ran is a 200, whatever became of its fields.
pub(super) fn reply(json: Json, result: async_graphql::Response) -> Response {
    let status = match result.errors.first().and_then(fault::code_of) {
        // Some clients take any other status for a failure of the network, and do not send the text.
        Some(FaultCode::PersistedQueryNotFound) => StatusCode::OK,
        Some(code) if fault::never_ran(&result) => own_status(code).unwrap_or(match json {
            Json::Plain => StatusCode::OK,
            Json::GraphqlResponse => StatusCode::BAD_REQUEST,
        }),
        _ => StatusCode::OK,
    };
    let mut response = (status, body(&result)).into_response();
    let wait = result.errors.iter().filter_map(fault::retry_after).max();
    let headers = response.headers_mut();
    headers.extend(wait.map(|seconds| (header::RETRY_AFTER, seconds.into())));
    headers.insert(header::CONTENT_TYPE, HeaderValue::from_static(json.content_type()));
    // A reply depends on who asks, and may hold tokens.
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response
}
