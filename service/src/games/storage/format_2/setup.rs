//! The stored form of what is fixed when a game starts: the rules, and both sides' cards.

use domain::{
    card,
    game::{self, parts},
    league,
};

use super::{
    convert::{CardId, PerSide, Shared, Stored, stored_as, stored_struct},
    field::{Base, BattingSlot, Half, Lineup, NamedRoll, RosterSlot},
};
use crate::games::storage::format::Unreadable;

stored_struct!(Copies for entity::game_setup::Copies {
    setup: Shared<Setup>,
    cards: PerSide<Vec<CardId>>,
});

stored_struct!(Setup for game::Setup {
    rules: GameRules,
    rosters: PerSide<Roster>,
    carry_over: Option<CarryOver>,
    counts_workload: bool,
    rolls: Vec<NamedRoll>,
});

stored_struct!(GameRules for league::GameRules {
    innings: u16,
    designated_hitter: bool,
    extra_innings_runner: bool,
    contests: ContestRules,
    selection: SelectionRules,
    misplays: bool,
    default_ratings: DefaultRatings,
    era: bool,
    icons: bool,
    bench_from_inning: u16,
});

stored_struct!(DefaultRatings for game::DefaultRatings {
    pitcher_error: u8,
    catcher_error: u8,
    infield_error: u8,
    outfield_error: u8,
    hit_by_pitch: u8,
    wild_pitch: u8,
    balk: u8,
    passed_ball: u8,
});

stored_struct!(ContestRules for game::ContestRules {
    hit_and_run: i8,
    going_home: i8,
    two_outs: i8,
    steal_of_second: i8,
    steal_of_third: i8,
    double_play: i8,
    outfield_shift: i8,
    extra_base: i8,
    tag_up: i8,
    jump: u8,
    pick_off: u8,
    bunt: u8,
    hard_chance: u8,
    line_drive: u8,
});

stored_struct!(SelectionRules for game::SelectionRules {
    dice: LeagueDice,
    pitch_picks_card: bool,
});

stored_as!(LeagueDice(Vec<u8>) for game::LeagueDice,
    store: Vec::from,
    load: |sides| sides.try_into().ok(),
);

stored_struct!(Roster for game::Roster, by parts::RosterParts {
    name: String,
    cards: Vec<Card>,
    lineup: Lineup,
    unavailable: Vec<RosterSlot>,
    hard_worked: Vec<RosterSlot>,
});

// A card stays in the JSON of a card set's file. That is a released format, which no rename in `domain` may change.
stored_as!(Card(String) for card::Card,
    store: |card| serde_json::json!(card).to_string(),
    load: |json| serde_json::from_str(&json).ok(),
);

stored_struct!(CarryOver for game::CarryOver {
    inning: u16,
    half: Half,
    outs: u8,
    runners: Vec<(Base, BattingSlot)>,
    sides: PerSide<SideSoFar>,
});

stored_struct!(SideSoFar for game::SideSoFar {
    runs: u16,
    hits: u16,
    due_up: BattingSlot,
    pitcher_since: u16,
    pitchers_runs: u16,
});
