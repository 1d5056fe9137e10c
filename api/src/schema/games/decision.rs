//! The decision that a game is waiting for, and its options.

use async_graphql::{Context, Enum, ID, Object, SimpleObject};
use chrono::{DateTime, Utc};
use domain::{
    commentary,
    game::{self as rules, Choice},
};
use service::games::{GameRecord, forecasts};

use super::{
    enums::{Alignment, Base, DecisionKind, Side},
    play::Substitution,
    player::{GamePlayer, Players},
    values::{Contest, Selection},
};
use crate::{
    fault::Result,
    schema::{
        cards::{ChartResult, Icon},
        context::{RequestContext, nullable},
        cost,
        list::List,
    },
};

pub(super) struct Decision<'a> {
    record: &'a GameRecord,
    game: &'a rules::Game,
    players: Players,
    pending: rules::Decision,
}

impl<'a> Decision<'a> {
    pub fn of(record: &'a GameRecord) -> Option<Self> {
        let game = record.in_play()?;
        Some(Self {
            record,
            game,
            players: Players::of(record)?,
            pending: game.decision()?,
        })
    }
}

/// A question to one side. Answer it with `gameDecide`, or before a pitch with `gameSubstitute`.
#[Object]
impl Decision<'_> {
    /// New for each question.
    async fn id(&self) -> ID {
        self.record.decision_id().into()
    }

    /// What is being asked.
    async fn kind(&self) -> DecisionKind {
        self.pending.kind.into()
    }

    /// Who must answer.
    async fn side(&self) -> Side {
        self.pending.side.into()
    }

    /// When the side's time runs out; its bank is included. Null for a game without a clock.
    async fn deadline(&self) -> Option<DateTime<Utc>> {
        self.record.row.deadline
    }

    /// When the side is warned that its time is running out. Null without a clock, or with under 10 seconds to decide.
    async fn warning_at(&self) -> Option<DateTime<Utc>> {
        self.record.warning_at()
    }

    /// Whether the side has been warned. `gameState` sends the game again when this turns true.
    async fn is_running_out(&self) -> bool {
        self.record.row.is_warned
    }

    /// The dice that are to be read off a card. Null unless this is a SELECT_RESULT.
    async fn selection(&self) -> Option<Selection> {
        self.game.selection().map(Into::into)
    }

    /// The legal answers, the default first. Picking among these is enough to play a whole game.
    async fn options(&self) -> List<DecisionOption<'_>> {
        let choices = self.game.options().enumerate();
        let options = choices.map(|(index, choice)| DecisionOption {
            decision: self,
            choice,
            index,
        });
        options.collect()
    }
}

struct DecisionOption<'a> {
    decision: &'a Decision<'a>,
    choice: Choice,
    index: usize,
}

/// One legal answer.
#[Object]
impl DecisionOption<'_> {
    /// Good only for its own decision.
    async fn id(&self) -> ID {
        let decision = self.decision.record.decision_id();
        decision.option(&self.choice).0.into()
    }

    /// What sort of answer it is.
    async fn kind(&self) -> OptionKind {
        (&self.choice).into()
    }

    /// The text for its button.
    async fn label(&self) -> String {
        commentary::label(self.decision.game, &self.choice)
    }

    /// Marks the plain choice: a normal pitch, swinging away, holding. Each decision has one.
    async fn is_default(&self) -> bool {
        self.index == 0
    }

    /// The deciding side's chance of winning if it takes this option, from 0 to 1. Null while a ranked game hides its advice.
    #[graphql(complexity = "cost::forecast(0)")]
    async fn win_probability(&self, context: &Context<'_>) -> Option<Result<f64>> {
        let chances = forecasts::option_chances(context.app(), self.decision.record).await;
        let chance = chances.map(|chances| chances?.get(self.index).copied());
        nullable(chance, |chance| chance)
    }

    /// The roll that it rests on, in words, such as "65% chance to be safe (out on a roll of 14+)". Null for an option that has no contest.
    async fn odds(&self) -> Option<String> {
        commentary::odds(self.decision.game, &self.choice)
    }

    /// The pitch that a SWING_AWAY or HIT_AND_RUN faces. Null for other kinds, and when a pitcher bats.
    async fn pitch(&self) -> Option<Contest> {
        let contest = self.decision.game.pitch_contest(&self.choice);
        contest.map(Into::into)
    }

    /// Where the defence would stand. Null unless this is a PITCH.
    async fn alignment(&self) -> Option<Alignment> {
        match self.choice {
            Choice::Pitch(alignment) => Some(alignment.into()),
            _ => None,
        }
    }

    /// The result that it stands for. Null unless this is a SELECT_RESULT.
    async fn result(&self) -> Option<ChartResult> {
        match self.choice {
            Choice::Select(outcome) => Some(outcome.into()),
            _ => None,
        }
    }

    /// The icon that it uses. Null unless this is a USE_ICON.
    async fn icon(&self) -> Option<Icon> {
        match self.choice {
            Choice::UseIcon(icon, _) => Some(icon.into()),
            _ => None,
        }
    }

    /// The runners at stake on a STEAL, SEND or THROW, lead runner first, with their odds.
    async fn runners(&self) -> List<RunnerOdds> {
        let Decision { game, players, .. } = self.decision;
        let state = game.state();
        let stakes = game.stakes(&self.choice).into_iter();
        let odds = stakes.filter_map(|(from, contest)| {
            let runner = state.bases.on(from)?;
            Some(RunnerOdds {
                player: players.get(state.batting(), runner.player),
                from: from.into(),
                to: from.next().into(),
                contest: contest.into(),
            })
        });
        odds.collect()
    }

    /// Who would come in or move, if this changes the lineup.
    async fn substitutions(&self) -> List<Substitution> {
        let decision = self.decision;
        let substitutions = decision.game.substitutions(&self.choice);
        Substitution::list(&decision.players, decision.pending.side, &substitutions)
    }
}

/// A runner's try for a base.
#[derive(SimpleObject)]
struct RunnerOdds {
    /// The runner.
    player: GamePlayer,
    /// Where he stands.
    from: Base,
    /// Where he is going.
    to: Base,
    /// The roll, should he draw the throw.
    contest: Contest,
}

/// A sort of answer. Later releases add values.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
pub(super) enum OptionKind {
    /// Pitch, with some alignment.
    Pitch,
    /// Put the batter on.
    IntentionalWalk,
    /// Bring in a reliever.
    PitchingChange,
    /// Fill the field and the mound.
    FixLineup,
    /// Let the batter swing.
    SwingAway,
    /// Give up the batter to move the runners.
    Bunt,
    /// Start the runners with the pitch.
    HitAndRun,
    /// Try to steal.
    Steal,
    /// Replace the batter.
    PinchHit,
    /// Replace a runner.
    PinchRun,
    /// Keep the runners where they are.
    Hold,
    /// Try for one more base.
    Send,
    /// Throw at a runner.
    Throw,
    /// Retire the batter, and let the run score.
    TakeOutAtFirst,
    /// A change made with `gameSubstitute`. It appears in the record, and never as an option.
    Substitute,
    /// The result read off a card's image. The runners move by the rules.
    SelectResult,
    /// A result given with `gameResultDeclare`. It appears in the record, and never as an option.
    DeclareResult,
    /// Use one of a man's icons.
    UseIcon,
    /// Let the play go on with no icon used.
    KeepIcons,
}

impl From<&Choice> for OptionKind {
    fn from(choice: &Choice) -> Self {
        match choice {
            Choice::Pitch(_) => Self::Pitch,
            Choice::IntentionalWalk => Self::IntentionalWalk,
            Choice::Relieve(_) => Self::PitchingChange,
            Choice::FixLineup(_) => Self::FixLineup,
            Choice::SwingAway => Self::SwingAway,
            Choice::Bunt => Self::Bunt,
            Choice::HitAndRun => Self::HitAndRun,
            Choice::Steal(_) => Self::Steal,
            Choice::PinchHit(_) => Self::PinchHit,
            Choice::PinchRun(..) => Self::PinchRun,
            Choice::Hold => Self::Hold,
            Choice::Send(_) => Self::Send,
            Choice::ThrowAt(_) => Self::Throw,
            Choice::TakeOutAtFirst => Self::TakeOutAtFirst,
            Choice::Substitute(_) => Self::Substitute,
            Choice::Select(_) => Self::SelectResult,
            Choice::Declare(_) | Choice::Score(_) => Self::DeclareResult,
            Choice::UseIcon(..) => Self::UseIcon,
            Choice::KeepIcons => Self::KeepIcons,
        }
    }
}
