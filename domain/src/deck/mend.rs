//! Makes a deck legal again from its team's other cards, changing as little as it can.

use super::{Deck, Holding, arrange, can_go_deep, look_up};
use crate::{card::Card, league::LeagueRules};

impl<Id: Copy + Eq> Deck<Id> {
    /// A legal deck that is as like this one as `collection` allows. `None` if that holds no legal
    /// deck.
    ///
    /// `lost` are the deck's cards that the team no longer owns. Each is replaced by one of its
    /// kind.
    pub fn mended(
        &self,
        lost: &[(Id, &Card)],
        collection: &[(Id, &Card)],
        rules: &LeagueRules,
    ) -> Option<Self> {
        let mut mender = Mender {
            deck: self.clone(),
            lost,
            collection,
            rules,
        };
        for &(id, card) in lost {
            mender.replace(id, card);
        }
        let find = |id| look_up(collection, id).map_or(Holding::NotOwned, Holding::Owned);
        let is_legal = |deck: &Self| deck.validate(rules, find).faults.is_empty();

        let patched = mender.deck;
        if is_legal(&patched) {
            return Some(patched);
        }
        let starter = patched
            .starting_pitcher
            .filter(|id| patched.cards.contains(id));
        let rearranged = Self::arrange(patched.cards, None, starter, rules.game, find);
        if is_legal(&rearranged) {
            return Some(rearranged);
        }
        Self::best_from(collection, rules).filter(is_legal)
    }
}

/// A deck whose lost cards are being replaced, one at a time.
struct Mender<'a, Id> {
    deck: Deck<Id>,
    lost: &'a [(Id, &'a Card)],
    collection: &'a [(Id, &'a Card)],
    rules: &'a LeagueRules,
}

impl<'a, Id: Copy + Eq> Mender<'a, Id> {
    fn replace(&mut self, id: Id, card: &Card) {
        self.deck.cards.retain(|&other| other != id);
        if let Some((spare, _)) = self.best_spare(id, card) {
            self.deck.cards.push(spare);
        }
        if card.is_pitcher() {
            self.replace_starter(id);
        } else {
            self.replace_batter(id);
        }
    }

    /// The card from outside the deck that best does the lost one's job, within the cap.
    fn best_spare(&self, id: Id, lost: &Card) -> Option<(Id, &'a Card)> {
        // The lost cards that are still to be replaced keep their share of the cap.
        let still_lost = self
            .lost
            .iter()
            .filter(|(id, _)| self.deck.cards.contains(id))
            .map(|&(_, card)| card);
        let held: Vec<_> = self.owned().map(|(_, card)| card).collect();
        let spent = super::points(held.iter().copied().chain(still_lost));
        let cap = self.rules.deck.points_cap.unwrap_or(u32::MAX);
        let room = cap.saturating_sub(spent);
        let lineup_entry = self.deck.lineup.iter().find(|entry| entry.card == id);

        let spares = self.collection.iter().copied().filter(|(_, card)| {
            card.is_pitcher() == lost.is_pitcher()
                && u32::from(card.points) <= room
                && held.iter().all(|other| other.player != card.player)
        });
        spares.max_by_key(|(_, card)| {
            let does_the_job = match lineup_entry {
                Some(entry) if card.is_hitter() => card.can_play(entry.position),
                _ => can_go_deep(card) == can_go_deep(lost),
            };
            (does_the_job, card.points)
        })
    }

    /// The best man on the bench who can play his position takes his place in the order.
    fn replace_batter(&mut self, id: Id) {
        let lineup = &self.deck.lineup;
        let Some(place) = lineup.iter().position(|entry| entry.card == id) else {
            return;
        };
        let position = lineup[place].position;
        let best = self
            .owned()
            .filter(|(id, card)| card.is_hitter() && lineup.iter().all(|entry| entry.card != *id))
            .filter_map(|(id, card)| Some((id, arrange::worth(card, position)?)))
            .max_by_key(|&(_, worth)| worth);
        if let Some((substitute, _)) = best {
            self.deck.lineup[place].card = substitute;
        }
    }

    /// If the lost pitcher was the starter, the best one left takes his place.
    fn replace_starter(&mut self, id: Id) {
        if self.deck.starting_pitcher != Some(id) {
            return;
        }
        let staff: Vec<_> = self.owned().collect();
        let Some(starter) = arrange::best_starter(&staff) else {
            return;
        };
        self.deck.starting_pitcher = Some(starter);
        // Where the pitcher bats, he is in the lineup too.
        for entry in self.deck.lineup.iter_mut().filter(|entry| entry.card == id) {
            entry.card = starter;
        }
    }

    /// The cards of the deck that the team still owns.
    fn owned(&self) -> impl Iterator<Item = (Id, &'a Card)> {
        self.deck
            .cards
            .iter()
            .filter_map(|&id| Some((id, look_up(self.collection, id)?)))
    }
}
