//! Standing orders: which decisions a manager wants to be asked. The bench coach takes the rest.

use serde::{Deserialize, Serialize};

use crate::{
    forecast::Forecaster,
    game::{Choice, Game},
    manager::{Advice, Computer},
};

/// A decision matters if the best option adds this much win probability to the plain one's.
const WHAT_MATTERS: f64 = 0.005;

/// When a manager wants to be asked to decide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StandingOrders {
    #[default]
    Always,
    WithRunnersOn,
    /// The manager is asked only when some option is clearly better than the plain one.
    WhenItMatters,
    Never,
}

impl StandingOrders {
    /// Whether the manager is asked without a look at the options, which takes time.
    pub fn ask_outright(self, game: &Game) -> bool {
        match self {
            Self::Always => true,
            // The coach cannot read a card's image.
            _ if game.selection().is_some() => self != Self::Never,
            Self::WithRunnersOn => !game.state().bases.is_empty(),
            Self::WhenItMatters | Self::Never => false,
        }
    }

    /// The coach's answer to the pending decision, or `None` if the manager is to be asked.
    pub fn delegate(self, game: &Game, coach: &mut Computer) -> Option<Choice> {
        if self.ask_outright(game) {
            return None;
        }
        let advice = coach.advise(game)?;
        if self == Self::WhenItMatters && matters(game, &advice) {
            return None;
        }
        Some(advice.choice)
    }
}

/// Whether the coach's choice gains enough to ask the manager.
///
/// The coach reads his opponent and the chances that a manager is shown do not, so the gain must be
/// in both.
fn matters(game: &Game, advice: &Advice) -> bool {
    advice.gain >= WHAT_MATTERS
        && shown_gain(game, &advice.choice).is_some_and(|gain| gain >= WHAT_MATTERS)
}

/// What `choice` adds to the plain choice, in the forecast that managers see.
fn shown_gain(game: &Game, choice: &Choice) -> Option<f64> {
    let plain = game.options().next()?;
    let chances = Forecaster::default().weigh(game, &[plain, choice.clone()]);
    Some(chances[1]? - chances[0]?)
}
