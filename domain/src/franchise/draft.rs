//! The order of a draft, and whom a team may pick.

use super::{DraftFormat, Player, RosterFault, RosterLimits, auction};
use crate::{
    dice::{CheckableDice, Dice, Nonce, Roll, Seed},
    league::LeagueRules,
};

/// Two teams roll the same with so many dice once in 160,000 draws.
pub const DICE_A_TEAM: usize = 4;

/// The rounds of the draft of a league's `year`, counted from 1. Keepers take the place of some.
pub fn rounds(rules: &LeagueRules, year: i32) -> u8 {
    let kept = if year > 1 { rules.roster.keepers } else { 0 };
    rules.draft.rounds.saturating_sub(kept)
}

/// The teams in the order in which they pick in `round`, counted from 1.
pub fn order_of_round<Team: Copy>(
    order: &[Team],
    format: DraftFormat,
    linear_rounds: u8,
    round: u8,
) -> Vec<Team> {
    // The last linear round is the first leg of the snake.
    let turns = round.saturating_sub(linear_rounds.max(1));
    let mut order = order.to_vec();
    if format == DraftFormat::Snake && turns % 2 == 1 {
        order.reverse();
    }
    order
}

/// Draws an order: each team rolls in turn, and the highest dice, compared one by one, pick first.
///
/// The dice are those of a game with this seed and two empty nonces, so anyone can check them.
pub fn draw_order<Team: Copy>(teams: &[Team], seed: Seed) -> Vec<(Team, [Roll; DICE_A_TEAM])> {
    let mut dice = CheckableDice {
        seed,
        home_nonce: Nonce::default(),
        away_nonce: Nonce::default(),
    };
    let mut draw = Vec::new();
    for (&team, first_die) in teams.iter().zip((0..).step_by(DICE_A_TEAM)) {
        let rolls = std::array::from_fn(|die| dice.roll(first_die + die as u32));
        draw.push((team, rolls));
    }
    draw.sort_by_key(|&(_, rolls)| std::cmp::Reverse(rolls));
    draw
}

/// One team's position in a draft.
pub struct Drafter<'d, 'a> {
    pub limits: &'d RosterLimits<'d>,
    pub roster: &'d [&'a Player],
    /// The players whom nobody owns.
    pub pool: &'d [&'a Player],
    /// The picks that the team has left, with the one that it is making.
    pub picks: usize,
}

impl<'a> Drafter<'_, 'a> {
    /// Checks that picking `player` leaves the points and picks for a legal roster.
    ///
    /// Other teams may have taken all whom this one could afford. It may then still fill its places.
    pub fn check_pick(&self, player: &'a Player) -> Result<(), RosterFault> {
        let Err(fault) = self.check_rest_of_roster(player, self.picks.saturating_sub(1)) else {
            return Ok(());
        };

        let roster = [self.roster, &[player]].concat();
        let fills_a_place = self.limits.needs(&roster).len() < self.limits.needs(self.roster).len();
        let has_room = roster.len() <= self.limits.most_players();
        let is_stuck = || {
            self.limits
                .complete(self.roster, self.pool, self.picks)
                .is_err()
        };
        if fills_a_place && has_room && is_stuck() {
            Ok(())
        } else {
            Err(fault)
        }
    }

    /// Checks that buying `player` in an auction, with `budget_after` left, leaves enough for a legal roster.
    pub fn check_bid(&self, player: &'a Player, budget_after: i32) -> Result<(), RosterFault> {
        let other_places = self.picks.saturating_sub(1);
        let purchases = auction::purchases_left(budget_after, other_places);
        // A team is excused for what others have taken from it, but not for its own spending.
        if purchases < other_places {
            self.check_rest_of_roster(player, purchases)
        } else {
            self.check_pick(player)
        }
    }

    fn check_rest_of_roster(&self, player: &'a Player, picks: usize) -> Result<(), RosterFault> {
        let roster = [self.roster, &[player]].concat();
        let mut pool = self.pool.to_vec();
        pool.retain(|other| other.id() != player.id());
        self.limits.complete(&roster, &pool, picks).map(drop)
    }

    /// The first of `wanted` whom the team may pick.
    pub fn first_legal(&self, wanted: impl IntoIterator<Item = &'a Player>) -> Option<&'a Player> {
        wanted
            .into_iter()
            .find(|player| self.check_pick(player).is_ok())
    }

    /// Some player whom the team may pick. If there is none, its pick is passed.
    pub fn any_legal(&self) -> Option<&'a Player> {
        if self.roster.len() >= self.limits.most_players() {
            return None;
        }
        // Whoever is not among the cheapest for some slot is no easier to fit than they are.
        let price = super::assignment::HIGHEST_PRICE;
        let cheapest =
            super::assignment::shortlist(self.limits.rules, &self.limits.slots, self.pool, price);
        self.first_legal(cheapest)
    }
}
