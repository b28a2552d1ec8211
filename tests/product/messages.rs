//! Every message is in every language, is used, and can be drawn.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use eframe::egui::FontId;
use egui_kittest::Harness;
use gridling::games::GAMES;
use gridling::language::Language;
use gridling::ui::App;

/// Messages whose names are put together while the program runs.
const LOOKED_UP: [&str; 4] = ["game-", "choice-", "help-", "examples-"];
/// Messages that have no words of their own.
const WORDLESS: [&str; 5] =
    ["two-sentences", "cause-and-advice", "tip-with-keys", "examples-completions", "language-name"];

pub fn root() -> &'static Path {
    env!("CARGO_MANIFEST_DIR").as_ref()
}

fn messages(language: Language) -> BTreeMap<String, String> {
    let file = fs::read_to_string(root().join(format!("assets/i18n/{}/gridling.ftl", language.tag()))).unwrap();
    let joined = file.replace("\r\n", "\n").replace("\n\n    ", " ").replace("\n    ", " ");
    let entries = joined.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let entries: Vec<_> = entries.map(|line| line.split_once(" =").expect(line)).collect();
    let messages: BTreeMap<_, _> = entries.iter().map(|&(id, text)| (id.into(), text.into())).collect();
    assert_eq!(messages.len(), entries.len(), "no name comes twice");
    messages
}

pub fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let read = |path: PathBuf| {
        if path.is_dir() { sources(&path) } else { vec![(path.clone(), fs::read_to_string(path).unwrap())] }
    };
    fs::read_dir(folder).unwrap().flat_map(|entry| read(entry.unwrap().path())).collect()
}

#[test]
fn each_language_has_every_message_with_the_same_arguments() {
    let arguments = |text: &str| -> BTreeSet<String> {
        text.split("{ $").skip(1).map(|rest| rest.chars().take_while(char::is_ascii_alphanumeric).collect()).collect()
    };
    let (english, chinese) = (messages(Language::English), messages(Language::Chinese));
    assert_eq!(english.keys().collect::<Vec<_>>(), chinese.keys().collect::<Vec<_>>());
    for (id, text) in &chinese {
        assert_eq!(arguments(text), arguments(&english[id]), "{id}");
        let has_chinese = text.chars().any(|symbol| ('\u{4E00}'..='\u{9FFF}').contains(&symbol));
        assert!(has_chinese || WORDLESS.contains(&id.as_str()), "{id} is not translated");
    }
}

#[test]
fn every_message_is_used() {
    let code: String = sources(&root().join("src")).into_iter().map(|(_, text)| text).collect();
    let is_used =
        |id: &String| code.contains(&format!("\"{id}\"")) || LOOKED_UP.iter().any(|kind| id.starts_with(kind));
    assert_eq!(messages(Language::English).into_keys().filter(|id| !is_used(id)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_game_and_choice_has_a_name() {
    for (language, game) in
        Language::ALL.into_iter().flat_map(|language| GAMES.iter().map(move |game| (language, game)))
    {
        language.speak(|| {
            assert_ne!(game.title(), "");
            for choice in game.choices() {
                let is_named = |&value: &&str| choice.label_of(value) != value || value.parse::<u32>().is_ok();
                assert!(!choice.label().is_empty() && choice.values.iter().all(is_named), "{}", choice.key);
            }
        });
    }
}

#[test]
fn the_window_the_practice_games_and_the_commands_hold_no_words_of_their_own() {
    let is_words = |text: &&str| {
        let words: Vec<_> = text
            .split(' ')
            .filter(|word| word.len() > 1 && word.chars().all(|c| c.is_ascii_alphabetic() || c == '.'))
            .collect();
        !text.starts_with("Gridling")
            && (words.len() > 1 || text.chars().take(2).map(char::is_uppercase).eq([true, false]) && words.len() == 1)
    };
    for (path, text) in ["ui", "practice", "cli", "files", "player"]
        .into_iter()
        .flat_map(|folder| sources(&root().join("src").join(folder)))
    {
        let code = text.split("#[cfg(test)]").next().unwrap().lines();
        // What is said to programmers, and the name of a font.
        let code = code.filter(|line| {
            !["//", "expect(", "reason =", "font_data", "request_discard"].iter().any(|mark| line.contains(mark))
        });
        let found: Vec<_> = code.flat_map(|line| line.split('"').skip(1).step_by(2)).filter(is_words).collect();
        assert!(found.is_empty(), "{}: {found:?}", path.display());
    }
}

#[test]
fn the_window_finds_a_glyph_for_every_character() {
    let folder = tempfile::tempdir().unwrap();
    let window = Harness::new_eframe(|creation| App::new(&creation.egui_ctx, folder.path()));
    let text: BTreeSet<char> = Language::ALL
        .into_iter()
        .flat_map(|language| messages(language).into_values())
        .collect::<String>()
        .chars()
        .collect();
    let is_missing = |&symbol: &char| !window.ctx.fonts_mut(|fonts| fonts.has_glyph(&FontId::default(), symbol));
    assert_eq!(text.into_iter().filter(is_missing).collect::<String>(), "", "scripts/test installs a Chinese font");
}

#[test]
fn a_locale_is_known_in_any_usual_form() {
    for (locale, language) in [
        ("zh", Some(Language::Chinese)),
        ("zh-Hans-CN", Some(Language::Chinese)),
        ("ZH_cn.UTF-8", Some(Language::Chinese)),
        ("en_GB", Some(Language::English)),
        ("de-DE", None),
        ("", None),
    ] {
        assert_eq!(locale.parse().ok(), language, "{locale}");
    }
}
