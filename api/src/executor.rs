//! The one way from a request to the schema, whatever the transport.

use std::{collections::HashSet, panic::AssertUnwindSafe, sync::LazyLock};

use async_graphql::{Request, Response, Variables};
use async_graphql_parser::types::{BaseType, OperationType, Type, TypeSystemDefinition};
use async_graphql_value::Name;
use futures_util::{FutureExt, StreamExt, stream::BoxStream};
use serde::Deserialize;
use service::{
    App,
    accounts::{self, Viewer},
};

use crate::{
    fault::{BAD_REQUEST, Fault, QUERY_TOO_COMPLEX, Result},
    guard,
    normalise::Normalised,
    schema::{self, Schema},
};

/// Errors can quote their input, so both their number and their length are cut.
const MOST_ERRORS: usize = 20;
const LONGEST_MESSAGE: usize = 500;

static TYPE_NAMES: LazyLock<HashSet<Name>> = LazyLock::new(|| {
    let definitions = async_graphql_parser::parse_schema(schema::sdl())
        .into_iter()
        .flat_map(|schema| schema.definitions);
    let declared = definitions.filter_map(|definition| match definition {
        TypeSystemDefinition::Type(declared) => Some(declared.node.name.node),
        _ => None,
    });
    declared.chain(["Boolean", "Float", "ID", "Int", "String"].map(Name::new)).collect()
});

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
        let variables = Variables::from_json(parameters.variables.unwrap_or_default().into());
        let name = parameters.operation_name.filter(|name| !name.is_empty());
        let normalised =
            Normalised::new(guard::parse(&parameters.query)?, name.as_deref(), &variables)?;
        let operation = &normalised.operation.node;
        operation
            .variable_definitions
            .iter()
            .try_for_each(|variable| check_type(&variable.node.var_type.node))?;

        let (kind, mut request) =
            (operation.ty, Request::new(parameters.query).variables(variables));
        request.set_parsed_query(normalised.into_document());
        Ok(Self { kind, request })
    }
}

/// async-graphql panics on a default value for a list of a type that does not exist.
fn check_type(declared: &Type) -> Result<()> {
    match &declared.base {
        BaseType::List(item) => check_type(item),
        BaseType::Named(name) if TYPE_NAMES.contains(name) => Ok(()),
        BaseType::Named(name) => Err(Fault::new(BAD_REQUEST, format!("Unknown type \"{name}\"."))),
    }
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
        match self.viewer(authorization).await {
            Ok(viewer) => finish(
                AssertUnwindSafe(self.schema.execute(operation.request.data(viewer)))
                    .catch_unwind()
                    .await,
            ),
            Err(fault) => fault.into_response(),
        }
    }

    pub async fn subscribe(
        &self,
        operation: Operation,
        authorization: Option<&str>,
    ) -> Result<BoxStream<'static, Response>> {
        let request = operation.request.data(self.viewer(authorization).await?);
        let responses = async_graphql::Executor::execute_stream(&self.schema, request, None);
        Ok(AssertUnwindSafe(responses).catch_unwind().map(finish).boxed())
    }
}

/// A client gets an answer even if a resolver or the library panics.
fn finish(outcome: std::thread::Result<Response>) -> Response {
    outcome.map_or_else(
        |_| Fault::from(service::Error::Internal("a panic".into())).into_response(),
        tidy,
    )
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
