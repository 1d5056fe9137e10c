//! Reads a game's official result, and checks and words a score.

use domain::{
    competition::MOST_RUNS,
    game::{PerSide, Side},
};
use entity::{
    game_result::{Column, Entity, Model},
    id::GameId,
};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter};

use crate::{App, Code, Result};

/// The official results of these games. A game that has only just ended has none yet.
pub async fn results(app: &App, games: &[GameId]) -> Result<Vec<Model>> {
    Ok(Entity::find()
        .filter(Column::GameId.eq_any(games.iter().copied()))
        .all(&app.db)
        .await?)
}

pub(crate) fn check_score(score: PerSide<u16>) -> Result<()> {
    if score.home.max(score.away) > MOST_RUNS {
        let message = format!("A team can have at most {MOST_RUNS} runs.");
        return Err(Code::InvalidInput.at("", message).into());
    }
    Ok(())
}

/// Words a result, as in "Owls 2 at Foxes 3, a win for Foxes".
pub(crate) fn result_in_words(
    names: &PerSide<String>,
    winner: Side,
    score: PerSide<u16>,
) -> String {
    let PerSide { home, away } = names;
    format!(
        "{away} {} at {home} {}, a win for {}",
        score.away, score.home, names[winner]
    )
}
