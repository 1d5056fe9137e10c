//! A franchise's rules, with the league and the players that their tests share.

mod claims;
mod computer_clubs;
mod drafts;
mod form;
mod rosters;

use std::{collections::HashSet, sync::LazyLock};

use chrono::{DateTime, TimeDelta, Utc};
use dugout_domain::{
    card::{CardSet, Position},
    deck::Holding,
    dice::{CheckableDice, Dice, Seed},
    franchise::{
        DraftFormat, DraftRules, Player, Preference, RosterFault, RosterLimits, auction,
        claims::ClaimOrder,
        computer::{self, Market, PickOnOffer, TradeOffer, TradeVerdict},
        draft::{self, Drafter},
        trial,
    },
    league::{LeagueKind, LeagueRules, settings},
    simulation::{self, Tally},
};
use rand::{RngExt, seq::IndexedRandom};

const FILE: &str = include_str!("../../../../data/founding/franchise.toml");

static RULES: LazyLock<LeagueRules> = LazyLock::new(|| LeagueRules::parse(FILE).unwrap());

static PLAYERS: LazyLock<Vec<Player>> = LazyLock::new(|| {
    let set: CardSet =
        serde_json::from_str(include_str!("../../../../data/cards/season-2025-2.json")).unwrap();
    Player::all_of(&set.cards)
});

static DRAFTED: LazyLock<Vec<Vec<&Player>>> =
    LazyLock::new(|| trial::drafted(&RULES, everyone(), 16, None));

fn everyone() -> Vec<&'static Player> {
    PLAYERS.iter().collect()
}

fn without<'a>(players: &[&'a Player], gone: &[&Player]) -> Vec<&'a Player> {
    let stays = |player: &&Player| gone.iter().all(|other| other.id() != player.id());
    players.iter().copied().filter(stays).collect()
}

fn time(text: &str) -> DateTime<Utc> {
    text.parse().unwrap()
}
