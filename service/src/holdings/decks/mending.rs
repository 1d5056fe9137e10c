//! Makes a deck that is no longer legal fit for one game. The saved deck stays as it is.

use std::sync::Arc;

use entity::deck::{self, Contents};

use super::{CheckedDeck, DeckCards, deck_cards::one_of_each_card};
use crate::{App, Result};

pub(crate) struct MendedDeck {
    pub saved: CheckedDeck,
    pub playable: CheckedDeck,
}

impl MendedDeck {
    /// The names of the players whom the mending brought in.
    pub fn newcomers(&self) -> Vec<&str> {
        let saved = self.saved.card_ids();
        let playable = self.playable.card_ids();
        playable
            .iter()
            .filter(|id| !saved.contains(id))
            .filter_map(|&id| Some(self.playable.card(id)?.name()))
            .collect()
    }
}

/// Replaces the cards that the team has lost. It gives `None` if the team's cards make no legal
/// deck.
pub(crate) async fn mend(app: &App, saved: CheckedDeck) -> Result<Option<MendedDeck>> {
    // The deck's own copies come first, so that they are preferred to others of the same player.
    let mut ids = saved.card_ids().to_vec();
    let mut spares = one_of_each_card(&app.db, saved.team.id).await?;
    spares.retain(|id| !ids.contains(id));
    ids.extend(spares);
    let deck_cards = Arc::new(DeckCards::load(&app.db, ids.clone()).await?);

    let work = move || {
        let rules = &saved.league.rules;
        let collection = deck_cards.owned_by(saved.team.id, &ids);
        let lost: Vec<_> = saved
            .lost_cards()
            .map(|card| (card.row.id, &card.template.card.0))
            .collect();
        let contents = saved.row.contents.0.mended(&lost, &collection, rules)?;
        let playable = CheckedDeck {
            verdict: deck_cards.verdict(&contents, saved.team.id, rules),
            row: deck::Model {
                contents: Contents(contents),
                ..saved.row.clone()
            },
            deck_cards: deck_cards.clone(),
            ..saved.clone()
        };
        Some(MendedDeck { saved, playable })
    };
    app.simulation_cores.run(work).await
}
