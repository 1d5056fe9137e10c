//! Pitching changes when more games follow, and each outing costs a pitcher rest.
//!
//! A reliever is worth the runs that he saves, times what a run is worth now. He costs what he
//! would be worth on a day that he must now sit out. So the best men get the close games.

use super::Advice;
use crate::{
    card::Role,
    forecast::Forecaster,
    game::{Choice, Game, RosterSlot, Side},
    matchup::Odds,
};

/// The worth of a run, in win probability, from which the worst and the best reliever are used.
const WORTH_FOR_THE_WORST: f64 = 0.02;
const WORTH_FOR_THE_BEST: f64 = 0.1;
/// What any call to the bullpen costs, in win probability.
const COST_OF_A_CALL: f64 = 0.001;
/// A starter who is not dealing leaves once he is this tired, whoever is in the bullpen.
const SPENT_STARTER: u16 = 2;
/// A starter with a shutout stays until he is more tired than this.
const SPENT_ACE: u16 = 3;
/// A starter leaves in the middle of an inning only once he has given up so many runs.
const RUNS_FOR_A_HOOK: u16 = 3;
/// The largest lead that a closer comes in to save.
const SAVE_LEAD: i32 = 3;

/// Whether the starter of `side` has earned the right to stay in, however tired he is.
pub(super) fn is_dealing(game: &Game, side: Side) -> bool {
    let state = game.state();
    let outing = state.teams[side].outing;
    let hits = state.teams[side.opponent()].hits;
    let has_a_shutout = outing.runs == 0 && hits * 2 < state.inning;
    outing.is_start && (hits == 0 || has_a_shutout && game.tiredness(side) <= SPENT_ACE)
}

/// Whether a starter is still owed the ball at the start of `inning`.
pub(super) fn starter_stays(game: &Game, side: Side, inning: u16) -> bool {
    let team = &game.state().teams[side];
    let tiredness = team
        .outing
        .tiredness(game.card(side, team.lineup.pitcher), inning);
    team.outing.is_start && (tiredness == 0 || is_dealing(game, side))
}

/// The change that the side in the field should make before this batter, if any.
pub(super) fn change(game: &Game, forecaster: &mut Forecaster) -> Option<Advice> {
    let state = game.state();
    let side = state.fielding();
    let outing = state.teams[side].outing;
    let tiredness = game.tiredness(side);
    let begins_inning = state.outs == 0 && state.bases.is_empty();
    let is_in_trouble = state.bases.count() >= 2 || outing.runs >= RUNS_FOR_A_HOOK;
    let is_newcomer = !outing.is_start && outing.first_inning == state.inning && tiredness == 0;
    if starter_stays(game, side, state.inning) || is_newcomer || !(begins_inning || is_in_trouble) {
        return None;
    }

    let relievers = game.options().filter_map(|choice| match choice {
        Choice::Relieve(reliever) => Some(reliever),
        _ => None,
    });
    let bullpen = Bullpen::new(game, relievers.collect(), forecaster)?;
    let (reliever, price) = bullpen.cheapest()?;
    // A reliever who goes on into another inning earns another game of rest.
    let mut price_of_staying = bullpen.runs_cost(state.pitcher(), tiredness);
    if begins_inning && !outing.is_start {
        price_of_staying += bullpen.rest_cost(state.pitcher()) / 2.0;
    }
    let is_spent = if outing.is_start {
        tiredness >= SPENT_STARTER
    } else {
        let hard_work = game.setup().rosters[side].rank_of_hard_work(state.pitcher());
        tiredness > 0 || hard_work.is_some()
    };
    let is_last_resort = game.card(side, reliever).is_starter() && tiredness <= SPENT_STARTER;
    let gain = price_of_staying - price;
    (!is_last_resort && (gain > 0.0 || is_spent)).then(|| Advice {
        choice: Choice::Relieve(reliever),
        gain: gain.max(0.0),
    })
}

/// Who should take the mound, when the last pitcher has been hit or run for.
pub(super) fn replacement(game: &Game, forecaster: &mut Forecaster) -> Option<Advice> {
    let pitchers = game.options().filter_map(|choice| match choice {
        Choice::FixLineup(pitcher) => Some(pitcher),
        _ => None,
    });
    let (pitcher, _) = Bullpen::new(game, pitchers.collect(), forecaster)?.cheapest()?;
    Some(Advice {
        choice: Choice::FixLineup(pitcher),
        gain: 0.0,
    })
}

/// The men who could come in now, with what it takes to price them.
struct Bullpen<'a> {
    game: &'a Game,
    men: Vec<RosterSlot>,
    worth_of_a_run: f64,
    /// The runs an inning of the side's best reliever and of its worst, used or not.
    best: f64,
    worst: f64,
}

impl<'a> Bullpen<'a> {
    /// A hard-worked man comes in only for want of a fresh one. After him comes a closer before the
    /// last inning, and after him a starter.
    fn new(game: &'a Game, mut men: Vec<RosterSlot>, forecaster: &mut Forecaster) -> Option<Self> {
        let side = game.state().fielding();
        let is_last_inning = game.state().inning >= game.setup().rules.innings;
        let reluctance = |&man: &RosterSlot| {
            let role = game.card(side, man).pitcher().map(|pitcher| pitcher.role);
            let is_early_closer = role == Some(Role::Closer) && !is_last_inning;
            let hard_work = game.setup().rosters[side].rank_of_hard_work(man);
            (role == Some(Role::Starter), is_early_closer, hard_work)
        };
        let least = men.iter().map(reluctance).min()?;
        men.retain(|man| reluctance(man) == least);

        let mut bullpen = Self {
            game,
            men,
            worth_of_a_run: forecaster.worth_of_a_run(game),
            best: f64::MAX,
            worst: 0.0,
        };
        for (man, card) in game.setup().rosters[side].players() {
            if card.is_pitcher() && !card.is_starter() {
                let runs = bullpen.runs_an_inning(man, 0);
                bullpen.best = bullpen.best.min(runs);
                bullpen.worst = bullpen.worst.max(runs);
            }
        }
        Some(bullpen)
    }

    /// The best man to call, and his price in win probability.
    fn cheapest(&self) -> Option<(RosterSlot, f64)> {
        let price = |man| self.runs_cost(man, 0) + self.rest_cost(man);
        let closers = self.men.iter().filter(|&&man| self.is_his_save(man));
        if let Some(&closer) = closers.min_by(|&&a, &&b| price(a).total_cmp(&price(b))) {
            return Some((closer, 0.0));
        }
        let prices = self.men.iter().map(|&man| (man, price(man)));
        prices.min_by(|(_, a), (_, b)| a.total_cmp(b))
    }

    fn is_his_save(&self, man: RosterSlot) -> bool {
        let state = self.game.state();
        let side = state.fielding();
        let pitcher = self.game.card(side, man).pitcher();
        pitcher.is_some_and(|pitcher| pitcher.role == Role::Closer)
            && state.inning >= self.game.setup().rules.innings
            && (1..=SAVE_LEAD).contains(&state.score().lead(side))
    }

    fn runs_an_inning(&self, man: RosterSlot, tiredness: u16) -> f64 {
        let card = self.game.card(self.game.state().fielding(), man);
        Odds::against_ordinary_hitter(card, tiredness).runs_an_inning()
    }

    /// The win probability that his runs cost in the rest of this inning.
    fn runs_cost(&self, man: RosterSlot, tiredness: u16) -> f64 {
        let state = self.game.state();
        // Each runner puts about as much at stake as each out that is still to get.
        let share = f64::from(3 - state.outs + state.bases.count()) / 3.0;
        self.worth_of_a_run * self.runs_an_inning(man, tiredness) * share
    }

    /// The win probability that an outing of his takes from the next games.
    fn rest_cost(&self, man: RosterSlot) -> f64 {
        let saves = (self.worst - self.runs_an_inning(man, 0)).max(0.0);
        let rank = (saves / (self.worst - self.best).max(f64::EPSILON)).min(1.0);
        let worth = WORTH_FOR_THE_WORST + (WORTH_FOR_THE_BEST - WORTH_FOR_THE_WORST) * rank;
        COST_OF_A_CALL + saves * worth
    }
}
