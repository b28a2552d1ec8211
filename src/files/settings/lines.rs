//! Sorts the lines of a settings file into good and bad, so that one mistake costs no other line.
//!
//! A bad line is set aside: the parser and the editor see a numbered comment in its place.

use std::ops::Range;
use std::path::Path;

use toml::de::{DeTable, DeValue};

use super::{DEFAULTS, FORMAT, Settings};
use crate::files::toml_file::{self, FileError};
use crate::games::{self, GAMES};
use crate::language::tr;

/// Begins the comment that stands for a bad line. No text that was read holds this character.
const STAND_IN: &str = "#\u{FFFD}";
/// The most lines that one value may span.
const MAX_SPAN: usize = 64;
/// The most lines besides comments. Each is parsed with all before it, so a wrong file would take long.
const MAX_STATEMENTS: usize = 500;
/// The keys that have no default.
const OPTIONAL_KEYS: [&str; 2] = ["last_region", "choices"];

/// A key with its value, or a table's heading.
struct Statement {
    /// Counted from 0.
    lines: Range<usize>,
    is_set_aside: bool,
    problems: Vec<String>,
}

/// A settings file, line by line.
pub struct Lines<'a> {
    lines: Vec<&'a str>,
    statements: Vec<Statement>,
    /// What the good lines say.
    pub settings: Settings,
}

impl<'a> Lines<'a> {
    /// Sorts `text`, which is from `path`. It fails only if no line can be trusted.
    pub fn sort(path: &Path, text: &'a str) -> Result<Self, FileError> {
        let mut file = Self { lines: text.lines().collect(), statements: Vec::new(), settings: Settings::default() };
        file.check_syntax().ok_or_else(|| FileError::new(path, tr!("settings-too-long", most = MAX_STATEMENTS)))?;
        file.check_format(path)?;
        file.check_values(path)?;
        file.check_keys();
        Ok(file)
    }

    /// Takes each statement that is valid TOML after the good ones before it.
    fn check_syntax(&mut self) -> Option<()> {
        let (mut good, mut next, mut is_under_bad_heading) = (String::new(), 0, false);
        while let Some(start) = (next..self.lines.len()).find(|&at| !is_comment(self.lines[at])) {
            let joined = |end: usize| self.lines[start..end].join("\n") + "\n";
            let mut ends = start + 1..=self.lines.len().min(start + MAX_SPAN);
            next = ends.find(|&end| DeTable::parse(&joined(end)).is_ok()).unwrap_or(start + 1);
            let longer = good.clone() + &joined(next);
            let mut problem = DeTable::parse(&longer).err().map(|cause| cause.message().to_owned());
            // The parser would guess at what was meant from the first letter: `false` for `fast`.
            let has_bare_word = self.lines[start]
                .split_once('=')
                .is_some_and(|(_, value)| value.trim().starts_with(char::is_alphabetic));
            if has_bare_word && DeTable::parse(&joined(next)).is_err() {
                problem = Some(tr!("settings-bare-word"));
            }
            if is_heading(self.lines[start]) {
                is_under_bad_heading = problem.is_some();
            } else if is_under_bad_heading {
                problem = Some(tr!("settings-under-bad-heading"));
            }
            let is_set_aside = problem.is_some();
            good = if is_set_aside { good } else { longer };
            self.statements.push(Statement { lines: start..next, is_set_aside, problems: Vec::from_iter(problem) });
            (self.statements.len() <= MAX_STATEMENTS).then_some(())?;
        }
        Some(())
    }

    fn check_format(&self, path: &Path) -> Result<(), FileError> {
        let text = self.good_text();
        let table = text.parse::<toml::Table>().unwrap_or_default();
        if table.get("format").and_then(toml::Value::as_integer).is_some_and(|format| format > FORMAT.into()) {
            return Err(FileError::new(path, tr!("settings-later-format")));
        }
        Ok(())
    }

    /// Sets aside one refused value after another, until the rest loads.
    fn check_values(&mut self, path: &Path) -> Result<(), FileError> {
        self.settings = loop {
            let text = self.good_text();
            let cause = match super::parse(&text) {
                Ok(settings) => break settings,
                Err(cause) => cause,
            };
            let at = cause.span().and_then(|span| self.statement_at(&text, span.start));
            let at = at.ok_or_else(|| FileError::in_toml(path, &text, &cause))?;
            self.set_aside(at, cause.message().into());
            if is_heading(self.first_line(&self.statements[at])) {
                let is_under = |&at: &usize| !is_heading(self.first_line(&self.statements[at]));
                for at in (at + 1..self.statements.len()).take_while(is_under).collect::<Vec<_>>() {
                    self.set_aside(at, tr!("settings-under-bad-heading"));
                }
            }
        };
        Ok(())
    }

    /// Points out the keys and choices that mean nothing. They are valid TOML, so they stay in.
    fn check_keys(&mut self) {
        let (text, keys) = (self.good_text(), known_keys());
        let Ok(table) = DeTable::parse(&text) else { return };
        let mut found = Vec::new();
        for (key, value) in table.get_ref().iter().filter(|(key, _)| !keys.iter().any(|known| known == key.get_ref())) {
            found.push((key.span(), unknown(key.get_ref(), keys.iter().map(String::as_str))));
            found.extend(keys_in(value.get_ref()).map(|span| (span, tr!("settings-under-bad-heading"))));
        }
        let choices = table.get_ref().get("choices").and_then(|choices| choices.get_ref().as_table());
        for (name, chosen) in choices.into_iter().flatten() {
            let Some(game) = games::named(name.get_ref()) else {
                found.push((name.span(), unknown(name.get_ref(), GAMES.iter().map(|game| game.name()))));
                found.extend(keys_in(chosen.get_ref()).map(|span| (span, tr!("settings-under-bad-heading"))));
                continue;
            };
            for key in chosen.get_ref().as_table().into_iter().flat_map(DeTable::keys) {
                let value = &self.settings.choices[game.name()][key.get_ref().as_ref()];
                found.extend(games::choice(game, key.get_ref(), value).err().map(|problem| (key.span(), problem)));
            }
        }
        for (span, problem) in found {
            if let Some(at) = self.statement_at(&text, span.start) {
                // A dotted key is its own heading.
                let problems = &mut self.statements[at].problems;
                if problems.is_empty() || problem != tr!("settings-under-bad-heading") {
                    problems.push(problem);
                }
            }
        }
    }

    fn set_aside(&mut self, at: usize, problem: String) {
        (self.statements[at].is_set_aside, self.statements[at].problems) = (true, vec![problem]);
    }

    /// The good statement at `byte` of the good `text`.
    fn statement_at(&self, text: &str, byte: usize) -> Option<usize> {
        let line = toml_file::line_at(text, byte) - 1;
        self.statements.iter().position(|statement| !statement.is_set_aside && statement.lines.contains(&line))
    }

    fn first_line(&self, statement: &Statement) -> &'a str {
        self.lines[statement.lines.start]
    }

    /// The first word of `statement`, which is its key if it has one.
    fn key(&self, statement: &Statement) -> String {
        words(self.first_line(statement)).next().unwrap_or_default()
    }

    /// The text with a stand-in for each line that is set aside. It is valid TOML.
    pub fn good_text(&self) -> String {
        let mut lines: Vec<_> = self.lines.iter().map(|line| format!("{line}\n")).collect();
        // A control character is an error even in a comment.
        let odd_comments = (0..lines.len()).filter(|&at| is_comment(self.lines[at]) && has_control(self.lines[at]));
        let bad = self.statements.iter().filter(|statement| statement.is_set_aside);
        for at in bad.flat_map(|statement| statement.lines.clone()).chain(odd_comments) {
            lines[at] = format!("{STAND_IN}{at}\n");
        }
        lines.concat()
    }

    /// Each mistake, with its line.
    pub fn mistakes(&self) -> Vec<String> {
        let problems = self.statements.iter().flat_map(|Statement { lines, problems, .. }| {
            problems.iter().map(|problem| tr!("settings-line-ignored", line = lines.start + 1, problem = problem))
        });
        problems.collect()
    }

    /// The first bad line that may have been meant to set the mode, from 1.
    pub fn mode_in_doubt(&self) -> Option<usize> {
        let has_mode = self.statements.iter().any(|one| one.problems.is_empty() && self.key(one) == "mode");
        let keys = known_keys();
        let is_anything = |one: &Statement| one.is_set_aside && !keys.contains(&self.key(one));
        let doubt = self.statements.iter().find(|one| self.is_about_mode(one) || (!has_mode && is_anything(one)));
        doubt.map(|statement| statement.lines.start + 1)
    }

    /// Whether `statement` is bad, and names the mode or a mode, however it spells the key.
    fn is_about_mode(&self, statement: &Statement) -> bool {
        let key = self.key(statement);
        let has = |wanted: &[&str]| {
            let code = self.lines[statement.lines.clone()].iter().filter_map(|line| line.split('#').next());
            code.flat_map(words).any(|word| wanted.contains(&word.as_str()))
        };
        let is_other_setting = || {
            let mut choices = GAMES.iter().flat_map(|game| game.choices());
            known_keys().contains(&key) || choices.any(|choice| choice.key == key)
        };
        let is_like_mode = || nearest(&key, ["mode"]).is_some() || has(&["hint", "hints", "step"]);
        // A heading sets nothing itself.
        !statement.problems.is_empty()
            && !is_heading(self.first_line(statement))
            && (has(&["mode"]) || (!is_other_setting() && is_like_mode()))
    }

    /// Makes comments of the bad lines that the keys in `changed` replace, and returns the whole text.
    pub fn retire(&self, changed: &[&str]) -> String {
        let is_replaced = |statement: &&Statement| {
            (statement.is_set_aside && changed.contains(&self.key(statement).as_str()))
                || (changed.contains(&"mode") && self.is_about_mode(statement))
        };
        // The lines under a heading would land in another table without it.
        let replaced = self.statements.iter().filter(is_replaced).filter(|one| !is_heading(self.first_line(one)));
        let mut lines: Vec<_> = self.lines.iter().map(|line| format!("{line}\n")).collect();
        for at in replaced.flat_map(|statement| statement.lines.clone()) {
            lines[at].insert_str(0, "# ");
        }
        lines.concat()
    }

    /// `edited`, which was the [good text](Self::good_text), with each bad line back in its place.
    pub fn restore(&self, edited: &str) -> String {
        let original = |line: &str| self.lines.get(line.strip_prefix(STAND_IN)?.parse::<usize>().ok()?).copied();
        edited.lines().flat_map(|line| [original(line).unwrap_or(line), "\n"]).collect()
    }
}

fn is_comment(line: &str) -> bool {
    matches!(line.trim_start_matches([' ', '\t']).chars().next(), None | Some('#'))
}

fn has_control(line: &str) -> bool {
    line.chars().any(|symbol| symbol.is_ascii_control() && symbol != '\t')
}

fn is_heading(line: &str) -> bool {
    line.trim_start().starts_with('[')
}

fn words(line: &str) -> impl Iterator<Item = String> {
    line.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_')
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
}

/// Where the keys of `value` are, if it is a table.
fn keys_in(value: &DeValue) -> impl Iterator<Item = Range<usize>> {
    value.as_table().into_iter().flat_map(DeTable::keys).map(toml::Spanned::span)
}

fn known_keys() -> Vec<String> {
    let defaults = DEFAULTS.parse::<toml::Table>().unwrap_or_default();
    defaults.into_iter().map(|(key, _)| key).chain(OPTIONAL_KEYS.map(String::from)).collect()
}

/// The one of `known` that `key` is likely a slip for.
fn nearest<'k>(key: &str, known: impl IntoIterator<Item = &'k str>) -> Option<&'k str> {
    let scored = known.into_iter().map(|known| (strsim::damerau_levenshtein(&key.to_lowercase(), known), known));
    scored.filter(|&(slips, known)| slips <= known.len() / 3).min().map(|(_, known)| known)
}

fn unknown<'k>(key: &str, known: impl IntoIterator<Item = &'k str>) -> String {
    match nearest(key, known) {
        Some(near) => tr!("settings-misspelt-key", key = key, near = near),
        None => tr!("settings-unknown-key", key = key),
    }
}
