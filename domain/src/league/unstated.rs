//! The settings that a league's file leaves to its card set, or to its earlier version.

use toml::Table;

use super::LeagueRules;
use crate::game::ContestRules;

impl LeagueRules {
    /// Packs, the market and the gauntlet deal in copies of players, which a franchise cannot have.
    pub(super) fn turn_off_collecting_in_a_franchise(&mut self) {
        if self.is_franchise() {
            self.packs.enabled = false;
            self.market.enabled = false;
            self.gauntlet.enabled = false;
        }
    }

    /// With `game.era` on, takes the numbers of the card set. A set without any has the usual ones.
    pub fn take_era(&mut self, era: Option<ContestRules>) {
        if self.game.era {
            self.game.contests = era.unwrap_or_default();
        }
    }

    /// Keeps the rest rule of the `earlier` version, unless `source` names one.
    ///
    /// New leagues rest by workload, and an edit to something else must not change an older one.
    pub fn keep_rest_rule(&mut self, source: &str, earlier: &Self) {
        let file: Table = source.parse().unwrap_or_default();
        let stated = file.get("rest").and_then(|rest| rest.get("rule"));
        if stated.is_none() {
            self.rest.rule = earlier.rest.rule;
        }
    }
}
