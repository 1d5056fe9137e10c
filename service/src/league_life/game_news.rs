//! The news that a league's games make.

use domain::{
    commentary::{self, Story, StoryKind},
    progression::is_self_selected,
};
use entity::{
    game::Visibility,
    game_result,
    news::{Column, Entity, Kind, Model},
};
use sea_orm::{ColumnTrait, DatabaseTransaction, EntityTrait, QueryFilter};

use crate::{Result, games::FinishedGame, holdings::news};

pub(super) async fn publish(txn: &DatabaseTransaction, games: &[FinishedGame]) -> Result<()> {
    news::publish(txn, games.iter().flat_map(items_of).collect()).await
}

/// A game's news tells its score, so it stands only while the official result is the one on the field.
pub(super) async fn follow_correction(
    txn: &DatabaseTransaction,
    game: &FinishedGame,
    official: &game_result::Model,
) -> Result<()> {
    Entity::delete_many()
        .filter(Column::GameId.eq(game.id()))
        .filter(Column::Key.is_null())
        .exec(txn)
        .await?;
    if official.winner() == game.result.winner && official.score() == game.game.state().score() {
        news::publish(txn, items_of(game)).await?;
    }
    Ok(())
}

/// Only a public game between two teams is news, and not one whose results a manager selected as they liked.
fn items_of(game: &FinishedGame) -> Vec<Model> {
    let record = &game.record;
    let is_news = record.row.visibility == Visibility::Public
        && record.row.away_team_id.is_some()
        && (record.is_scheduled() || !is_self_selected(game.events()));
    if !is_news {
        return Vec::new();
    }
    let item = |story: Story| {
        let kind = match story.kind {
            StoryKind::WalkOff => Kind::WalkOff,
            StoryKind::NoHitter => Kind::NoHitter,
            StoryKind::BigGame => Kind::BigGame,
        };
        let cards = &game.copies.cards[story.side];
        Model {
            game_id: Some(game.id()),
            team_id: record.team(story.side),
            other_team_id: record.team(story.side.opponent()),
            card_id: story
                .player
                .and_then(|slot| cards.get(usize::from(slot.0)).copied()),
            ..news::item(
                record.row.league_id,
                kind,
                story.headline,
                story.text,
                game.ended_at,
            )
        }
    };
    let events: Vec<_> = game.events().collect();
    commentary::stories(&game.copies.setup, &events)
        .into_iter()
        .map(item)
        .collect()
}
