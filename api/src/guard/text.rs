//! What can be told of a document before it is parsed: its size, its tokens and how deep its brackets go.

use super::{DEEPEST_NESTING, too_complex, too_deep};
use crate::fault::{Fault, Result};

const LONGEST_DOCUMENT: usize = 64 * 1024;
const MOST_TOKENS: usize = 15_000;
/// An alias is repeated for every item of a reply.
const LONGEST_NAME: usize = 128;

/// Refuses a text that is too long, has too many tokens or nests too deep.
pub(super) fn check(source: &str) -> Result<()> {
    if source.len() > LONGEST_DOCUMENT {
        return Err(too_complex(format!(
            "A document may have {LONGEST_DOCUMENT} bytes."
        )));
    }
    let mut rest = source.as_bytes();
    let mut depth = 0_usize;
    let mut tokens = 0;
    while let Some(&first) = rest.first() {
        rest = skip_one(rest)?;
        if !b"#, \t\r\n".contains(&first) {
            tokens += 1;
        }
        match first {
            b'{' | b'[' | b'(' => depth += 1,
            b'}' | b']' | b')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > DEEPEST_NESTING {
            return Err(too_deep());
        }
        if tokens > MOST_TOKENS {
            return Err(too_complex(format!(
                "A document may have {MOST_TOKENS} tokens."
            )));
        }
    }
    Ok(())
}

/// Gives what follows the first string, comment, word or character of `text`.
fn skip_one(text: &[u8]) -> Result<&[u8]> {
    let unclosed = || Fault::bad_request("The document has a string that does not end.");
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    match text {
        [b'"', b'"', b'"', inside @ ..] => {
            skip_past(inside, br#"""""#, &[br#"\""""#]).ok_or_else(unclosed)
        }
        [b'"', inside @ ..] => skip_past(inside, b"\"", &[br"\\", br#"\""#]).ok_or_else(unclosed),
        [b'#', ..] => {
            let comment = text.iter().take_while(|byte| !b"\r\n".contains(byte));
            Ok(&text[comment.count()..])
        }
        [b'.', b'.', b'.', rest @ ..] => Ok(rest),
        _ => match text.iter().take_while(|byte| is_word(byte)).count() {
            length @ ..=LONGEST_NAME => Ok(text.get(length.max(1)..).unwrap_or_default()),
            _ => Err(too_complex(format!(
                "A name or a number may have {LONGEST_NAME} characters."
            ))),
        },
    }
}

/// Gives what follows the first `end` that is not part of one of `escapes`.
fn skip_past<'a>(mut text: &'a [u8], end: &[u8], escapes: &[&[u8]]) -> Option<&'a [u8]> {
    loop {
        if let Some(rest) = text.strip_prefix(end) {
            return Some(rest);
        }
        text = escapes
            .iter()
            .find_map(|escape| text.strip_prefix(*escape))
            .or(text.get(1..))?;
    }
}
