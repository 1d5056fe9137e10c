//! Whether some players make a legal roster, or still could, and how they line up.

use super::{
    assignment::{self, Assignment, HIGHEST_PRICE, Placement, Problem},
    player::Player,
    slots::{Job, Slot},
};
use crate::{
    card::{Card, Position},
    deck::{Deck, LineupEntry},
    league::LeagueRules,
    matchup,
};

/// The runs that it is worth to leave a player where his GM put him. No card is worth as much.
const LIKING_FOR_NO_CHANGE: f64 = 3.0;

/// What a newcomer costs, in runs, on each try to complete a roster with fewer of them. The steps
/// are about 0, 10, 30, 100, 300 and 1,000 points, and then more than any card.
const NEWCOMER_COSTS: [f64; 7] = [5.0, 505.0, 1505.0, 5005.0, 15_005.0, 50_005.0, 1e8];

/// Why some players make no legal roster.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RosterFault {
    #[error("It would have {count} players, and has room for {most}.")]
    TooManyPlayers { count: usize, most: usize },
    #[error("It would have nobody for these places: {}.", .0.join(", "))]
    Unfilled(Vec<&'static str>),
    #[error("Its cheapest active roster would have {points} points, and the cap is {cap}.")]
    OverCap { points: u32, cap: u32 },
    #[error("It would have {picks} picks left, and need {needed} more players: {}.", places.join(", "))]
    TooFewPicks {
        picks: usize,
        needed: usize,
        places: Vec<&'static str>,
    },
}

/// How a GM had a roster before a move.
pub struct Preference<'a> {
    pub deck: Deck<&'a Card>,
    /// The ids of the players in reserve.
    pub reserve: Vec<&'a str>,
}

impl Preference<'_> {
    pub(super) fn liking(&self, card: &Card, job: Job) -> f64 {
        let is_his = |other: &Card| other.key == card.key;
        let keeps_his_list = match job {
            Job::Reserve => self.reserve.contains(&card.player.as_str()),
            _ => self.deck.cards.iter().any(|other| is_his(other)),
        };
        let keeps_his_position = self
            .deck
            .lineup
            .iter()
            .any(|entry| job == Job::Bats(entry.position) && is_his(entry.card));
        LIKING_FOR_NO_CHANGE * f64::from(u8::from(keeps_his_list) + u8::from(keeps_his_position))
    }
}

/// A legal roster. Whoever is not in its deck is in reserve.
pub struct Arrangement<'a> {
    pub deck: Deck<&'a Card>,
    /// The starters, best first.
    pub rotation: Vec<&'a Card>,
    /// What the roster is worth, in runs a game.
    pub worth: f64,
}

/// A league's limits on a roster. The injured are outside them, and are never passed in.
pub struct RosterLimits<'r> {
    pub(super) rules: &'r LeagueRules,
    pub(super) slots: Vec<Slot>,
}

impl<'r> RosterLimits<'r> {
    pub fn of(rules: &'r LeagueRules) -> Self {
        Self {
            rules,
            slots: Slot::all(rules),
        }
    }

    /// The most players that a roster holds, active and in reserve.
    pub fn most_players(&self) -> usize {
        self.slots.len()
    }

    /// The fewest players that make a legal deck.
    pub fn fewest_players(&self) -> usize {
        self.slots
            .iter()
            .filter(|slot| slot.requires.is_some())
            .count()
    }

    pub(super) fn problem<'p, 'a>(&'p self, owned: &'p [&'a Player]) -> Problem<'p, 'a> {
        Problem {
            rules: self.rules,
            slots: &self.slots,
            owned,
            newcomers: &[],
            newcomer_cost: 0.0,
            may_drop: false,
            fills_every_slot: false,
            preference: None,
        }
    }

    /// The best legal roster of `players`. With a preference, it is the one that changes the least.
    pub fn arrange<'a>(
        &self,
        players: &[&'a Player],
        preference: Option<&Preference>,
    ) -> Result<Arrangement<'a>, RosterFault> {
        let problem = Problem {
            preference,
            ..self.problem(players)
        };
        let best = assignment::within_cap(self.rules, |price| problem.solve(price));
        self.check(&best, players.len())?;
        Ok(self.arrangement(&best, preference))
    }

    /// The places that `players` cannot fill by themselves.
    pub fn needs(&self, players: &[&Player]) -> Vec<&'static str> {
        let unfilled = self.problem(players).solve(0.0).unfilled;
        unfilled.into_iter().map(Slot::name).collect()
    }

    /// What the active roster of `players` costs: the best that fits the cap, or else the cheapest.
    pub fn points(&self, players: &[&Player]) -> u32 {
        let problem = self.problem(players);
        assignment::within_cap(self.rules, |price| problem.solve(price)).points
    }

    /// The cheapest players of `pool` that make `players` a legal roster, with so many `picks`.
    pub fn complete<'a>(
        &self,
        players: &[&'a Player],
        pool: &[&'a Player],
        picks: usize,
    ) -> Result<Vec<&'a Player>, RosterFault> {
        let newcomers = assignment::shortlist(self.rules, &self.slots, pool, HIGHEST_PRICE);
        let mut places = Vec::new();
        for newcomer_cost in NEWCOMER_COSTS {
            let problem = Problem {
                newcomers: &newcomers,
                newcomer_cost,
                ..self.problem(players)
            };
            let cheapest = problem.solve(HIGHEST_PRICE);
            self.check(&cheapest, players.len())?;
            if cheapest.newcomers().count() <= picks {
                return Ok(cheapest.newcomers().map(|placed| placed.player).collect());
            }
            places = cheapest
                .newcomers()
                .map(|placed| placed.slot.name())
                .collect();
        }
        Err(RosterFault::TooFewPicks {
            picks,
            needed: places.len(),
            places,
        })
    }

    /// The players to drop, dearest first, and then those to add, so that a roster is legal.
    ///
    /// It is `None` if the pool lacks what any roster needs.
    pub fn mend<'a>(
        &self,
        players: &[&'a Player],
        pool: &[&'a Player],
    ) -> Option<(Vec<&'a Player>, Vec<&'a Player>)> {
        let mut kept = players.to_vec();
        kept.sort_by_key(|player| player.main_card().points);
        let mut dropped = Vec::new();
        loop {
            match self.complete(&kept, pool, usize::MAX) {
                Ok(cheapest) => {
                    // The cheapest roster may sign a man only to save points that it does not need.
                    let fewer = (0..cheapest.len())
                        .find_map(|picks| self.complete(&kept, pool, picks).ok());
                    return Some((dropped, fewer.unwrap_or(cheapest)));
                }
                Err(RosterFault::Unfilled(_)) => return None,
                Err(RosterFault::TooManyPlayers { .. }) => {
                    dropped.push(kept.remove(self.least_needed(&kept)));
                }
                Err(_) => dropped.push(kept.pop()?),
            }
        }
    }

    /// The index of the first of `players` without whom no more places are unfilled.
    fn least_needed(&self, players: &[&Player]) -> usize {
        let unfilled = self.needs(players).len();
        let is_spare = |&index: &usize| {
            let mut others = players.to_vec();
            others.remove(index);
            self.needs(&others).len() == unfilled
        };
        (0..players.len()).find(is_spare).unwrap_or(0)
    }

    fn check(&self, assignment: &Assignment, owned: usize) -> Result<(), RosterFault> {
        if !assignment.unfilled.is_empty() {
            let places = assignment.unfilled.iter().map(|slot| slot.name());
            return Err(RosterFault::Unfilled(places.collect()));
        }
        if assignment.owned_count() < owned {
            return Err(RosterFault::TooManyPlayers {
                count: owned,
                most: assignment.owned_count(),
            });
        }
        match self.rules.deck.points_cap {
            Some(cap) if assignment.points > cap => Err(RosterFault::OverCap {
                points: assignment.points,
                cap,
            }),
            _ => Ok(()),
        }
    }

    fn arrangement<'a>(
        &self,
        assignment: &Assignment<'a>,
        preference: Option<&Preference>,
    ) -> Arrangement<'a> {
        let mut pitchers: Vec<&Placement> = assignment
            .active()
            .filter(|placed| placed.card.is_pitcher())
            .collect();
        pitchers.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        let starters = pitchers
            .iter()
            .filter(|placed| placed.slot.job == Job::Starts && placed.card.is_starter());
        let rotation: Vec<_> = starters.map(|placed| placed.card).collect();
        let starting_pitcher = rotation
            .first()
            .copied()
            .or(pitchers.first().map(|placed| placed.card));

        let mut lineup = Vec::new();
        for placed in assignment.active() {
            if let Job::Bats(position) = placed.slot.job {
                lineup.push(LineupEntry {
                    card: placed.card,
                    position,
                });
            }
        }
        lineup.sort_by(|a, b| matchup::runs_added(b.card).total_cmp(&matchup::runs_added(a.card)));
        if let Some(card) = starting_pitcher.filter(|_| !self.rules.game.designated_hitter) {
            lineup.push(LineupEntry {
                card,
                position: Position::Pitcher,
            });
        }
        if let Some(preference) = preference {
            lineup.sort_by_key(|entry| place_in_order(entry, &preference.deck.lineup));
        }

        let cards = assignment.active().map(|placed| placed.card).collect();
        Arrangement {
            deck: Deck {
                cards,
                lineup,
                starting_pitcher,
            },
            rotation,
            worth: assignment.worth(),
        }
    }
}

/// A batter keeps his place in the order, and a new one takes that of his position.
fn place_in_order(entry: &LineupEntry<&Card>, before: &[LineupEntry<&Card>]) -> Option<usize> {
    let own = before.iter().position(|old| old.card.key == entry.card.key);
    own.or_else(|| before.iter().position(|old| old.position == entry.position))
}
