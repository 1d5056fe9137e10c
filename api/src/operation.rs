//! A GraphQL request, from its JSON to something that is safe to run.

use std::{
    collections::HashSet,
    sync::{Arc, LazyLock},
};

use async_graphql::{Positioned, Request, Variables};
use async_graphql_parser::types::{
    BaseType, OperationType, Selection, SelectionSet, Type, TypeSystemDefinition,
    VariableDefinition,
};
use async_graphql_value::{ConstValue, Name};
use serde::Deserialize;

use crate::{
    documents::{Document, Documents},
    fault::{Fault, FaultCode, Result},
    guard::{self, SELECTION_BYTES, VALUE_BYTES},
    persisted::{PersistedQueries, PersistedQuery},
    schema, selections,
};

const MOST_VARIABLE_BYTES: usize = 3 << 20;
/// The size of a request that carries an import's files. It has room for 8 MiB as Base64, with line breaks.
pub(crate) const LARGEST_UPLOAD: usize = 12 << 20;
const IMPORT_MUTATIONS: [&str; 2] = ["cardSetImport", "leagueImport"];

type JsonObject = serde_json::Map<String, serde_json::Value>;

/// The name of every type in the schema.
static TYPE_NAMES: LazyLock<HashSet<Name>> = LazyLock::new(|| {
    let mut names = HashSet::from(["Boolean", "Float", "ID", "Int", "String"].map(Name::new));
    if let Ok(schema) = async_graphql_parser::parse_schema(schema::sdl()) {
        for definition in schema.definitions {
            if let TypeSystemDefinition::Type(declared) = definition {
                names.insert(declared.node.name.node);
            }
        }
    }
    names
});
/// A request, as every transport spells it.
#[derive(Deserialize)]
#[serde(try_from = "JsonObject")]
pub(crate) struct Parameters {
    /// The text may be left out if `persisted` names it.
    query: Option<String>,
    operation_name: Option<String>,
    variables: JsonObject,
    persisted: Option<PersistedQuery>,
    most_variable_bytes: usize,
}

impl Parameters {
    /// Lets the variables be as large as an upload. The transport must then run nothing but an import.
    pub fn with_room_for_files(self) -> Self {
        Self {
            most_variable_bytes: LARGEST_UPLOAD,
            ..self
        }
    }
}

/// It is read by way of an object, because a derived reader would take a list for a struct too.
impl TryFrom<JsonObject> for Parameters {
    type Error = String;

    fn try_from(mut object: JsonObject) -> std::result::Result<Self, String> {
        fn take<T: serde::de::DeserializeOwned>(
            object: &mut JsonObject,
            key: &str,
            shape: &str,
        ) -> std::result::Result<Option<T>, String> {
            serde_json::from_value(object.remove(key).unwrap_or_default())
                .map_err(|_| format!("`{key}` must be {shape}"))
        }

        let mut extensions = take(&mut object, "extensions", "an object")?.unwrap_or_default();
        let parameters = Self {
            query: take(&mut object, "query", "a string")?,
            operation_name: take(&mut object, "operationName", "a string")?,
            variables: take(&mut object, "variables", "an object")?.unwrap_or_default(),
            persisted: take(
                &mut extensions,
                "persistedQuery",
                "a `version` and a `sha256Hash`",
            )?,
            most_variable_bytes: MOST_VARIABLE_BYTES,
        };
        if parameters.query.is_none() && parameters.persisted.is_none() {
            return Err("`query` is missing".into());
        }
        Ok(parameters)
    }
}

/// A request that has passed the guard.
pub(crate) struct Operation {
    pub kind: OperationType,
    /// The names of the fields at its root, once for each alias. They are not validated yet.
    pub fields: Vec<Name>,
    /// The memory that it holds while it runs, as a number of selections.
    pub size: usize,
    pub request: PreparedRequest,
}

/// A parsed document with its variables, in a form that is cheap to keep.
#[derive(Clone)]
pub(crate) struct PreparedRequest {
    pub document: Arc<Document>,
    pub variables: Variables,
}

impl From<PreparedRequest> for Request {
    fn from(prepared: PreparedRequest) -> Self {
        let mut request = Self::new("").variables(prepared.variables);
        request.set_parsed_query(prepared.document.parsed.clone());
        request
    }
}

impl Operation {
    pub fn new(
        parameters: Parameters,
        persisted: &PersistedQueries,
        documents: &Documents,
    ) -> Result<Self> {
        let variable_bytes = object_bytes(&parameters.variables);
        let most = parameters.most_variable_bytes;
        if variable_bytes > most {
            let message = format!("The variables may come to {most} bytes in memory.");
            return Err(Fault::new(FaultCode::QueryTooComplex, message));
        }
        let mut variables = Variables::from_json(parameters.variables.into());
        let name = parameters.operation_name.filter(|name| !name.is_empty());
        let parse = |text: &str| documents.get(text, name.as_deref(), &variables);
        let document = match parameters.persisted {
            Some(wanted) => persisted.resolve(wanted, parameters.query, parse)?,
            None => parse(&parameters.query.unwrap_or_default())?,
        };

        let operation = document.operation();
        add_boolean_defaults(&operation.variable_definitions, &mut variables);
        guard::check_unpriced(&operation.selection_set.node, &variables)?;
        for definition in &operation.variable_definitions {
            check_variable(&definition.node, &variables)?;
        }
        let kind = operation.ty;
        let fields = root_fields(&operation.selection_set.node);
        let size =
            selections::count(&operation.selection_set.node) + variable_bytes / SELECTION_BYTES;
        Ok(Self {
            kind,
            fields,
            size,
            request: PreparedRequest {
                document,
                variables,
            },
        })
    }

    /// Whether it is one import, and nothing else.
    pub fn is_import(&self) -> bool {
        let names = self.fields.iter().map(Name::as_str);
        let mut fields = names.filter(|&name| name != "__typename");
        self.kind == OperationType::Mutation
            && fields
                .next()
                .is_some_and(|name| IMPORT_MUTATIONS.contains(&name))
            && fields.next().is_none()
    }
}

/// Gives about how much memory a variable's value takes.
fn value_bytes(value: &serde_json::Value) -> usize {
    let inside = match value {
        serde_json::Value::String(text) => text.len(),
        serde_json::Value::Array(items) => items.iter().map(value_bytes).sum(),
        serde_json::Value::Object(fields) => object_bytes(fields),
        _ => 0,
    };
    VALUE_BYTES + inside
}

fn object_bytes(fields: &JsonObject) -> usize {
    fields
        .iter()
        .map(|(name, value)| name.len() + value_bytes(value))
        .sum()
}

fn root_fields(set: &SelectionSet) -> Vec<Name> {
    let fields = selections::of(set).flat_map(|selection| match selection {
        Selection::Field(field) => vec![field.node.name.node.clone()],
        Selection::InlineFragment(inline) => root_fields(&inline.node.selection_set.node),
        Selection::FragmentSpread(_) => Vec::new(),
    });
    fields.collect()
}

/// async-graphql takes a variable that is left out as false in `@skip` and `@include`, whatever its default.
fn add_boolean_defaults(definitions: &[Positioned<VariableDefinition>], variables: &mut Variables) {
    for definition in definitions {
        if let Some(default @ ConstValue::Boolean(_)) = definition.node.default_value() {
            let name = definition.node.name.node.clone();
            variables.entry(name).or_insert_with(|| default.clone());
        }
    }
}

/// async-graphql would miss a required variable only on reaching it, after earlier mutations have run.
fn check_variable(definition: &VariableDefinition, variables: &Variables) -> Result<()> {
    let name = &definition.name.node;
    let declared = &definition.var_type.node;
    check_type(declared)?;
    let value = variables.get(name).or(definition.default_value());
    if !declared.nullable && value.is_none_or(|value| *value == ConstValue::Null) {
        return Err(Fault::bad_request(format!(
            "The variable `${name}` needs a value."
        )));
    }
    Ok(())
}

/// async-graphql panics on a default value for a list of a type that does not exist.
fn check_type(declared: &Type) -> Result<()> {
    match &declared.base {
        BaseType::List(item) => check_type(item),
        BaseType::Named(name) if TYPE_NAMES.contains(name) => Ok(()),
        BaseType::Named(name) => Err(Fault::bad_request(format!("Unknown type \"{name}\"."))),
    }
}
