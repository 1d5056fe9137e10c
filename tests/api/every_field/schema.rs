//! The schema as introspection gives it, and selections made from it.

use std::collections::{BTreeMap, BTreeSet};

use crate::support::*;

pub struct Schema(BTreeMap<String, Value>);

/// Gives the name of the type inside any lists and `!`s.
pub fn named(kind: &Value) -> &str {
    kind["name"]
        .as_str()
        .unwrap_or_else(|| named(&kind["ofType"]))
}

/// Whether to pass this argument: it is required, or `known` asks for it.
fn is_given(argument: &Value, known: &Value) -> bool {
    argument["type"]["kind"] == "NON_NULL" && argument["defaultValue"].is_null()
        || known["optional"].list().contains(&argument["name"])
}

impl Schema {
    pub async fn read(client: &Client) -> Self {
        let query = "
            { __schema { types {
                name kind enumValues { name } possibleTypes { name } inputFields { ...Input }
                fields(includeDeprecated: true) { name type { ...Type } args { ...Input } }
            } } }
            fragment Input on __InputValue { name defaultValue type { ...Type } }
            fragment Type on __Type { kind name ofType { kind name ofType { kind name ofType { kind name } } } }";
        let types = client.query(query, json!({})).await.ok()["types"].take();
        let own = types
            .list()
            .iter()
            .filter(|kind| !named(kind).starts_with("__"));
        Self(own.map(|kind| (named(kind).into(), kind.clone())).collect())
    }

    pub fn fields(&self, kind: &str) -> &[Value] {
        self.0[kind]["fields"].as_array().map_or(&[], Vec::as_slice)
    }

    /// Lists the object types that a value of `kind` may have. A scalar or an enum has none.
    pub fn objects(&self, kind: &str) -> Vec<&str> {
        match &self.0[kind] {
            kind if kind["kind"] == "OBJECT" => vec![named(kind)],
            kind => kind["possibleTypes"]
                .as_array()
                .into_iter()
                .flatten()
                .map(named)
                .collect(),
        }
    }

    /// Lists every field of the schema, as `Type.field`.
    pub fn every_field(&self) -> BTreeSet<String> {
        let objects = self
            .0
            .values()
            .filter(|kind| kind["kind"] == "OBJECT")
            .map(named);
        objects
            .flat_map(|kind| {
                self.fields(kind)
                    .iter()
                    .map(move |field| format!("{kind}.{}", named(field)))
            })
            .collect()
    }

    /// Writes a call of `field` with its required arguments, once for each value that `known` has
    /// for one of them.
    pub fn calls(&self, field: &Value, known: &Value) -> Vec<String> {
        match self.pairs(&field["args"], known) {
            pairs if pairs == [""] => vec![named(field).into()],
            pairs => pairs
                .iter()
                .map(|pairs| format!("{}({pairs})", named(field)))
                .collect(),
        }
    }

    fn pairs(&self, arguments: &Value, known: &Value) -> Vec<String> {
        arguments
            .list()
            .iter()
            .filter(|argument| is_given(argument, known))
            .fold(vec![String::new()], |so_far, argument| {
                let name = named(argument);
                let values = self.values(argument, known);
                so_far
                    .iter()
                    .flat_map(|pairs| {
                        values
                            .iter()
                            .map(move |value| format!("{pairs} {name}: {value}"))
                    })
                    .collect()
            })
    }

    fn values(&self, argument: &Value, known: &Value) -> Vec<String> {
        let name = named(argument);
        let kind = &self.0[named(&argument["type"])];
        match (known[name].as_array(), named(kind), kind["kind"].text()) {
            (Some(values), ..) => values.iter().map(Value::to_string).collect(),
            (_, _, "INPUT_OBJECT") => self
                .pairs(&kind["inputFields"], known)
                .iter()
                .map(|pairs| format!("{{{pairs}}}"))
                .collect(),
            (_, _, "ENUM") => vec![named(&kind["enumValues"][0]).into()],
            (_, "Int", _) => vec!["1".into()],
            (_, "Boolean", _) => vec!["true".into()],
            (_, "String", _) => vec![r#""some text""#.into()],
            _ => panic!("give the scene a value for `{name}`, so that the walk can ask for it"),
        }
    }

    /// Every field of `kind`, and of the objects within it to `depth` levels, each under the alias `Type_field`.
    /// Beyond those, only what an object is.
    pub fn selection(&self, kind: &str, depth: usize, known: &Value) -> String {
        self.part_of_selection(kind, depth, known, [0, 1])
    }

    /// Splits the fields of `kind` into `parts` selections, and gives one of them. Each selects the
    /// id.
    pub fn part_of_selection(
        &self,
        kind: &str,
        depth: usize,
        known: &Value,
        [part, parts]: [usize; 2],
    ) -> String {
        let on_each = self.objects(kind).into_iter().map(|object| {
            let fields = self
                .fields(object)
                .iter()
                .enumerate()
                .filter(|(place, field)| {
                    (depth > 0 && place % parts == part) || field["name"] == "id"
                });
            let fields = fields.map(|(_, field)| {
                let inside = self.selection(named(&field["type"]), depth.saturating_sub(1), known);
                format!(
                    "{object}_{}: {} {inside} ",
                    named(field),
                    self.calls(field, known)[0]
                )
            });
            format!(
                "... on {object} {{ __typename {} }} ",
                fields.collect::<String>()
            )
        });
        Some(on_each.collect::<String>())
            .filter(|inside| !inside.is_empty())
            .map_or_else(String::new, |inside| format!("{{ {inside} }}"))
    }
}
