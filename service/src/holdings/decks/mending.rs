//! A deck that is no longer legal, made so for one game. The saved deck stays as it is.

use std::sync::Arc;

use entity::deck::{self, Contents};

use super::{CheckedDeck, Holdings, holdings::one_of_each_card};
use crate::{App, Result};

pub(crate) struct MendedDeck {
    pub saved: CheckedDeck,
    pub playable: CheckedDeck,
}

impl MendedDeck {
    /// The names of the players whom the mending brought in.
    pub fn newcomers(&self) -> Vec<&str> {
        let saved = &self.saved.row.contents.0.cards;
        let added = self
            .playable
            .row
            .contents
            .0
            .cards
            .iter()
            .filter(|id| !saved.contains(id));
        added
            .filter_map(|&id| Some(self.playable.card(id)?.template.card.0.name.as_str()))
            .collect()
    }
}

/// `None` if the team's cards make no legal deck.
pub(crate) async fn mend(app: &App, saved: CheckedDeck) -> Result<Option<MendedDeck>> {
    // The deck's own copies come first, so that they are preferred to others of the same player.
    let mut ids = saved.row.contents.0.cards.clone();
    let mut spares = one_of_each_card(&app.db, saved.team.id).await?;
    spares.retain(|id| !ids.contains(id));
    ids.extend(spares);
    let holdings = Arc::new(Holdings::load(&app.db, ids.clone()).await?);

    let work = move || {
        let rules = &saved.league.rules;
        let find = holdings.of(saved.team.id);
        let collection: Vec<_> = ids
            .iter()
            .filter_map(|&id| Some((id, find(id).card()?)))
            .collect();
        let lost: Vec<_> = saved
            .lost_cards()
            .map(|card| (card.row.id, &card.template.card.0))
            .collect();
        let contents = saved.row.contents.0.mended(&lost, &collection, rules)?;
        let playable = CheckedDeck {
            verdict: holdings.verdict(&contents, saved.team.id, rules),
            row: deck::Model {
                contents: Contents(contents),
                ..saved.row.clone()
            },
            holdings: holdings.clone(),
            ..saved.clone()
        };
        Some(MendedDeck { saved, playable })
    };
    app.simulating.run(work).await
}
