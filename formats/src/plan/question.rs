//! Something that an import could not tell for certain.

use serde::Serialize;

use crate::sheet::Place;

#[derive(Clone, Debug, Serialize)]
pub struct Question {
    /// The same for the same question in a later import, so that its answer can be remembered.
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

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Answer {
    /// What a choice gives.
    pub value: String,
    /// What a person reads.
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
    /// An open question.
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

    /// The same question, with the answer that holds unless a person chooses another.
    pub fn assuming(self, answer: Option<impl Into<String>>) -> Self {
        Self {
            answer: answer.map(Into::into),
            ..self
        }
    }
}

impl QuestionKind {
    pub(super) fn blocks(self) -> bool {
        matches!(self, Self::Table | Self::Column)
    }
}
