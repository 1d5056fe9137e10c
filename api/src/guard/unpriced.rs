//! What async-graphql's cost leaves out: `__typename` is free, and an introspection list counts as one field.

use async_graphql::Variables;
use async_graphql_parser::types::{Field, Selection, SelectionSet};
use async_graphql_value::Value;
use service::paging::{DEFAULT_PAGE, LARGEST_PAGE};

use super::too_complex;
use crate::fault::Result;

/// About three times the introspection that GraphiQL and code generators send.
const HIGHEST_COST: usize = 2_000_000;
/// The guesses for introspection are about ten times too high, and this keeps the two in step.
const TYPENAME_COST: usize = 10;

/// `root` has its fragments written out.
pub(crate) fn check_unpriced(root: &SelectionSet, variables: &Variables) -> Result<()> {
    let query = Scope {
        variables,
        is_introspection: false,
        page: DEFAULT_PAGE.into(),
    };
    if query.cost(root) > HIGHEST_COST {
        return Err(too_complex(
            "This asks for `__typename` or the schema too many times.".into(),
        ));
    }
    Ok(())
}

#[derive(Clone, Copy)]
struct Scope<'a> {
    variables: &'a Variables,
    is_introspection: bool,
    /// The size that the parent field asked for.
    page: usize,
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
            (false, "nodes" | "edges") => self.page,
            (false, _) => self.size(field, "last").unwrap_or(1),
            (true, "types") => 200,
            (true, "fields" | "inputFields" | "enumValues" | "possibleTypes") => 20,
            (true, "args" | "interfaces" | "directives") => 2,
            (true, _) => 1,
        };
        let page = self.size(field, "first").unwrap_or(DEFAULT_PAGE.into());
        let inside = Self {
            is_introspection,
            page,
            ..self
        }
        .cost(&field.selection_set.node);
        items.saturating_mul(inside.saturating_add(is_introspection.into()))
    }

    fn size(self, field: &Field, argument: &str) -> Option<usize> {
        let value = match &field.get_argument(argument)?.node {
            Value::Variable(name) => self.variables.get(name).cloned().map(Into::into),
            value => Some(value.clone()),
        };
        let size = if let Some(Value::Number(size)) = value {
            size.as_u64()
        } else {
            None
        };
        Some(size.unwrap_or(u64::MAX).clamp(1, LARGEST_PAGE.into()) as usize)
    }
}
