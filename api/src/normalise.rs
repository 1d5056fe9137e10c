//! Rewrites a guarded document into the shape that async-graphql runs correctly.
//!
//! Left alone, it checks variables against every operation, prices a fragment's fields by the
//! wrong type, runs a mutation once for each time that it is selected, ignores fragments at the root
//! of a subscription, and fails to price a page whose size is a variable that was left out.

use std::collections::{HashMap, HashSet};

use async_graphql::Variables;
use async_graphql_parser::{
    Positioned,
    types::{
        Directive, DocumentOperations, ExecutableDocument, Field, FragmentDefinition,
        InlineFragment, OperationDefinition, OperationType, Selection, SelectionSet,
    },
};
use async_graphql_value::{ConstValue, Name, Value};

use crate::fault::{Fault, Result};

const MOST_CONDITIONS: usize = 4;

type Fragments = HashMap<Name, Positioned<FragmentDefinition>>;

/// The operation to run, with its fragments written out, and the fragments that no operation uses.
pub(crate) struct Normalised {
    operation: Positioned<OperationDefinition>,
    unused: Fragments,
}

impl Normalised {
    /// The guard has shown that writing out the fragments ends, and stays small.
    pub fn new(
        document: ExecutableDocument,
        name: Option<&str>,
        variables: &Variables,
    ) -> Result<Self> {
        let is_alone = document.operations.iter().len() == 1;
        let named = document.operations.iter().find(|(other, _)| {
            name.map_or(is_alone, |name| other.is_some_and(|other| other == name))
        });
        let mut operation = named
            .ok_or_else(|| {
                Fault::bad_request("`operationName` must name one of the document's operations.")
            })?
            .1
            .clone();

        let mut writer = Writer {
            fragments: &document.fragments,
            used: HashSet::new(),
            page_sizes: HashSet::new(),
        };
        let definition = &mut operation.node;
        writer.write_out(&mut definition.selection_set.node);
        for variable in definition
            .variable_definitions
            .iter_mut()
            .map(|variable| &mut variable.node)
        {
            if writer.page_sizes.contains(&variable.name.node)
                && variable.var_type.node.nullable
                && !variables.contains_key(&variable.name.node)
            {
                variable
                    .default_value
                    .get_or_insert(variable.name.position_node(ConstValue::Null));
            }
        }
        if definition.ty != OperationType::Query {
            merge_root(definition)?;
        }

        // Validation reports these. Beside other operations, they may be in use.
        let used = writer.used;
        let unused = document
            .fragments
            .into_iter()
            .filter(|(name, _)| is_alone && !used.contains(name));
        Ok(Self {
            operation,
            unused: unused.collect(),
        })
    }

    pub fn into_document(self) -> ExecutableDocument {
        ExecutableDocument {
            operations: DocumentOperations::Single(self.operation),
            fragments: self.unused,
        }
    }
}

struct Writer<'a> {
    fragments: &'a Fragments,
    used: HashSet<Name>,
    /// The variables that say how many items a list has.
    page_sizes: HashSet<Name>,
}

impl Writer<'_> {
    fn write_out(&mut self, set: &mut SelectionSet) {
        for selection in set.items.iter_mut().map(|selection| &mut selection.node) {
            if let Selection::FragmentSpread(spread) = selection
                && let Some((name, fragment)) = self
                    .fragments
                    .get_key_value(&spread.node.fragment_name.node)
            {
                self.used.insert(name.clone());
                *selection = Selection::InlineFragment(spread.position_node(InlineFragment {
                    type_condition: Some(fragment.node.type_condition.clone()),
                    directives: spread.node.directives.clone(),
                    selection_set: fragment.node.selection_set.clone(),
                }));
            }
            match selection {
                Selection::Field(field) => {
                    for size in ["first", "last"]
                        .into_iter()
                        .filter_map(|argument| field.node.get_argument(argument))
                    {
                        if let Value::Variable(name) = &size.node {
                            self.page_sizes.insert(name.clone());
                        }
                    }
                    self.write_out(&mut field.node.selection_set.node);
                }
                Selection::InlineFragment(inline) => {
                    self.write_out(&mut inline.node.selection_set.node)
                }
                // Validation names an unknown fragment.
                Selection::FragmentSpread(_) => {}
            }
        }
    }
}

/// Leaves a mutation or a subscription with plain fields at its root, each key once.
fn merge_root(operation: &mut OperationDefinition) -> Result<()> {
    let mut fields = Vec::new();
    collect(
        std::mem::take(&mut operation.selection_set.node),
        operation.ty,
        &[],
        &mut fields,
    )?;
    if operation.ty == OperationType::Subscription && fields.len() != 1 {
        return Err(Fault::bad_request(
            "A subscription selects exactly one field.",
        ));
    }
    operation.selection_set.node.items = fields
        .into_iter()
        .map(|field| Positioned::new(Selection::Field(field.clone()), field.pos))
        .collect();
    Ok(())
}

fn collect(
    set: SelectionSet,
    root: OperationType,
    conditions: &[Positioned<Directive>],
    fields: &mut Vec<Positioned<Field>>,
) -> Result<()> {
    let root_type = if root == OperationType::Mutation {
        "Mutation"
    } else {
        "Subscription"
    };
    // They are copied onto every field, which the guard has not counted.
    let is_plain = |condition: &Positioned<Directive>| {
        matches!(
            &condition.node.arguments[..],
            [(
                _,
                Positioned {
                    node: Value::Boolean(_) | Value::Variable(_),
                    ..
                }
            )]
        )
    };
    if conditions.len() > MOST_CONDITIONS || !conditions.iter().all(is_plain) {
        return Err(Fault::bad_request(format!(
            "The fragments at the root of this operation may have {MOST_CONDITIONS} of `@skip` and `@include`."
        )));
    }
    for selection in set.items {
        match selection.node {
            Selection::Field(mut field) => {
                field.node.directives.extend_from_slice(conditions);
                add(field, fields)?;
            }
            Selection::InlineFragment(Positioned { node: inline, .. })
                if inline
                    .type_condition
                    .as_ref()
                    .is_none_or(|on| on.node.on.node == root_type) =>
            {
                collect(
                    inline.selection_set.node,
                    root,
                    &[conditions, &inline.directives].concat(),
                    fields,
                )?;
            }
            _ => {
                return Err(Fault::bad_request(format!(
                    "A fragment at the root of this operation must be defined, and be on `{root_type}`."
                )));
            }
        }
    }
    Ok(())
}

fn add(field: Positioned<Field>, fields: &mut Vec<Positioned<Field>>) -> Result<()> {
    let key = field.node.response_key();
    let Some(first) = fields
        .iter_mut()
        .map(|first| &mut first.node)
        .find(|first| first.response_key() == key)
    else {
        fields.push(field);
        return Ok(());
    };
    let is_conditional = !first.directives.is_empty() || !field.node.directives.is_empty();
    if is_conditional || first.name != field.node.name || first.arguments != field.node.arguments {
        return Err(Fault::bad_request(format!(
            "`{key}` is selected twice, with other arguments or with a directive. Use an alias to run both."
        )));
    }
    first
        .selection_set
        .node
        .items
        .extend(field.node.selection_set.node.items);
    Ok(())
}
