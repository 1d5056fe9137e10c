//! A finished game's luck and skill.

use std::{collections::HashMap, sync::Arc};

use async_graphql::{Context, Object, SimpleObject};
use domain::{
    game::{self as rules, Event},
    review::{self, Role},
};
use entity::costly_choice;
use service::{
    games::{EventRange, GameRecord},
    league_life::stats::reviews,
};

use super::{
    Side,
    enums::Half,
    play::Play,
    player::{GamePlayer, Players},
};
use crate::{
    fault::Result,
    schema::{cost, list::List, loaders::load},
};

pub(super) struct GameReview {
    pub found: Arc<reviews::GameReview>,
    pub game: Arc<GameRecord>,
}

impl GameReview {
    /// The game's plays, by their sequences.
    async fn recorded_plays(&self, context: &Context<'_>) -> Result<HashMap<i32, rules::Play>> {
        let rows = load(context, EventRange::for_scoring(&self.game)).await?;
        let plays = rows.into_iter().filter_map(|row| match row.event.0 {
            Event::Played(play) => Some((row.sequence, play)),
            _ => None,
        });
        Ok(plays.collect())
    }

    async fn with_plays(
        &self,
        context: &Context<'_>,
        swings: Vec<(review::ReviewedPlay, f64)>,
    ) -> Result<List<ReviewedPlay>> {
        let mut plays = self.recorded_plays(context).await?;
        let with_play = |(reviewed, change): (review::ReviewedPlay, f64)| {
            Some(ReviewedPlay {
                play: Play {
                    sequence: reviewed.sequence,
                    play: plays.remove(&reviewed.sequence)?,
                    players: Players::of(&self.game)?,
                    game: self.game.clone(),
                },
                home_chance: reviewed.chance_after,
                change,
                leverage: reviewed.leverage,
            })
        };
        Ok(swings.into_iter().filter_map(with_play).collect())
    }
}

/// Where a game's result on the field came from, in the home side's win probability. `opening`, `dice`, `homeDecisions` and `awayDecisions` add up to 1 if it won, and else to 0.
#[Object]
impl GameReview {
    /// The home side's chance at the first pitch, from the cards.
    async fn opening(&self) -> f64 {
        self.found.review.opening
    }

    /// What the dice added to it.
    async fn dice(&self) -> f64 {
        self.found.review.dice
    }

    /// What the home side's decisions added to it, over those that the forecast expected. A concession or a forfeit is the loser's decision.
    async fn home_decisions(&self) -> f64 {
        self.found.review.decisions.home
    }

    /// What the visitors' decisions added to it. It is negative if they did well.
    async fn away_decisions(&self) -> f64 {
        self.found.review.decisions.away
    }

    /// How much of its own chance the home side gave up, against its best option each time. Never negative.
    async fn home_cost(&self) -> f64 {
        self.found.costs.home
    }

    /// The same for the visitors.
    async fn away_cost(&self) -> f64 {
        self.found.costs.away
    }

    /// Every play, in order, to draw the win probability by.
    #[graphql(complexity = "cost::page(Some(100), child_complexity)")]
    async fn plays(&self, context: &Context<'_>) -> Result<List<ReviewedPlay>> {
        self.with_plays(context, self.found.review.swings().collect())
            .await
    }

    /// The five plays that moved it the most, in order.
    #[graphql(complexity = "cost::read(cost::list(child_complexity))")]
    async fn turning_points(&self, context: &Context<'_>) -> Result<List<ReviewedPlay>> {
        self.with_plays(context, self.found.review.turning_points())
            .await
    }

    /// Each side's three costliest choices at most, the costliest first.
    #[graphql(complexity = "cost::list(child_complexity)")]
    async fn costly_choices(&self) -> List<CostlyChoice> {
        self.found
            .costly_choices
            .iter()
            .cloned()
            .map(Into::into)
            .collect()
    }

    /// What each man added to his own side's chance, against an average man, the most first. A man who both batted and pitched is there twice.
    #[graphql(complexity = "cost::long_list(child_complexity)")]
    async fn players(&self, context: &Context<'_>) -> Result<List<ReviewedPlayer>> {
        let Some(players) = Players::of(&self.game) else {
            return Ok(List::empty());
        };
        let plays = self.recorded_plays(context).await?;
        let review = &self.found.review;
        let impacts = review::impacts(
            players.setup(),
            review,
            review
                .plays
                .iter()
                .filter_map(|play| plays.get(&play.sequence)),
        );
        let mut impacts = Vec::from_iter(impacts);
        impacts.sort_by_key(|&((side, slot, role), _)| {
            (side == rules::Side::Home, slot, role == Role::Pitching)
        });
        impacts.sort_by(|(_, one), (_, other)| {
            other
                .win_probability_added
                .total_cmp(&one.win_probability_added)
        });
        let player = |((side, slot, role), impact): (_, review::Impact)| ReviewedPlayer {
            player: players.get(side, slot),
            is_pitching: role == Role::Pitching,
            win_probability_added: impact.win_probability_added,
        };
        Ok(impacts.into_iter().map(player).collect())
    }
}

/// A play, with what it did to the win probability.
#[derive(SimpleObject)]
struct ReviewedPlay {
    /// The play.
    play: Play,
    /// The home side's chance after it.
    home_chance: f64,
    /// The change in that since the play before.
    change: f64,
    /// How much hung on its turn at bat, where 1 is usual.
    leverage: f64,
}

/// One man's part in a game's result.
#[derive(SimpleObject)]
struct ReviewedPlayer {
    /// The man.
    player: GamePlayer,
    /// Whether this is his work on the mound, and not at the plate and on the bases.
    is_pitching: bool,
    /// WPA.
    win_probability_added: f64,
}

/// A decision, beside a better option.
#[derive(SimpleObject)]
struct CostlyChoice {
    /// The number of its event, to open the replay at.
    sequence: i32,
    /// The side that made it.
    side: Side,
    /// The inning.
    inning: i32,
    /// The half.
    half: Half,
    /// False if the AI made it, for the computer or for an absent manager.
    is_by_manager: bool,
    /// What was chosen, as its button said.
    chosen: String,
    /// The best option, likewise.
    better: String,
    /// How much of its own chance the side gave up.
    cost: f64,
}

impl From<costly_choice::Model> for CostlyChoice {
    fn from(row: costly_choice::Model) -> Self {
        Self {
            sequence: row.sequence,
            side: if row.is_home { Side::Home } else { Side::Away },
            inning: row.inning,
            half: if row.is_bottom {
                Half::Bottom
            } else {
                Half::Top
            },
            is_by_manager: row.is_by_manager,
            chosen: row.chosen,
            better: row.better,
            cost: row.cost,
        }
    }
}
