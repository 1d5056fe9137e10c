//! The mutations by which a commissioner ends, pauses or carries over a game.

use async_graphql::{Context, ID, InputObject, Object};
use domain::game::{BattingSlot, CarryOver, PerSide, SideSoFar};
use service::{
    Code, games,
    league_life::carry_over::{self, SideInSituation, Situation},
};

use super::{
    Game,
    enums::{Base, Half},
};
use crate::{
    fault::Result,
    schema::{
        context::{RequestContext, parse_id, parse_ids},
        decks::{LineupEntryInput, lineup_edit},
    },
};

#[derive(Default)]
pub(in crate::schema) struct GameCommissionerMutation;

#[Object]
impl GameCommissionerMutation {
    /// For a commissioner: ends a pending or active game without a winner or rewards. A scheduled one is opened afresh.
    async fn game_abandon(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: GameAbandonInput,
    ) -> Result<GameAbandonPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let game = parse_id(&input.game_id);
        let game = games::abandon(app, viewer, game, &input.reason).await;
        GameAbandonPayload::of(game.map(Game))
    }

    /// For a commissioner: stops a game in play, and its clock.
    async fn game_pause(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: GamePauseInput,
    ) -> Result<GamePausePayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let game = parse_id(&input.game_id);
        let game = games::pause(app, viewer, game, &input.reason).await;
        GamePausePayload::of(game.map(Game))
    }

    /// For a commissioner: lets a paused game go on.
    async fn game_resume(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: GameResumeInput,
    ) -> Result<GameResumePayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let game = parse_id(&input.game_id);
        let game = games::resume(app, viewer, game, &input.reason).await;
        GameResumePayload::of(game.map(Game))
    }

    /// For a commissioner: starts a public ASYNC game from where it stood when it was left unfinished elsewhere.
    async fn game_carry_over(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: GameCarryOverInput,
    ) -> Result<GameCarryOverPayload> {
        let viewer = context.signed_in()?;
        let key = input.idempotency_key.clone();
        let game = async {
            carry_over::carry_over(context.app(), viewer, input.try_into()?, key.as_deref()).await
        };
        GameCarryOverPayload::of(game.await.map(Game))
    }
}

/// The game to end.
#[derive(InputObject)]
struct GameAbandonInput {
    /// The game.
    game_id: ID,
    /// Why, for the log. Up to 500 characters.
    reason: String,
}

/// The game to stop.
#[derive(InputObject)]
struct GamePauseInput {
    /// The game.
    game_id: ID,
    /// Why, for the log. Up to 500 characters.
    reason: String,
}

/// The game to go on with.
#[derive(InputObject)]
struct GameResumeInput {
    /// The game.
    game_id: ID,
    /// Why, for the log. Up to 500 characters.
    reason: String,
}

/// How a game stood, between two batters.
#[derive(InputObject)]
struct GameCarryOverInput {
    /// From 1.
    inning: u16,
    /// The half.
    half: Half,
    /// 0, 1 or 2.
    outs: u8,
    /// The men on base.
    #[graphql(default)]
    runners: Vec<CarriedRunnerInput>,
    /// The home side.
    home: CarriedSideInput,
    /// The visitors.
    away: CarriedSideInput,
    /// The fixture whose game it is, if there is one.
    fixture_id: Option<ID>,
    /// Makes a repeat of this call give the first one's result.
    idempotency_key: Option<String>,
}

/// A man on base.
#[derive(InputObject)]
struct CarriedRunnerInput {
    /// Where he stands.
    base: Base,
    /// His place in the batting side's order, from 1 to 9.
    batting_slot: u8,
}

/// How a side stood.
#[derive(InputObject)]
struct CarriedSideInput {
    /// The team.
    team_id: ID,
    /// Its deck, which must be legal. If left out, the valid deck that it changed last.
    card_ids: Option<Vec<ID>>,
    /// Its batting order now. The deck's if left out.
    lineup: Option<Vec<LineupEntryInput>>,
    /// Its man on the mound. The deck's starter if left out.
    pitcher_id: Option<ID>,
    /// Those who have left the game.
    #[graphql(default)]
    used_card_ids: Vec<ID>,
    /// Its runs.
    #[graphql(default)]
    runs: u16,
    /// Its hits.
    #[graphql(default)]
    hits: u16,
    /// The place in the order of its next batter.
    #[graphql(default = 1)]
    due_up: u8,
    /// The inning in which its pitcher came in.
    #[graphql(default = 1)]
    pitcher_since: u16,
    /// The runs that he has given up.
    #[graphql(default)]
    pitcher_runs: u16,
}

fn batting_slot(field: &str, number: u8) -> service::Result<BattingSlot> {
    BattingSlot::try_from(number)
        .map_err(|message| Code::InvalidSituation.at(field, message).into())
}

impl CarriedSideInput {
    /// Gives how the side stood on the field. A bad `dueUp` is reported under `due_up_field`.
    fn so_far(&self, due_up_field: &str) -> service::Result<SideSoFar> {
        Ok(SideSoFar {
            runs: self.runs,
            hits: self.hits,
            due_up: batting_slot(due_up_field, self.due_up)?,
            pitcher_since: self.pitcher_since,
            pitchers_runs: self.pitcher_runs,
        })
    }

    /// Gives the side's team and its cards.
    fn into_side(self) -> SideInSituation {
        SideInSituation {
            team: parse_id(&self.team_id),
            cards: self.card_ids.as_deref().map(parse_ids),
            lineup: lineup_edit(self.lineup, self.pitcher_id),
            used: parse_ids(&self.used_card_ids),
        }
    }
}

impl TryFrom<GameCarryOverInput> for Situation {
    type Error = service::Error;

    fn try_from(input: GameCarryOverInput) -> service::Result<Self> {
        let sides = PerSide {
            home: input.home.so_far("home.dueUp")?,
            away: input.away.so_far("away.dueUp")?,
        };
        let runners = input.runners.iter().map(|runner| {
            let slot = batting_slot("runners", runner.batting_slot)?;
            Ok((runner.base.into(), slot))
        });
        let so_far = CarryOver {
            inning: input.inning,
            half: input.half.into(),
            outs: input.outs,
            runners: runners.collect::<service::Result<_>>()?,
            sides,
        };
        Ok(Self {
            so_far,
            sides: PerSide {
                home: input.home.into_side(),
                away: input.away.into_side(),
            },
            fixture: input.fixture_id.as_ref().map(parse_id),
        })
    }
}

game_payloads! {
    /// The result of `gameAbandon`.
    GameAbandonPayload,
    /// The result of `gamePause`.
    GamePausePayload,
    /// The result of `gameResume`.
    GameResumePayload,
    /// The result of `gameCarryOver`.
    GameCarryOverPayload,
}
