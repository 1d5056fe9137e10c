//! What an import does, change by change. A dry run does the same work and rolls it back, so the
//! two cannot differ.

use formats::{plan::Reading, sheet::Problem};
use serde::Serialize;
use sha2::{Digest, Sha256};

use super::Corrections;
use crate::{Code, Result};

/// The digest is short, since it guards against a slip and not against an attacker.
const DIGEST_BYTES: usize = 8;

/// How an import read its files, and what it changes.
#[derive(Default, Serialize)]
pub struct Plan {
    /// This is the same for two plans only if they make the same changes and skip the same bad
    /// rows.
    pub digest: String,
    /// Whether a table or column has to be explained before anything can be imported.
    pub is_blocked: bool,
    #[serde(flatten)]
    pub reading: Reading,
    pub changes: Vec<Change>,
}

/// One line of a plan.
#[derive(Clone, Debug, Serialize)]
pub struct Change {
    pub kind: ChangeKind,
    /// The name of a team, a season or a card set.
    pub subject: String,
    pub description: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ChangeKind {
    TeamMade,
    TeamMatched,
    Manager,
    Coins,
    Rating,
    Division,
    CardGiven,
    CardMoved,
    Deck,
    Season,
    Fixture,
    Result,
    CardSetMade,
    CardSet,
    CardAdded,
    CardUpdated,
    /// Something stays as it is, although the sheets say otherwise.
    Kept,
}

impl Plan {
    pub(crate) fn add(&mut self, kind: ChangeKind, subject: &str, description: String) {
        self.changes.push(Change {
            kind,
            subject: subject.to_owned(),
            description,
        });
    }

    pub fn has(&self, kind: ChangeKind) -> bool {
        self.changes.iter().any(|change| change.kind == kind)
    }

    pub fn changes_anything(&self) -> bool {
        self.changes
            .iter()
            .any(|change| change.kind != ChangeKind::Kept)
    }

    /// Completes the plan. `details` is whatever else it stores, which its sentences leave out.
    pub(crate) fn seal(&mut self, problems: &[Problem], details: &[u8]) {
        self.reading
            .questions
            .sort_by_key(|question| question.answer.is_some());
        let changes = self.changes.iter().map(|change| change.description.clone());
        let mut hasher = Sha256::new();
        for line in changes.chain(problems.iter().map(Problem::to_string)) {
            hasher.update(line);
            hasher.update("\n");
        }
        hasher.update(details);
        self.digest = hex::encode(&hasher.finalize()[..DIGEST_BYTES]);
    }

    /// Refuses a plan other than the one that the person agreed to, if they named one.
    pub(crate) fn require_as_expected(&self, corrections: &Corrections) -> Result<()> {
        let expected = corrections.expected_plan.as_ref();
        if expected.is_none_or(|expected| *expected == self.digest) {
            return Ok(());
        }
        let message = "Nothing was imported, because the plan has changed since you saw it. Look at it again.";
        Err(Code::PlanChanged.at("expectedPlan", message).into())
    }
}
