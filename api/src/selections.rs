//! Shorthands for walking a parsed document, in which every part is wrapped with its position.

use async_graphql_parser::{
    Positioned,
    types::{Directive, Selection, SelectionSet},
};
use async_graphql_value::{Name, Value};

pub(crate) type Argument = (Positioned<Name>, Positioned<Value>);

/// Gives the selections that are directly in `set`.
pub(crate) fn of(set: &SelectionSet) -> impl Iterator<Item = &Selection> {
    set.items.iter().map(|selection| &selection.node)
}

/// Gives what a field or an inline fragment selects. A spread has only a fragment's name.
pub(crate) fn inside(selection: &Selection) -> Option<&SelectionSet> {
    match selection {
        Selection::Field(field) => Some(&field.node.selection_set.node),
        Selection::InlineFragment(inline) => Some(&inline.node.selection_set.node),
        Selection::FragmentSpread(_) => None,
    }
}

/// Gives a field's arguments. A fragment has none.
pub(crate) fn arguments(selection: &Selection) -> &[Argument] {
    match selection {
        Selection::Field(field) => &field.node.arguments,
        Selection::InlineFragment(_) | Selection::FragmentSpread(_) => &[],
    }
}

/// Gives the values of `arguments`, and then those of the directives' arguments.
pub(crate) fn argument_values<'a>(
    arguments: &'a [Argument],
    directives: &'a [Positioned<Directive>],
) -> impl Iterator<Item = &'a Value> {
    let of_directives = directives
        .iter()
        .flat_map(|directive| &directive.node.arguments);
    arguments
        .iter()
        .chain(of_directives)
        .map(|(_, value)| &value.node)
}

/// Counts the selections in `set`, at every depth.
pub(crate) fn count(set: &SelectionSet) -> usize {
    set.items.len() + of(set).filter_map(inside).map(count).sum::<usize>()
}
