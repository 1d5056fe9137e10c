//! Where a scenario begins: its league, its cards and its situation.

use std::collections::BTreeMap;

use dugout_domain::{
    card::{Card, Ratings, Reading},
    game::*,
    league::LeagueRules,
};
use serde::Deserialize;

use crate::{
    clubs,
    shipped::{CLASSIC, PUBLISHED},
};

/// How a scenario differs from the first pitch of a game by the published rules, with a DH.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Given {
    /// Whether the rules are those of `classic` instead.
    pub classic: bool,
    pub misplays: bool,
    /// Whether every card is only an image, so that results are declared.
    pub images: bool,
    /// The league's numbers for the contests.
    pub contests: ContestRules,
    /// The innings of a game.
    pub innings: Option<u16>,
    pub bench_from_inning: Option<u16>,
    /// Icons, by roster slot. With any, the league has icons on.
    pub icons: BTreeMap<String, String>,
    /// Error ratings, by roster slot.
    pub errors: BTreeMap<String, String>,
    pub inning: Option<u16>,
    pub half: Option<Half>,
    pub outs: u8,
    /// The occupied bases, such as `1-3`.
    pub bases: String,
    /// The visitors' runs.
    pub away: u16,
    /// The home side's runs.
    pub home: u16,
    pub due_up: Option<BattingSlot>,
    /// The runs that the man on the mound has given up.
    pub runs_charged: u16,
    /// Hitters' Speeds, by roster slot.
    pub speed: BTreeMap<String, u8>,
    /// Hitters' positions, by roster slot.
    pub fielding: BTreeMap<String, String>,
    /// The roster slots of the batting side's men who have already left the game.
    pub used: Vec<u8>,
}

impl Given {
    /// The test club's cards, with the given ratings.
    pub(super) fn cards(&self) -> Vec<Card> {
        let mut cards = clubs::cards();
        for card in &mut cards {
            if self.images {
                card.reading = Reading::Image;
            }
            if let Some(icons) = self.icons.get(&card.key) {
                card.icons = icons.parse().unwrap();
            }
            if let Some(errors) = self.errors.get(&card.key) {
                card.misplays.errors = errors.parse().unwrap();
            }
            let Ratings::Hitter(hitter) = &mut card.ratings else {
                continue;
            };
            if let Some(&speed) = self.speed.get(&card.key) {
                hitter.speed = speed;
            }
            if let Some(positions) = self.fielding.get(&card.key) {
                hitter.fielding = positions.parse().unwrap();
            }
        }
        cards
    }

    pub(super) fn rules(&self) -> LeagueRules {
        let league = if self.classic { &CLASSIC } else { &PUBLISHED };
        let mut rules = league.rules.clone();
        let game = &mut rules.game;
        game.misplays = self.misplays;
        game.contests = self.contests;
        game.icons = !self.icons.is_empty();
        game.innings = self.innings.unwrap_or(game.innings);
        game.bench_from_inning = self.bench_from_inning.unwrap_or(1);
        rules
    }

    pub(super) fn apply(&self, state: &mut State) {
        state.inning = self.inning.unwrap_or(1);
        state.half = self.half.unwrap_or(Half::Top);
        state.outs = self.outs;
        state.teams.away.runs_by_inning = vec![self.away];
        state.teams.home.runs_by_inning = vec![self.home];
        let batting = state.batting();
        let fielding = state.fielding();
        state.teams[fielding].outing.runs = self.runs_charged;
        state.teams[batting].due_up = self.due_up.unwrap_or(BattingSlot::LEADOFF);
        self.use_up_players(&mut state.teams[batting]);
        self.place_runners(state);
    }

    /// Puts each used man into the lineup and takes him out again.
    fn use_up_players(&self, team: &mut TeamState) {
        let lineup = team.lineup;
        for &player in &self.used {
            let mut with_him = lineup;
            with_him.order[0].player = RosterSlot(player);
            team.set_lineup(with_him);
        }
        team.set_lineup(lineup);
    }

    /// The men on base are the last three to have batted.
    fn place_runners(&self, state: &mut State) {
        let charge = Charge {
            pitcher: state.pitcher(),
            earned: true,
        };
        let team = &state.teams[state.batting()];
        let mut slot = team.due_up;
        let bases = [Base::First, Base::Second, Base::Third];
        for (base, mark) in bases.into_iter().zip(self.bases.chars()) {
            slot = slot.previous();
            if mark != '-' {
                let player = team.lineup[slot].player;
                state.bases.set(base, Some(Runner { player, charge }));
            }
        }
    }
}
