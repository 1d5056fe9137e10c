//! Everything that can be looked up in batches, and the use case that reads each.

use std::{collections::HashMap, hash::Hash, sync::Arc};

use entity::{
    card_set, card_template, competition, fixture, game_event, game_result, game_reward,
    id::{
        CardId, CardSetId, CompetitionId, FixtureId, GameId, LeagueId, ListingId, OfferId, TeamId,
        TemplateId, UserId,
    },
    listing, team, trade_offer, user,
};
use service::{
    App,
    economy::{market, trades},
    games::{self, EventRange, GameRecord, presence},
    holdings::{
        cards::{self, OwnedCard},
        decks::{self, CheckedDeck},
        leagues::{self, League},
        ledger, teams,
    },
    league_life::{competitions, pots, progression, stats, team_changes},
    people::accounts,
};

use super::{Found, Key};

impl Key for UserId {
    type Value = user::Model;

    async fn load(app: &App, ids: &[Self]) -> Found<Self> {
        Ok(keyed(accounts::by_ids(app, ids).await?, |row| row.id))
    }
}

impl Key for TeamId {
    type Value = team::Model;

    async fn load(app: &App, ids: &[Self]) -> Found<Self> {
        Ok(keyed(teams::by_ids(app, ids).await?, |row| row.id))
    }
}

impl Key for LeagueId {
    type Value = League;

    async fn load(app: &App, ids: &[Self]) -> Found<Self> {
        Ok(keyed(leagues::by_ids(app, ids).await?, |row| row.id))
    }
}

impl Key for CardSetId {
    type Value = card_set::Model;

    async fn load(app: &App, ids: &[Self]) -> Found<Self> {
        Ok(keyed(cards::sets_by_ids(app, ids).await?, |row| row.id))
    }
}

impl Key for TemplateId {
    type Value = card_template::Model;

    async fn load(app: &App, ids: &[Self]) -> Found<Self> {
        Ok(keyed(cards::templates(app, ids).await?, |row| row.id))
    }
}

impl Key for CardId {
    type Value = OwnedCard;

    async fn load(app: &App, ids: &[Self]) -> Found<Self> {
        Ok(keyed(cards::by_ids(app, ids).await?, |card| card.row.id))
    }
}

impl Key for ListingId {
    type Value = listing::Model;

    async fn load(app: &App, ids: &[Self]) -> Found<Self> {
        Ok(keyed(market::by_ids(app, ids).await?, |row| row.id))
    }
}

impl Key for OfferId {
    type Value = trade_offer::Model;

    async fn load(app: &App, ids: &[Self]) -> Found<Self> {
        Ok(keyed(trades::by_ids(app, ids).await?, |row| row.id))
    }
}

impl Key for CompetitionId {
    type Value = competition::Model;

    async fn load(app: &App, ids: &[Self]) -> Found<Self> {
        Ok(keyed(competitions::by_ids(app, ids).await?, |row| row.id))
    }
}

impl Key for FixtureId {
    type Value = fixture::Model;

    async fn load(app: &App, ids: &[Self]) -> Found<Self> {
        Ok(keyed(
            competitions::fixtures_by_ids(app, ids).await?,
            |row| row.id,
        ))
    }
}

impl Key for EventRange {
    type Value = Vec<game_event::Model>;

    async fn load(app: &App, ranges: &[Self]) -> Found<Self> {
        let events = games::events(app, ranges).await?;
        Ok(ranges.iter().copied().zip(events).collect())
    }
}

/// Asks for the teams that a user manages.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::schema) struct TeamsOf(pub UserId);

impl Key for TeamsOf {
    type Value = Vec<team::Model>;

    async fn load(app: &App, keys: &[Self]) -> Found<Self> {
        let teams = teams::managed_by(app, &ids(keys, |key| key.0)).await?;
        let teams = teams.into_iter().map(|(user, team)| (Self(user), team));
        Ok(grouped(keys, teams))
    }
}

/// Asks for a team's managers.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::schema) struct ManagersOf(pub TeamId);

impl Key for ManagersOf {
    type Value = Vec<user::Model>;

    async fn load(app: &App, keys: &[Self]) -> Found<Self> {
        let managers = teams::managers_of(app, &ids(keys, |key| key.0)).await?;
        let managers = managers.into_iter().map(|(team, user)| (Self(team), user));
        Ok(grouped(keys, managers))
    }
}

/// Asks for a team's balance.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::schema) struct CoinsOf(pub TeamId);

impl Key for CoinsOf {
    type Value = i32;

    async fn load(app: &App, keys: &[Self]) -> Found<Self> {
        let balances = ledger::balances(app, &ids(keys, |key| key.0)).await?;
        Ok(balances
            .into_iter()
            .map(|(id, value)| (Self(id), value))
            .collect())
    }
}

/// Asks for a team's decks.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::schema) struct DecksOf(pub TeamId);

impl Key for DecksOf {
    type Value = Vec<CheckedDeck>;

    async fn load(app: &App, keys: &[Self]) -> Found<Self> {
        let decks = decks::of_teams(app, &ids(keys, |key| key.0)).await?;
        let decks = decks.into_iter().map(|deck| (Self(deck.team.id), deck));
        Ok(grouped(keys, decks))
    }
}

/// Asks whether a team's last manager has deleted their account.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::schema) struct IsClosed(pub TeamId);

impl Key for IsClosed {
    type Value = bool;

    async fn load(app: &App, keys: &[Self]) -> Found<Self> {
        let closed = teams::closed_among(app, &ids(keys, |key| key.0)).await?;
        Ok(keys
            .iter()
            .map(|&key| (key, closed.contains(&key.0)))
            .collect())
    }
}

/// Asks whether a team has started a game.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::schema) struct HasPlayed(pub TeamId);

impl Key for HasPlayed {
    type Value = bool;

    async fn load(app: &App, keys: &[Self]) -> Found<Self> {
        let played = team_changes::having_played(app, &ids(keys, |key| key.0)).await?;
        Ok(keys
            .iter()
            .map(|&key| (key, played.contains(&key.0)))
            .collect())
    }
}

/// Asks for the name that tells a team from the others in its league.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::schema) struct DistinctNameOf(pub TeamId);

impl Key for DistinctNameOf {
    type Value = String;

    async fn load(app: &App, keys: &[Self]) -> Found<Self> {
        let names = teams::distinct_names(app, &ids(keys, |key| key.0)).await?;
        Ok(names
            .into_iter()
            .map(|(id, value)| (Self(id), value))
            .collect())
    }
}

/// Asks for a card's active listing.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::schema) struct ListingOf(pub CardId);

impl Key for ListingOf {
    type Value = listing::Model;

    async fn load(app: &App, keys: &[Self]) -> Found<Self> {
        let listings = market::active_for(app, &ids(keys, |key| key.0)).await?;
        Ok(keyed(listings, |listing| Self(listing.card_id)))
    }
}

/// Asks for the fee that was paid on a sale.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::schema) struct FeeOf(pub ListingId);

impl Key for FeeOf {
    type Value = i32;

    async fn load(app: &App, keys: &[Self]) -> Found<Self> {
        let fees = market::fees_paid(app, &ids(keys, |key| key.0)).await?;
        let fee = |listing| fees.get(&listing).copied().unwrap_or(0);
        Ok(keys.iter().map(|&key| (key, fee(key.0))).collect())
    }
}

/// Asks for the copies that a card was crafted from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::schema) struct ParentsOf(pub CardId);

impl Key for ParentsOf {
    type Value = Vec<OwnedCard>;

    async fn load(app: &App, keys: &[Self]) -> Found<Self> {
        let parents = cards::parents(app, &ids(keys, |key| key.0)).await?;
        let parents = parents
            .into_iter()
            .filter_map(|card| Some((Self(card.row.crafted_into?), card)));
        Ok(grouped(keys, parents))
    }
}

/// Asks for a game, if it is public.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::schema) struct PublicGame(pub GameId);

impl Key for PublicGame {
    type Value = Arc<GameRecord>;

    async fn load(app: &App, keys: &[Self]) -> Found<Self> {
        let games = games::public(app, &ids(keys, |key| key.0)).await?;
        Ok(keyed(games, |game| Self(game.row.id)))
    }
}

/// Asks what a game paid its sides.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::schema) struct RewardsOf(pub GameId);

impl Key for RewardsOf {
    type Value = Vec<game_reward::Model>;

    async fn load(app: &App, keys: &[Self]) -> Found<Self> {
        let rewards = progression::rewards(app, &ids(keys, |key| key.0)).await?;
        let rewards = rewards.into_iter().map(|row| (Self(row.game_id), row));
        Ok(grouped(keys, rewards))
    }
}

/// Asks who is at a game.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::schema) struct PresenceOf(pub GameId);

impl Key for PresenceOf {
    type Value = presence::Presence;

    async fn load(app: &App, keys: &[Self]) -> Found<Self> {
        let games = presence::of_games(app, &ids(keys, |key| key.0)).await?;
        Ok(games
            .into_iter()
            .map(|(id, value)| (Self(id), value))
            .collect())
    }
}

/// Asks for a game's official result.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::schema) struct ResultOf(pub GameId);

impl Key for ResultOf {
    type Value = game_result::Model;

    async fn load(app: &App, keys: &[Self]) -> Found<Self> {
        let results = stats::results(app, &ids(keys, |key| key.0)).await?;
        Ok(keyed(results, |row| Self(row.game_id)))
    }
}

/// Asks for a game's prediction pots.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::schema) struct PotsOf(pub GameId);

impl Key for PotsOf {
    type Value = entity::pots::Model;

    async fn load(app: &App, keys: &[Self]) -> Found<Self> {
        let pots = pots::of_games(app, &ids(keys, |key| key.0)).await?;
        Ok(keyed(pots, |row| Self(row.game_id)))
    }
}

pub(super) fn ids<K, Id>(keys: &[K], id: impl Fn(&K) -> Id) -> Vec<Id> {
    keys.iter().map(id).collect()
}

/// Files each row under its key.
pub(super) fn keyed<K: Hash + Eq, V>(
    rows: impl IntoIterator<Item = V>,
    key: impl Fn(&V) -> K,
) -> HashMap<K, V> {
    rows.into_iter().map(|row| (key(&row), row)).collect()
}

/// Gathers the rows that have one key. Each of `keys` gets a list, if only an empty one.
pub(super) fn grouped<K: Copy + Hash + Eq, V>(
    keys: &[K],
    rows: impl IntoIterator<Item = (K, V)>,
) -> HashMap<K, Vec<V>> {
    let mut groups: HashMap<_, _> = keys.iter().map(|&key| (key, Vec::new())).collect();
    for (key, row) in rows {
        groups.entry(key).or_default().push(row);
    }
    groups
}
