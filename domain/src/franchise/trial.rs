//! Measures the computer's clubs against a drafter who takes the dearest legal card.

use std::cmp::Reverse;

use rand::{Rng, RngExt};

use super::{
    Player, RosterFault, RosterLimits, computer,
    draft::{self, Drafter},
};
use crate::{
    card::Card,
    deck::Holding,
    dice::{Dice, RandomDice},
    game::{Game, PerSide, Roster, RosterSlot, Setup, Side, Workload},
    league::LeagueRules,
    manager::{Computer, Manager},
    simulation::{self, Tally},
};

/// Each player is left out of a trial's pool with this chance, so that no two drafts are alike.
pub(super) const LEFT_OUT: f64 = 0.1;

/// The rosters after a first draft, in the order of its first round.
///
/// The team at the index `by_price`, if there is one, takes the dearest legal card at each pick.
pub fn drafted<'a>(
    rules: &LeagueRules,
    mut pool: Vec<&'a Player>,
    teams: usize,
    by_price: Option<usize>,
) -> Vec<Vec<&'a Player>> {
    let limits = RosterLimits::of(rules);
    let order: Vec<_> = (0..teams).collect();
    let mut rosters = vec![Vec::new(); teams];
    pool.sort_by_key(|player| Reverse(player.main_card().points));
    for round in 1..=rules.draft.rounds {
        for team in
            draft::order_of_round(&order, rules.draft.format, rules.draft.linear_rounds, round)
        {
            let picks = usize::from(rules.draft.rounds - round) + 1;
            let drafter = Drafter {
                limits: &limits,
                roster: &rosters[team],
                pool: &pool,
                picks,
            };
            let pick = if by_price == Some(team) {
                dearest_legal(&drafter)
            } else {
                computer::pick(&drafter, teams)
            };
            if let Some(player) = pick {
                pool.retain(|other| other.id() != player.id());
                rosters[team].push(player);
            }
        }
    }
    for roster in &mut rosters {
        if let Some((dropped, added)) = limits.mend(roster, &pool) {
            roster.retain(|player| dropped.iter().all(|other| other.id() != player.id()));
            pool.retain(|player| added.iter().all(|other| other.id() != player.id()));
            roster.extend(added);
        }
    }
    rosters
}

fn dearest_legal<'a>(drafter: &Drafter<'_, 'a>) -> Option<&'a Player> {
    drafter.any_legal()?;
    let mut too_dear = Vec::new();
    for &player in drafter.pool {
        let card = player.main_card();
        let price_and_role = (card.points, card.pitcher().map(|pitcher| pitcher.role));
        if too_dear.contains(&price_and_role) {
            continue;
        }
        match drafter.check_pick(player) {
            Ok(()) => return Some(player),
            Err(RosterFault::OverCap { .. }) => too_dear.push(price_and_role),
            Err(_) => {}
        }
    }
    None
}

/// Drafts a league, and plays a season's games between the drafter by price and one computer club.
///
/// It gives the computer's results, or `None` if the set cannot fill the rosters. The same manager
/// runs both sides, and their pitchers rest by the league's rule.
pub fn season(
    rules: &LeagueRules,
    players: &[Player],
    teams: usize,
    rng: &mut impl Rng,
) -> Option<Tally> {
    let pool = players
        .iter()
        .filter(|_| !rng.random_bool(LEFT_OUT))
        .collect();
    let by_price = rng.random_range(0..teams);
    let rival = (by_price + rng.random_range(1..teams)) % teams;
    let rosters = drafted(rules, pool, teams, Some(by_price));
    let mut clubs = [
        Club::of(rules, &rosters[rival])?,
        Club::of(rules, &rosters[by_price])?,
    ];

    let mut dice = RandomDice(rng);
    let play = |number: u16| {
        let sides = if number.is_multiple_of(2) {
            [Side::Home, Side::Away]
        } else {
            [Side::Away, Side::Home]
        };
        let [first, second] = &mut clubs;
        let sides_clubs = match sides[0] {
            Side::Home => PerSide {
                home: first,
                away: second,
            },
            Side::Away => PerSide {
                home: second,
                away: first,
            },
        };
        let end = play_game(rules, sides_clubs, &mut dice);
        let score = end.state().score();
        Tally {
            games: 1,
            wins: end.state().is_won_by(sides[0]).into(),
            runs_for: score[sides[0]].into(),
            runs_against: score[sides[1]].into(),
        }
    };
    Some((0..rules.season.games_a_team).map(play).sum())
}

/// Plays the next game of two clubs, with the same manager for both.
pub(super) fn play_game(
    rules: &LeagueRules,
    mut clubs: PerSide<&mut Club>,
    dice: &mut dyn Dice,
) -> Game {
    let rosters = PerSide::from_fn(|side| clubs[side].next_roster(rules));
    let setup = Setup {
        counts_workload: rules.rest.is_by_workload(),
        ..Setup::in_league(rules, rosters)
    };
    let mut coach = Computer::bench_coach();
    let end = simulation::play(setup, dice, |game, _| coach.choose(game));
    for side in Side::BOTH {
        clubs[side].recent.insert(0, end.workload(side));
    }
    end
}

#[derive(Clone)]
pub(super) struct Club {
    pub roster: Roster,
    pub rotation: Vec<RosterSlot>,
    /// Its games so far, latest first.
    recent: Vec<Workload>,
}

impl Club {
    pub fn of(rules: &LeagueRules, players: &[&Player]) -> Option<Self> {
        let best = RosterLimits::of(rules).arrange(players, None).ok()?;
        let roster = best.deck.to_roster("", rules, Holding::Owned).ok()?;
        let slot_of = |card: &&Card| {
            roster
                .players()
                .find(|(_, other)| other == card)
                .map(|(slot, _)| slot)
        };
        let rotation = best.rotation.iter().filter_map(slot_of).collect();
        Some(Self {
            roster,
            rotation,
            recent: Vec::new(),
        })
    }

    fn next_roster(&self, rules: &LeagueRules) -> Roster {
        let mut roster = self.roster.clone();
        if let Some(starter) = rules
            .rest
            .next_in_rotation(&roster, &self.rotation, &self.recent)
        {
            roster = roster.with_starter(starter);
        }
        rules.rest.roster_after(roster, &self.recent)
    }
}
