//! The rest of the game, as it looks with today's lineups.
//!
//! The two sides' runs are taken to be independent, so each is solved alone and the score joins
//! them at the end.

use std::{collections::HashMap, sync::Arc};

use super::{
    inning::Inning,
    runs::{Runs, Target},
    staff::{self, RatedPitcher, RunsByTiredness, Staff, Stint},
    turn::{self, Batter},
};
use crate::{
    game::{BATTING_SLOTS, Defence, Game, Gloves, Half, Lineup, PerSide, RosterSlot, Side},
    matchup::Odds,
};

/// The most solved innings that are kept, at 24 KB each. A game of starter decks solves about as
/// many in all.
const MOST_INNINGS_KEPT: usize = 400;

type Order = [RosterSlot; BATTING_SLOTS];

/// Who meets whom in an inning.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Matchup {
    batting: Side,
    order: Order,
    stint: Stint,
    defence: Defence,
    gloves: Option<Gloves>,
}

/// A solved inning, with an id that stands for it in the keys of the innings before it.
#[derive(Clone)]
struct Solved {
    id: usize,
    inning: Arc<Inning>,
}

/// What has been solved for one game. Most turns change none of it.
#[derive(Default)]
pub(super) struct Cache {
    /// An inning depends on its matchup, and on the inning that follows it if one does.
    innings: HashMap<(Matchup, Option<usize>), Solved>,
    pitchers: HashMap<(Side, RosterSlot), RunsByTiredness>,
}

/// The innings in which one side has still to bat.
struct InningsLeft {
    /// The one in progress or to come, unless the side has had its last.
    current: Option<Solved>,
    /// The one after that, if there is one.
    following: Option<Solved>,
    /// The runs in one extra inning.
    extra: Runs,
}

/// The rest of the game, for the side that is at bat in `half`.
pub(super) struct Outlook {
    half: Half,
    own: InningsLeft,
    target: Target,
}

impl Outlook {
    /// `never_relieves` is a side that is taken to leave its pitcher in to the end.
    pub fn new(game: &Game, never_relieves: Option<Side>, cache: &mut Cache) -> Self {
        if cache.innings.len() > MOST_INNINGS_KEPT {
            cache.innings.clear();
        }
        let state = game.state();
        let lineups = PerSide::from_fn(|side| game.lineup_for_the_field(side));
        let own = cache.innings_left(game, state.batting(), &lineups, never_relieves);
        let other = cache.innings_left(game, state.fielding(), &lineups, never_relieves);

        let due_up = state.teams[state.fielding()].due_up.index();
        let others_runs = match &other.current {
            Some(solved) => solved.inning.led_off_by(due_up),
            None => &Runs::none(),
        };
        let wins_a_tie = chance_in_extra_innings(&own.extra, &other.extra);
        Self {
            half: state.half,
            own,
            target: Target::new(others_runs, wins_a_tie),
        }
    }

    /// The chance of the side that was at bat, in a game that is between batters and at most one
    /// half further on.
    pub fn chance(&self, game: &Game) -> f64 {
        self.chance_after(game, 0)
    }

    /// The same, if that side were given so many `more_runs`.
    pub fn chance_after(&self, game: &Game, more_runs: i32) -> f64 {
        let state = game.state();
        let side = self.half.batting();
        let slot = state.teams[side].due_up.index();
        let runs = if state.half == self.half
            && let Some(current) = &self.own.current
        {
            current
                .inning
                .at(slot, state.outs, turn::occupied(state.bases))
        } else if let Some(following) = &self.own.following {
            following.inning.led_off_by(slot)
        } else {
            &Runs::none()
        };
        self.target
            .chance_to_beat(state.score().lead(side) + more_runs, runs)
    }
}

/// A side's chance when extra innings like these are played until one side outscores the other.
fn chance_in_extra_innings(own: &Runs, other: &Runs) -> f32 {
    let wins = own.chance_to_outscore(other);
    let losses = other.chance_to_outscore(own);
    if wins + losses > 0.0 {
        wins / (wins + losses)
    } else {
        0.5
    }
}

fn order_of(lineup: &Lineup) -> Order {
    lineup.order.map(|spot| spot.player)
}

impl Cache {
    /// Solves the innings left to `batting`. `lineups` are as they will next take the field.
    fn innings_left(
        &mut self,
        game: &Game,
        batting: Side,
        lineups: &PerSide<Lineup>,
        never_relieves: Option<Side>,
    ) -> InningsLeft {
        let state = game.state();
        let fielding = batting.opponent();
        let mut stints = self.pitching_plan(game, fielding, never_relieves);
        let last_stint = stints.pop().unwrap_or(Stint {
            pitcher: lineups[fielding].pitcher,
            tiredness: 0,
        });
        let gloves_behind =
            |stint: Stint| game.gloves_of(fielding, &lineups[fielding], stint.pitcher);
        let extra_inning = Matchup {
            batting,
            gloves: gloves_behind(last_stint),
            order: order_of(&lineups[batting]),
            stint: last_stint,
            defence: game.defence_of(fielding, &lineups[fielding]),
        };
        let extra = self.runs_in_extra_inning(game, extra_inning);

        // Each inning is solved from the one after it.
        let mut current = None;
        let mut following = None;
        for (index, &stint) in stints.iter().enumerate().rev() {
            let mut matchup = Matchup {
                stint,
                gloves: gloves_behind(stint),
                ..extra_inning
            };
            // A pinch hitter who cannot stay in the game still bats in the inning that is under
            // way.
            if index == 0 && batting == state.batting() {
                matchup.order = order_of(&state.teams[batting].lineup);
            }
            following = current;
            current = Some(self.solve(game, matchup, following.as_ref()));
        }
        InningsLeft {
            current,
            following,
            extra,
        }
    }

    /// Who pitches for `side` in each inning that it has left, and last in one extra inning.
    fn pitching_plan(
        &mut self,
        game: &Game,
        side: Side,
        never_relieves: Option<Side>,
    ) -> Vec<Stint> {
        let state = game.state();
        let has_pitched_this_inning = side == Side::Home && state.half == Half::Bottom;
        let first_inning = state.inning + u16::from(has_pitched_this_inning);
        let last_inning = game.setup().rules.innings.max(state.inning);
        let mut staff = self.staff(game, side, first_inning);
        if never_relieves == Some(side) && staff.on_mound.is_some() {
            staff.bullpen.clear();
        }
        staff.plan(first_inning, last_inning).stints
    }

    /// The runs in one extra inning, which any batter is as likely to lead off.
    fn runs_in_extra_inning(&mut self, game: &Game, matchup: Matchup) -> Runs {
        let inning = self.solve(game, matchup, None).inning;
        let bases = if game.setup().rules.extra_innings_runner {
            turn::SECOND
        } else {
            turn::NOBODY_ON
        };
        let mut runs = Runs::EMPTY_SUM;
        for slot in 0..BATTING_SLOTS {
            runs.add(1.0 / BATTING_SLOTS as f32, 0, inning.at(slot, 0, bases));
        }
        runs
    }

    /// The inning of `matchup` that is followed by `later`. It is solved only the first time.
    fn solve(&mut self, game: &Game, matchup: Matchup, later: Option<&Solved>) -> Solved {
        let next_id = self.innings.len();
        let key = (matchup, later.map(|later| later.id));
        let solved = self.innings.entry(key).or_insert_with(|| {
            let Matchup { batting, stint, .. } = matchup;
            let pitcher = game.card(batting.opponent(), stint.pitcher);
            let gloves = matchup.gloves.as_ref();
            let order = matchup.order.map(|batter| {
                Batter::facing(game.card(batting, batter), pitcher, stint.tiredness, gloves)
            });
            let later = later.map(|later| &*later.inning);
            Solved {
                id: next_id,
                inning: Inning::solve(&order, matchup.defence, later).into(),
            }
        });
        solved.clone()
    }

    /// The pitchers whom `side` has left, from `first_inning` on.
    fn staff<'a>(&mut self, game: &'a Game, side: Side, first_inning: u16) -> Staff<'a> {
        let state = game.state();
        let team = &state.teams[side];
        let mut rate = |slot| self.rate_pitcher(game, side, slot);
        let on_mound = team.lineup.on_mound().map(|slot| (rate(slot), team.outing));
        let mut bullpen: Vec<_> = game.bullpen(side).map(rate).collect();
        // A pitcher who is in the field now is taken to finish the inning.
        let mut stays_until = first_inning + u16::from(side == state.fielding());
        // With more games to come, a starter works until he tires, and the others wait their turn.
        if game.setup().counts_workload
            && let Some((pitcher, outing)) = &on_mound
        {
            bullpen.retain(|reliever| !reliever.card.is_starter());
            while outing.is_start && outing.tiredness(pitcher.card, stays_until) == 0 {
                stays_until += 1;
            }
        }
        Staff {
            on_mound,
            stays_until,
            bullpen,
        }
    }

    /// Rates a pitcher of `side` against the other side's starting lineup.
    fn rate_pitcher<'a>(
        &mut self,
        game: &'a Game,
        side: Side,
        slot: RosterSlot,
    ) -> RatedPitcher<'a> {
        let card = game.card(side, slot);
        let opponents = &game.setup().rosters[side.opponent()];
        let mean_swing = |tiredness| {
            let order = opponents.starting_lineup().order;
            Odds::mean(order.map(|spot| Odds::of(opponents.card(spot.player), card, tiredness)))
        };
        let runs = *self
            .pitchers
            .entry((side, slot))
            .or_insert_with(|| staff::runs_by_tiredness(mean_swing));
        RatedPitcher { slot, card, runs }
    }
}
