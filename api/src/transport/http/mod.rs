//! GraphQL over HTTP: queries by GET or POST, mutations by POST, and subscriptions as one long reply.

mod body;

use async_graphql_axum::GraphQLResponse;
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
    accept::{Accept, JsonMediaType, Preference},
    http_stream, multipart, sse,
};
use crate::{
    executor::{Caller, Executor},
    fault::{self, Fault, FaultCode},
    operation::Parameters,
};

/// Why a request was refused before its document was looked at.
enum Rejection {
    /// It is not GraphQL over HTTP at all.
    Malformed(StatusCode, String),
    Refused(Fault),
}

pub(super) async fn get(server: Server, caller: Caller, request: Parts) -> Response {
    let accept = Accept::of(&request.headers);
    let received = read_query_string(&request.uri).map(|parameters| Received {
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

fn read_query_string(uri: &Uri) -> Result<Parameters, Rejection> {
    let malformed = |message| Rejection::Malformed(StatusCode::BAD_REQUEST, message);
    let Query(pairs) = Query::<Vec<(String, String)>>::try_from_uri(uri)
        .map_err(|error| malformed(error.body_text()))?;
    let mut object = Map::new();
    for (key, text) in pairs {
        let value = match key.as_str() {
            // What is not JSON stays text, and is then refused as no object.
            "variables" | "extensions" => {
                serde_json::from_str(&text).unwrap_or_else(|_| text.into())
            }
            _ => text.into(),
        };
        object.insert(key, value);
    }
    object.try_into().map_err(malformed)
}

/// Admits and runs a request, and replies in the form that the client accepts.
async fn answer(
    server: Server,
    caller: Caller,
    method: Method,
    accept: Accept,
    received: Result<Received, Rejection>,
) -> Response {
    let executor = &server.executor;
    let json = accept.json.unwrap_or(JsonMediaType::Plain);
    let refuse = |status: StatusCode, message: &str| {
        let refusal = executor.refuse(Fault::bad_request(message));
        (status, reply(json, refusal)).into_response()
    };
    if accept.json.is_none() && accept.events.is_none() && !accept.takes_multipart {
        let kinds =
            "Accept application/graphql-response+json, application/json or text/event-stream.";
        return refuse(StatusCode::NOT_ACCEPTABLE, kinds);
    }
    let Received { parameters, upload } = match received {
        Ok(received) => received,
        Err(Rejection::Malformed(status, message)) => return refuse(status, &message),
        Err(Rejection::Refused(fault)) => return reply(json, executor.refuse(fault)),
    };
    let wants_events = accept.events == Some(Preference::Preferred);
    let admitted = match executor.admit(&caller, parameters).await {
        Ok(admitted) => admitted,
        // An `EventSource` shows nothing of a reply that is not a stream.
        Err(fault) if wants_events && status_of_refusal(fault.code).is_none() => {
            return sse::single_result(executor.refuse(fault));
        }
        Err(fault) => return reply(json, executor.refuse(fault)),
    };
    if upload.is_some() && !admitted.operation.is_import() {
        return refuse(StatusCode::PAYLOAD_TOO_LARGE, &body::too_large_message());
    }

    match admitted.operation.kind {
        OperationType::Mutation if method != Method::POST => {
            let refusal = refuse(StatusCode::METHOD_NOT_ALLOWED, "Send a mutation by POST.");
            ([(header::ALLOW, "POST")], refusal).into_response()
        }
        OperationType::Subscription if accept.events.is_none() && !accept.takes_multipart => {
            refuse(
                StatusCode::BAD_REQUEST,
                "Subscribe over a WebSocket, or with `Accept: text/event-stream` or `Accept: multipart/mixed;subscriptionSpec=1.0`.",
            )
        }
        OperationType::Subscription => match http_stream::subscribe(&server, &caller, admitted) {
            Ok(updates) if accept.takes_multipart && !wants_events => {
                multipart::subscription(updates)
            }
            Ok(updates) => sse::subscription(updates),
            Err(fault) => reply(json, executor.refuse(fault)),
        },
        _ if wants_events => sse::single_result(executor.execute(admitted).await),
        _ => reply(json, executor.execute(admitted).await),
    }
}

/// Gives the status of a refusal that is no fault of the document's.
pub(super) fn status_of_refusal(code: FaultCode) -> Option<StatusCode> {
    match code {
        FaultCode::Unauthenticated => Some(StatusCode::UNAUTHORIZED),
        FaultCode::RateLimited => Some(StatusCode::TOO_MANY_REQUESTS),
        FaultCode::Unavailable => Some(StatusCode::SERVICE_UNAVAILABLE),
        FaultCode::Internal => Some(StatusCode::INTERNAL_SERVER_ERROR),
        _ => None,
    }
}

/// Serialises a result. A request that never ran has no `data`.
pub(super) fn to_json(result: &async_graphql::Response) -> String {
    let body = if fault::never_ran(result) {
        serde_json::to_string(&json!({ "errors": result.errors }))
    } else {
        serde_json::to_string(result)
    };
    body.expect("a reply is made of JSON values")
}

/// Refuses a request whose `Accept` header has not been read.
pub(super) fn refusal(executor: &Executor, fault: Fault) -> Response {
    reply(JsonMediaType::Plain, executor.refuse(fault))
}

fn reply(json: JsonMediaType, result: async_graphql::Response) -> Response {
    let status = status_of(json, &result);
    let wait = result.errors.iter().filter_map(fault::retry_after).max();
    let mut response = if fault::never_ran(&result) {
        // The library would add `"data": null`, which says that the request ran.
        (status, to_json(&result)).into_response()
    } else {
        (status, GraphQLResponse::from(result)).into_response()
    };
    let headers = response.headers_mut();
    if let Some(seconds) = wait {
        headers.insert(header::RETRY_AFTER, seconds.into());
    }
    headers.insert(
        header::CONTENT_TYPE,
        HeaderValue::from_static(json.content_type()),
    );
    // A reply depends on who asks, and may hold tokens.
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response
}

/// A request that ran is a 200, whatever became of its fields.
fn status_of(json: JsonMediaType, result: &async_graphql::Response) -> StatusCode {
    let for_faulty_document = match json {
        JsonMediaType::Plain => StatusCode::OK,
        JsonMediaType::GraphqlResponse => StatusCode::BAD_REQUEST,
    };
    match result.errors.first().and_then(fault::code_of) {
        // Some clients take any other status for a failure of the network, and do not send the text.
        Some(FaultCode::PersistedQueryNotFound) => StatusCode::OK,
        Some(code) if fault::never_ran(result) => {
            status_of_refusal(code).unwrap_or(for_faulty_document)
        }
        _ => StatusCode::OK,
    }
}
