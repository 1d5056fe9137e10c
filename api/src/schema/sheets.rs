//! What the imports of cards and of leagues share.

use async_graphql::{InputObject, SimpleObject};
use base64::{Engine, prelude::BASE64_STANDARD};
use formats::{
    cards::{File, Problem},
    sheet::MOST_BYTES,
};
use service::Code;

use super::list::List;

/// How many items each list in an import's report may have.
pub(super) const MOST_LISTED: usize = 1000;

/// CSV, TSV or xlsx. For cards, also a set file.
#[derive(InputObject)]
pub(super) struct SheetFileInput {
    /// What errors call it.
    name: String,
    /// Its bytes, in standard Base64.
    content_base64: String,
}

/// Decodes an import's files, and refuses them if they are too large together.
pub(super) fn decode(inputs: Vec<SheetFileInput>) -> service::Result<Vec<File>> {
    let mut files = Vec::new();
    for (index, input) in inputs.into_iter().enumerate() {
        let base64 = input.content_base64.replace(['\n', '\r'], "");
        let Ok(bytes) = BASE64_STANDARD.decode(base64) else {
            let field = format!("files.{index}.contentBase64");
            return Err(Code::InvalidInput.at(&field, "This is not Base64.").into());
        };
        files.push(File {
            name: input.name,
            bytes,
        });
    }
    if files.iter().map(|file| file.bytes.len()).sum::<usize>() > MOST_BYTES {
        let message = format!(
            "The files of one import may come to {} MiB, and these are larger. Import them in parts.",
            MOST_BYTES >> 20
        );
        return Err(Code::LimitReached.at("files", message).into());
    }
    Ok(files)
}

/// What is wrong with a row, and where.
#[derive(SimpleObject)]
pub(super) struct SheetProblem {
    /// The file's name.
    file: String,
    /// The workbook's tab. Null for other files.
    sheet: Option<String>,
    /// As a spreadsheet numbers it. In a set file, the card's place in the list.
    row: Option<u32>,
    /// Its letters and its header, such as `F (Pts)`. Null if no one column is at fault.
    column: Option<String>,
    /// In words.
    message: String,
}

impl SheetProblem {
    pub fn list(problems: Vec<Problem>) -> List<Self> {
        let problem = |Problem { place, message }| Self {
            file: place.file,
            sheet: place.sheet,
            row: place.row,
            column: place.column,
            message,
        };
        let listed = problems.into_iter().take(MOST_LISTED);
        listed.map(problem).collect()
    }
}
