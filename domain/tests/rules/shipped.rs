//! The leagues and cards that Dugout ships.

use std::sync::{Arc, LazyLock};

use dugout_domain::{
    card::{Card, CardSet},
    deck,
    game::{PerSide, Roster, Setup},
    league::{LeagueError, LeagueRules},
    theme::Theme,
};
use rand::Rng;

/// A shipped league's rules, with its cards.
pub struct League {
    pub rules: LeagueRules,
    pub set: CardSet,
}

pub static DYNASTY: LazyLock<League> = LazyLock::new(|| {
    League::load(
        include_str!("../../../data/leagues/dynasty.toml"),
        include_str!("../../../data/cards/season-2025-2.json"),
    )
});
/// `dynasty` with the first edition of its cards, and none of the options that add to the game.
pub static PUBLISHED: LazyLock<League> = LazyLock::new(|| {
    let rules = include_str!("../../../data/leagues/dynasty.toml")
        .replace("misplays = true", "misplays = false")
        .replace("era = true", "era = false");
    League::load(&rules, include_str!("../../../data/cards/season-2025.json"))
});
pub static CLASSIC: LazyLock<League> = LazyLock::new(|| {
    League::load(
        include_str!("../../../data/leagues/classic.toml"),
        include_str!("../../../data/cards/season-2000.json"),
    )
});

impl League {
    fn load(rules: &str, set: &str) -> Self {
        let mut rules = LeagueRules::parse(rules).unwrap();
        let set: CardSet = serde_json::from_str(set).unwrap();
        rules.take_era(set.era);
        Self { rules, set }
    }

    pub fn starter_pack(&self, rng: &mut impl Rng) -> Vec<&Card> {
        deck::draw_starter_pack(&self.set.cards, self.rules.starter_pack, rng).unwrap()
    }

    pub fn starter_roster(&self, rng: &mut impl Rng) -> Roster {
        deck::roster_of("Club", &self.starter_pack(rng), &self.rules).unwrap()
    }

    pub fn setup(&self, home: Roster, away: Roster) -> Arc<Setup> {
        Arc::new(Setup::in_league(&self.rules, PerSide { home, away }))
    }

    /// A game between two starter decks. The home side's is drawn first.
    pub fn starter_setup(&self, rng: &mut impl Rng) -> Arc<Setup> {
        let home = self.starter_roster(rng);
        let away = self.starter_roster(rng);
        self.setup(home, away)
    }
}

/// Reads the shortest file that a league can have, with `setting` as its fifth line.
pub fn rules_with(setting: &str) -> Result<LeagueRules, LeagueError> {
    let required = "format = 1\nslug = 'a'\nname = 'A'\ncard_set = 'a'";
    LeagueRules::parse(&format!("{required}\n{setting}"))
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
    let error = |from, to| {
        LeagueRules::parse(&source.replace(from, to))
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        error("innings = 9", "innings = 0"),
        "Line 16, `game.innings`: must be from 1 to 18."
    );
    assert!(
        error("innings = 9", "innings = -1").ends_with("expected a whole number from 0 to 65535.")
    );
    assert!(error("max_cards", "most_cards").contains("unknown key `most_cards`"));
}

#[test]
fn a_theme_is_checked_and_may_be_left_out() {
    let source = include_str!("../../../data/leagues/dynasty.toml");
    let shipped = "[theme]\nprimary_color = \"#14305a\"\naccent_color = \"#f5b83d\"\n";
    let theme =
        |table: &str| LeagueRules::parse(&source.replace(shipped, table)).map(|rules| rules.theme);
    assert_eq!(theme("").unwrap(), Theme::default());
    let partial = theme("[theme]\naccent_color = '#ABCDEF'").unwrap();
    assert_eq!(partial.accent_color.to_string(), "#abcdef");
    assert_eq!(partial.primary_color, Theme::default().primary_color);

    for (line, expected) in [
        ("primary_color = 'navy'", "six hex digits"),
        ("primary_color = '#123'", "six hex digits"),
        ("primary_color = '#12345678'", "six hex digits"),
        ("primary_color = '#1234é'", "six hex digits"),
        ("logo = 'logo.png'", "an http or https URL"),
        ("logo = 'javascript:alert(1)'", "an http or https URL"),
        (
            "logo = 'https://user:secret@example.com/logo.png'",
            "no user or password",
        ),
        ("colour = '#123456'", "unknown key `colour`"),
    ] {
        let error = theme(&format!("[theme]\n{line}")).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_card_is_written_with_an_image_only_if_it_has_one() {
    let mut written = serde_json::to_value(&DYNASTY.set.cards[0]).unwrap();
    assert_eq!(written.get("image"), None);
    written["image"] = "https://example.com/a.png".into();
    let card: Card = serde_json::from_value(written.clone()).unwrap();
    assert_eq!(serde_json::to_value(card).unwrap(), written);
    written["image"] = "data:image/png,".into();
    assert!(serde_json::from_value::<Card>(written).is_err());
}
