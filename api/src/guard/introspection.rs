//! async-graphql prices an introspection list as one field, though each level multiplies the reply.

use async_graphql_parser::types::{Selection, SelectionSet};

use super::too_complex;
use crate::fault::Result;

/// About three times the query that GraphiQL and code generators send.
const HIGHEST_COST: usize = 2_000_000;

/// `root` has its fragments written out.
pub(crate) fn check_introspection(root: &SelectionSet) -> Result<()> {
    if cost(root, false) > HIGHEST_COST {
        return Err(too_complex("This reads the schema many times over.".into()));
    }
    Ok(())
}

fn cost(set: &SelectionSet, is_inside: bool) -> usize {
    let costs = set.items.iter().map(|selection| match &selection.node {
        Selection::Field(field) => {
            let items: usize = match field.node.name.node.as_str() {
                "__schema" | "__type" => 1,
                _ if !is_inside => return 0,
                "types" => 200,
                "fields" | "inputFields" | "enumValues" | "possibleTypes" => 20,
                "args" | "interfaces" | "directives" => 2,
                _ => 1,
            };
            items.saturating_mul(cost(&field.node.selection_set.node, true).saturating_add(1))
        }
        Selection::InlineFragment(inline) => cost(&inline.node.selection_set.node, is_inside),
        Selection::FragmentSpread(_) => 0,
    });
    costs.fold(0, usize::saturating_add)
}
