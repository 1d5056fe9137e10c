use std::sync::{Arc, Mutex};

use domain::game::Side;
use entity::id::TeamId;
use service::{accounts::Viewer, games::GameRecord};

use super::lock;

/// What the fields of a run as nobody have asked about the viewer. For anyone of whom the answers would be the same, so is the result.
#[derive(Clone, Default)]
pub(crate) struct Reliance(Arc<Mutex<Asked>>);

#[derive(Default)]
struct Asked {
    who: bool,
    whether_manager_of: Vec<TeamId>,
}

impl Reliance {
    pub fn on_identity(&self) {
        lock(&self.0).who = true;
    }

    pub fn on_managing(&self, game: &GameRecord) {
        lock(&self.0)
            .whether_manager_of
            .extend(Side::BOTH.into_iter().filter_map(|side| game.team(side)));
    }

    pub(super) fn holds_for(&self, viewer: Option<&Viewer>) -> bool {
        viewer.is_none_or(|viewer| {
            let asked = lock(&self.0);
            !asked.who
                && !asked
                    .whether_manager_of
                    .iter()
                    .any(|&team| viewer.manages(team))
        })
    }
}
