//! Takes a written name apart.

use crate::text;

pub(crate) const SUFFIXES: [&str; 5] = ["jr", "sr", "ii", "iii", "iv"];
/// Only this many characters are read. No name is as long.
const LONGEST: usize = 200;

/// A name such as `Witt Jr., Bobby (KC)`, in lower-case ASCII.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WrittenName {
    /// The name's words, with the given name first, and without dots and apostrophes.
    pub words: Vec<String>,
    /// A suffix such as `jr` or `ii`.
    pub suffix: Option<String>,
    /// What stood in brackets or after a dash, as it was written: a club, a position or a nickname.
    pub remarks: Vec<String>,
}

impl WrittenName {
    pub fn parse(written: &str) -> Self {
        let written: String = written.chars().take(LONGEST).collect();
        let written = deunicode::deunicode(&written).replace("--", "-");
        let mut remarks = Vec::new();
        let outside = take_brackets(&written, &mut remarks);
        let mut dashed = outside.split(" - ").flat_map(|part| part.split(['|', '/']));
        let name = dashed.next().unwrap_or_default();
        remarks.extend(dashed.map(str::to_owned));

        let mut suffix = None;
        let mut parts = Vec::new();
        for part in name.split(',') {
            let mut words = words_of(part);
            suffix = pop_suffix(&mut words).or(suffix);
            if words.is_empty() {
                continue;
            }
            // In `Aaron Judge, NYY` the comma is not that of `Judge, Aaron`.
            let follows_a_whole_name = parts.iter().map(Vec::len).sum::<usize>() > 1;
            if parts.len() > 1 || (follows_a_whole_name && is_remark(part)) {
                remarks.push(part.to_owned());
            } else {
                parts.push(words);
            }
        }
        // What follows a comma is the given name.
        parts.reverse();
        let remarks = remarks.iter().flat_map(|remark| remark.split([',', '/']));
        let remarks = remarks.map(str::trim).filter(|remark| !remark.is_empty());
        Self {
            words: parts.concat(),
            suffix,
            remarks: remarks.map(str::to_owned).collect(),
        }
    }

    /// Takes the name's last word for a remark, as in `Max Muncy LAD`. Gives `None` if it cannot be one.
    pub fn without_trailing_remark(&self) -> Option<Self> {
        let (last, rest) = self.words.split_last()?;
        if rest.is_empty() || !is_remark(last) {
            return None;
        }
        let mut name = Self {
            words: rest.to_vec(),
            ..self.clone()
        };
        name.remarks.push(last.clone());
        if let Some(suffix) = pop_suffix(&mut name.words) {
            name.suffix = Some(suffix);
        }
        Some(name)
    }
}

fn pop_suffix(words: &mut Vec<String>) -> Option<String> {
    words.pop_if(|word| SUFFIXES.contains(&word.as_str()))
}

fn is_remark(text: &str) -> bool {
    super::is_club(text) || super::index::kind_named(text).is_some()
}

fn words_of(text: &str) -> Vec<String> {
    // The dot of `A.Judge` parts two words, which a slug would join.
    let slug = text::slug(&text.replace('.', " "));
    slug.split('-')
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

/// Gives the text outside brackets and quotation marks, and adds what is inside them to `remarks`.
fn take_brackets(text: &str, remarks: &mut Vec<String>) -> String {
    let mut outside = String::new();
    let mut inside: Option<String> = None;
    for c in text.chars() {
        match (&mut inside, c) {
            (None, '(' | '[' | '"') => inside = Some(String::new()),
            (None, _) => outside.push(c),
            (Some(_), ')' | ']' | '"') => remarks.extend(inside.take()),
            (Some(remark), _) => remark.push(c),
        }
    }
    remarks.extend(inside);
    outside
}
