//! A league's settings for its games, its decks and its pitchers' rest.

use async_graphql::{Enum, SimpleObject};
use domain::{game, league};

use crate::schema::cards::Rarity;

/// The settings that change play.
#[derive(SimpleObject)]
pub(in crate::schema) struct GameRules {
    /// The length of a game without extra innings.
    innings: u16,
    /// Whether a DH bats in place of the pitcher.
    designated_hitter: bool,
    /// Whether each extra half starts with a man on second.
    extra_innings_runner: bool,
    /// The sides of the dice that are rolled for a card that is only an image.
    selection_dice: Vec<u8>,
    /// Whether a game has fielders, errors, hit batsmen, wild pitches, passed balls and balks.
    has_misplays: bool,
    /// Whether the icons on cards can be used.
    has_icons: bool,
    /// Whether `contests` are those of the card set's own season.
    has_era: bool,
    /// The first inning in which a hitter may come off the bench.
    bench_from_inning: u16,
    /// The numbers in the contests.
    contests: ContestRules,
}

impl From<league::GameRules> for GameRules {
    fn from(rules: league::GameRules) -> Self {
        Self {
            innings: rules.innings,
            designated_hitter: rules.designated_hitter,
            extra_innings_runner: rules.extra_innings_runner,
            selection_dice: rules.selection.dice.sides().collect(),
            has_misplays: rules.misplays,
            has_icons: rules.icons,
            has_era: rules.era,
            bench_from_inning: rules.bench_from_inning,
            contests: rules.contests.into(),
        }
    }
}

/// The numbers in a league's pitches and throws.
#[derive(SimpleObject)]
struct ContestRules {
    /// What a hit-and-run adds to the pitch.
    hit_and_run: i8,
    /// What a runner adds to his Speed when he tries for home.
    going_home: i8,
    /// What a runner adds to his Speed on a hit with two outs.
    two_outs: i8,
    /// What the catcher adds to his throw to second.
    steal_of_second: i8,
    /// What the catcher adds to his throw to third.
    steal_of_third: i8,
    /// What the infield adds to its throw for a double play.
    double_play: i8,
    /// What a shallow outfield adds to its throws, and a deep one takes off them.
    outfield_shift: i8,
    /// What the outfield adds to its throws after a hit.
    extra_base: i8,
    /// What the outfield adds to its throws after a catch.
    tag_up: i8,
    /// On how many faces a runner gets the jump that he needs to steal. At 20, none is rolled.
    jump: u8,
    /// On how many of 400 pitches a man on first, with second open, is picked off.
    pick_off: u8,
    /// On how many faces the defence gets the lead runner on a bunt.
    bunt: u8,
    /// On how many faces a ball in play is a hard chance, with misplays on.
    hard_chance: u8,
    /// On how many faces of his check an infielder turns a hard chance into a line-drive double play.
    line_drive: u8,
}

impl From<game::ContestRules> for ContestRules {
    fn from(rules: game::ContestRules) -> Self {
        Self {
            hit_and_run: rules.hit_and_run,
            going_home: rules.going_home,
            two_outs: rules.two_outs,
            steal_of_second: rules.steal_of_second,
            steal_of_third: rules.steal_of_third,
            double_play: rules.double_play,
            outfield_shift: rules.outfield_shift,
            extra_base: rules.extra_base,
            tag_up: rules.tag_up,
            jump: rules.jump,
            pick_off: rules.pick_off,
            bunt: rules.bunt,
            hard_chance: rules.hard_chance,
            line_drive: rules.line_drive,
        }
    }
}

/// A league's limits on a deck. Every deck also needs nine hitters.
#[derive(SimpleObject)]
pub(super) struct DeckRules {
    /// The most points. Null if there is no cap.
    points_cap: Option<u32>,
    /// The most cards.
    max_cards: usize,
    /// The fewest pitchers.
    min_pitchers: usize,
    /// How many of them must be starters.
    min_starters: usize,
    /// The share of his points that a hitter outside the starting lineup costs, rounded up.
    bench_percent: u8,
    /// The highest rarity that may be printed on a card. Null if any may.
    highest_rarity: Option<Rarity>,
}

impl From<league::DeckRules> for DeckRules {
    fn from(rules: league::DeckRules) -> Self {
        Self {
            points_cap: rules.points_cap,
            max_cards: rules.max_cards,
            min_pitchers: rules.min_pitchers,
            min_starters: rules.min_starters,
            bench_percent: rules.bench_percent,
            highest_rarity: rules.highest_rarity.map(Into::into),
        }
    }
}

/// How a league's pitchers rest between the games of a season or tournament.
#[derive(SimpleObject)]
pub(super) struct RestRules {
    /// What their rest goes by.
    rule: RestRule,
    /// By WORKLOAD, a pitcher who works a full start can start one game in so many.
    rotation: u8,
}

/// What a pitcher's rest goes by.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "game::RestRule")]
enum RestRule {
    /// Whether he started, and how many starters his deck has.
    Starts,
    /// The outs that he recorded: a game off for each inning or part of one.
    Workload,
}

impl From<game::RestRules> for RestRules {
    fn from(rules: game::RestRules) -> Self {
        Self {
            rule: rules.rule.into(),
            rotation: rules.rotation,
        }
    }
}
