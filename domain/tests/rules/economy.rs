//! Packs, crafting, fees, levels and a game's reward.

use dugout_domain::{
    card::Rarity::{self, *},
    economy::{CraftFault, CraftingRules, PackKind, Recipe},
    game::{Ending, Final, Side},
    progression::{self, LevelCurve, Reward},
};
use rand::{SeedableRng, rngs::ChaCha8Rng};

use crate::{scoring, shipped::DYNASTY};

#[test]
fn a_hundred_thousand_packs_of_each_kind_match_the_published_odds() {
    const PACKS: usize = 100_000;
    let rules = DYNASTY.rules.packs;
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    for kind in [PackKind::Standard, PackKind::Premium] {
        let mut counts = [0.0; 5];
        let mut paid = 0.0;
        for _ in 0..PACKS {
            for card in rules.draw(kind, &DYNASTY.set.cards, &mut rng).unwrap() {
                counts[card.rarity as usize] += 1.0;
                paid += f64::from(rules.quick_sell_price(card.rarity));
            }
        }
        let cards = (PACKS * 5) as f64;
        assert_eq!(counts.iter().sum::<f64>(), cards);
        for (rarity, count) in Rarity::ALL.into_iter().zip(counts) {
            let chance = rules.offer(kind).chance(rarity);
            let deviations =
                (count - cards * chance).abs() / (cards * chance * (1.0 - chance)).sqrt();
            assert!(
                deviations < 4.0,
                "{kind:?}: {count} {rarity:?} cards are {deviations} deviations off"
            );
        }
        assert!(
            paid / (PACKS as f64) < f64::from(rules.offer(kind).price) / 2.0,
            "quick-selling pays too well"
        );
    }
}

#[test]
fn crafting_steps_up_and_stops_at_legendary() {
    let craft = |count, rarity| {
        CraftingRules::default()
            .recipe(count, None)?
            .result(&vec![("template", rarity); count])
    };
    assert_eq!(
        [craft(3, Common), craft(5, Common), craft(5, Epic)],
        [Ok(Uncommon), Ok(Rare), Ok(Legendary)]
    );
    assert_eq!(
        [craft(3, Legendary), craft(4, Common)],
        [
            Err(CraftFault::AtMaxRarity),
            Err(CraftFault::NoRecipe(3, 5))
        ]
    );
    assert_eq!(
        Recipe::ThreeCopies.result(&[(1, Common), (1, Rare), (1, Common)]),
        Err(CraftFault::MixedRarities)
    );
    assert_eq!(
        [Uncommon, Legendary].map(|rarity| DYNASTY.rules.crafting.xp_for(rarity)),
        [75, 150]
    );
}

#[test]
fn the_fee_rounds_down_and_never_overflows() {
    assert_eq!(
        [19, 20, 39, i32::MAX].map(|price| DYNASTY.rules.market.fee(price)),
        [0, 1, 1, 107_374_182]
    );
}

#[test]
fn every_curve_starts_at_nothing_and_rises() {
    assert_eq!(
        [2, 3, 4, 10].map(|level| LevelCurve::Standard.xp_for(level).unwrap()),
        [500, 1500, 3000, 22_500]
    );
    for name in LevelCurve::NAMES {
        let curve: LevelCurve = name.parse().unwrap();
        let needed: Vec<_> = (1..=25).map(|level| curve.xp_for(level).unwrap()).collect();
        assert_eq!(needed[..2], [0, 500], "{curve:?}");
        assert!(needed.is_sorted_by(|a, b| a < b), "{curve:?}: {needed:?}");
    }
    assert!(LevelCurve::Standard.levels_gained(1, 1500).eq([2, 3]));
    assert_eq!(
        LevelCurve::Exponential.levels_gained(1, i32::MAX).last(),
        Some(36)
    );
    assert_eq!(
        [4, 5].map(progression::pack_for_level),
        [PackKind::Standard, PackKind::Premium]
    );
}

#[test]
fn a_games_reward_adds_up() {
    let score = scoring::game(&[("bottom 1", &["HR"; 19])]);
    let reward = |side, ending, inning| {
        let winner = Side::Home;
        let result = Final { winner, ending };
        DYNASTY.rules.rewards.reward(side, result, inning, &score)
    };
    // A perfect game with 27 strikeouts and 19 home runs, of which 15 strikeouts, 5 home runs and
    // 15 runs count.
    assert_eq!(
        reward(Side::Home, Ending::LastOut, 9),
        Reward {
            xp: 50 + 100 + 50 + 75 + 75 + 250 + 500,
            coins: 100
        }
    );
    assert_eq!(
        reward(Side::Away, Ending::Concession, 5),
        Reward {
            xp: 50 + 15 * 5,
            coins: 50
        }
    );
    assert_eq!(
        Side::BOTH.map(|side| reward(side, Ending::Concession, 4)),
        [Reward { xp: 50, coins: 50 }, Reward::default()]
    );
}

#[test]
fn the_achievements_file_reads() {
    for key in ["first_login", "first_trade", "first_craft"] {
        assert_eq!(progression::achievements()[key].needed, 1, "{key}");
    }
}
