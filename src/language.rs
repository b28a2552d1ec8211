//! The language of every message. The words are Fluent files in `assets/i18n`, and [`tr!`] looks them up.
//!
//! This module uses no other. Errors keep their facts, and turn to it only when they are displayed.

use std::cell::Cell;
use std::fmt;
use std::str::FromStr;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

use i18n_embed::LanguageLoader;
use i18n_embed::fluent::{FluentLanguageLoader, fluent_language_loader};

/// A message in the current language. The compiler checks its name and its arguments. An argument
/// named `count` comes first and selects a plural form; the others are displayed.
macro_rules! tr {
    ($id:tt, count = $count:expr $(, $name:ident = $value:expr)* $(,)?) => {
        i18n_embed_fl::fl!($crate::language::messages(), $id, count = ($count) $(, $name = ($value).to_string())*)
    };
    ($id:tt $(, $name:ident = $value:expr)* $(,)?) => {
        i18n_embed_fl::fl!($crate::language::messages(), $id $(, $name = ($value).to_string())*)
    };
}
pub(crate) use tr;

#[derive(rust_embed::RustEmbed)]
#[folder = "assets/i18n"]
struct Files;

/// A language that Gridling speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// English, which is spoken until another is [adopted](Self::adopt).
    English,
    /// Simplified Chinese.
    Chinese,
}

static ADOPTED: AtomicUsize = AtomicUsize::new(Language::English as usize);

thread_local! {
    static BORROWED: Cell<Option<Language>> = const { Cell::new(None) };
}

impl Language {
    /// Every language.
    pub const ALL: [Self; 2] = [Self::English, Self::Chinese];

    /// Its name in the settings, on the command line and in `assets/i18n`.
    pub const fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh-CN",
        }
    }

    /// What its speakers call it.
    pub fn own_name(self) -> String {
        self.speak(|| tr!("language-name"))
    }

    /// The first of the system's preferred languages that Gridling speaks, or else English.
    pub fn of_system() -> Self {
        sys_locale::get_locales().find_map(|locale| locale.parse().ok()).unwrap_or(Self::English)
    }

    /// The language that messages are in now.
    pub fn current() -> Self {
        BORROWED.get().unwrap_or(Self::ALL[ADOPTED.load(Relaxed)])
    }

    /// Makes it the language of the whole program.
    pub fn adopt(self) {
        ADOPTED.store(self as usize, Relaxed);
    }

    /// Runs `words` in this language, whichever the program speaks.
    pub fn speak<T>(self, words: impl FnOnce() -> T) -> T {
        let before = BORROWED.replace(Some(self));
        let said = words();
        BORROWED.set(before);
        said
    }

    fn load(self) -> FluentLanguageLoader {
        let loader = fluent_language_loader!();
        let id = self.tag().parse().expect("the tag is valid");
        loader.load_languages(&Files, &[id]).expect("the messages are embedded");
        // Terminals and the window's fonts would show the marks that isolate right-to-left text.
        loader.set_use_isolating(false);
        loader
    }
}

impl FromStr for Language {
    type Err = String;

    /// Takes a locale in any usual form, such as `zh`, `zh-Hans-CN` or `en_GB.UTF-8`.
    fn from_str(locale: &str) -> Result<Self, String> {
        let primary = |tag: &str| tag.trim().split(['-', '_', '.']).next().map(str::to_lowercase);
        let known = Self::ALL.into_iter().find(|language| primary(language.tag()) == primary(locale));
        known.ok_or_else(|| tr!("expected-one-of", values = Self::ALL.map(Self::tag).join(", ")))
    }
}

/// Something to say, which is worded when it is displayed and so follows a change of language.
#[derive(Clone)]
pub struct Phrase(Arc<dyn Fn() -> String + Send + Sync>);

impl Phrase {
    /// The phrase that `words` gives in the language of the moment.
    pub fn new(words: impl Fn() -> String + Send + Sync + 'static) -> Self {
        Self(Arc::new(words))
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0())
    }
}

impl fmt::Debug for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.0(), f)
    }
}

impl PartialEq for Phrase {
    fn eq(&self, other: &Self) -> bool {
        self.0() == other.0()
    }
}

impl Eq for Phrase {}

pub(crate) fn messages() -> &'static FluentLanguageLoader {
    static LOADED: [LazyLock<FluentLanguageLoader>; 2] =
        [LazyLock::new(|| Language::English.load()), LazyLock::new(|| Language::Chinese.load())];
    &LOADED[Language::current() as usize]
}

/// The message whose name is put together while the program runs, if there is one.
pub(crate) fn look_up(id: &str) -> Option<String> {
    messages().has(id).then(|| messages().get(id))
}

/// A network address as a person typed it. A Chinese input method gives the colon and the full stop in their wide forms.
pub fn typed_address(text: &str) -> String {
    text.trim().replace('：', ":").replace('。', ".")
}
