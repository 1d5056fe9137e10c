//! A franchise team's roster, picks and claims.

use std::sync::Arc;

use async_graphql::{Context, Enum, Object};
use entity::{id::CardId, player_claim};
use service::{holdings::rosters, league_life::franchises};

use crate::{
    fault::Result,
    schema::{
        cards::{Card, CardTemplate},
        cost,
        decks::{Deck, LineupEntry},
        drafts::DraftPick,
        list::List,
        loaders::{ClaimsOf, PicksOf, RosterOf, load, load_all, load_cards, load_decks},
        teams::Team,
    },
};

/// A roster of the usual size, by which a list of players is priced.
const USUAL_PLAYERS: Option<i32> = Some(32);

/// These fields are flattened into `Team`.
pub(in crate::schema) struct TeamFranchise<'a>(pub &'a Team);

#[Object]
impl TeamFranchise<'_> {
    /// Its players. Null in a collecting league.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn roster(&self, context: &Context<'_>) -> Result<Option<Roster>> {
        let team = self.0.row();
        if !load(context, team.league_id).await?.rules.is_franchise() {
            return Ok(None);
        }
        let roster = load(context, RosterOf(team.id)).await?;
        Ok(Some(Roster {
            roster,
            is_managed: self.0.if_managed(context).is_some(),
        }))
    }

    /// The picks that it holds in this draft and the next, earliest first.
    #[graphql(complexity = "cost::page(USUAL_PLAYERS, child_complexity)")]
    async fn draft_picks(&self, context: &Context<'_>) -> Result<List<DraftPick>> {
        let picks = load(context, PicksOf(self.0.row().id)).await?;
        Ok(picks.into_iter().map(DraftPick).collect())
    }

    /// Its claims, most wanted first. At most 20. Null unless the viewer manages it.
    #[graphql(complexity = "cost::list(child_complexity)")]
    async fn claims(&self, context: &Context<'_>) -> Option<Result<List<PlayerClaim>>> {
        let claims = load(context, ClaimsOf(self.0.if_managed(context)?.id)).await;
        Some(claims.map(|claims| claims.into_iter().map(PlayerClaim).collect()))
    }
}

struct Roster {
    roster: Arc<rosters::Roster>,
    is_managed: bool,
}

impl Roster {
    fn if_managed(&self) -> Option<&rosters::Roster> {
        self.is_managed.then_some(&self.roster)
    }
}

/// A franchise team's players. Who they are is public, and how they line up is not.
#[Object]
impl Roster {
    /// Every player whom it owns, by their ids.
    #[graphql(complexity = "cost::page(USUAL_PLAYERS, child_complexity)")]
    async fn players(&self) -> List<RosterPlayer<'_>> {
        self.roster.players.iter().map(RosterPlayer).collect()
    }

    /// The active roster, with the lineup against right-handers. Null until the draft is over, and unless the viewer manages the team.
    async fn deck(&self, context: &Context<'_>) -> Option<Result<Deck>> {
        let decks = load_decks(context, self.if_managed()?.team).await;
        decks.map(|mut decks| decks.pop().map(Deck)).transpose()
    }

    /// Its starters, in the order of their turns. Null unless the viewer manages the team.
    #[graphql(complexity = "cost::list(child_complexity)")]
    async fn rotation(&self, context: &Context<'_>) -> Option<Result<List<Card>>> {
        Some(load_cards(context, &self.if_managed()?.plan.rotation.0).await)
    }

    /// The lineup against left-handers. Null if it is the same as the deck's, and unless the viewer manages the team.
    #[graphql(complexity = "cost::list(child_complexity)")]
    async fn lineup_against_left(&self) -> Option<List<LineupEntry>> {
        let roster = self.if_managed()?;
        let card = |id: CardId| {
            roster
                .players
                .iter()
                .flat_map(rosters::RosterPlayer::cards)
                .find(|card| card.row.id == id)
        };
        let entries = roster.plan.lineup_against_left.as_ref()?.0.iter();
        entries
            .map(|entry| {
                Some(LineupEntry {
                    card: Card(card(entry.card)?.clone()),
                    position: entry.position.into(),
                })
            })
            .collect()
    }

    /// The players whom it has named to keep. Null if it leaves that to the computer, and unless the viewer manages the team.
    #[graphql(complexity = "cost::list(child_complexity)")]
    async fn keepers(&self, context: &Context<'_>) -> Option<Result<List<Card>>> {
        Some(load_cards(context, &franchises::keepers(self.if_managed()?)?).await)
    }

    /// Its draft queue, most wanted first. Players who have been taken stay in it. Null unless the viewer manages the team.
    #[graphql(complexity = "cost::page(USUAL_PLAYERS, child_complexity)")]
    async fn draft_queue(&self, context: &Context<'_>) -> Option<Result<List<CardTemplate>>> {
        let queued = load_all(context, &self.if_managed()?.plan.draft_queue.0).await;
        Some(queued.map(|templates| templates.into_iter().map(CardTemplate).collect()))
    }
}

struct RosterPlayer<'a>(&'a rosters::RosterPlayer);

/// A player whom a team owns.
#[Object]
impl RosterPlayer<'_> {
    /// His card in the deck, or else his dearest.
    async fn card(&self) -> Card {
        Card(self.0.card.clone())
    }

    /// A two-way player's other card. The two go together, and one of them may be active.
    async fn other_cards(&self) -> List<Card> {
        self.0.other_cards.iter().cloned().map(Card).collect()
    }

    /// Which list he is on. Until the draft is over, everyone is in RESERVE.
    async fn status(&self) -> RosterStatus {
        self.0.status.into()
    }

    /// The scheduled games that he must still miss. At 0 he is fit, and waits for a place. Null unless he is INJURED.
    async fn games_out(&self) -> Option<i32> {
        self.0.games_out
    }
}

struct PlayerClaim(player_claim::Model);

/// A secret claim that waits to be settled.
#[Object]
impl PlayerClaim {
    /// The player who is wanted.
    async fn template(&self, context: &Context<'_>) -> Result<CardTemplate> {
        Ok(CardTemplate(load(context, self.0.template_id).await?))
    }

    /// The player who is dropped if it wins.
    async fn drop(&self, context: &Context<'_>) -> Option<Result<Card>> {
        Some(load(context, self.0.drop_card_id?).await.map(Card))
    }
}

/// Which list a player is on.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "rosters::RosterStatus")]
pub(in crate::schema) enum RosterStatus {
    /// He is in the deck, under the cap.
    Active,
    /// He is outside the deck and the cap.
    Reserve,
    /// He is ruled out, and takes no other place.
    Injured,
}
