//! The source's imports, held to the table in `docs/contributing.md`.

use petgraph::{algo::tarjan_scc, graphmap::DiGraphMap};
use std::{collections::BTreeMap, fs, path::Path};
use syn::{Item, UseTree};

/// A module's path, such as `["map", "builder"]`.
type Module = Vec<String>;

/// Each module's imports, as whole paths from the crate's root. Test modules are left out.
fn read_imports(file: &Path, module: Module, all: &mut BTreeMap<Module, Vec<Module>>) {
    let items = syn::parse_file(&fs::read_to_string(file).unwrap())
        .unwrap()
        .items;
    let mut paths = Vec::new();
    for item in items {
        match item {
            Item::Use(import) => flatten(&import.tree, Vec::new(), &mut paths),
            Item::Mod(child) if child.ident != "tests" => {
                let name = child.ident.to_string();
                let single = file.with_file_name(format!("{name}.rs"));
                let folder = file.with_file_name(&name).join("mod.rs");
                let child_file = if single.exists() { single } else { folder };
                paths.push(vec![name.clone()]);
                read_imports(&child_file, [module.clone(), vec![name]].concat(), all);
            }
            _ => {}
        }
    }
    let absolute = |path: Module| match path[0].as_str() {
        "crate" => path[1..].to_vec(),
        "super" => [&module[..module.len() - 1], &path[1..]].concat(),
        _ => [module.clone(), path].concat(),
    };
    let imports = paths.into_iter().map(absolute).collect();
    all.insert(module, imports);
}

fn flatten(tree: &UseTree, mut path: Module, paths: &mut Vec<Module>) {
    match tree {
        UseTree::Path(part) => {
            path.push(part.ident.to_string());
            flatten(&part.tree, path, paths);
        }
        UseTree::Group(group) => group
            .items
            .iter()
            .for_each(|item| flatten(item, path.clone(), paths)),
        UseTree::Name(name) => paths.push([path, vec![name.ident.to_string()]].concat()),
        UseTree::Rename(name) => paths.push([path, vec![name.ident.to_string()]].concat()),
        UseTree::Glob(_) => paths.push(path),
    }
}

/// Pairs of a file and a file that it imports from. A `mod.rs` imports all that it declares.
fn dependencies() -> Vec<(Module, Module)> {
    let mut all = BTreeMap::new();
    read_imports(Path::new("src/lib.rs"), Vec::new(), &mut all);
    let mut pairs = Vec::new();
    for (module, imports) in &all {
        for path in imports {
            let mut owners = (0..=path.len()).rev().map(|length| &path[..length]);
            let owner = owners.find(|&owner| all.contains_key(owner)).unwrap();
            if owner != module {
                pairs.push((module.clone(), owner.to_vec()));
            }
        }
    }
    assert!(pairs.len() > 500);
    pairs
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let pairs = dependencies();
    let graph: DiGraphMap<_, ()> = pairs.iter().map(|(from, to)| (from, to)).collect();
    let circles: Vec<_> = tarjan_scc(&graph)
        .into_iter()
        .filter(|files| files.len() > 1)
        .collect();
    assert!(circles.is_empty(), "{circles:?}");
}

#[test]
fn imports_point_down_the_table() {
    let page = fs::read_to_string("docs/contributing.md").unwrap();
    let table = page.split("| In `src/` |").nth(1).unwrap();
    let rank = |folder: &str| table.find(&format!("| `{folder}/` |")).expect(folder);
    for (from, to) in dependencies() {
        if let (Some(user), Some(used)) = (from.first(), to.first()) {
            assert!(rank(user) <= rank(used), "{from:?} imports {to:?}");
        }
    }
}
