//! What a game and its sides are called in news, refusals and the league's log.

use domain::game::Side;
use entity::game::Mode;
use sea_orm::ConnectionTrait;

use crate::{Result, games::record::GameRecord, holdings::teams};

pub(crate) async fn of_side(
    db: &impl ConnectionTrait,
    record: &GameRecord,
    side: Side,
) -> Result<String> {
    Ok(match record.team(side) {
        Some(team) => teams::get(db, team).await?.name,
        None if record.row.mode == Mode::VsAi => "the computer".into(),
        None => "an open seat".into(),
    })
}

/// Names a game, as in "Owls at Foxes".
pub(crate) async fn of_game(db: &impl ConnectionTrait, record: &GameRecord) -> Result<String> {
    let away = of_side(db, record, Side::Away).await?;
    let home = of_side(db, record, Side::Home).await?;
    Ok(format!("{away} at {home}"))
}

/// Joins names, as in "Ruth, Gehrig and Combs".
pub(super) fn listed(names: &[&str]) -> String {
    match names {
        [earlier @ .., last] if !earlier.is_empty() => format!("{} and {last}", earlier.join(", ")),
        _ => names.concat(),
    }
}
