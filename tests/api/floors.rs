//! Holds the `service` crate to its floors: no import points up, and the modules of a floor make no cycle.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use syn::{Expr, Member, UseTree, visit::Visit};

/// The floors are listed from the lowest up.
const FLOORS: [&str; 7] = [
    "platform",
    "people",
    "holdings",
    "economy",
    "games",
    "league_life",
    "operating",
];

/// What any floor may take from the root of the crate: the `App`, and the platform's commonest types.
const AT_THE_ROOT: [&str; 13] = [
    "AllowedHost",
    "App",
    "Clock",
    "Code",
    "Database",
    "Error",
    "ImageHosts",
    "Mailer",
    "NodeKind",
    "Options",
    "Result",
    "Site",
    "UserError",
];

/// A path from the root of the crate, such as `["games", "storage", "find"]`.
type CratePath = Vec<String>;

/// Collects each path into its own crate that one file names.
struct Imports {
    module: CratePath,
    found: Vec<CratePath>,
}

impl Imports {
    fn of(module: CratePath, source: &str) -> Self {
        let mut imports = Self {
            module,
            found: Vec::new(),
        };
        imports.visit_file(&syn::parse_file(source).unwrap());
        imports
    }

    fn note(&mut self, path: &[String]) {
        let levels_up = path.iter().take_while(|part| *part == "super").count();
        if path[0] == "crate" {
            self.found.push(path[1..].to_vec());
        } else if levels_up > 0 {
            let ancestor = &self.module[..self.module.len() - levels_up];
            self.found.push([ancestor, &path[levels_up..]].concat());
        }
    }

    fn note_tree(&mut self, prefix: &[String], tree: &UseTree) {
        let joined = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        match tree {
            UseTree::Path(path) => self.note_tree(&joined(&path.ident), &path.tree),
            UseTree::Name(name) => self.note(&joined(&name.ident)),
            UseTree::Rename(rename) => self.note(&joined(&rename.ident)),
            UseTree::Glob(_) => self.note(prefix),
            UseTree::Group(group) => {
                for item in &group.items {
                    self.note_tree(prefix, item);
                }
            }
        }
    }
}

impl Visit<'_> for Imports {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.note_tree(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let parts: Vec<_> = path
            .segments
            .iter()
            .map(|part| part.ident.to_string())
            .collect();
        self.note(&parts);
        syn::visit::visit_path(self, path);
    }

    /// `app.games.hub` uses that floor's state as surely as an import would.
    fn visit_expr_field(&mut self, field: &syn::ExprField) {
        if let (Expr::Path(base), Member::Named(part)) = (&*field.base, &field.member)
            && base.path.is_ident("app")
            && height(&part.to_string()) > height(&self.module[0])
        {
            self.found.push(vec![part.to_string(), "state".into()]);
        }
        syn::visit::visit_expr_field(self, field);
    }

    /// `pub(super)` imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    /// A module within a file holds tests, which may use anything.
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(files_under(&path));
        } else if path.extension().is_some_and(|ending| ending == "rs")
            && !path.ends_with("tests.rs")
        {
            files.push(path);
        }
    }
    files
}

fn imports_of_the_service() -> Vec<Imports> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("service/src");
    let mut all = Vec::new();
    for file in files_under(&root) {
        let relative = file.strip_prefix(&root).unwrap().with_extension("");
        let mut module: CratePath = relative
            .iter()
            .map(|part| part.to_str().unwrap().into())
            .collect();
        module.retain(|part| part != "mod");
        if !["app", "compat", "lib"].contains(&module[0].as_str()) {
            all.push(Imports::of(module, &fs::read_to_string(file).unwrap()));
        }
    }
    all
}

fn height(floor: &str) -> Option<usize> {
    FLOORS.iter().position(|known| *known == floor)
}

/// Describes each import that breaks the rules.
fn breaches(files: &[Imports]) -> BTreeSet<String> {
    let modules: BTreeSet<_> = files
        .iter()
        .filter_map(|file| file.module.get(..2))
        .collect();
    let mut breaches = BTreeSet::new();
    let mut arrows = BTreeMap::<String, BTreeSet<String>>::new();
    for file in files {
        let name = file.module.join("::");
        let Some(own_height) = height(&file.module[0]) else {
            breaches.insert(format!("{name} is on no floor"));
            continue;
        };
        let is_floor_itself = file.module.len() == 1;
        for path in &file.found {
            let target = path.join("::");
            if AT_THE_ROOT.contains(&path[0].as_str()) || (is_floor_itself && path[0] == "compat") {
                continue;
            }
            match height(&path[0]) {
                Some(height) if height < own_height => {}
                Some(height) if height == own_height && is_floor_itself => {}
                Some(height) if height == own_height => match path.get(..2) {
                    Some(other) if other == &file.module[..2] => {}
                    Some(other) if modules.contains(other) => {
                        let from = file.module[..2].join("::");
                        arrows.entry(from).or_default().insert(other.join("::"));
                    }
                    // A re-export would hide which module is used.
                    _ => {
                        breaches.insert(format!("{name} uses {target}, and must name its module"));
                    }
                },
                _ => {
                    breaches.insert(format!("{name} uses {target}, which is not below it"));
                }
            }
        }
    }
    for module in arrows.keys() {
        if let Some(cycle) = find_cycle(&arrows, &mut vec![module.as_str()]) {
            breaches.insert(format!("a cycle: {cycle}"));
        }
    }
    breaches
}

/// Looks for a path from the end of `trail` back to its start.
fn find_cycle<'a>(
    arrows: &'a BTreeMap<String, BTreeSet<String>>,
    trail: &mut Vec<&'a str>,
) -> Option<String> {
    for next in arrows.get(*trail.last()?)? {
        if next == trail[0] {
            return Some(format!("{} -> {next}", trail.join(" -> ")));
        }
        if !trail.contains(&next.as_str()) {
            trail.push(next);
            let cycle = find_cycle(arrows, trail);
            trail.pop();
            if cycle.is_some() {
                return cycle;
            }
        }
    }
    None
}

#[test]
fn no_import_points_up_and_no_floor_has_a_cycle() {
    assert_eq!(breaches(&imports_of_the_service()), BTreeSet::new());
}

#[test]
fn each_kind_of_breach_is_found() {
    let file =
        |module: &str, source| Imports::of(module.split("::").map(String::from).collect(), source);
    let files = [
        file("people::inbox", "use crate::{App, games::find};"),
        file(
            "people::roles",
            "fn f() { crate::teams::get(app.games.hub); }",
        ),
        file("games::turns", "use super::{lobby::ready, find};"),
        file("games::lobby::seating", "use crate::games::turns;"),
        file("stray", ""),
    ];
    let expected = [
        "a cycle: games::lobby -> games::turns -> games::lobby",
        "games::turns uses games::find, and must name its module",
        "people::inbox uses games::find, which is not below it",
        "people::roles uses games::state, which is not below it",
        "people::roles uses teams::get, which is not below it",
        "stray is on no floor",
    ];
    let mut found = breaches(&files);
    assert!(found.remove("a cycle: games::turns -> games::lobby -> games::turns"));
    assert_eq!(Vec::from_iter(found), expected);
}
