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

/// How many of `@skip` and `@include` the fragments at the root may put on one field.
const MOST_CONDITIONS: usize = 4;

type Fragments = HashMap<Name, Positioned<FragmentDefinition>>;

/// Leaves the operation to run, with its fragments written out, and the fragments that nothing uses.
///
/// The guard must have shown that writing out the fragments ends, and stays small.
pub(crate) fn normalise(
    document: ExecutableDocument,
    name: Option<&str>,
    variables: &Variables,
) -> Result<ExecutableDocument> {
    let mut operation = choose_operation(&document, name)?.clone();
    let mut inliner = Inliner {
        fragments: &document.fragments,
        used_fragments: HashSet::new(),
        page_size_variables: HashSet::new(),
    };
    inliner.write_out(&mut operation.node.selection_set.node);
    default_page_sizes(&mut operation.node, &inliner.page_size_variables, variables);
    if operation.node.ty != OperationType::Query {
        merge_root(&mut operation.node)?;
    }

    // Unused fragments stay for validation to report, unless another operation may use them.
    let used = inliner.used_fragments;
    let has_one_operation = document.operations.iter().len() == 1;
    let mut fragments = document.fragments;
    fragments.retain(|name, _| has_one_operation && !used.contains(name));
    fragments.shrink_to_fit();
    Ok(ExecutableDocument {
        operations: DocumentOperations::Single(operation),
        fragments,
    })
}

/// Finds the operation with this name or, without a name, the document's only one.
fn choose_operation<'a>(
    document: &'a ExecutableDocument,
    name: Option<&str>,
) -> Result<&'a Positioned<OperationDefinition>> {
    let has_one_operation = document.operations.iter().len() == 1;
    for (own_name, operation) in document.operations.iter() {
        let is_chosen = match name {
            Some(name) => own_name.is_some_and(|own_name| own_name == name),
            None => has_one_operation,
        };
        if is_chosen {
            return Ok(operation);
        }
    }
    Err(Fault::bad_request(
        "`operationName` must name one of the document's operations.",
    ))
}

/// Makes null the default of each page size that was left out, so that its page can be priced.
fn default_page_sizes(
    operation: &mut OperationDefinition,
    page_sizes: &HashSet<Name>,
    given: &Variables,
) {
    for variable in &mut operation.variable_definitions {
        let variable = &mut variable.node;
        let name = &variable.name.node;
        let is_left_out = variable.var_type.node.nullable && !given.contains_key(name);
        if is_left_out && page_sizes.contains(name) {
            let null = variable.name.position_node(ConstValue::Null);
            variable.default_value.get_or_insert(null);
        }
    }
}

/// Replaces each spread with the fragment that it names.
struct Inliner<'a> {
    fragments: &'a Fragments,
    used_fragments: HashSet<Name>,
    /// The variables that say how many items a list has.
    page_size_variables: HashSet<Name>,
}

impl Inliner<'_> {
    fn write_out(&mut self, set: &mut SelectionSet) {
        for selection in set.items.iter_mut().map(|selection| &mut selection.node) {
            self.inline_if_spread(selection);
            match selection {
                Selection::Field(field) => {
                    self.note_page_sizes(&field.node);
                    self.write_out(&mut field.node.selection_set.node);
                }
                Selection::InlineFragment(inline) => {
                    self.write_out(&mut inline.node.selection_set.node);
                }
                // Validation names an unknown fragment.
                Selection::FragmentSpread(_) => {}
            }
        }
    }

    fn inline_if_spread(&mut self, selection: &mut Selection) {
        let Selection::FragmentSpread(spread) = selection else {
            return;
        };
        let name = &spread.node.fragment_name.node;
        let Some(fragment) = self.fragments.get(name) else {
            return;
        };
        self.used_fragments.insert(name.clone());
        *selection = Selection::InlineFragment(spread.position_node(InlineFragment {
            type_condition: Some(fragment.node.type_condition.clone()),
            directives: spread.node.directives.clone(),
            selection_set: fragment.node.selection_set.clone(),
        }));
    }

    fn note_page_sizes(&mut self, field: &Field) {
        for argument in ["first", "last"] {
            if let Some(size) = field.get_argument(argument)
                && let Value::Variable(name) = &size.node
            {
                self.page_size_variables.insert(name.clone());
            }
        }
    }
}

/// Leaves a mutation or a subscription with plain fields at its root, each key once.
fn merge_root(operation: &mut OperationDefinition) -> Result<()> {
    let is_subscription = operation.ty == OperationType::Subscription;
    let mut root = RootFields {
        type_name: if is_subscription {
            "Subscription"
        } else {
            "Mutation"
        },
        fields: Vec::new(),
    };
    root.collect(std::mem::take(&mut operation.selection_set.node), &[])?;
    if is_subscription && root.fields.len() != 1 {
        return Err(Fault::bad_request(
            "A subscription selects exactly one field.",
        ));
    }
    for field in root.fields {
        let position = field.pos;
        let selection = Positioned::new(Selection::Field(field), position);
        operation.selection_set.node.items.push(selection);
    }
    Ok(())
}

/// The fields at the root of a mutation or a subscription, as they are taken out of its fragments.
struct RootFields {
    type_name: &'static str,
    fields: Vec<Positioned<Field>>,
}

impl RootFields {
    /// Adds the fields of `set`, each with the `conditions` of the fragments that it lies in.
    fn collect(&mut self, set: SelectionSet, conditions: &[Positioned<Directive>]) -> Result<()> {
        check_conditions(conditions)?;
        for selection in set.items {
            match selection.node {
                Selection::Field(mut field) => {
                    field.node.directives.extend_from_slice(conditions);
                    self.add(field)?;
                }
                Selection::InlineFragment(inline) if self.is_on_root_type(&inline.node) => {
                    let conditions = [conditions, &inline.node.directives].concat();
                    self.collect(inline.node.selection_set.node, &conditions)?;
                }
                _ => {
                    let root_type = self.type_name;
                    return Err(Fault::bad_request(format!(
                        "A fragment at the root of this operation must be defined, and be on `{root_type}`."
                    )));
                }
            }
        }
        Ok(())
    }

    fn is_on_root_type(&self, fragment: &InlineFragment) -> bool {
        let condition = fragment.type_condition.as_ref();
        condition.is_none_or(|condition| condition.node.on.node == self.type_name)
    }

    /// Adds a field, or merges it into an earlier one with the same key.
    fn add(&mut self, field: Positioned<Field>) -> Result<()> {
        let key = field.node.response_key();
        let mut earlier = self.fields.iter_mut().map(|earlier| &mut earlier.node);
        let Some(first) = earlier.find(|earlier| earlier.response_key() == key) else {
            self.fields.push(field);
            return Ok(());
        };
        let is_conditional = !first.directives.is_empty() || !field.node.directives.is_empty();
        if is_conditional
            || first.name != field.node.name
            || first.arguments != field.node.arguments
        {
            return Err(Fault::bad_request(format!(
                "`{key}` is selected twice, with other arguments or with a directive. Use an alias to run both."
            )));
        }
        let selections = field.node.selection_set.node.items;
        first.selection_set.node.items.extend(selections);
        Ok(())
    }
}

/// Conditions are copied onto every field, which the guard has not counted, so they must be few and small.
fn check_conditions(conditions: &[Positioned<Directive>]) -> Result<()> {
    let is_small = |condition: &Positioned<Directive>| match &condition.node.arguments[..] {
        [(_, value)] => matches!(value.node, Value::Boolean(_) | Value::Variable(_)),
        _ => false,
    };
    if conditions.len() > MOST_CONDITIONS || !conditions.iter().all(is_small) {
        return Err(Fault::bad_request(format!(
            "The fragments at the root of this operation may have {MOST_CONDITIONS} of `@skip` and `@include`."
        )));
    }
    Ok(())
}
