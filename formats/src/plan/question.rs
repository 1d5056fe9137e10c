//! Defines the questions that an import asks, and their answers.

use serde::Serialize;

use super::Choices;
use crate::sheet::Place;

/// Something that an import could not tell for certain.
#[derive(Clone, Debug, Serialize)]
pub struct Question {
    /// The key is the same for the same question in a later import, so that its answer can be remembered.
    pub key: String,
    pub kind: QuestionKind,
    /// Where it first came up.
    pub place: Place,
    pub prompt: String,
    pub options: Vec<Answer>,
    /// The value of the option that holds. `None` if a person has to choose.
    pub answer: Option<String>,
    /// Whether a person gave that answer, now or in an earlier import.
    pub is_chosen: bool,
}

/// What a question is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum QuestionKind {
    /// What a table holds.
    Table,
    /// What a column holds, or how its cells are written.
    Column,
    /// Which team a name means.
    Team,
    /// Which user a GM's name means.
    Manager,
    /// Which card a name means.
    Player,
    /// Whether a player who has changed teams in the sheet is moved.
    Move,
}

/// One of the options of a question.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Answer {
    /// The text by which a choice names this answer.
    pub value: String,
    /// The text that a person reads.
    pub label: String,
}

impl Answer {
    pub fn new(value: impl Into<String>, label: impl Into<String>) -> Self {
        Self {
            value: value.into(),
            label: label.into(),
        }
    }
}

impl Question {
    /// Makes a question that has no answer yet.
    pub fn new(
        kind: QuestionKind,
        key: String,
        place: Place,
        prompt: String,
        options: Vec<Answer>,
    ) -> Self {
        Self {
            key,
            kind,
            place,
            prompt,
            options,
            answer: None,
            is_chosen: false,
        }
    }

    /// Sets the answer that holds unless a person chooses another.
    pub fn assuming(self, answer: Option<impl Into<String>>) -> Self {
        Self {
            answer: answer.map(Into::into),
            ..self
        }
    }

    /// Gives the answer that a person has chosen, if it is one of the options.
    pub(crate) fn chosen_answer<'a>(&self, choices: &'a Choices) -> Option<&'a str> {
        let chosen = choices.get(&self.key)?;
        let is_offered = self.options.iter().any(|option| option.value == chosen);
        is_offered.then_some(chosen)
    }
}

impl QuestionKind {
    /// Whether an open question of this kind keeps a whole table from being read.
    pub(super) fn blocks(self) -> bool {
        matches!(self, Self::Table | Self::Column)
    }
}
