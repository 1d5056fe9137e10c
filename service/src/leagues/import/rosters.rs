//! The cards that each team owns, found in the league's set.

use std::collections::{BTreeMap, HashMap};

use domain::card::Card;
use entity::{
    card::Origin,
    id::{CardId, TeamId, TemplateId},
};
use formats::{league::RosterRow, sheet::Place, text::quoted};

use super::Importer;
use crate::{
    Result,
    cards::{self, NewCard},
    decks, sql, text,
};

const MOST_CARDS_A_TEAM: usize = 2000;
const CANDIDATES_NAMED: usize = 5;

/// A set's cards, by key and by searchable name.
struct Index<'a> {
    by_key: HashMap<&'a str, &'a Card>,
    by_name: HashMap<String, Vec<&'a Card>>,
}

impl<'a> Index<'a> {
    fn new(cards: &'a [Card]) -> Self {
        let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
        cards
            .iter()
            .for_each(|card| by_name.entry(text::searchable(&card.name)).or_default().push(card));
        Self { by_key: cards.iter().map(|card| (card.key.as_str(), card)).collect(), by_name }
    }

    /// The one card that agrees with all that the row says.
    fn find(&self, row: &RosterRow) -> Result<&'a Card, String> {
        let named = match (&row.key, &row.player) {
            (Some(key), _) => Vec::from_iter(self.by_key.get(key.as_str()).copied()),
            (None, name) => self
                .by_name
                .get(&text::searchable(name.as_deref().unwrap_or_default()))
                .cloned()
                .unwrap_or_default(),
        };
        let is_same = |given: &Option<String>, own: &str| {
            given.as_ref().is_none_or(|given| text::searchable(given) == text::searchable(own))
        };
        let agrees = |card: &&Card| {
            is_same(&row.player, &card.name)
                && is_same(&row.club, &card.club)
                && row.points.is_none_or(|points| points == card.points)
        };
        let list = |cards: &[&Card]| {
            let cards = cards.iter().take(CANDIDATES_NAMED).map(|card| {
                format!(
                    "{} ({}, {}, {} points)",
                    quoted(&card.key),
                    card.name,
                    card.club,
                    card.points
                )
            });
            cards.collect::<Vec<_>>().join("; ")
        };
        let who = quoted(row.key.as_ref().or(row.player.as_ref()).map_or("", String::as_str));
        match named.iter().copied().filter(agrees).collect::<Vec<_>>()[..] {
            [card] => Ok(card),
            [] if named.is_empty() => Err(format!("The league's set has no card for {who}.")),
            [] => Err(format!("The row does not agree with the set, which has {}.", list(&named))),
            ref several => Err(format!(
                "{who} may be {}. Add a `Key`, `Club` or `Points` column.",
                list(several)
            )),
        }
    }
}

impl Importer<'_> {
    pub(super) async fn load_rosters(&mut self, rows: Vec<(Place, RosterRow)>) -> Result<()> {
        let set = cards::loaded_set(self.app, self.txn, self.league).await?;
        let (index, mut rosters) = (Index::new(&set.cards), BTreeMap::<TeamId, Vec<_>>::new());
        for (place, row) in rows {
            match self
                .team_named(&row.team)
                .and_then(|team| Ok((rosters.entry(team).or_default(), index.find(&row)?)))
            {
                Ok((roster, _)) if roster.len() + usize::from(row.copies) > MOST_CARDS_A_TEAM => {
                    let team = quoted(&row.team);
                    self.report(place, format!("{team} would have more than the {MOST_CARDS_A_TEAM} cards that a team may import."));
                }
                Ok((roster, card)) => {
                    roster.extend(std::iter::repeat_n(set.template(card), row.copies.into()))
                }
                Err(message) => self.report(place, message),
            }
        }
        for (team, mut roster) in rosters {
            // Wherever they are now: a card that the team has since sold is not given to it again.
            let given = "SELECT template_id FROM card_transfers JOIN cards ON cards.id = card_id WHERE to_team_id = $1 AND reason = 'import'";
            for given in sql::column::<TemplateId>(self.txn, given, [team.into()]).await? {
                if let Some(index) = roster.iter().position(|template| template.id == given) {
                    roster.remove(index);
                }
            }
            if !roster.is_empty() {
                self.done.cards_added += roster.len();
                let copies = roster
                    .into_iter()
                    .map(|template| NewCard::of(CardId::generate(), template.clone()));
                cards::issue(
                    self.txn,
                    team,
                    Origin::Import,
                    copies.collect(),
                    self.app.clock.now(),
                )
                .await?;
                decks::keep_roster_deck(self.app, self.txn, team, self.league).await?;
                if decks::usual(self.txn, team).await?.is_none() {
                    let name = crate::teams::get(self.txn, team).await?.name;
                    self.done
                        .notes
                        .push(format!("The cards of {} make no legal deck.", quoted(&name)));
                }
            }
        }
        Ok(())
    }
}
