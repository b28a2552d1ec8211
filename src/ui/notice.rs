//! The message under the preview. It is worded when it is shown, so that it follows a change of language.

use std::fmt::Display;

use super::theme::Tone;

pub struct Notice {
    pub tone: Tone,
    words: Box<dyn Fn() -> String + Send>,
}

impl Notice {
    pub fn new(tone: Tone, words: impl Fn() -> String + Send + 'static) -> Self {
        Self { tone, words: Box::new(words) }
    }

    pub fn plain(words: impl Fn() -> String + Send + 'static) -> Self {
        Self::new(Tone::Plain, words)
    }

    pub fn problem(error: impl Display + Send + 'static) -> Self {
        Self::new(Tone::Problem, move || error.to_string())
    }

    pub fn words(&self) -> String {
        (self.words)()
    }
}

impl Default for Notice {
    fn default() -> Self {
        Self::plain(String::new)
    }
}
