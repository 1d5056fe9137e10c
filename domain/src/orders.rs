//! Standing orders: which decisions a manager wants to be asked. The bench coach takes the rest.

use serde::{Deserialize, Serialize};

use crate::{
    game::{Choice, Game},
    manager::Computer,
};

/// A decision matters if the best option adds this much win probability to the plain one's.
const WHAT_MATTERS: f64 = 0.005;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StandingOrders {
    #[default]
    Always,
    WithRunnersOn,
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
        let advice = (!self.ask_outright(game)).then(|| coach.advise(game))??;
        (self != Self::WhenItMatters || advice.gain < WHAT_MATTERS).then_some(advice.choice)
    }
}
