//! Each completed game's review. A job stores it, and until then it is worked out for whoever asks.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use domain::{
    game::{Decider, Half, PerSide, Side},
    review::{self, Review, ReviewedChoice, ReviewedPlay},
};
use entity::{costly_choice, game_review, id::GameId, manager_review};
use moka::sync::Cache;
use sea_orm::{
    ColumnTrait, DatabaseTransaction, EntityTrait, IntoActiveModel, QueryFilter, QueryOrder,
    TransactionTrait,
};
use tokio::sync::OnceCell;

use super::{
    lines,
    totals::{self, Addition},
};
use crate::{
    App, Result,
    games::FinishedGame,
    platform::{cores::Cores, sql},
};

const UNSTORED_REVIEWS_KEPT: u64 = 200;

/// A game's review, with each side's costliest choices.
pub struct GameReview {
    pub review: Review,
    /// The win probability that each side gave up against its best options.
    pub costs: PerSide<f64>,
    /// The costliest come first.
    pub costly_choices: Vec<costly_choice::Model>,
}

/// A review that has just been worked out. It is `None` if the game's record is not what today's rules give.
type WorkedOut = Option<(Arc<GameReview>, Vec<manager_review::Model>)>;

pub(crate) struct Reviews {
    job_cores: Cores,
    reader_cores: Cores,
    /// Readers who come ahead of the job share one working out.
    unstored: Cache<GameId, Arc<OnceCell<Option<Arc<GameReview>>>>>,
}

impl Default for Reviews {
    fn default() -> Self {
        Self {
            job_cores: Cores::one().at_low_priority(),
            reader_cores: Cores::one().at_low_priority(),
            unstored: Cache::new(UNSTORED_REVIEWS_KEPT),
        }
    }
}

/// The reviews of these completed games. One that today's rules cannot replay is left out.
pub async fn of_games(app: &App, games: &[GameId]) -> Result<HashMap<GameId, Arc<GameReview>>> {
    let mut found = stored(app, games).await?;
    for &id in games {
        if !found.contains_key(&id)
            && let Some(review) = unstored(app, id).await?
        {
            found.insert(id, review);
        }
    }
    Ok(found)
}

async fn unstored(app: &App, id: GameId) -> Result<Option<Arc<GameReview>>> {
    let reviews = &app.league_life.reviews;
    let work_out = async || {
        let game = FinishedGame::get(app, id).await?;
        let worked_out = app
            .in_readers_turn(reviews.reader_cores.run(move || work_out(&game)))
            .await?;
        Ok(worked_out.map(|(review, _)| review))
    };
    reviews
        .unstored
        .get_with(id, Arc::default)
        .get_or_try_init(work_out)
        .await
        .cloned()
}

async fn stored(app: &App, games: &[GameId]) -> Result<HashMap<GameId, Arc<GameReview>>> {
    let rows = game_review::Entity::find()
        .filter(game_review::Column::GameId.eq_any(games.iter().copied()));
    let rows = rows.all(&app.db).await?;
    let choices = costly_choice::Entity::find()
        .filter(costly_choice::Column::GameId.eq_any(games.iter().copied()))
        .order_by_desc(costly_choice::Column::Cost)
        .all(&app.db)
        .await?;
    let of_row = |row: game_review::Model| {
        let own = choices
            .iter()
            .filter(|choice| choice.game_id == row.game_id);
        (
            row.game_id,
            Arc::new(GameReview::from_row(&row, own.cloned().collect())),
        )
    };
    Ok(rows.into_iter().map(of_row).collect())
}

impl GameReview {
    fn from_row(row: &game_review::Model, costly_choices: Vec<costly_choice::Model>) -> Self {
        let plays = row.sequences.iter().zip(&row.chances).zip(&row.leverages);
        let plays = plays.map(|((&sequence, &chance), &leverage)| ReviewedPlay {
            sequence,
            chance_after: chance.into(),
            leverage: leverage.into(),
        });
        Self {
            review: Review {
                opening: row.opening,
                dice: row.dice,
                decisions: PerSide {
                    home: row.home_decisions,
                    away: row.away_decisions,
                },
                plays: plays.collect(),
            },
            costs: PerSide {
                home: row.home_cost,
                away: row.away_cost,
            },
            costly_choices,
        }
    }

    fn to_row(&self, game_id: GameId) -> game_review::Model {
        let Review {
            opening,
            dice,
            decisions,
            plays,
        } = &self.review;
        game_review::Model {
            game_id,
            opening: *opening,
            dice: *dice,
            home_decisions: decisions.home,
            away_decisions: decisions.away,
            home_cost: self.costs.home,
            away_cost: self.costs.away,
            sequences: plays.iter().map(|play| play.sequence).collect(),
            chances: plays.iter().map(|play| play.chance_after as f32).collect(),
            leverages: plays.iter().map(|play| play.leverage as f32).collect(),
        }
    }
}

fn work_out(game: &FinishedGame) -> WorkedOut {
    let record: Vec<_> = game
        .history
        .iter()
        .map(|row| (row.sequence, &row.event.0))
        .collect();
    let (review, choices) = Review::of(game.copies.setup.clone(), &record)?;
    let cost_to = |side| {
        choices
            .iter()
            .filter(|choice| choice.side == side)
            .fold(0.0, |sum, choice| sum + choice.cost)
    };

    let mut costly: Vec<_> = Side::BOTH
        .into_iter()
        .flat_map(|side| review::costliest(&choices, side))
        .collect();
    costly.sort_by(|one, other| other.cost.total_cmp(&one.cost));
    let review = GameReview {
        review,
        costs: PerSide::from_fn(cost_to),
        costly_choices: costly
            .into_iter()
            .filter_map(|choice| costly_row(game.id(), choice))
            .collect(),
    };
    Some((Arc::new(review), by_manager(game, &choices)))
}

fn costly_row(game_id: GameId, choice: &ReviewedChoice) -> Option<costly_choice::Model> {
    let (chosen, better) = choice.labels.clone()?;
    Some(costly_choice::Model {
        game_id,
        sequence: choice.sequence,
        is_home: choice.side == Side::Home,
        inning: choice.inning.into(),
        is_bottom: choice.half == Half::Bottom,
        is_by_manager: choice.by == Decider::Manager,
        cost: choice.cost,
        chosen,
        better,
    })
}

/// What the decisions cost that each user made in person.
fn by_manager(game: &FinishedGame, choices: &[ReviewedChoice]) -> Vec<manager_review::Model> {
    let authors: HashMap<_, _> = game
        .history
        .iter()
        .map(|row| (row.sequence, row.user_id))
        .collect();
    let mut managers = BTreeMap::new();
    for choice in choices
        .iter()
        .filter(|choice| choice.by == Decider::Manager)
    {
        let Some(&Some(user_id)) = authors.get(&choice.sequence) else {
            continue;
        };
        let manager = managers.entry(user_id).or_insert(manager_review::Model {
            game_id: game.id(),
            user_id,
            ended_at: game.ended_at,
            decisions: 0,
            cost: 0.0,
        });
        manager.decisions += 1;
        manager.cost += choice.cost;
    }
    managers.into_values().collect()
}

/// Reviews each of these games once, however often it runs. One that fails holds up no other.
pub async fn store(app: &App, games: &[GameId]) -> Result<()> {
    let mut outcome = Ok(());
    for &id in games {
        outcome = outcome.and(store_one(app, id).await);
    }
    outcome
}

async fn store_one(app: &App, id: GameId) -> Result<()> {
    if game_review::Entity::find_by_id(id)
        .one(&app.db)
        .await?
        .is_some()
    {
        return Ok(());
    }
    // The demo deletes its old games.
    let Some(game) = FinishedGame::find(app, id).await? else {
        return Ok(());
    };
    let with_review = move || (work_out(&game), game);
    let (worked_out, game) = app.league_life.reviews.job_cores.run(with_review).await?;

    let txn = app.db.begin().await?;
    let lock = "SELECT FROM game_results WHERE game_id = $1 FOR KEY SHARE";
    if sql::count(&txn, lock, [id.into()]).await? == 0 {
        return Ok(());
    }
    let has_new_splits = lines::fill_in_splits(&txn, &game).await?;
    let has_new_impacts = match worked_out {
        Some((review, managers)) => insert(&txn, &game, &review, managers).await?,
        None => false,
    };
    let addition = match (has_new_splits, has_new_impacts) {
        (true, true) => Addition::SplitsAndImpacts,
        (true, false) => Addition::Splits,
        (false, true) => Addition::Impacts,
        (false, false) => return Ok(()),
    };
    totals::add_to_kept_totals(&txn, &[id], addition).await?;
    Ok(txn.commit().await?)
}

/// Gives false if another worker has stored the review first.
async fn insert(
    txn: &DatabaseTransaction,
    game: &FinishedGame,
    review: &GameReview,
    managers: Vec<manager_review::Model>,
) -> Result<bool> {
    if !sql::insert_if_absent(txn, review.to_row(game.id()).into_active_model()).await? {
        return Ok(false);
    }
    let choices = review
        .costly_choices
        .iter()
        .cloned()
        .map(IntoActiveModel::into_active_model);
    costly_choice::Entity::insert_many(choices)
        .exec_without_returning(txn)
        .await?;
    let managers = managers.into_iter().map(IntoActiveModel::into_active_model);
    manager_review::Entity::insert_many(managers)
        .exec_without_returning(txn)
        .await?;
    lines::write_impacts(txn, game, &review.review).await?;
    Ok(true)
}
