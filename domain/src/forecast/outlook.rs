//! The rest of the game, as it looks with today's lineups.
//!
//! The two sides' runs are taken to be independent, so each is solved alone and the score joins them at the end.

use std::{collections::HashMap, sync::Arc};

use super::{
    inning::{self, Batter, Inning},
    runs::{self, Runs, Target},
    staff::{self, Arm, Staff, Stint, Workload},
};
use crate::{
    game::{BATTING_SLOTS, Defence, Game, Half, Lineup, RosterSlot, Side},
    matchup::Odds,
};

/// At 24 KB each. A game of starter decks solves about as many in all.
const MOST_INNINGS_KEPT: usize = 400;

type Order = [RosterSlot; BATTING_SLOTS];

/// Everything that an inning's solution depends on. `later` is the number of the one that follows.
#[derive(PartialEq, Eq, Hash)]
struct Matchup {
    batting: Side,
    order: Order,
    stint: Stint,
    defence: Defence,
    later: Option<usize>,
}

/// What has been solved for one game. Most turns change none of it.
#[derive(Default)]
pub(super) struct Memory {
    innings: HashMap<Matchup, Solved>,
    workloads: HashMap<(Side, RosterSlot), Workload>,
}

type Solved = (usize, Arc<Inning>);

/// One side's innings at bat.
struct Innings {
    /// The one in progress or to come, and the one after. `None` past the last.
    next: [Option<Arc<Inning>>; 2],
    /// One extra inning.
    extra: Runs,
}

pub(super) struct Outlook {
    half: Half,
    own: [Option<Arc<Inning>>; 2],
    target: Target,
}

impl Outlook {
    /// The `stubborn` side is taken never to use its bullpen.
    pub fn new(game: &Game, stubborn: Option<Side>, memory: &mut Memory) -> Self {
        if memory.innings.len() > MOST_INNINGS_KEPT {
            memory.innings.clear();
        }
        let state = game.state();
        let lineups = crate::game::PerSide::from_fn(|side| game.lineup_for_the_field(side));
        let [own, other] = [state.batting(), state.fielding()].map(|side| {
            memory.innings_of(
                game,
                side,
                &lineups[side],
                &lineups[side.opponent()],
                stubborn,
            )
        });

        let due_up = state.teams[state.fielding()].due_up.index();
        let others_runs = other.next[0]
            .as_ref()
            .map_or(Runs::none(), |inning| *inning.at(due_up, 0, 0));
        let outscores = |one: &Runs, another: &Runs| -> f32 {
            (0..runs::COUNTED as i32)
                .map(|runs| another.exactly(runs) * (1.0 - one.at_most(runs)))
                .sum()
        };
        let wins = outscores(&own.extra, &other.extra);
        let losses = outscores(&other.extra, &own.extra);
        let wins_a_tie = if wins + losses > 0.0 {
            wins / (wins + losses)
        } else {
            0.5
        };
        Self {
            half: state.half,
            own: own.next,
            target: Target::new(&others_runs, wins_a_tie),
        }
    }

    /// The chance of the side that was at bat, in a game that is between batters and at most one half further on.
    pub fn chance(&self, game: &Game) -> f64 {
        let state = game.state();
        let side = self.half.batting();
        let slot = state.teams[side].due_up.index();
        let runs = match &self.own {
            [Some(inning), _] if state.half == self.half => {
                inning.at(slot, state.outs, inning::occupied(state.bases))
            }
            [_, Some(next)] => next.at(slot, 0, 0),
            _ => &Runs::none(),
        };
        self.target.chance_to_beat(state.score().lead(side), runs)
    }
}

impl Memory {
    /// `batters` and `fielders` are the lineups as they will next take the field.
    fn innings_of(
        &mut self,
        game: &Game,
        side: Side,
        batters: &Lineup,
        fielders: &Lineup,
        stubborn: Option<Side>,
    ) -> Innings {
        let state = game.state();
        let rules = game.setup().rules;
        let first = state.inning + u16::from(side == Side::Away && state.half == Half::Bottom);
        let mut staff = self.staff(game, side.opponent(), first);
        if stubborn == Some(side.opponent()) && staff.on_mound.is_some() {
            staff.bullpen.clear();
        }
        let mut stints = staff.plan(first, rules.innings.max(state.inning)).1;
        let defence = game.defence_of(side.opponent(), fielders);
        let order = |lineup: &Lineup| lineup.order.map(|spot| spot.player);
        let matchup = |order, stint, later| Matchup {
            batting: side,
            order,
            stint,
            defence,
            later,
        };

        let mut extra = Runs::UNKNOWN;
        let stint = stints.pop().unwrap_or((fielders.pitcher, 0));
        let (_, inning) = self.solve(game, matchup(order(batters), stint, None), None);
        let placed = if rules.extra_innings_runner {
            inning::SECOND
        } else {
            0
        };
        (0..BATTING_SLOTS)
            .for_each(|slot| extra.add(1.0 / BATTING_SLOTS as f32, 0, inning.at(slot, 0, placed)));

        let mut next: [Option<Solved>; 2] = [None, None];
        for (index, &stint) in stints.iter().enumerate().rev() {
            // A pinch hitter who cannot stay in the game still bats in this inning.
            let is_under_way = index == 0 && side == state.batting();
            let order = order(if is_under_way {
                &state.teams[side].lineup
            } else {
                batters
            });
            let later = next[0].take();
            let matchup = matchup(order, stint, later.as_ref().map(|later| later.0));
            next = [
                Some(self.solve(game, matchup, later.as_ref().map(|later| &*later.1))),
                later,
            ];
        }
        Innings {
            next: next.map(|solved| Some(solved?.1)),
            extra,
        }
    }

    fn solve(&mut self, game: &Game, matchup: Matchup, later: Option<&Inning>) -> Solved {
        let number = self.innings.len();
        let solve = |&Matchup {
                         batting,
                         order,
                         stint: (pitcher, tiredness),
                         defence,
                         ..
                     }: &Matchup| {
            let pitcher = game.card(batting.opponent(), pitcher);
            let order =
                order.map(|batter| Batter::facing(game.card(batting, batter), pitcher, tiredness));
            (number, Inning::solve(&order, defence, later).into())
        };
        self.innings
            .entry(matchup)
            .or_insert_with_key(solve)
            .clone()
    }

    /// The pitchers of `side`, measured against the other's starting lineup.
    fn staff<'a>(&mut self, game: &'a Game, side: Side, first: u16) -> Staff<'a> {
        let state = game.state();
        let batters = &game.setup().rosters[side.opponent()];
        let mut arm = |slot| {
            let card = game.card(side, slot);
            let order = batters.starting_lineup().order;
            let odds = |tiredness| {
                Odds::mean(order.map(|spot| Odds::of(batters.card(spot.player), card, tiredness)))
            };
            Arm {
                slot,
                card,
                runs: *self
                    .workloads
                    .entry((side, slot))
                    .or_insert_with(|| staff::workload(odds)),
            }
        };
        let team = &state.teams[side];
        let on_mound = team.lineup.on_mound().map(|slot| (arm(slot), team.outing));
        let bullpen = game.bullpen(side).map(arm).collect();
        Staff {
            on_mound,
            stays_until: first + u16::from(side == state.fielding()),
            bullpen,
        }
    }
}
