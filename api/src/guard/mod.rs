//! Refuses documents that would overflow the parser's stack or keep the validator busy.
//!
//! async-graphql's own limits apply only after both have run.

mod expansion;
#[cfg(test)]
mod tests;
mod text;
mod unpriced;

use async_graphql::Variables;
use async_graphql_parser::types::ExecutableDocument;
pub(crate) use expansion::{SELECTION_BYTES, VALUE_BYTES, check as check_expansion};
pub(crate) use unpriced::check_unpriced;

use crate::fault::{Fault, FaultCode, Result};

/// How deep brackets may nest in the text, and selections once fragments are expanded.
pub(crate) const DEEPEST_NESTING: usize = 32;

/// Parses a document, unless its text or its expansion is too large.
pub(crate) fn parse(source: &str, variables: &Variables) -> Result<ExecutableDocument> {
    text::check(source)?;
    let document = async_graphql_parser::parse_query(source).map_err(|error| {
        Fault::bad_request(format!("The document is not valid GraphQL: {error}"))
    })?;
    expansion::check(&document, variables)?;
    Ok(document)
}

fn too_complex(message: String) -> Fault {
    Fault::new(FaultCode::QueryTooComplex, message)
}

fn too_deep() -> Fault {
    too_complex(format!(
        "A document may nest {DEEPEST_NESTING} deep, and a fragment may not include itself."
    ))
}
