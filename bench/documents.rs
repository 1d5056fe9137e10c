//! Finds an operation, with the fragments that it uses, as a client's code generator would send it.

use std::{fs, io, path::Path, sync::LazyLock};

/// The contract's definitions and the benchmark's own.
static OWN: LazyLock<Definitions> = LazyLock::new(|| {
    Definitions::in_texts(&[
        include_str!("../contract.graphql"),
        include_str!("operations.graphql"),
    ])
});

/// Gives an operation of the contract, or of the benchmark.
pub fn document(name: &str) -> String {
    OWN.document(name)
}

/// Operations and fragments. Each ends with a brace at the start of a line.
pub struct Definitions(Vec<String>);

impl Definitions {
    /// Those that the web app sends.
    pub fn of_front_end() -> io::Result<Self> {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("web/src");
        Ok(Self::in_texts(&graphql_under(&source)?))
    }

    fn in_texts(texts: &[impl AsRef<str>]) -> Self {
        let lines = texts
            .iter()
            .flat_map(|text| text.as_ref().lines())
            .filter_map(|line| line.split('#').next());
        let text = lines.collect::<Vec<_>>().join("\n");
        let definitions = text.split_inclusive("\n}");
        Self(
            definitions
                .map(|definition| definition.trim().into())
                .collect(),
        )
    }

    pub fn document(&self, name: &str) -> String {
        let mut definitions = vec![self.named(name)];
        let mut searched = 0;
        while let Some(&next) = definitions.get(searched) {
            for fragment in spreads(next).map(|name| self.named(name)) {
                if !definitions.contains(&fragment) {
                    definitions.push(fragment);
                }
            }
            searched += 1;
        }
        definitions.join("\n") + "\n"
    }

    fn named(&self, name: &str) -> &str {
        self.0
            .iter()
            .find(|definition| definition.split([' ', '(']).nth(1) == Some(name))
            .unwrap_or_else(|| panic!("{name} is not defined"))
    }
}

/// Lists the names of the fragments that a definition uses.
fn spreads(definition: &str) -> impl Iterator<Item = &str> {
    definition
        .split_whitespace()
        .filter_map(|word| word.strip_prefix("..."))
        .filter(|name| !name.is_empty())
}

fn graphql_under(folder: &Path) -> io::Result<Vec<String>> {
    let mut texts = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            texts.extend(graphql_under(&path)?);
        } else if path.extension().is_some_and(|end| end == "graphql") {
            texts.push(fs::read_to_string(path)?);
        }
    }
    Ok(texts)
}
