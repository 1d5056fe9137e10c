//! What a league's rules and a game's conditions do to its rewards.

use dugout_domain::{
    game::{Ending, Final, Side},
    progression::{self, Conditions, Reward, RewardRules, ScoredGame, Shortfall},
};

use crate::{
    scoring,
    shipped::{CLASSIC, DYNASTY, rules_with},
};

/// A game in which the home side has thrown a perfect game and hit 19 home runs.
fn rout(conditions: Conditions, ending: Ending, last_inning: u16) -> ScoredGame {
    ScoredGame {
        result: Final {
            winner: Side::Home,
            ending,
        },
        first_inning: 1,
        last_inning,
        score: scoring::game(&[("bottom 1", &["HR"; 19])]),
        conditions,
    }
}

#[test]
fn only_a_standard_game_gives_all_of_its_xp() {
    for (conditions, xp, coins, shortfall) in [
        (Conditions::Standard, 1100, 100, None),
        (
            Conditions::HouseRules,
            150,
            100,
            Some(Shortfall::HouseRules),
        ),
        (
            Conditions::CarriedOver,
            0,
            100,
            Some(Shortfall::CarriedOver),
        ),
        (
            Conditions::SelfSelected,
            0,
            100,
            Some(Shortfall::SelfSelected),
        ),
        (
            Conditions::SelfSelectedAgainstComputer,
            0,
            0,
            Some(Shortfall::SelfSelectedAgainstComputer),
        ),
    ] {
        let game = rout(conditions, Ending::LastOut, 9);
        let earnings = DYNASTY.rules.rewards.earnings(Side::Home, &game);
        assert_eq!(earnings.reward, Reward { xp, coins });
        assert_eq!(earnings.shortfall, shortfall);
    }
}

#[test]
fn a_league_can_pay_coins_for_an_early_concession_but_not_more_xp() {
    let lax = RewardRules {
        first_inning_that_counts: 0,
        ..RewardRules::default()
    };
    let rewards = |game: ScoredGame| Side::BOTH.map(|side| lax.earnings(side, &game).reward);
    for ending in [Ending::Concession, Ending::Forfeit] {
        assert_eq!(
            rewards(rout(Conditions::Standard, ending, 1)),
            [Reward::default(); 2]
        );
        assert_eq!(
            rewards(rout(Conditions::Standard, ending, 2)),
            [Reward { xp: 50, coins: 100 }, Reward { xp: 0, coins: 50 }]
        );
        let begun_late = ScoredGame {
            first_inning: 8,
            ..rout(Conditions::CarriedOver, ending, 8)
        };
        assert_eq!(rewards(begun_late), [Reward::default(); 2]);
    }
}

#[test]
fn the_shipped_leagues_are_standard_and_a_more_generous_one_is_not() {
    for league in [&DYNASTY, &CLASSIC] {
        assert!(league.rules.has_standard_play() && league.rules.has_standard_economy());
    }
    let with = |setting| rules_with(setting).unwrap();
    for setting in [
        "game.innings = 1",
        "game.innings = 18",
        "game.contests.going_home = 99",
        "deck.points_cap = false",
        "deck.points_cap = 9000",
        "deck.max_cards = 64",
    ] {
        assert!(!with(setting).has_standard_play(), "{setting}");
    }
    for setting in [
        "packs.cards = 200",
        "packs.quick_sell = [999, 999, 999, 999, 999]",
        "crafting.copies_for_one = 2",
        "new_team.coins = 60000",
        "rewards.win_coins = 60000",
        "rewards.games_a_day = 100",
        "gauntlet.win_coins = 60000",
        "feats.coins = 60000",
    ] {
        assert!(!with(setting).has_standard_economy(), "{setting}");
    }
}

#[test]
fn a_user_earns_xp_five_times_a_day_against_one_opponent_and_twenty_in_all() {
    assert!(progression::may_earn_game_xp(&[1; 4], &1));
    assert!(!progression::may_earn_game_xp(&[1; 5], &1));
    assert!(progression::may_earn_game_xp(&Vec::from_iter(0..19), &99));
    assert!(!progression::may_earn_game_xp(&Vec::from_iter(0..20), &99));
}
