//! One team's players, as they are read.

use std::collections::HashMap;

use domain::{card::Card, franchise::Player};
use entity::{
    deck,
    id::{CardId, TeamId},
    roster_plan, roster_player,
};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter};

use crate::{
    App, Code, Error, Result, UserError,
    holdings::cards::{self, OwnedCard},
};

/// All that a franchise team holds.
#[derive(Clone)]
pub struct Roster {
    pub team: TeamId,
    pub players: Vec<RosterPlayer>,
    /// The active roster. A team has none until the draft is over.
    pub deck: Option<deck::Model>,
    pub plan: roster_plan::Model,
}

/// A player whom a team owns.
#[derive(Clone)]
pub struct RosterPlayer {
    pub player: Player,
    /// His card in the deck, or else his dearest.
    pub card: OwnedCard,
    /// A two-way player has a second.
    pub other_cards: Vec<OwnedCard>,
    pub status: RosterStatus,
    pub games_out: Option<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RosterStatus {
    Active,
    Reserve,
    Injured,
}

impl RosterPlayer {
    pub fn cards(&self) -> impl Iterator<Item = &OwnedCard> {
        [&self.card].into_iter().chain(&self.other_cards)
    }

    /// Whether any of `cards` is his. Naming one of a player's cards names the player.
    pub(crate) fn is_on_any(&self, cards: &[CardId]) -> bool {
        self.cards().any(|own| cards.contains(&own.row.id))
    }

    pub(crate) fn card_ids(&self) -> Vec<CardId> {
        self.cards().map(|card| card.row.id).collect()
    }
}

impl Roster {
    /// The players who are not on the injured list.
    pub fn fit(&self) -> Vec<&Player> {
        let fit = self
            .players
            .iter()
            .filter(|held| held.status != RosterStatus::Injured);
        fit.map(|held| &held.player).collect()
    }

    pub(crate) fn fit_copies(&self) -> Vec<Player> {
        self.fit().into_iter().cloned().collect()
    }

    pub(crate) fn player(&self, id: &str) -> Option<&RosterPlayer> {
        self.players.iter().find(|held| held.player.id() == id)
    }

    pub(crate) fn holder_of(&self, card: CardId) -> Option<&RosterPlayer> {
        self.players.iter().find(|held| held.is_on_any(&[card]))
    }

    /// The player on the card that the input's `field` names.
    pub(crate) fn named(&self, card: CardId, field: &str) -> Result<&RosterPlayer, UserError> {
        let not_owned = || UserError {
            card: Some(card),
            ..Code::CardNotOwned.at(field, "The team does not own this player.")
        };
        self.holder_of(card).ok_or_else(not_owned)
    }

    pub(super) fn printed(&self, id: CardId) -> Option<&Card> {
        let mut cards = self.players.iter().flat_map(RosterPlayer::cards);
        Some(&cards.find(|card| card.row.id == id)?.template.card.0)
    }

    /// The team's copy of a printed card.
    pub(super) fn copy_of(&self, printed: &Card) -> Option<CardId> {
        let mut cards = self.player(&printed.player)?.cards();
        Some(cards.find(|card| card.template.key == printed.key)?.row.id)
    }
}

/// The rosters of these teams, in their order.
pub async fn of_teams(app: &App, teams: &[TeamId]) -> Result<Vec<Roster>> {
    read(&app.db, teams).await
}

/// Reads rosters in four statements, however many there are.
pub(crate) async fn read(db: &impl ConnectionTrait, teams: &[TeamId]) -> Result<Vec<Roster>> {
    let ids = || teams.iter().copied();
    let owners = roster_player::Entity::find()
        .filter(roster_player::Column::TeamId.eq_any(ids()))
        .all(db)
        .await?;
    let decks = deck::Entity::find()
        .filter(deck::Column::TeamId.eq_any(ids()))
        .all(db)
        .await?;
    let cards = cards::of_teams(db, teams).await?;
    let mut plans = plans(db, teams).await?;

    let mut rosters = Vec::new();
    for &team in teams {
        let deck = decks.iter().find(|deck| deck.team_id == team);
        let cards: Vec<_> = cards
            .iter()
            .filter(|card| card.row.team_id == Some(team))
            .collect();
        let mut players = Vec::new();
        for player in Player::all_of(cards.iter().map(|card| &card.template.card.0)) {
            let owner = owners
                .iter()
                .find(|row| row.team_id == team && row.player == player.id());
            players.push(roster_player(
                player,
                &cards,
                deck,
                owner.and_then(|row| row.games_out),
            )?);
        }
        let plan = plans
            .remove(&team)
            .unwrap_or_else(|| roster_plan::Model::blank(team));
        rosters.push(Roster {
            team,
            players,
            deck: deck.cloned(),
            plan,
        });
    }
    Ok(rosters)
}

fn roster_player(
    player: Player,
    teams_cards: &[&OwnedCard],
    deck: Option<&deck::Model>,
    games_out: Option<i32>,
) -> Result<RosterPlayer> {
    let is_active =
        |card: &OwnedCard| deck.is_some_and(|deck| deck.contents.0.cards.contains(&card.row.id));
    let own = teams_cards
        .iter()
        .filter(|card| card.template.card.0.player == player.id());
    let mut other_cards: Vec<_> = own.map(|&card| card.clone()).collect();
    other_cards.sort_by_key(|card| (is_active(card), card.template.points));
    let card = other_cards
        .pop()
        .ok_or_else(|| Error::missing(player.id()))?;
    let status = match games_out {
        Some(_) => RosterStatus::Injured,
        None if is_active(&card) => RosterStatus::Active,
        None => RosterStatus::Reserve,
    };
    Ok(RosterPlayer {
        player,
        card,
        other_cards,
        status,
        games_out,
    })
}

/// The plans of those of `teams` that have one.
pub(crate) async fn plans(
    db: &impl ConnectionTrait,
    teams: &[TeamId],
) -> Result<HashMap<TeamId, roster_plan::Model>> {
    let plans = roster_plan::Entity::find()
        .filter(roster_plan::Column::TeamId.eq_any(teams.iter().copied()));
    Ok(plans
        .all(db)
        .await?
        .into_iter()
        .map(|plan| (plan.team_id, plan))
        .collect())
}
