//! The leagues and cards that Dugout ships.

use std::sync::{Arc, LazyLock};

use dugout_domain::{
    card::{Card, CardSet},
    deck,
    game::{PerSide, Roster, Setup},
    league::LeagueRules,
};
use rand::Rng;

pub struct League {
    pub rules: LeagueRules,
    pub set: CardSet,
}

pub static DYNASTY: LazyLock<League> = LazyLock::new(|| {
    League::load(
        include_str!("../../../data/leagues/dynasty.toml"),
        include_str!("../../../data/cards/season-2025.json"),
    )
});
pub static CLASSIC: LazyLock<League> = LazyLock::new(|| {
    League::load(
        include_str!("../../../data/leagues/classic.toml"),
        include_str!("../../../data/cards/season-2000.json"),
    )
});

impl League {
    fn load(rules: &str, set: &str) -> Self {
        Self { rules: LeagueRules::parse(rules).unwrap(), set: serde_json::from_str(set).unwrap() }
    }

    pub fn starter_pack(&self, rng: &mut impl Rng) -> Vec<&Card> {
        deck::draw_starter_pack(&self.set.cards, self.rules.starter_pack, rng).unwrap()
    }

    pub fn starter_roster(&self, rng: &mut impl Rng) -> Roster {
        deck::roster_of("Club", &self.starter_pack(rng), &self.rules).unwrap()
    }

    pub fn setup(&self, home: Roster, away: Roster) -> Arc<Setup> {
        Arc::new(Setup { rules: self.rules.game, rosters: PerSide { home, away } })
    }
}

#[test]
fn each_league_names_a_sound_set() {
    for league in [&DYNASTY, &CLASSIC] {
        assert_eq!(league.set.check(), Ok(()));
        assert_eq!(league.rules.card_set, league.set.slug);
    }
}

#[test]
fn a_wrong_league_setting_is_named() {
    let source = include_str!("../../../data/leagues/dynasty.toml");
    let error = |from, to| LeagueRules::parse(&source.replace(from, to)).unwrap_err().to_string();
    assert_eq!(error("innings = 9", "innings = 0"), "`game.innings` must be from 1 to 18");
    assert!(error("max_cards", "most_cards").contains("unknown field `most_cards`"));
}
