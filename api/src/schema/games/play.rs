//! Plays and substitutions.

use std::sync::Arc;

use async_graphql::{Context, Enum, Object, SimpleObject};
use domain::{
    commentary,
    game::{self as rules, Fate},
};
use service::games::{GameRecord, forecasts};

use super::{
    enums::{Base, Half, PlayKind},
    player::{BaseRunner, GamePlayer, Players},
    values::{Score, WinProbability},
};
use crate::{
    fault::Result,
    schema::{
        cards::Position,
        context::{RequestContext, nullable},
        cost,
        list::List,
        loaders::{BroadcastOf, load},
    },
};

pub(super) struct Play {
    pub sequence: i32,
    pub play: rules::Play,
    pub players: Players,
    pub game: Arc<GameRecord>,
}

impl Play {
    fn situation(&self, situation: rules::Situation) -> Situation {
        let batting = self.play.half.batting();
        Situation {
            outs: situation.outs,
            runners: self.players.runners(batting, situation.bases),
            score: situation.score.into(),
        }
    }
}

/// Something that moved runners or made an out. A try for an extra base is a play of its own, after the hit.
#[Object]
impl Play {
    /// The number of its event.
    async fn sequence(&self) -> i32 {
        self.sequence
    }

    /// What happened.
    async fn kind(&self) -> PlayKind {
        self.play.kind.into()
    }

    /// The same in words.
    async fn commentary(&self) -> String {
        commentary::describe_play(&self.play, self.players.setup())
    }

    /// The same as a broadcast would tell it, with the score, the streaks and what is at stake. It seldom repeats a sentence in a game.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn broadcast(&self, context: &Context<'_>) -> Result<String> {
        let broadcast = load(context, BroadcastOf(self.game.clone())).await?;
        // A play that has been taken back is not in it.
        let plain = || commentary::describe_play(&self.play, self.players.setup());
        Ok(broadcast.get(&self.sequence).cloned().unwrap_or_else(plain))
    }

    /// Each side's chance after it. Null while a ranked game hides its advice.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn win_probability(&self, context: &Context<'_>) -> Option<Result<WinProbability>> {
        let found = forecasts::chance_after(context.app(), &self.game, self.sequence).await;
        nullable(found, WinProbability::of_home)
    }

    /// The inning.
    async fn inning(&self) -> u16 {
        self.play.inning
    }

    /// The half.
    async fn half(&self) -> Half {
        self.play.half.into()
    }

    /// The man at the plate.
    async fn batter(&self) -> GamePlayer {
        self.players.get(self.play.half.batting(), self.play.batter)
    }

    /// The man on the mound.
    async fn pitcher(&self) -> GamePlayer {
        let fielding = self.play.half.batting().opponent();
        self.players.get(fielding, self.play.pitcher)
    }

    /// Everyone who moved or was put out, lead runner first.
    async fn advances(&self) -> List<Advance> {
        let batting = self.play.half.batting();
        let advance = |advance: &rules::Advance| Advance {
            player: self.players.get(batting, advance.runner.player),
            from: advance.from.map(Into::into),
            to: match advance.fate {
                Fate::Safe(base) | Fate::OutAt(base) => Some(base.into()),
                _ => None,
            },
            is_out: advance.is_out(),
        };
        self.play.advances.iter().map(advance).collect()
    }

    /// Who handled the ball, in order: SHORTSTOP, SECOND_BASE, FIRST_BASE for a 6-4-3. Empty if the game names no fielders.
    async fn fielders(&self) -> Vec<Position> {
        let positions = self.play.fielders.positions();
        positions.iter().copied().map(Into::into).collect()
    }

    /// Who is charged with an error on it. Null if nobody is.
    async fn error_by(&self) -> Option<Position> {
        self.play.misplay?.error_by().map(Into::into)
    }

    /// The runs that scored.
    async fn runs(&self) -> u16 {
        self.play.runs()
    }

    /// How things stood before.
    async fn before(&self) -> Situation {
        self.situation(self.play.before)
    }

    /// How things stood afterwards.
    async fn after(&self) -> Situation {
        self.situation(self.play.after)
    }
}

/// What became of one man on a play.
#[derive(SimpleObject)]
struct Advance {
    /// The man.
    player: GamePlayer,
    /// Where he started. Null for the batter.
    from: Option<Base>,
    /// Where he was safe or out. Null for a batter who struck out or was caught on the fly.
    to: Option<Base>,
    /// Whether he was put out.
    is_out: bool,
}

/// The outs, the bases and the score.
#[derive(SimpleObject)]
struct Situation {
    /// The outs in the half.
    outs: u8,
    /// The men on base, lead runner first.
    runners: List<BaseRunner>,
    /// The score.
    score: Score,
}

/// One man's part in a lineup change.
#[derive(SimpleObject)]
pub(super) struct Substitution {
    /// The man who comes in or moves.
    player: GamePlayer,
    /// The man whose place he takes. Null if he was in the game already.
    replaces: Option<GamePlayer>,
    /// Where he bats, from 1 to 9. Null for a pitcher who does not.
    batting_slot: Option<u8>,
    #[graphql(flatten)]
    role: Role,
}

impl Substitution {
    pub fn list(
        players: &Players,
        side: rules::Side,
        substitutions: &[rules::Substitution],
    ) -> List<Self> {
        let convert = |substitution: &rules::Substitution| Self {
            player: players.get(side, substitution.player),
            replaces: substitution.replaces.map(|slot| players.get(side, slot)),
            batting_slot: substitution.slot.map(rules::BattingSlot::number),
            role: substitution.role.into(),
        };
        substitutions.iter().map(convert).collect()
    }
}

/// What a man is in the game to do.
#[derive(SimpleObject)]
#[graphql(name = "PlayerRole")]
pub(super) struct Role {
    /// To bat, to run, or to play a position.
    role: RoleKind,
    /// That position. Null for a pinch hitter or runner.
    position: Option<Position>,
}

/// Why a man is in the game.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(name = "PlayerRoleKind")]
enum RoleKind {
    /// To bat for another.
    PinchHitter,
    /// To run for another.
    PinchRunner,
    /// To play a position, pitcher and DH included.
    Fielder,
}

impl From<rules::SubstitutionRole> for Role {
    fn from(role: rules::SubstitutionRole) -> Self {
        match role {
            rules::SubstitutionRole::PinchHitter => Self {
                role: RoleKind::PinchHitter,
                position: None,
            },
            rules::SubstitutionRole::PinchRunner => Self {
                role: RoleKind::PinchRunner,
                position: None,
            },
            rules::SubstitutionRole::Fielder(position) => Self {
                role: RoleKind::Fielder,
                position: Some(position.into()),
            },
        }
    }
}
