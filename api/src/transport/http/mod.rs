//! GraphQL over HTTP: queries by GET or POST, mutations by POST, and subscriptions as event streams.

mod body;

use async_graphql_parser::types::OperationType;
use axum::{
    Extension,
    extract::{Query, Request, State},
    http::{HeaderValue, Method, StatusCode, Uri, header, request::Parts},
    response::{IntoResponse, Response},
};
use body::Received;
use serde_json::{Map, json};

use super::{
    Server,
    accept::{Accept, Json, Liking},
    sse,
};
use crate::{
    executor::Caller,
    fault::{self, Fault, FaultCode},
    operation::Parameters,
};

/// Why a request was refused before its document was looked at.
enum Unread {
    /// It is not GraphQL over HTTP at all.
    Malformed(StatusCode, String),
    Refused(Fault),
}

pub(super) async fn get(server: Server, caller: Caller, request: Parts) -> Response {
    let accept = Accept::of(&request.headers);
    let received = read_query(&request.uri).map(|parameters| Received {
        parameters,
        upload: None,
    });
    answer(server, caller, request.method, accept, received).await
}

pub(super) async fn post(
    State(server): State<Server>,
    Extension(caller): Extension<Caller>,
    request: Request,
) -> Response {
    let accept = Accept::of(request.headers());
    let received = body::read(&server.executor, &caller, request).await;
    answer(server, caller, Method::POST, accept, received).await
}

fn read_query(uri: &Uri) -> Result<Parameters, Unread> {
    let malformed = |message| Unread::Malformed(StatusCode::BAD_REQUEST, message);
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

async fn answer(
    server: Server,
    caller: Caller,
    method: Method,
    accept: Accept,
    received: Result<Received, Unread>,
) -> Response {
    let executor = &server.executor;
    let json = accept.json.unwrap_or(Json::Plain);
    let refuse = |status: StatusCode, message: &str| {
        (
            status,
            reply(json, executor.refuse(Fault::bad_request(message))),
        )
            .into_response()
    };
    if accept.json.is_none() && accept.events.is_none() {
        let kinds =
            "Accept application/graphql-response+json, application/json or text/event-stream.";
        return refuse(StatusCode::NOT_ACCEPTABLE, kinds);
    }
    let Received { parameters, upload } = match received {
        Ok(received) => received,
        Err(Unread::Malformed(status, message)) => return refuse(status, &message),
        Err(Unread::Refused(fault)) => return reply(json, executor.refuse(fault)),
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
    if upload.is_some() && !admitted.operation.is_import() {
        return refuse(StatusCode::PAYLOAD_TOO_LARGE, &body::too_large());
    }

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
    headers.insert(
        header::CONTENT_TYPE,
        HeaderValue::from_static(json.content_type()),
    );
    // A reply depends on who asks, and may hold tokens.
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response
}
