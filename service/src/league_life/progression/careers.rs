//! Each card's career line, which grows with every game that it plays. Only its public games are in the stored one.

use std::collections::{BTreeMap, HashMap};

use domain::{
    game::{RosterSlot, Side},
    progression::Career,
    scoring::BoxScore,
};
use entity::{
    card_career::{self, Column},
    game::Visibility,
    id::CardId,
};
use sea_orm::{ColumnTrait, DatabaseTransaction, EntityTrait, QueryFilter};
use serde_json::json;

use crate::{
    App, Result,
    games::{Audience, FinishedGame, GameFilter},
    league_life::stats::{self, Counted, Group, Scope},
    platform::sql,
};

/// The career lines of these cards, over their public games. A card that has not played has none.
pub async fn careers(app: &App, cards: &[CardId]) -> Result<Vec<card_career::Model>> {
    Ok(card_career::Entity::find()
        .filter(Column::CardId.eq_any(cards.iter().copied()))
        .all(&app.db)
        .await?)
}

/// The same, with the private games that `audience` may see.
pub async fn careers_for(
    app: &App,
    cards: &[CardId],
    audience: &Audience,
) -> Result<HashMap<CardId, Career>> {
    let stored = careers(app, cards).await?.into_iter();
    let mut careers: HashMap<_, _> = stored.map(|row| (row.card_id, row.line.0)).collect();
    if *audience == Audience::Public {
        return Ok(careers);
    }
    let private = Scope {
        games: GameFilter {
            audience: audience.clone(),
            visibility: Some(Visibility::Private),
            ..GameFilter::default()
        },
        for_team: None,
        counted: Counted::AsOnLeaderboards,
    };
    let ids: Vec<_> = cards.iter().map(|card| card.0).collect();
    for (card, stats) in stats::stats_in(app, Group::Card, &ids, &private).await? {
        careers
            .entry(CardId(card))
            .or_default()
            .add(stats.games, &stats.totals);
    }
    Ok(careers)
}

/// Adds each line to its card's career. Counts of zero are left out, which halves the stored line.
///
/// A card may have changed hands since the game, so its row has a lock of its own, taken in the order of ids.
const ADD_LINES: &str = "INSERT INTO card_careers AS career (card_id, line)
    SELECT card_id, (SELECT jsonb_object_agg(key, value) FROM jsonb_each(line) WHERE value <> '0')
    FROM unnest($1::uuid[], $2::text[]::jsonb[]) AS game (card_id, line) ORDER BY card_id
    ON CONFLICT (card_id) DO UPDATE SET line = career.line || (
        SELECT jsonb_object_agg(key, value::bigint + coalesce((career.line -> key)::bigint, 0))
        FROM jsonb_each(excluded.line)
    )";

/// Adds those of `games` that are public to the career of each card that appeared in them.
pub(crate) async fn add_games<'a>(
    txn: &DatabaseTransaction,
    games: impl IntoIterator<Item = (&'a FinishedGame, &'a BoxScore)>,
) -> Result<()> {
    let mut lines: BTreeMap<CardId, Career> = BTreeMap::new();
    let is_public =
        |(game, _): &(&FinishedGame, _)| game.record.row.visibility == Visibility::Public;
    for (game, score) in games.into_iter().filter(is_public) {
        for side in Side::BOTH {
            for (&card, slot) in game.copies.cards[side].iter().zip(0..) {
                let line = lines.entry(card).or_default();
                line.add_game(&score.teams[side], RosterSlot(slot));
            }
        }
    }
    lines.retain(|_, line| line.games > 0);

    let cards: Vec<_> = lines.keys().map(|card| card.0).collect();
    let lines: Vec<_> = lines.values().map(|line| json!(line).to_string()).collect();
    sql::execute(txn, ADD_LINES, [cards.into(), lines.into()]).await?;
    Ok(())
}
