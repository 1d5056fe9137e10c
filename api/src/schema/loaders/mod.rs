//! Batches the look-ups that resolvers make, so that a query's statements do not grow with its rows.
//!
//! A query looks up each thing once. Nothing else is cached, so a subscription never sees old data.

mod franchise_keys;
mod keys;
mod site_keys;
mod stat_keys;

use std::{collections::HashMap, hash::Hash, slice};

use async_graphql::Context;
use entity::{
    id::{CardId, TeamId, UserId},
    team,
};
pub(super) use franchise_keys::*;
pub(super) use keys::*;
use service::{App, Error, holdings::decks::CheckedDeck, people::accounts::Viewer};
pub(super) use site_keys::*;
pub(super) use stat_keys::*;

use super::{Lookups, cards::Card, context::RequestContext, list::List};
use crate::fault::Result;

/// Something to look up: an id, or a question about one, such as [`ManagersOf`].
pub(super) trait Key: Clone + Eq + Hash + Send + Sync + 'static {
    type Value: Clone + Send + Sync + 'static;

    /// Looks up many keys at once. A key that finds nothing is left out.
    fn load(app: &App, keys: &[Self]) -> impl Future<Output = Found<Self>> + Send;
}

/// The values of a batch of keys.
pub(super) type Found<K> = service::Result<HashMap<K, <K as Key>::Value>>;

/// Looks up something that may not exist.
pub(super) async fn find<K: Key>(
    context: &Context<'_>,
    key: K,
) -> service::Result<Option<K::Value>> {
    let mut found = lookups(context).load(slice::from_ref(&key)).await?;
    Ok(found.remove(&key))
}

/// Looks up what another row refers to, which must exist.
pub(super) async fn load<K: Key>(context: &Context<'_>, key: K) -> Result<K::Value> {
    let missing = || Error::Internal(format!("a {} leads nowhere", std::any::type_name::<K>()));
    Ok(find(context, key).await?.ok_or_else(missing)?)
}

/// Looks up several things, and gives those that exist in the order of `keys`.
pub(super) async fn load_all<K: Key>(context: &Context<'_>, keys: &[K]) -> Result<Vec<K::Value>> {
    let mut found = lookups(context).load(keys).await?;
    Ok(keys.iter().filter_map(|key| found.remove(key)).collect())
}

pub(super) async fn load_cards(context: &Context<'_>, ids: &[CardId]) -> Result<List<Card>> {
    let cards = load_all(context, ids).await?;
    Ok(cards.into_iter().map(Card).collect())
}

/// A user's teams as they may see them, oldest first. A bot's token sees only the one that it plays for.
///
/// The user is given, since after a sign-in they are not the request's viewer.
pub(super) async fn load_own_teams(
    context: &Context<'_>,
    user: UserId,
) -> Result<Vec<team::Model>> {
    let mut teams = load(context, TeamsOf(user)).await?;
    if let Some(own) = context.viewer().and_then(Viewer::bot_team) {
        teams.retain(|team| team.id == own);
    }
    Ok(teams)
}

/// A team's decks come with their cards, so the look-up counts as that many things.
pub(super) async fn load_decks(context: &Context<'_>, team: TeamId) -> Result<Vec<CheckedDeck>> {
    const MOST_DECKS: usize = 50;
    const CARDS_IN_A_DECK: usize = 26;
    let _permit = lookups(context).reserve(MOST_DECKS * CARDS_IN_A_DECK)?;
    load(context, DecksOf(team)).await
}

fn lookups<'a>(context: &Context<'a>) -> &'a Lookups {
    context.data_unchecked()
}
