//! Prices a game's pots by simulating it.
//!
//! A manager may change decks in the lobby, so the multipliers that count are those for the cards that take the
//! field.

use std::sync::Arc;

use domain::{
    game::Setup,
    pots::{Pots, Sample, Style},
};
use entity::{
    id::GameId,
    pots::{ActiveModel, Column, Entity, Model, StoredPots},
};
use sea_orm::{ActiveValue::Set, ColumnTrait, EntityTrait, IntoActiveModel, QueryFilter};

use crate::{
    App, Error, Result,
    games::{GameRecord, lobby::scheduled},
};

/// A sample is played in pieces, so that a round of lobbies does not keep deck help from its core.
const PIECES: u64 = 16;

async fn price(app: &App, game: GameId, setup: &Arc<Setup>, earlier: Option<Pots>) -> Result<Pots> {
    // The game's own seed is a secret, so the samples are seeded from its id.
    let seed = game.0.as_u64_pair().1;
    let mut samples = [Sample::default(), Sample::default()];
    for (style, sample) in Style::BOTH.into_iter().zip(&mut samples) {
        for piece in 0..PIECES {
            let setup = setup.clone();
            let first = style.games() * piece / PIECES;
            let end = style.games() * (piece + 1) / PIECES;
            let play = move || Sample::play(&setup, style, seed, first..end);
            let played = app.simulation_cores.run(play).await?;
            sample.0.extend(played.0);
        }
    }
    Ok(Sample::price(&samples, earlier))
}

/// Prices a lobby's pots for the likely decks. A lobby in which a side has no valid deck gets no pots.
pub(super) async fn open(app: &App, record: &GameRecord) -> Result<()> {
    let Some(setup) = scheduled::likely_setup(app, record).await? else {
        return Ok(());
    };
    let pots = StoredPots(price(app, record.row.id, &setup, None).await?);
    let row = Model {
        game_id: record.row.id,
        pots,
        is_final: false,
        was_paid_by_box_score: false,
    };
    Entity::insert(row.into_active_model())
        .on_conflict_do_nothing()
        .exec_without_returning(&app.db)
        .await?;
    Ok(())
}

/// Prices the pots for the cards that took the field. Gives them as they are stored, whichever of two jobs came
/// first.
pub(super) async fn finalise(app: &App, row: Model, setup: &Arc<Setup>) -> Result<Model> {
    let pots = StoredPots(price(app, row.game_id, setup, Some(row.pots.0)).await?);
    Entity::update_many()
        .set(ActiveModel {
            pots: Set(pots),
            is_final: Set(true),
            ..Default::default()
        })
        .filter(Column::GameId.eq(row.game_id))
        .filter(Column::IsFinal.eq(false))
        .exec(&app.db)
        .await?;
    Entity::find_by_id(row.game_id)
        .one(&app.db)
        .await?
        .ok_or_else(|| Error::internal(format!("the pots of {} are gone", row.game_id)))
}
