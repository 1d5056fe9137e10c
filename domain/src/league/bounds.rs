//! The bounds that a league's settings must keep, beyond those of their types.

use super::LeagueRules;
use crate::{
    card::HIGHEST_MISPLAY_RATING,
    card::Rarity,
    competition::{BestOf, MOST_ROUNDS},
    game::{BATTING_SLOTS, ContestRules, LONGEST_ROTATION, MAX_ROSTER},
};

const LONGEST_NAME: usize = 60;
const MOST_ROLLS: usize = 12;
const LONGEST_ROLL_NAME: usize = 30;

/// A setting that is out of bounds.
pub(super) struct Breach {
    /// The dotted key, such as `deck.max_cards`.
    pub key: &'static str,
    pub message: String,
}

/// Every setting of `rules` that is out of bounds.
pub(super) fn breaches(rules: &LeagueRules) -> Vec<Breach> {
    let mut checker = Checker::default();
    checker.check_identity(rules);
    checker.check_game_and_decks(rules);
    checker.check_game_options(rules);
    checker.check_rolls(rules);
    if rules.is_franchise() {
        checker.check_franchise(rules);
    } else {
        checker.check_starter_pack(rules);
    }
    checker.check_season(rules);
    checker.check_packs_and_crafting(rules);
    checker.check_rewards_and_deals(rules);
    checker.check_absence(rules);
    checker.check_gauntlet_and_pots(rules);
    checker.check_archive_and_own_cards(rules);
    checker.breaches
}

#[derive(Default)]
struct Checker {
    breaches: Vec<Breach>,
}

impl Checker {
    fn require(&mut self, key: &'static str, holds: bool, message: &str) {
        if !holds {
            self.breaches.push(Breach {
                key,
                message: message.into(),
            });
        }
    }

    fn require_not_zero(&mut self, key: &'static str, value: impl Into<usize>) {
        self.require(key, value.into() >= 1, "must be at least 1");
    }

    fn require_slug(&mut self, key: &'static str, text: &str) {
        let is_allowed = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
        let is_word = |word: &str| !word.is_empty() && word.bytes().all(is_allowed);
        let is_slug = text.len() <= LONGEST_NAME && text.split('-').all(is_word);
        self.require(
            key,
            is_slug,
            "must be 1 to 60 lower-case letters, digits and hyphens",
        );
    }

    fn require_odds(&mut self, key: &'static str, odds: &[u16]) {
        let has_weight = odds.iter().any(|&weight| weight > 0);
        self.require(key, has_weight, "must give some rarity a weight");
    }

    fn check_identity(&mut self, rules: &LeagueRules) {
        self.require("format", rules.format == LeagueRules::FORMAT, "must be 1");
        self.require_slug("slug", &rules.slug);
        let length = rules.name.trim().chars().count();
        let is_name =
            (1..=LONGEST_NAME).contains(&length) && !rules.name.contains(char::is_control);
        self.require("name", is_name, "must be one line of 1 to 60 characters");
        self.require_slug("card_set", &rules.card_set);
    }

    fn check_game_and_decks(&mut self, rules: &LeagueRules) {
        let LeagueRules { game, deck, .. } = rules;
        self.require(
            "game.innings",
            (1..=18).contains(&game.innings),
            "must be from 1 to 18",
        );
        self.require(
            "deck.max_cards",
            deck.max_cards <= MAX_ROSTER,
            "must be at most 64",
        );
        self.require_not_zero("deck.min_pitchers", deck.min_pitchers);
        self.require(
            "deck.bench_percent",
            deck.bench_percent <= 100,
            "must be at most 100",
        );
    }

    fn check_game_options(&mut self, rules: &LeagueRules) {
        let game = rules.game;
        for (key, message) in game.contests.out_of_bounds() {
            self.breaches.push(Breach {
                key,
                message: message.into(),
            });
        }
        self.require(
            "game.era",
            !game.era || game.contests == ContestRules::USUAL,
            "takes the card set's numbers, so turn it off or leave out `[game.contests]`",
        );
        self.require(
            "game.default_ratings",
            game.default_ratings.highest() <= HIGHEST_MISPLAY_RATING,
            "must each be at most 20",
        );
        self.require(
            "game.bench_from_inning",
            (1..=18).contains(&game.bench_from_inning),
            "must be from 1 to 18",
        );
        self.require(
            "rest.rotation",
            (1..=LONGEST_ROTATION).contains(&rules.rest.rotation),
            "must be from 1 to 5",
        );
    }

    fn check_rolls(&mut self, rules: &LeagueRules) {
        let is_allowed = |letter: char| letter.is_alphanumeric() || " _-".contains(letter);
        let is_name = |name: &String| {
            (1..=LONGEST_ROLL_NAME).contains(&name.trim().chars().count())
                && name.trim() == name
                && name.chars().all(is_allowed)
        };
        self.require(
            "rolls",
            rules.rolls.len() <= MOST_ROLLS,
            "must be at most 12",
        );
        self.require(
            "rolls",
            rules.rolls.keys().all(is_name),
            "must each have a name of 1 to 30 letters, digits, spaces, `_` or `-`",
        );
    }

    fn check_franchise(&mut self, rules: &LeagueRules) {
        let LeagueRules {
            deck,
            roster,
            draft,
            moves,
            ..
        } = rules;
        let fewest_players = BATTING_SLOTS.saturating_add(deck.min_pitchers.max(deck.min_starters));
        let most_players = deck.max_cards.saturating_add(roster.reserve.into());
        self.require(
            "deck.max_cards",
            fewest_players <= deck.max_cards,
            "must leave room for nine hitters and the pitchers that a deck needs",
        );
        self.require("roster.reserve", roster.reserve <= 40, "must be at most 40");
        self.require("roster.injured", roster.injured <= 20, "must be at most 20");
        self.require(
            "roster.keepers",
            roster.keepers < draft.rounds,
            "must be fewer than the draft's rounds",
        );
        self.require(
            "draft.rounds",
            (fewest_players..=most_players).contains(&draft.rounds.into()),
            &format!("must be from {fewest_players}, for a legal deck, to {most_players}, the active and reserve places together"),
        );
        self.require(
            "draft.pick_seconds",
            (30..=7 * 24 * 60 * 60).contains(&draft.pick_seconds),
            "must be from 30 seconds to 7 days",
        );
        self.require(
            "draft.budget",
            draft.budget >= draft.rounds.into(),
            "must be at least 1 for each round",
        );
        for (key, hour) in [
            ("draft.quiet_from", draft.quiet_from),
            ("draft.quiet_until", draft.quiet_until),
            ("moves.claims_hour", moves.claims_hour),
        ] {
            self.require(key, hour < 24, "must be an hour from 0 to 23");
        }
        self.require(
            "upstream",
            rules.upstream.is_none(),
            "is for collecting leagues, since a franchise keeps its own rosters",
        );
    }

    fn check_season(&mut self, rules: &LeagueRules) {
        let season = &rules.season;
        let is_series = |&games: &u8| BestOf::new(games.into()).is_some();
        self.require(
            "season.games_a_team",
            (1..=300).contains(&season.games_a_team),
            "must be from 1 to 300",
        );
        self.require(
            "season.series_games",
            (1..=4).contains(&season.series_games),
            "must be from 1 to 4",
        );
        self.require(
            "season.playoff_teams",
            season.playoff_teams != 1,
            "must be 0 for no playoffs, or at least 2",
        );
        self.require(
            "season.best_of",
            (1..=MOST_ROUNDS).contains(&season.best_of.len())
                && season.best_of.iter().all(is_series),
            "must be 1 to 6 lengths, each of 1, 3, 5, 7 or 9 games",
        );
        self.require(
            "season.home_patterns",
            (1..=MOST_ROUNDS).contains(&season.home_patterns.len()),
            "must be 1 to 6 patterns",
        );
        self.require(
            "season.hours_a_week",
            (1..=1440).contains(&season.hours_a_week),
            "must be from 1 to 1440",
        );
        self.require(
            "season.hours_a_playoff_game",
            (1..=1440).contains(&season.hours_a_playoff_game),
            "must be from 1 to 1440",
        );
    }

    /// A starter pack must make a legal deck.
    fn check_starter_pack(&mut self, rules: &LeagueRules) {
        self.require(
            "deck.highest_rarity",
            rules
                .deck
                .highest_rarity
                .is_none_or(|rarity| rarity >= Rarity::Rare),
            "must allow the rare cards of a starter pack",
        );
        let deck = rules.deck;
        let pack = rules.starter_pack;
        let pitchers = pack.pitchers.saturating_add(pack.extra_common_pitchers);
        self.require(
            "starter_pack.hitters",
            pack.hitters >= BATTING_SLOTS,
            "must be at least 9",
        );
        self.require(
            "starter_pack.pitchers",
            pack.pitchers >= 2,
            "must be at least 2",
        );
        self.require(
            "deck.min_pitchers",
            pitchers >= deck.min_pitchers,
            "must be within a starter pack's `pitchers` and `extra_common_pitchers`",
        );
        self.require(
            "starter_pack.starters",
            (1..pitchers.max(2)).contains(&pack.starters),
            "must be at least 1, and leave one of the pack's pitchers to be a reliever",
        );
        self.require(
            "deck.min_starters",
            deck.min_starters <= pack.starters,
            "must be at most `starter_pack.starters`",
        );
        self.require(
            "deck.max_cards",
            pack.hitters.saturating_add(pitchers) <= deck.max_cards,
            "must leave room for a starter pack",
        );
        self.require(
            "deck.points_cap",
            deck.points_cap.is_none_or(|cap| pack.max_points <= cap),
            "must be at least `starter_pack.max_points`",
        );
        self.require(
            "starter_pack.min_points",
            pack.min_points <= pack.max_points,
            "must be at most `max_points`",
        );
    }

    fn check_packs_and_crafting(&mut self, rules: &LeagueRules) {
        let LeagueRules {
            packs, crafting, ..
        } = rules;
        self.require_not_zero("packs.cards", packs.cards);
        self.require_odds("packs.standard.odds", &packs.standard.odds);
        self.require_odds("packs.premium.odds", &packs.premium.odds);
        self.require(
            "crafting.copies_for_one",
            crafting.copies_for_one >= 2,
            "must be at least 2",
        );
        self.require(
            "crafting.copies_for_two",
            crafting.copies_for_two > crafting.copies_for_one && crafting.copies_for_two <= 100,
            "must be above `copies_for_one`, and at most 100",
        );
        // A craft never gives more XP than the default does, but stored files may state up to
        // these.
        self.require("crafting.xp", crafting.xp <= 500, "must be at most 500");
        self.require(
            "crafting.xp_a_rarity",
            crafting.xp_a_rarity <= 250,
            "must be at most 250",
        );
    }

    fn check_rewards_and_deals(&mut self, rules: &LeagueRules) {
        self.require(
            "rewards.games_a_day",
            rules.rewards.games_a_day <= 100,
            "must be at most 100",
        );
        self.require(
            "market.fee_percent",
            rules.market.fee_percent <= 100,
            "must be at most 100",
        );
        self.require_not_zero("market.listing_days", rules.market.listing_days);
        self.require_not_zero("trades.offer_days", rules.trades.offer_days);
    }

    fn check_absence(&mut self, rules: &LeagueRules) {
        let absence = rules.absence;
        self.require_not_zero("absence.live_expiries", absence.live_expiries);
        self.require_not_zero("absence.async_expiries", absence.async_expiries);
        self.require_not_zero("absence.return_seconds", absence.return_seconds);
        self.require_not_zero("absence.live_lobby_minutes", absence.live_lobby_minutes);
        self.require_not_zero("absence.async_lobby_days", absence.async_lobby_days);
    }

    fn check_gauntlet_and_pots(&mut self, rules: &LeagueRules) {
        let LeagueRules { gauntlet, pots, .. } = rules;
        self.require_not_zero("gauntlet.wins", gauntlet.wins);
        self.require_not_zero("gauntlet.losses", gauntlet.losses);
        self.require_not_zero("pots.call", pots.call);
        self.require(
            "pots.largest_stake",
            pots.largest_stake >= pots.call,
            "must be at least `call`",
        );
    }

    fn check_archive_and_own_cards(&mut self, rules: &LeagueRules) {
        let after_days = rules.archive.after_days;
        self.require(
            "archive.after_days",
            after_days.is_none_or(|days| (1..=36_500).contains(&days)),
            "must be from 1 to 36500, or `false`",
        );
        self.require(
            "own_cards.fielding",
            (0..=20).contains(&rules.own_cards.fielding),
            "must be from 0 to 20",
        );
    }
}
