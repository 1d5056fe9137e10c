//! The tutorial and the help topics.

use async_graphql::{Context, Enum, InputObject, Object};
use domain::tutorial::{self as guide, Guide};
use service::people::tutorial;

use super::{context::RequestContext, cost, list::List};
use crate::fault::Result;

#[derive(Default)]
pub(super) struct HelpQuery;

#[Object]
impl HelpQuery {
    /// The terms that a newcomer meets, explained.
    #[graphql(complexity = "cost::list(child_complexity)")]
    async fn help_topics(&self) -> List<HelpTopic> {
        Guide::shipped().topics.iter().map(HelpTopic).collect()
    }
}

struct HelpTopic(&'static guide::Topic);

/// A term of the game.
#[Object]
impl HelpTopic {
    /// Such as `advantage`.
    async fn key(&self) -> &str {
        &self.0.key
    }

    /// The term.
    async fn title(&self) -> &str {
        &self.0.title
    }

    /// What it means, as plain text.
    async fn text(&self) -> &str {
        &self.0.text
    }

    /// What to read next.
    #[graphql(complexity = "cost::list(child_complexity)")]
    async fn related(&self) -> List<HelpTopic> {
        let keys = self.0.related.iter();
        let topics = keys.filter_map(|key| Guide::shipped().topic(key));
        topics.map(HelpTopic).collect()
    }
}

pub(super) struct Tutorial(pub entity::tutorial::Model);

/// A user's way through the tutorial. A front end shows the first step that is not done and whose trigger holds.
#[Object]
impl Tutorial {
    /// Whether they have asked to see no more of it.
    async fn is_skipped(&self) -> bool {
        self.0.is_skipped
    }

    /// Every step, in order.
    #[graphql(complexity = "cost::list(child_complexity)")]
    async fn steps(&self) -> List<TutorialStep> {
        let steps = Guide::shipped().steps.iter();
        steps
            .map(|step| TutorialStep {
                step,
                is_done: self.0.done.contains(&step.key),
            })
            .collect()
    }
}

struct TutorialStep {
    step: &'static guide::Step,
    is_done: bool,
}

/// One thing that a newcomer is told.
#[Object]
impl TutorialStep {
    /// For `tutorialStepComplete`.
    async fn key(&self) -> &str {
        &self.step.key
    }

    /// Its heading.
    async fn title(&self) -> &str {
        &self.step.title
    }

    /// What it says, as plain text.
    async fn text(&self) -> &str {
        &self.step.text
    }

    /// When it matters.
    async fn trigger(&self) -> TutorialTrigger {
        self.step.trigger.into()
    }

    /// What completes it.
    async fn completion(&self) -> TutorialCompletion {
        self.step.completion.into()
    }

    /// The help that says more. Null if there is none.
    async fn topic(&self) -> Option<HelpTopic> {
        let key = self.step.topic.as_ref()?;
        Guide::shipped().topic(key).map(HelpTopic)
    }

    /// Whether the user has completed it.
    async fn is_done(&self) -> bool {
        self.is_done
    }
}

/// When a step is shown. Later releases add values.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "guide::Trigger")]
enum TutorialTrigger {
    /// Where games are started.
    AtHome,
    /// The user's side is asked a DEFENCE decision.
    ToPitch,
    /// It is asked an OFFENCE decision.
    ToBat,
    /// A play has been made in their game.
    AfterAPlay,
    /// They are batting with a runner on.
    RunnerOnBase,
    /// Their pitcher is tired.
    PitcherTired,
    /// Their game is past its first inning.
    InningOver,
    /// Their game is completed.
    GameOver,
    /// Where packs are bought and opened.
    AtPacks,
    /// They have just opened one.
    PackOpened,
    /// They are editing a deck.
    EditingADeck,
}

/// What completes a step. Later releases add values.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "guide::Completion")]
enum TutorialCompletion {
    /// The user says that they have read it.
    Read,
    /// They are in a game that has started.
    GameStarted,
    /// They answer a decision while it is shown.
    Decided,
    /// They open a pack.
    PackOpened,
    /// They save a deck.
    DeckSaved,
}

#[derive(Default)]
pub(super) struct TutorialMutation;

#[Object]
impl TutorialMutation {
    /// Marks a step done. Repeating it changes nothing.
    async fn tutorial_step_complete(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: TutorialStepCompleteInput,
    ) -> Result<TutorialStepCompletePayload> {
        let result = tutorial::complete(context.app(), context.signed_in()?, &input.key).await;
        TutorialStepCompletePayload::of(result.map(Tutorial))
    }

    /// Skips the rest of the tutorial, or starts it again.
    async fn tutorial_set(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: TutorialSetInput,
    ) -> Result<TutorialSetPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let progress = match input.action {
            TutorialAction::Skip => tutorial::skip(app, viewer).await,
            TutorialAction::Reset => tutorial::reset(app, viewer).await,
        };
        TutorialSetPayload::of(progress.map(Tutorial))
    }
}

/// A step that is done.
#[derive(InputObject)]
struct TutorialStepCompleteInput {
    /// The step's key.
    key: String,
}

/// A change to the whole tutorial.
#[derive(InputObject)]
struct TutorialSetInput {
    /// Which.
    action: TutorialAction,
}

/// A change to the whole tutorial.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
enum TutorialAction {
    /// Show no more of it.
    Skip,
    /// Mark every step as not done, and show it again.
    Reset,
}

payload! {
    /// The result of `tutorialStepComplete`.
    TutorialStepCompletePayload {
        /// The tutorial afterwards.
        tutorial: Tutorial,
    }
}

payload! {
    /// The result of `tutorialSet`.
    TutorialSetPayload {
        /// The tutorial afterwards.
        tutorial: Tutorial,
    }
}
