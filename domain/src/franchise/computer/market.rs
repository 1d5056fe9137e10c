//! What a player or a pick is worth to any team of a league, whoever else it has.

use crate::{
    franchise::{Player, player::RatedCard, slots},
    league::LeagueRules,
};

/// The going price of a point is looked for below this, in runs a game.
const HIGHEST_GOING_PRICE: f64 = 0.01;
const PRICE_STEPS: usize = 12;

/// The players of a league's set, ranked by what they give for their points.
pub struct Market<'r> {
    rules: &'r LeagueRules,
    teams: usize,
    /// The price of a point at which the best players together just fill every team's cap.
    price: f64,
    /// Every player's worth at that price, from the best.
    net_worths: Vec<f64>,
}

impl<'r> Market<'r> {
    pub fn new(rules: &'r LeagueRules, teams: usize, players: &[Player]) -> Self {
        let mut market = Self {
            rules,
            teams,
            price: 0.0,
            net_worths: Vec::new(),
        };
        if let Some(cap) = rules.deck.points_cap {
            let mut too_high = HIGHEST_GOING_PRICE;
            let mut too_low = 0.0;
            for _ in 0..PRICE_STEPS {
                market.price = f64::midpoint(too_low, too_high);
                if market.points_of_regulars(players) > u64::from(cap) * teams as u64 {
                    too_low = market.price;
                } else {
                    too_high = market.price;
                }
            }
        }
        market.net_worths = market
            .ranked(players)
            .into_iter()
            .map(|(net_worth, _)| net_worth)
            .collect();
        market
    }

    fn regulars(&self) -> usize {
        self.teams * self.rules.deck.max_cards
    }

    fn points_of_regulars(&self, players: &[Player]) -> u64 {
        let regulars = self.ranked(players).into_iter().take(self.regulars());
        regulars
            .map(|(_, player)| u64::from(player.main_card().points))
            .sum()
    }

    fn ranked<'a>(&self, players: &'a [Player]) -> Vec<(f64, &'a Player)> {
        let mut ranked: Vec<_> = players
            .iter()
            .map(|player| (self.net_worth(player), player))
            .collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        ranked
    }

    pub(super) fn net_worth(&self, player: &Player) -> f64 {
        let net = |rated: &RatedCard| {
            slots::talent(rated, self.rules) - self.price * f64::from(rated.card.points)
        };
        player
            .rated_cards()
            .iter()
            .map(net)
            .fold(f64::MIN, f64::max)
    }

    fn net_worth_at(&self, rank: usize) -> f64 {
        self.net_worths
            .get(rank)
            .or(self.net_worths.last())
            .copied()
            .unwrap_or(0.0)
    }

    fn above_free_agents(&self, net_worth: f64) -> f64 {
        (net_worth - self.net_worth_at(self.regulars())).max(0.0)
    }

    /// The runs a game by which the player beats the best who is nobody's regular.
    pub fn worth_of(&self, player: &Player) -> f64 {
        self.above_free_agents(self.net_worth(player))
    }

    /// The worth of the player whom a pick is likely to bring, from the middle of its round.
    pub fn worth_of_pick(&self, year: i32, round: u8) -> f64 {
        let kept = if year > 1 {
            self.rules.roster.keepers
        } else {
            0
        };
        let rounds_before = usize::from(kept) + usize::from(round.saturating_sub(1));
        self.above_free_agents(self.net_worth_at(rounds_before * self.teams + self.teams / 2))
    }
}
