//! What async-graphql's cost leaves out: `__typename` is free, and an introspection list counts as one field.

use async_graphql::Variables;
use async_graphql_parser::types::{Field, Selection, SelectionSet};
use async_graphql_value::Value;
use service::platform::paging::{DEFAULT_PAGE, LARGEST_PAGE};

use super::too_complex;
use crate::fault::Result;

/// This is about three times the introspection that GraphiQL and code generators send.
const HIGHEST_COST: usize = 2_000_000;
/// The guesses for introspection are about ten times too high, and this keeps the two in step.
const TYPENAME_COST: usize = 10;

/// Refuses an operation that asks for too much of these. Its fragments must have been written out.
pub(crate) fn check_unpriced(root: &SelectionSet, variables: &Variables) -> Result<()> {
    let query = Scope {
        variables,
        is_introspection: false,
        page_size: DEFAULT_PAGE.into(),
    };
    if query.cost(root) > HIGHEST_COST {
        return Err(too_complex(
            "This asks for `__typename` or the schema too many times.".into(),
        ));
    }
    Ok(())
}

/// What the cost of a selection depends on, besides the selection itself.
#[derive(Clone, Copy)]
struct Scope<'a> {
    variables: &'a Variables,
    is_introspection: bool,
    /// The size that the parent field asked for.
    page_size: usize,
}

impl Scope<'_> {
    fn cost(self, set: &SelectionSet) -> usize {
        let costs = set.items.iter().map(|selection| match &selection.node {
            Selection::Field(field) => self.field_cost(&field.node),
            Selection::InlineFragment(inline) => self.cost(&inline.node.selection_set.node),
            Selection::FragmentSpread(_) => 0,
        });
        costs.fold(0, usize::saturating_add)
    }

    fn field_cost(self, field: &Field) -> usize {
        let name = field.name.node.as_str();
        let is_introspection = self.is_introspection || name == "__schema" || name == "__type";
        let items = match (is_introspection, name) {
            (false, "__typename") => return TYPENAME_COST,
            (false, "nodes" | "edges") => self.page_size,
            (false, _) => self.size(field, "last").unwrap_or(1),
            // These are guesses at the lengths of the lists.
            (true, "types") => 200,
            (true, "fields" | "inputFields" | "enumValues" | "possibleTypes") => 20,
            (true, "args" | "interfaces" | "directives") => 2,
            (true, _) => 1,
        };
        let page_size = self.size(field, "first").unwrap_or(DEFAULT_PAGE.into());
        let inner_scope = Self {
            is_introspection,
            page_size,
            ..self
        };
        let inside = inner_scope.cost(&field.selection_set.node);
        // async-graphql prices the other fields itself.
        let own = usize::from(is_introspection);
        items.saturating_mul(inside.saturating_add(own))
    }

    /// Reads a page's size from an argument, if it is there. An unknown size counts as the largest.
    fn size(self, field: &Field, argument: &str) -> Option<usize> {
        let value = match &field.get_argument(argument)?.node {
            Value::Variable(name) => self.variables.get(name).cloned().map(Into::into),
            value => Some(value.clone()),
        };
        let size = match value {
            Some(Value::Number(size)) => size.as_u64(),
            _ => None,
        };
        Some(size.unwrap_or(u64::MAX).clamp(1, LARGEST_PAGE.into()) as usize)
    }
}
