//! Refuses documents that would overflow the parser's stack or keep the validator busy.
//!
//! async-graphql's own limits apply only after both have run.

use std::collections::HashMap;

use async_graphql_parser::types::{ExecutableDocument, Selection, SelectionSet};
use async_graphql_value::Name;

use crate::fault::{BAD_REQUEST, Fault, QUERY_TOO_COMPLEX, Result};

const LONGEST_DOCUMENT: usize = 64 * 1024;
/// Of brackets in the text, and of selections once fragments are expanded.
pub(crate) const DEEPEST_NESTING: usize = 32;
/// In a whole document, once fragments are expanded.
const MOST_SELECTIONS: usize = 10_000;

pub(crate) fn parse(source: &str) -> Result<ExecutableDocument> {
    if source.len() > LONGEST_DOCUMENT {
        return Err(too_complex(format!("A document may have {LONGEST_DOCUMENT} bytes.")));
    }
    check_brackets(source.as_bytes())?;
    let document = async_graphql_parser::parse_query(source).map_err(|error| {
        Fault::new(BAD_REQUEST, format!("The document is not valid GraphQL: {error}"))
    })?;

    let mut expansion = Expansion { document: &document, fragments: HashMap::new() };
    let operations = document
        .operations
        .iter()
        .map(|(_, operation)| (&operation.node.selection_set, &operation.node.directives));
    // Unused fragments are validated too.
    let fragments = document
        .fragments
        .values()
        .map(|fragment| (&fragment.node.selection_set, &fragment.node.directives));
    let mut total = Extent::default();
    for (selections, directives) in operations.chain(fragments) {
        total.add(directives.len(), expansion.measure(&selections.node, 0)?)?;
    }
    Ok(document)
}

fn too_complex(message: String) -> Fault {
    Fault::new(QUERY_TOO_COMPLEX, message)
}

fn too_deep() -> Fault {
    too_complex(format!(
        "A document may nest {DEEPEST_NESTING} deep, and a fragment may not include itself."
    ))
}

fn check_brackets(mut rest: &[u8]) -> Result<()> {
    let unclosed = || Fault::new(BAD_REQUEST, "The document has a string that does not end.");
    let mut depth = 0_usize;
    loop {
        rest = match rest {
            [] => return Ok(()),
            [b'"', b'"', b'"', inside @ ..] => {
                past(inside, br#"""""#, &[br#"\""""#]).ok_or_else(unclosed)?
            }
            [b'"', inside @ ..] => past(inside, b"\"", &[br"\\", br#"\""#]).ok_or_else(unclosed)?,
            [b'#', comment @ ..] => {
                &comment[comment
                    .iter()
                    .position(|byte| b"\r\n".contains(byte))
                    .unwrap_or(comment.len())..]
            }
            [b'{' | b'[' | b'(', ..] if depth == DEEPEST_NESTING => return Err(too_deep()),
            [byte, rest @ ..] => {
                depth = (depth + usize::from(b"{[(".contains(byte)))
                    .saturating_sub(b"}])".contains(byte).into());
                rest
            }
        };
    }
}

/// What follows the first `end` that is not part of one of `escapes`.
fn past<'a>(mut text: &'a [u8], end: &[u8], escapes: &[&[u8]]) -> Option<&'a [u8]> {
    loop {
        if let Some(rest) = text.strip_prefix(end) {
            return Some(rest);
        }
        text = escapes.iter().find_map(|escape| text.strip_prefix(*escape)).or(text.get(1..))?;
    }
}

#[derive(Clone, Copy, Default)]
struct Extent {
    selections: usize,
    depth: usize,
}

impl Extent {
    /// Adds a selection, with its directives and what lies inside it.
    fn add(&mut self, directives: usize, inside: Self) -> Result<()> {
        self.selections += 1 + directives + inside.selections;
        self.depth = self.depth.max(1 + inside.depth);
        if self.selections > MOST_SELECTIONS {
            return Err(too_complex(format!(
                "A document may have {MOST_SELECTIONS} selections, with its fragments expanded."
            )));
        }
        if self.depth > DEEPEST_NESTING { Err(too_deep()) } else { Ok(()) }
    }
}

/// Measures each fragment once, however often it is spread.
struct Expansion<'a> {
    document: &'a ExecutableDocument,
    fragments: HashMap<&'a Name, Extent>,
}

impl<'a> Expansion<'a> {
    fn measure(&mut self, set: &'a SelectionSet, depth: usize) -> Result<Extent> {
        if depth > DEEPEST_NESTING {
            return Err(too_deep());
        }
        let mut extent = Extent::default();
        for selection in &set.items {
            let inside = match &selection.node {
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
            extent.add(selection.node.directives().len(), inside)?;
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
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(source: &str) -> Option<&'static str> {
        parse(source).err().map(|fault| fault.code)
    }

    #[test]
    fn brackets_in_strings_and_comments_do_not_count() {
        let many = "[".repeat(100);
        assert_eq!(
            refusal(&format!(r#"{{ a(b: "\"{many}", c: """\"""{many}""") }} # {many}"#)),
            None
        );
    }

    #[test]
    fn brackets_after_them_do() {
        let many = "[".repeat(100);
        for before in [r#""\\""#, r#""""""""#, "# \"\r", r#""""a"b""""#] {
            assert_eq!(
                refusal(&format!("{{ a(b: [{before} {many}")),
                Some(QUERY_TOO_COMPLEX),
                "after {before}"
            );
        }
    }

    #[test]
    fn a_block_string_that_the_parser_would_read_as_two_strings_is_refused() {
        assert_eq!(refusal(&format!(r#"{{ a(b: ["""c" {}"#, "[".repeat(5000))), Some(BAD_REQUEST));
    }

    #[test]
    fn a_fragment_cannot_include_itself() {
        assert_eq!(refusal("{ a } fragment F on Query { ...F }"), Some(QUERY_TOO_COMPLEX));
    }
}
