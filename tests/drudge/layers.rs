//! The shape of the code: imports go one way, and only one module holds the store.

use regex_lite::Regex;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::{fs, iter};
/// Each source file's text without its comments, by its module path, such as `party::item`.
fn modules() -> BTreeMap<String, String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut modules = BTreeMap::new();
    let mut waiting = vec![root.clone()];
    while let Some(path) = waiting.pop() {
        if path.is_dir() {
            waiting.extend(
                fs::read_dir(path)
                    .unwrap()
                    .map(|entry| entry.unwrap().path()),
            );
            continue;
        }
        let name = path.strip_prefix(&root).unwrap().with_extension("");
        let parts: Vec<_> = name
            .iter()
            .map(|part| part.to_str().unwrap())
            .filter(|&part| part != "mod")
            .collect();
        let text = fs::read_to_string(&path).unwrap();
        let code = text.split("#[cfg(test)]").next().unwrap().lines();
        // What a macro names is imported where it is used.
        let code: Vec<_> = code
            .filter(|line| !line.trim_start().starts_with("//"))
            .collect();
        modules.insert(parts.join("::"), code.join("\n").replace("$crate", ""));
    }
    modules
}

/// The paths that a module names, with one level of braces opened.
fn paths_in(module: &str, code: &str) -> Vec<String> {
    let parent = module.rsplit_once("::").map_or("", |(parent, _)| parent);
    let pattern =
        Regex::new(r"\b(crate::|super::|pub(?:\(crate\))? use )([\w:]*)(?:\{([^}]*)\})?").unwrap();
    let mut paths = Vec::new();
    for found in pattern.captures_iter(code) {
        let base = match &found[1] {
            "crate::" => String::new(),
            "super::" => format!("{parent}::"),
            _ => format!("{module}::"),
        };
        let names = found
            .get(3)
            .map_or("", |names| names.as_str())
            .trim()
            .trim_end_matches(',');
        paths.extend(
            names
                .split(',')
                .map(|name| format!("{base}{}{}", &found[2], name.trim())),
        );
    }
    paths
}

/// The files that each file imports from.
fn imports() -> BTreeMap<String, BTreeSet<String>> {
    let modules = modules();
    let file_of = |path: String| {
        let mut prefixes =
            iter::successors(Some(&path[..]), |path| Some(path.rsplit_once("::")?.0));
        prefixes
            .find(|prefix| modules.contains_key(*prefix))
            .map(String::from)
    };
    let imports_of = |(module, code): (&String, &String)| {
        let files = paths_in(module, code).into_iter().filter_map(file_of);
        (
            module.clone(),
            files.filter(|file| file != module).collect(),
        )
    };
    modules.iter().map(imports_of).collect()
}

#[test]
fn no_files_import_each_other_in_a_ring() {
    let mut left = imports();
    assert!(left["party::item"].contains("party::list") && left["shell"].contains("tui"));
    // Peel off each file that imports none of the others, and each that none imports.
    loop {
        let imported: BTreeSet<_> = left.values().flatten().cloned().collect();
        let is_outermost = |(file, imports): &(&String, &BTreeSet<String>)| {
            !imported.contains(*file) || imports.iter().all(|other| !left.contains_key(other))
        };
        let Some(file) = left.iter().find(is_outermost).map(|(file, _)| file.clone()) else {
            break;
        };
        left.remove(&file);
    }
    assert!(left.is_empty(), "a ring among {:?}", left.keys());
}

#[test]
fn each_layer_imports_only_from_those_listed_above_it() {
    let modules = modules();
    let declared = Regex::new(r"mod (\w+);").unwrap();
    for (listing, prefix) in [("lib", ""), ("tui", "tui::")] {
        let layers: Vec<_> = declared
            .captures_iter(&modules[listing])
            .map(|found| format!("{prefix}{}::", &found[1]))
            .collect();
        let layer_of = |file: &str| {
            layers
                .iter()
                .position(|layer| format!("{file}::").starts_with(layer))
        };
        for (file, imports) in imports()
            .iter()
            .filter(|(file, _)| layer_of(file).is_some())
        {
            for import in imports {
                assert!(
                    layer_of(import) <= layer_of(file),
                    "{file} imports {import}"
                );
            }
        }
    }
}

#[test]
fn only_the_session_holds_the_store_and_no_import_is_a_glob() {
    let store = Regex::new(r"\bStore\b").unwrap();
    for (module, code) in modules() {
        let may_hold_it = module.starts_with("store") || module == "session::open_party";
        assert!(
            may_hold_it || !store.is_match(&code),
            "{module} names the store"
        );
        assert!(!code.contains("::*"), "{module} imports a glob");
    }
}
