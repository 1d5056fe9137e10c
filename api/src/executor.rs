//! The one way from a request to the schema, whatever the transport.

use async_graphql::{Request, Response, Variables};
use async_graphql_parser::types::{DocumentOperations, ExecutableDocument, OperationType};
use futures_util::{StreamExt, stream::BoxStream};
use serde::Deserialize;
use service::{
    App,
    accounts::{self, Viewer},
};

use crate::{
    fault::{BAD_REQUEST, Fault, QUERY_TOO_COMPLEX, Result},
    guard,
    schema::{self, Schema},
};

/// Errors can quote their input, so both their number and their length are cut.
const MOST_ERRORS: usize = 20;
const LONGEST_MESSAGE: usize = 500;

/// A GraphQL request, as every transport spells it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Parameters {
    pub query: String,
    pub operation_name: Option<String>,
    pub variables: Option<serde_json::Map<String, serde_json::Value>>,
}

/// A request that has passed the guard.
pub(crate) struct Operation {
    pub kind: OperationType,
    request: Request,
}

impl Operation {
    pub fn new(parameters: Parameters) -> Result<Self> {
        let mut document = guard::parse(&parameters.query)?;
        let name = parameters.operation_name.filter(|name| !name.is_empty());
        let kind = kind_of(&document, name.as_deref()).ok_or_else(|| {
            Fault::new(BAD_REQUEST, "`operationName` must name one of the document's operations.")
        })?;
        if let Some(name) = &name {
            guard::keep_only(&mut document, name)?;
        }
        let mut request = Request::new(parameters.query)
            .variables(Variables::from_json(parameters.variables.unwrap_or_default().into()));
        request.operation_name = name;
        request.set_parsed_query(document);
        Ok(Self { kind, request })
    }
}

fn kind_of(document: &ExecutableDocument, name: Option<&str>) -> Option<OperationType> {
    let operation = match (&document.operations, name) {
        (DocumentOperations::Single(only), None) => Some(only),
        (DocumentOperations::Multiple(named), None) => {
            named.values().next().filter(|_| named.len() == 1)
        }
        (DocumentOperations::Multiple(named), Some(name)) => named.get(name),
        (DocumentOperations::Single(_), Some(_)) => None,
    };
    operation.map(|operation| operation.node.ty)
}

#[derive(Clone)]
pub(crate) struct Executor {
    pub app: App,
    schema: Schema,
}

impl Executor {
    pub fn new(app: App) -> Self {
        Self { schema: schema::build(app.clone()), app }
    }

    /// Whom an `Authorization` value stands for. A bad one stands for nobody, so that a client with
    /// an expired token can still refresh it.
    pub async fn viewer(&self, authorization: Option<&str>) -> Result<Option<Viewer>> {
        match authorization.and_then(|value| value.split_once(' ')) {
            Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => {
                Ok(accounts::authenticate(&self.app, token.trim()).await?)
            }
            _ => Ok(None),
        }
    }

    /// Runs a query or a mutation.
    pub async fn execute(&self, operation: Operation, authorization: Option<&str>) -> Response {
        tidy(match self.viewer(authorization).await {
            Ok(viewer) => self.schema.execute(operation.request.data(viewer)).await,
            Err(fault) => fault.into_response(),
        })
    }

    pub async fn subscribe(
        &self,
        operation: Operation,
        authorization: Option<&str>,
    ) -> Result<BoxStream<'static, Response>> {
        let viewer = self.viewer(authorization).await?;
        Ok(async_graphql::Executor::execute_stream(
            &self.schema,
            operation.request.data(viewer),
            None,
        )
        .map(tidy)
        .boxed())
    }
}

/// Bounds the errors, and gives a code to those that async-graphql raised itself.
pub(crate) fn tidy(mut response: Response) -> Response {
    response.errors.truncate(MOST_ERRORS);
    for error in &mut response.errors {
        error.message.truncate(error.message.floor_char_boundary(LONGEST_MESSAGE));
        let extensions = error.extensions.get_or_insert_default();
        if extensions.get("code").is_none() {
            let is_limit = ["Query is too complex.", "Query is nested too deep."]
                .contains(&error.message.as_str());
            extensions.set("code", if is_limit { QUERY_TOO_COMPLEX } else { BAD_REQUEST });
        }
    }
    response
}
