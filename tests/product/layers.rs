//! The source keeps to the layers in `docs/architecture.md`.

use std::path::{Path, PathBuf};

use gridling::games::GAMES;

use crate::messages::{root, sources};

/// Each file under `src` with its code, less comments and tests.
fn code() -> Vec<(PathBuf, String)> {
    let src = root().join("src");
    let code = |text: &str| {
        let lines = text.split("#[cfg(test)]").next().unwrap().lines();
        lines.map(|line| line.split("//").next().unwrap()).collect::<Vec<_>>().join("\n")
    };
    sources(&src).into_iter().map(|(path, text)| (path.strip_prefix(&src).unwrap().into(), code(&text))).collect()
}

#[test]
fn no_shared_module_names_a_game() {
    let names: Vec<_> = GAMES.iter().map(|game| game.name()).chain(["inarow"]).collect();
    // The list itself, and the command that is the Gomoku engine.
    let may_name = ["games/list.rs", "cli/engine.rs"].map(Path::new);
    for (path, code) in code().into_iter().filter(|(path, _)| !may_name.contains(&path.as_path())) {
        let is_in_a_game = path.iter().any(|folder| names.iter().any(|name| folder == *name));
        let uses = code.lines().filter(|line| !line.trim_start_matches("pub ").starts_with("mod "));
        let named = uses.map(str::to_lowercase).find(|line| {
            names.iter().any(|name| line.contains(&format!("{name}::")) || line.contains(&format!("\"{name}")))
        });
        assert!(is_in_a_game || named.is_none(), "{}: {named:?}", path.display());
    }
}

#[test]
fn each_layer_uses_only_those_below() {
    let layers = [
        ("geometry", &[][..]),
        ("device", &["geometry"]),
        ("vision", &["geometry"]),
        ("games", &["geometry", "vision"]),
        ("player", &["geometry", "device", "games"]),
        ("practice", &["geometry", "games", "viewport"]),
    ];
    for (path, code) in code() {
        let Some((layer, below)) = layers.iter().find(|(layer, _)| path.starts_with(layer)) else { continue };
        for used in code.split("crate::").skip(1).filter_map(|rest| rest.split(|c: char| !c.is_alphabetic()).next()) {
            assert!([*layer, "language"].contains(&used) || below.contains(&used), "{} uses {used}", path.display());
        }
    }
}

#[test]
fn no_two_files_import_each_other() {
    let files: Vec<_> = code().into_iter().filter(|(path, _)| !path.ends_with("mod.rs")).collect();
    let imports =
        |code: &str, other: &Path| code.contains(&format!("super::{}::", other.file_stem().unwrap().display()));
    for (path, code) in &files {
        let is_mutual = |(other, its): &&(PathBuf, String)| {
            other.parent() == path.parent() && imports(code, other) && imports(its, path)
        };
        assert_eq!(files.iter().find(is_mutual).map(|(other, _)| other), None, "{}", path.display());
    }
}

#[test]
fn rules_and_the_games_of_k_in_a_row_know_no_clock_and_no_gesture() {
    let is_plain = |path: &Path| {
        let is_engine = path.starts_with("games/gomoku") && !path.ends_with("gomoku/mod.rs");
        let folders = ["games/inarow", "games/tictactoe", "games/gomoku"];
        (folders.iter().any(|folder| path.starts_with(folder)) && !is_engine) || path.ends_with("rules.rs")
    };
    for (path, code) in code().into_iter().filter(|(path, _)| is_plain(path)) {
        assert!(!["Duration", "Instant", "Gesture"].iter().any(|word| code.contains(word)), "{}", path.display());
    }
}
