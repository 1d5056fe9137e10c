//! The size of a document once its fragments and variables are written out, found without writing them.

use std::collections::HashMap;

use async_graphql::Variables;
use async_graphql_parser::{
    Positioned,
    types::{Directive, ExecutableDocument, Selection, SelectionSet},
};
use async_graphql_value::{ConstValue, Name, Value};

use super::{DEEPEST_NESTING, too_complex, too_deep};
use crate::{
    fault::Result,
    selections::{self, Argument},
};

const MOST_SELECTIONS: usize = 10_000;
/// A value is copied wherever it is used, so one large variable could fill the memory.
const MOST_ARGUMENT_BYTES: usize = 16 << 20;
/// About what a value takes in memory besides its text.
pub(crate) const VALUE_BYTES: usize = 64;
/// About what a selection takes in memory.
pub(crate) const SELECTION_BYTES: usize = 400;

/// Gives about how many bytes the document takes in memory when it is written out.
pub(crate) fn check(document: &ExecutableDocument, variables: &Variables) -> Result<usize> {
    let mut expansion = Expansion {
        document,
        fragments: HashMap::new(),
        variables: variable_sizes(document, variables),
    };
    let mut total = Extent::default();
    for (_, operation) in document.operations.iter() {
        let operation = &operation.node;
        let inside = expansion.measure(&operation.selection_set.node, 0)?;
        total.add(expansion.own_extent(&[], &operation.directives), inside)?;
    }
    // Unused fragments are validated too.
    for fragment in document.fragments.values() {
        let fragment = &fragment.node;
        let inside = expansion.measure(&fragment.selection_set.node, 0)?;
        total.add(expansion.own_extent(&[], &fragment.directives), inside)?;
    }
    Ok(total.selections * SELECTION_BYTES + total.argument_bytes)
}

/// Gives the bytes of each variable: those of its value or of any default, whichever is largest.
fn variable_sizes<'a>(
    document: &'a ExecutableDocument,
    variables: &'a Variables,
) -> HashMap<&'a Name, usize> {
    let mut sizes = HashMap::new();
    let mut note = |name: &'a Name, value: &ConstValue| {
        let largest = sizes.entry(name).or_default();
        *largest = constant_bytes(value).max(*largest);
    };
    for (_, operation) in document.operations.iter() {
        for variable in &operation.node.variable_definitions {
            if let Some(default) = &variable.node.default_value {
                note(&variable.node.name.node, &default.node);
            }
        }
    }
    for (name, value) in variables.iter() {
        note(name, value);
    }
    sizes
}

/// The size of a part of a document.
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
            return Err(too_deep());
        }
        Ok(())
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
        for selection in selections::of(set) {
            let inside = match selection {
                Selection::Field(field) => {
                    self.measure(&field.node.selection_set.node, depth + 1)?
                }
                Selection::InlineFragment(inline) => {
                    self.measure(&inline.node.selection_set.node, depth + 1)?
                }
                Selection::FragmentSpread(spread) => {
                    self.measure_fragment(&spread.node.fragment_name.node, depth + 1)?
                }
            };
            let own = self.own_extent(selections::arguments(selection), selection.directives());
            extent.add(own, inside)?;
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

    /// Measures a selection without what lies inside it. A directive counts as a selection.
    fn own_extent(&self, arguments: &[Argument], directives: &[Positioned<Directive>]) -> Extent {
        let values = selections::argument_values(arguments, directives);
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
