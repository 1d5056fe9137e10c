//! What a newcomer is taught, and the help on the game's terms. Both are data.

use std::sync::LazyLock;

use serde::Deserialize;

/// The tutorial's steps, and the help topics.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Guide {
    /// The steps in order. Of those whose trigger holds, the first that is not done is shown.
    pub steps: Vec<Step>,
    pub topics: Vec<Topic>,
}

/// One thing that the tutorial teaches.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub key: String,
    pub title: String,
    pub text: String,
    pub trigger: Trigger,
    pub completion: Completion,
    /// The key of a topic that says more.
    pub topic: Option<String>,
}

/// The moment at which a step may be shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Trigger {
    AtHome,
    ToPitch,
    ToBat,
    AfterAPlay,
    RunnerOnBase,
    PitcherTired,
    InningOver,
    GameOver,
    AtPacks,
    PackOpened,
    EditingADeck,
}

/// What a user does to complete a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Completion {
    Read,
    GameStarted,
    Decided,
    PackOpened,
    DeckSaved,
}

/// The help on one of the game's terms.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Topic {
    pub key: String,
    pub title: String,
    pub text: String,
    /// The keys of other topics to read.
    pub related: Vec<String>,
}

impl Guide {
    /// The guide that comes with the server.
    pub fn shipped() -> &'static Self {
        static GUIDE: LazyLock<Guide> = LazyLock::new(|| {
            toml::from_str(include_str!("../../data/tutorial.toml"))
                .expect("a test reads the same file")
        });
        &GUIDE
    }

    /// The step with this key.
    pub fn step(&self, key: &str) -> Option<&Step> {
        self.steps.iter().find(|step| step.key == key)
    }

    /// The topic with this key.
    pub fn topic(&self, key: &str) -> Option<&Topic> {
        self.topics.iter().find(|topic| topic.key == key)
    }
}
