//! Batches the look-ups that resolvers make, so that a query's statements do not grow with its rows.
//!
//! Nothing is cached, so a subscription never sees old data.

use std::{collections::HashMap, hash::Hash, slice, sync::Arc};

use async_graphql::{Context, dataloader::Loader};
use domain::progression::Career;
use entity::{
    card_set, card_template, competition, fixture, game_event, game_result, game_reward,
    id::{
        CardId, CardSetId, CompetitionId, FixtureId, GameId, LeagueId, ListingId, OfferId, TeamId,
        TemplateId, UserId,
    },
    listing, team, trade_offer, user,
};
use service::{
    App, Error, accounts,
    cards::{self, OwnedCard},
    competitions,
    decks::{self, CheckedDeck},
    games::{self, EventRange, GameFilter, GameRecord},
    leagues::{self, League},
    ledger, market, presence, progression,
    stats::{self, Group},
    teams, trades,
};
use uuid::Uuid;

use super::{Lookups, cards::Card};
use crate::fault::Result;

pub(super) struct Batches(pub App);

pub(super) async fn find<K>(
    context: &Context<'_>,
    key: K,
) -> service::Result<Option<<Batches as Loader<K>>::Value>>
where
    K: Send + Sync + Hash + Eq + Clone + 'static,
    Batches: Loader<K, Error = Error>,
{
    let mut found = context
        .data_unchecked::<Lookups>()
        .load(slice::from_ref(&key))
        .await?;
    Ok(found.remove(&key))
}

/// Loads what another row refers to, which must exist.
pub(super) async fn load<K>(context: &Context<'_>, key: K) -> Result<<Batches as Loader<K>>::Value>
where
    K: Send + Sync + Hash + Eq + Clone + 'static,
    Batches: Loader<K, Error = Error>,
{
    Ok(find(context, key).await?.ok_or_else(|| {
        Error::Internal(format!("a {} leads nowhere", std::any::type_name::<K>()))
    })?)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct TeamsOf(pub UserId);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ManagersOf(pub TeamId);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct CoinsOf(pub TeamId);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct DecksOf(pub TeamId);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ListingOf(pub CardId);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct FeeOf(pub ListingId);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct IsClosed(pub TeamId);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct HasPlayed(pub TeamId);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct DistinctNameOf(pub TeamId);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ParentsOf(pub CardId);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct CareerOf(pub CardId);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct RewardsOf(pub GameId);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct PresenceOf(pub GameId);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ResultOf(pub GameId);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct PotsOf(pub GameId);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct PublicGame(pub GameId);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct StatsOf(pub (Group, GameFilter), pub Uuid);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct RecordOf(pub GameFilter, pub Uuid);

pub(super) async fn load_cards(context: &Context<'_>, ids: &[CardId]) -> Result<Vec<Card>> {
    Ok(load_all(context, ids)
        .await?
        .into_iter()
        .map(Card)
        .collect())
}

/// A team's decks come with their cards, so the look-up counts as that many things.
pub(super) async fn load_decks(context: &Context<'_>, team: TeamId) -> Result<Vec<CheckedDeck>> {
    const CARDS_IN_A_TEAMS_DECKS: usize = 50 * 26;
    let _room = context
        .data_unchecked::<Lookups>()
        .take_room(CARDS_IN_A_TEAMS_DECKS)?;
    load(context, DecksOf(team)).await
}

/// In the order of `ids`.
pub(super) async fn load_all<K>(
    context: &Context<'_>,
    ids: &[K],
) -> Result<Vec<<Batches as Loader<K>>::Value>>
where
    K: Send + Sync + Hash + Eq + Copy + 'static,
    Batches: Loader<K, Error = Error>,
{
    let mut found = context.data_unchecked::<Lookups>().load(ids).await?;
    Ok(ids.iter().filter_map(|id| found.remove(id)).collect())
}

/// Gives every key a list, if only an empty one.
fn grouped<K: Copy + Hash + Eq, V>(
    keys: &[K],
    rows: impl IntoIterator<Item = (K, V)>,
) -> HashMap<K, Vec<V>> {
    let mut groups: HashMap<_, _> = keys.iter().map(|&key| (key, Vec::new())).collect();
    rows.into_iter()
        .for_each(|(key, row)| groups.entry(key).or_default().push(row));
    groups
}

fn inner<'a, K, Id>(keys: &'a [K], id: impl Fn(&'a K) -> Id) -> Vec<Id> {
    keys.iter().map(id).collect()
}

macro_rules! loaders {
    ($($key:ty => $value:ty, |$app:ident, $keys:ident| $pairs:expr;)*) => {$(
        impl Loader<$key> for Batches {
            type Value = $value;
            type Error = Error;

            async fn load(&self, $keys: &[$key]) -> service::Result<HashMap<$key, $value>> {
                let $app = &self.0;
                Ok(HashMap::from_iter($pairs))
            }
        }
    )*};
}

loaders! {
    UserId => user::Model, |app, ids| accounts::by_ids(app, ids).await?.into_iter().map(|user| (user.id, user));
    TeamId => team::Model, |app, ids| teams::by_ids(app, ids).await?.into_iter().map(|team| (team.id, team));
    LeagueId => League, |app, ids| leagues::by_ids(app, ids).await?.into_iter().map(|league| (league.id, league));
    CardSetId => card_set::Model, |app, ids| cards::sets_by_ids(app, ids).await?.into_iter().map(|set| (set.id, set));
    EventRange => Vec<game_event::Model>, |app, ranges| ranges.iter().copied().zip(games::events(app, ranges).await?);
    CardId => OwnedCard, |app, ids| cards::by_ids(app, ids).await?.into_iter().map(|card| (card.row.id, card));
    ListingId => listing::Model, |app, ids| market::by_ids(app, ids).await?.into_iter().map(|row| (row.id, row));
    CompetitionId => competition::Model, |app, ids| competitions::by_ids(app, ids).await?.into_iter().map(|row| (row.id, row));
    FixtureId => fixture::Model, |app, ids| competitions::fixtures_by_ids(app, ids).await?.into_iter().map(|row| (row.id, row));
    PublicGame => Arc<GameRecord>, |app, keys| {
        let games = games::public(app, &inner(keys, |key| key.0)).await?;
        games.into_iter().map(|record| (PublicGame(record.row.id), record))
    };
    ListingOf => listing::Model, |app, keys| {
        let listings = market::active_for(app, &inner(keys, |key| key.0)).await?;
        listings.into_iter().map(|listing| (ListingOf(listing.card_id), listing))
    };
    OfferId => trade_offer::Model, |app, ids| trades::by_ids(app, ids).await?.into_iter().map(|row| (row.id, row));
    FeeOf => i32, |app, keys| {
        let fees = market::fees_paid(app, &inner(keys, |key| key.0)).await?;
        inner(keys, |&key| (key, fees.get(&key.0).copied().unwrap_or(0)))
    };
    IsClosed => bool, |app, keys| {
        let closed = teams::closed_among(app, &inner(keys, |key| key.0)).await?;
        inner(keys, |&key| (key, closed.contains(&key.0)))
    };
    HasPlayed => bool, |app, keys| {
        let played = teams::having_played(app, &inner(keys, |key| key.0)).await?;
        inner(keys, |&key| (key, played.contains(&key.0)))
    };
    DistinctNameOf => String, |app, keys| {
        let names = teams::distinct_names(app, &inner(keys, |key| key.0)).await?;
        names.into_iter().map(|(team, name)| (DistinctNameOf(team), name))
    };
    ParentsOf => Vec<OwnedCard>, |app, keys| {
        let parents = cards::parents(app, &inner(keys, |key| key.0)).await?;
        grouped(keys, parents.into_iter().filter_map(|card| Some((ParentsOf(card.row.crafted_into?), card))))
    };
    CareerOf => Career, |app, keys| {
        let careers = progression::careers(app, &inner(keys, |key| key.0)).await?;
        careers.into_iter().map(|row| (CareerOf(row.card_id), row.line.0))
    };
    RewardsOf => Vec<game_reward::Model>, |app, keys| {
        let rewards = progression::rewards(app, &inner(keys, |key| key.0)).await?;
        grouped(keys, rewards.into_iter().map(|row| (RewardsOf(row.game_id), row)))
    };
    PresenceOf => presence::Presence, |app, keys| {
        let games = presence::of_games(app, &inner(keys, |key| key.0)).await?;
        games.into_iter().map(|(game, presence)| (PresenceOf(game), presence))
    };
    TemplateId => card_template::Model, |app, ids| cards::templates(app, ids).await?.into_iter().map(|row| (row.id, row));
    PotsOf => entity::pots::Model, |app, keys| {
        let pots = service::pots::of_games(app, &inner(keys, |key| key.0)).await?;
        pots.into_iter().map(|row| (PotsOf(row.game_id), row))
    };
    ResultOf => game_result::Model, |app, keys| {
        let results = stats::results(app, &inner(keys, |key| key.0)).await?;
        results.into_iter().map(|row| (ResultOf(row.game_id), row))
    };
    StatsOf => stats::Stats, |app, keys| {
        let mut found = Vec::new();
        for (scope, ids) in grouped(&[], inner(keys, |key| (&key.0, key.1))) {
            let stats = stats::stats(app, scope.0, &ids, &scope.1).await?;
            found.extend(stats.into_iter().map(|(id, stats)| (StatsOf(scope.clone(), id), stats)));
        }
        found
    };
    RecordOf => stats::Record, |app, keys| {
        let mut found = Vec::new();
        for (filter, teams) in grouped(&[], inner(keys, |key| (&key.0, key.1))) {
            let records = stats::records(app, &teams, filter).await?;
            found.extend(records.into_iter().map(|(team, record)| (RecordOf(filter.clone(), team), record)));
        }
        found
    };
    CoinsOf => i32, |app, keys| {
        let balances = ledger::balances(app, &inner(keys, |key| key.0)).await?;
        balances.into_iter().map(|(team, coins)| (CoinsOf(team), coins))
    };
    TeamsOf => Vec<team::Model>, |app, keys| {
        let teams = teams::managed_by(app, &inner(keys, |key| key.0)).await?;
        grouped(keys, teams.into_iter().map(|(user, team)| (TeamsOf(user), team)))
    };
    ManagersOf => Vec<user::Model>, |app, keys| {
        let managers = teams::managers_of(app, &inner(keys, |key| key.0)).await?;
        grouped(keys, managers.into_iter().map(|(team, user)| (ManagersOf(team), user)))
    };
    DecksOf => Vec<CheckedDeck>, |app, keys| {
        let decks = decks::of_teams(app, &inner(keys, |key| key.0)).await?;
        grouped(keys, decks.into_iter().map(|deck| (DecksOf(deck.team.id), deck)))
    };
}
