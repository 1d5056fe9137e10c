//! The size of a document once its fragments and variables are written out, found without writing them.

use std::collections::HashMap;

use async_graphql::Variables;
use async_graphql_parser::{
    Positioned,
    types::{Directive, ExecutableDocument, Selection, SelectionSet},
};
use async_graphql_value::{ConstValue, Name, Value};

use super::{DEEPEST_NESTING, too_complex, too_deep};
use crate::fault::Result;

const MOST_SELECTIONS: usize = 10_000;
/// A value is copied wherever it is used, so one large variable could fill the memory.
const MOST_ARGUMENT_BYTES: usize = 16 << 20;
/// About what a value takes in memory besides its text.
pub(crate) const VALUE_BYTES: usize = 64;
pub(crate) const SELECTION_BYTES: usize = 400;

/// Gives about how many bytes the document takes in memory when it is written out.
pub(crate) fn check(document: &ExecutableDocument, variables: &Variables) -> Result<usize> {
    let operations = || {
        document
            .operations
            .iter()
            .map(|(_, operation)| &operation.node)
    };
    let defaults = operations()
        .flat_map(|operation| &operation.variable_definitions)
        .filter_map(|variable| {
            Some((
                &variable.node.name.node,
                &variable.node.default_value.as_ref()?.node,
            ))
        });
    let mut expansion = Expansion {
        document,
        fragments: HashMap::new(),
        variables: HashMap::new(),
    };
    for (name, value) in defaults.chain(variables.iter()) {
        let largest = expansion.variables.entry(name).or_default();
        *largest = constant_bytes(value).max(*largest);
    }

    // Unused fragments are validated too.
    let fragments = document.fragments.values().map(|fragment| &fragment.node);
    let definitions = operations()
        .map(|operation| (&operation.selection_set, &operation.directives))
        .chain(fragments.map(|fragment| (&fragment.selection_set, &fragment.directives)));
    let mut total = Extent::default();
    for (selections, directives) in definitions {
        let inside = expansion.measure(&selections.node, 0)?;
        total.add(expansion.own(&[], directives), inside)?;
    }
    Ok(total.selections * SELECTION_BYTES + total.argument_bytes)
}

#[derive(Clone, Copy, Default)]
struct Extent {
    selections: usize,
    argument_bytes: usize,
    depth: usize,
}

impl Extent {
    /// Adds a selection, and what lies inside it.
    fn add(&mut self, own: Self, inside: Self) -> Result<()> {
        self.selections += own.selections + inside.selections;
        self.argument_bytes += own.argument_bytes + inside.argument_bytes;
        self.depth = self.depth.max(own.depth + inside.depth);
        if self.selections > MOST_SELECTIONS {
            return Err(too_complex(format!(
                "A document may have {MOST_SELECTIONS} selections, with its fragments expanded."
            )));
        }
        if self.argument_bytes > MOST_ARGUMENT_BYTES {
            return Err(too_complex(format!(
                "A document's arguments may come to {MOST_ARGUMENT_BYTES} bytes, with its variables filled in."
            )));
        }
        if self.depth > DEEPEST_NESTING {
            Err(too_deep())
        } else {
            Ok(())
        }
    }
}

/// Measures each fragment and variable once, however often it is used.
struct Expansion<'a> {
    document: &'a ExecutableDocument,
    fragments: HashMap<&'a Name, Extent>,
    variables: HashMap<&'a Name, usize>,
}

impl<'a> Expansion<'a> {
    fn measure(&mut self, set: &'a SelectionSet, depth: usize) -> Result<Extent> {
        if depth > DEEPEST_NESTING {
            return Err(too_deep());
        }
        let mut extent = Extent::default();
        for selection in set.items.iter().map(|selection| &selection.node) {
            let (arguments, inside): (&[_], _) = match selection {
                Selection::Field(Positioned { node: field, .. }) => (
                    &field.arguments,
                    self.measure(&field.selection_set.node, depth + 1)?,
                ),
                Selection::InlineFragment(inline) => (
                    &[],
                    self.measure(&inline.node.selection_set.node, depth + 1)?,
                ),
                Selection::FragmentSpread(spread) => (
                    &[],
                    self.measure_fragment(&spread.node.fragment_name.node, depth + 1)?,
                ),
            };
            extent.add(self.own(arguments, selection.directives()), inside)?;
        }
        Ok(extent)
    }

    fn measure_fragment(&mut self, name: &'a Name, depth: usize) -> Result<Extent> {
        let extent = match (self.fragments.get(name), self.document.fragments.get(name)) {
            (Some(&known), _) => known,
            (None, Some(fragment)) => self.measure(&fragment.node.selection_set.node, depth)?,
            // Validation names an unknown fragment.
            (None, None) => Extent::default(),
        };
        self.fragments.insert(name, extent);
        Ok(extent)
    }

    /// A directive counts as a selection.
    fn own(
        &self,
        arguments: &[(Positioned<Name>, Positioned<Value>)],
        directives: &[Positioned<Directive>],
    ) -> Extent {
        let of_directives = directives
            .iter()
            .flat_map(|directive| &directive.node.arguments);
        let values = arguments
            .iter()
            .chain(of_directives)
            .map(|(_, value)| &value.node);
        let argument_bytes = values.map(|value| self.bytes(value)).sum();
        Extent {
            selections: 1 + directives.len(),
            argument_bytes,
            depth: 1,
        }
    }

    fn bytes(&self, value: &Value) -> usize {
        let inside = match value {
            Value::Variable(name) => self.variables.get(name).copied().unwrap_or(0),
            Value::String(text) => text.len(),
            Value::List(items) => items.iter().map(|item| self.bytes(item)).sum(),
            Value::Object(fields) => fields.values().map(|field| self.bytes(field)).sum(),
            _ => 0,
        };
        VALUE_BYTES + inside
    }
}

fn constant_bytes(value: &ConstValue) -> usize {
    let inside = match value {
        ConstValue::String(text) => text.len(),
        ConstValue::List(items) => items.iter().map(constant_bytes).sum(),
        ConstValue::Object(fields) => fields
            .iter()
            .map(|(name, field)| name.len() + constant_bytes(field))
            .sum(),
        _ => 0,
    };
    VALUE_BYTES + inside
}
