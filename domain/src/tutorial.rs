//! What a newcomer is taught, and the help on the game's terms. Both are data.

use std::sync::LazyLock;

use serde::Deserialize;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Guide {
    /// Of those whose trigger holds, the first that is not done is shown.
    pub steps: Vec<Step>,
    pub topics: Vec<Topic>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub key: String,
    pub title: String,
    pub text: String,
    pub trigger: Trigger,
    pub completion: Completion,
    /// The key of one that says more.
    pub topic: Option<String>,
}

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Completion {
    Read,
    GameStarted,
    Decided,
    PackOpened,
    DeckSaved,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Topic {
    pub key: String,
    pub title: String,
    pub text: String,
    pub related: Vec<String>,
}

impl Guide {
    pub fn shipped() -> &'static Self {
        static GUIDE: LazyLock<Guide> = LazyLock::new(|| {
            toml::from_str(include_str!("../../data/tutorial.toml"))
                .expect("a test reads the same file")
        });
        &GUIDE
    }

    pub fn step(&self, key: &str) -> Option<&Step> {
        self.steps.iter().find(|step| step.key == key)
    }

    pub fn topic(&self, key: &str) -> Option<&Topic> {
        self.topics.iter().find(|topic| topic.key == key)
    }
}
