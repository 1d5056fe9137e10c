//! Checks that the guard reads a document as the real parser does.

use async_graphql_parser::types::{Selection, SelectionSet};
use async_graphql_value::Value;
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use super::*;

fn refusal(source: &str) -> Option<FaultCode> {
    parse(source, &Variables::default())
        .err()
        .map(|fault| fault.code)
}

#[test]
fn brackets_in_strings_and_comments_do_not_count() {
    let many = "[".repeat(100);
    assert_eq!(
        refusal(&format!(
            r#"{{ a(b: "\"{many}", c: """\"""{many}""") }} # {many}"#
        )),
        None
    );
}

#[test]
fn brackets_after_them_do() {
    let many = "[".repeat(100);
    for before in [r#""\\""#, r#""""""""#, "# \"\r", r#""""a"b""""#] {
        assert_eq!(
            refusal(&format!("{{ a(b: [{before} {many}")),
            Some(FaultCode::QueryTooComplex),
            "after {before}"
        );
    }
}

#[test]
fn a_block_string_that_the_parser_would_read_as_two_strings_is_refused() {
    assert_eq!(
        refusal(&format!(r#"{{ a(b: ["""c" {}"#, "[".repeat(5000))),
        Some(FaultCode::BadRequest)
    );
}

#[test]
fn a_fragment_cannot_include_itself() {
    assert_eq!(
        refusal("{ a } fragment F on Query { ...F }"),
        Some(FaultCode::QueryTooComplex)
    );
}

/// What strings, block strings and comments are made of, and what might be mistaken for their end.
fn filling() -> impl Strategy<Value = String> {
    let pieces = [
        "\"", "\"\"", "\"\"\"", "\\", "\\\\", "\\\"", "\\\"\"\"", "\\u0022", "#", "\n", "\r", "[",
        "]", "{", ")", " ", "é", "\u{2028}", "\u{feff}",
    ];
    prop::collection::vec(select(pieces.to_vec()), 0..5).prop_map(|pieces| pieces.concat())
}

/// Often a valid item of a list, and often nearly one.
fn item() -> impl Strategy<Value = String> {
    let quotes = select(vec![
        ("\"", "\""),
        ("\"\"\"", "\"\"\""),
        ("#", "\n"),
        ("#", "\r"),
    ]);
    (quotes, filling()).prop_map(|((open, close), inside)| format!("{open}{inside}{close} "))
}

fn items() -> impl Strategy<Value = String> {
    prop::collection::vec(item(), 0..3).prop_map(|items| items.concat())
}

fn value_depth(value: &Value) -> usize {
    match value {
        Value::List(items) => 1 + items.iter().map(value_depth).max().unwrap_or(0),
        Value::Object(fields) => 1 + fields.values().map(value_depth).max().unwrap_or(0),
        _ => 0,
    }
}

/// How deep the brackets go, as the real parser read them.
fn parsed_depth(document: &ExecutableDocument) -> usize {
    let sets = document
        .operations
        .iter()
        .map(|(_, operation)| &operation.node.selection_set.node);
    let arguments = sets
        .flat_map(|set| &set.items)
        .flat_map(|selection| match &selection.node {
            Selection::Field(field) => field.node.arguments.as_slice(),
            _ => &[],
        });
    2 + arguments
        .map(|(_, value)| value_depth(&value.node))
        .max()
        .unwrap_or(0)
}

/// Selections and depth, by really following every spread. `None` once either is past its limit.
fn expand(
    document: &ExecutableDocument,
    set: &SelectionSet,
    depth: usize,
    count: &mut usize,
) -> Option<()> {
    for selection in &set.items {
        *count += 1;
        (*count <= 10_000 && depth < DEEPEST_NESTING).then_some(())?;
        let inside = match &selection.node {
            Selection::Field(field) => &field.node.selection_set,
            Selection::InlineFragment(inline) => &inline.node.selection_set,
            Selection::FragmentSpread(spread) => {
                &document.fragments[&spread.node.fragment_name.node]
                    .node
                    .selection_set
            }
        };
        expand(document, &inside.node, depth + 1, count)?;
    }
    Some(())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_guard_and_the_parser_agree_on_how_deep_a_document_is(
        before in items(), inside in items(), after in items(), lists in 26..34_usize,
    ) {
        let open = "[".repeat(lists);
        let close = "]".repeat(lists);
        let source = format!("{{ a(b: [{before}{open}{inside}{close}{after}]) }}");
        let verdict = text::check(&source).err().map(|fault| fault.code);
        // A block string that never ends is no GraphQL, though the parser may read it as other strings.
        if let Ok(document) = async_graphql_parser::parse_query(&source)
            && (verdict != Some(FaultCode::BadRequest) || !source.contains("\"\"\""))
        {
            let is_too_deep = parsed_depth(&document) > DEEPEST_NESTING;
            prop_assert_eq!(verdict, is_too_deep.then_some(FaultCode::QueryTooComplex), "{}", source);
        }
    }

    /// A failure here is a stack overflow, which ends the whole run.
    #[test]
    fn no_string_or_comment_hides_a_tower_of_brackets_from_the_guard(
        before in items(), stray in filling(), after in items(),
    ) {
        let source = format!("{{ a(b: [{before}{stray}{}{after}]) }}", "[".repeat(6000));
        if let Ok(document) = parse(&source, &Variables::default()) {
            prop_assert!(parsed_depth(&document) <= DEEPEST_NESTING);
        }
    }

    #[test]
    fn fragments_are_measured_as_if_they_were_written_out(
        // Each fragment spreads some of the next few, and rarely the first.
        steps in prop::collection::vec(prop::collection::vec(0..60_usize, 1..4), 1..36),
    ) {
        let fragments = steps.iter().enumerate().map(|(number, spreads)| {
            let spreads = spreads.iter().map(|&step| match number + 1 + step % 3 {
                _ if step == 0 => "...F0 ".into(),
                next if next < steps.len() => format!("...F{next} "),
                _ => "a { b } ".into(),
            });
            format!("fragment F{number} on Query {{ {} }}", spreads.collect::<String>())
        });
        let source = format!("{{ ...F0 }} {}", fragments.collect::<String>());
        let document = async_graphql_parser::parse_query(&source).unwrap();
        let operations = document.operations.iter().map(|(_, operation)| &operation.node.selection_set);
        let fragments = document.fragments.values().map(|fragment| &fragment.node.selection_set);
        let mut count = 1 + steps.len();
        let fits = operations.chain(fragments).all(|set| expand(&document, &set.node, 1, &mut count).is_some());
        prop_assert_eq!(refusal(&source), (!fits).then_some(FaultCode::QueryTooComplex), "{}", source);
    }
}
