//! Win probability added, and leverage.

use async_graphql::SimpleObject;
use domain::review;

/// How much someone moved their side's chance of winning. A game is added a moment after its other stats.
#[derive(SimpleObject)]
pub(super) struct Impact {
    /// WPA, in wins, beyond what an average man would have added. In a game that is played out, one side's batting and pitching add up to 0.5 for a win, and to -0.5 for a loss.
    win_probability_added: f64,
    /// How much hung on the mean plate appearance, where 1 is usual. Null until there has been one.
    leverage: Option<f64>,
}

impl Impact {
    pub fn new(impact: review::Impact, plate_appearances: u64) -> Self {
        let has_leverage = plate_appearances > 0 && impact.leverage > 0.0;
        Self {
            win_probability_added: impact.win_probability_added,
            leverage: has_leverage.then(|| impact.leverage / plate_appearances as f64),
        }
    }
}
