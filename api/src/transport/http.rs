//! GraphQL over HTTP: queries by GET or POST, and mutations by POST.

use async_graphql_parser::types::OperationType;
use axum::{
    Json,
    extract::{Query, State, rejection::JsonRejection},
    http::{HeaderMap, StatusCode, header, request::Parts},
    response::{IntoResponse, Response},
};
use serde::Deserialize;
use serde_json::json;

use super::Server;
use crate::{
    executor::{Operation, Parameters, tidy},
    fault::{BAD_REQUEST, Fault},
};

/// A request that never ran, so its reply has no `data`.
pub(super) struct Refusal(StatusCode, Fault);

impl Refusal {
    fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self(status, Fault::new(BAD_REQUEST, message))
    }
}

/// A document that is at fault is an ordinary answer, as it is when validation finds the fault.
impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        Self(StatusCode::OK, fault)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, Json(json!({ "errors": tidy(self.1.into_response()).errors }))).into_response()
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct QueryString {
    query: String,
    operation_name: Option<String>,
    /// JSON.
    variables: Option<String>,
}

pub(super) async fn get(server: Server, request: Parts) -> Result<Response, Refusal> {
    let Query(QueryString { query, operation_name, variables }) = Query::try_from_uri(&request.uri)
        .map_err(|error| Refusal::new(error.status(), error.body_text()))?;
    let variables = serde_json::from_str(variables.as_deref().unwrap_or("null"))
        .map_err(|_| Refusal::new(StatusCode::BAD_REQUEST, "`variables` must be a JSON object."))?;
    let operation = Operation::new(Parameters { query, operation_name, variables })?;
    if operation.kind == OperationType::Mutation {
        return Ok((
            [(header::ALLOW, "POST")],
            Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "Send a mutation by POST."),
        )
            .into_response());
    }
    run(server, &request.headers, operation).await
}

/// `Json` insists on a JSON content type, which a form on another site cannot send.
pub(super) async fn post(
    State(server): State<Server>,
    headers: HeaderMap,
    body: Result<Json<Parameters>, JsonRejection>,
) -> Result<Response, Refusal> {
    let Json(parameters) = body.map_err(|error| match error {
        JsonRejection::JsonDataError(_) => Refusal::new(StatusCode::BAD_REQUEST, error.body_text()),
        _ => Refusal::new(error.status(), error.body_text()),
    })?;
    run(server, &headers, Operation::new(parameters)?).await
}

async fn run(
    server: Server,
    headers: &HeaderMap,
    operation: Operation,
) -> Result<Response, Refusal> {
    if operation.kind == OperationType::Subscription {
        return Err(Refusal::new(
            StatusCode::BAD_REQUEST,
            "Subscribe over a WebSocket, with the graphql-transport-ws protocol.",
        ));
    }
    let authorization = headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok());
    Ok(Json(server.executor.execute(operation, authorization).await).into_response())
}
