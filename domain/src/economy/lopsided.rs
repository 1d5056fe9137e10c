//! Which deals look like a spare account being emptied. It only decides what a commissioner is
//! shown.

use chrono::TimeDelta;

use super::PackRules;
use crate::card::Rarity;

/// A team is new until it is this old, and has also completed [`NEW_FOR_GAMES`] games.
const NEW_FOR: TimeDelta = TimeDelta::days(14);
const NEW_FOR_GAMES: u64 = 5;

/// A card often sells for a few times its quick-sell price, so an honest deal may be this uneven.
const MOST_EVEN_RATIO: i64 = 5;
/// A deal that loses fewer coins than this is not worth a look, however uneven it is.
const SMALLEST_NOTABLE_LOSS: i64 = 50;

/// What one side of a deal is worth, in coins. A card counts at its quick-sell price, which no
/// manager can move.
pub fn worth(rules: PackRules, coins: i32, cards: impl IntoIterator<Item = Rarity>) -> i32 {
    let prices = cards
        .into_iter()
        .map(|rarity| i32::from(rules.quick_sell_price(rarity)));
    prices.fold(coins, i32::saturating_add)
}

/// Whether a team gave far more than it received.
pub fn is_lopsided(worth_given: i32, worth_received: i32) -> bool {
    let given = i64::from(worth_given);
    let received = i64::from(worth_received);
    given > received * MOST_EVEN_RATIO && given - received >= SMALLEST_NOTABLE_LOSS
}

/// Whether a team is young enough, or has played little enough, to be a spare account.
pub fn is_new_team(age: TimeDelta, games_completed: u64) -> bool {
    age < NEW_FOR || games_completed < NEW_FOR_GAMES
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deal_is_lopsided_past_five_to_one_and_fifty_coins() {
        assert!(is_lopsided(1000, 8));
        assert!(is_lopsided(50, 0));
        assert!(!is_lopsided(57, 8));
        assert!(is_lopsided(251, 50));
        assert!(!is_lopsided(250, 50));
        assert!(!is_lopsided(i32::MAX, i32::MAX));
    }

    #[test]
    fn neither_waiting_nor_playing_alone_makes_a_team_old() {
        assert!(is_new_team(TimeDelta::days(100), 4));
        assert!(is_new_team(TimeDelta::days(13), 100));
        assert!(!is_new_team(TimeDelta::days(14), 5));
    }
}
