//! Tells whether the result of a shared run is right for a given viewer.

use std::sync::{Arc, Mutex};

use domain::game::Side;
use entity::id::TeamId;
use service::{games::GameRecord, people::accounts::Viewer};

use crate::sync::lock;

/// What the fields of a run with no viewer have asked about the viewer.
#[derive(Clone, Default)]
pub(crate) struct ViewerDependence(Arc<Mutex<Questions>>);

#[derive(Default)]
struct Questions {
    asked_for_identity: bool,
    /// The teams of which a field asked whether the viewer manages them.
    teams: Vec<TeamId>,
}

impl ViewerDependence {
    /// Notes that a field asked who the viewer is.
    pub fn note_identity(&self) {
        lock(&self.0).asked_for_identity = true;
    }

    /// Notes that a field asked whether the viewer manages a side of `game`.
    pub fn note_managing(&self, game: &GameRecord) {
        let teams = Side::BOTH.into_iter().filter_map(|side| game.team(side));
        lock(&self.0).teams.extend(teams);
    }

    /// Whether any question would have had another answer for `viewer`.
    pub(super) fn affects(&self, viewer: Option<&Viewer>) -> bool {
        let Some(viewer) = viewer else {
            return false;
        };
        let questions = lock(&self.0);
        questions.asked_for_identity || questions.teams.iter().any(|&team| viewer.manages(team))
    }
}
