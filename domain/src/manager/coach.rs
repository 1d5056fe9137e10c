use super::{Manager, running};
use crate::{
    game::{Alignment, Base, Choice, Game, Phase},
    matchup,
};

/// A change must gain this many runs a turn at bat to be worth a man from the bench or bullpen.
const WORTH_A_RELIEVER: f64 = 0.02;
const WORTH_A_PINCH_HITTER: f64 = 0.04;

/// Plays the computer's side, and decides for a manager whose time has run out.
///
/// It runs when that adds expected runs, relieves a pitcher who has become worse than his bullpen,
/// and pinch-hits late.
pub struct BenchCoach;

impl Manager for BenchCoach {
    fn choose(&self, game: &Game) -> Option<Choice> {
        let idea = match game.state().phase {
            Phase::Defence => reliever(game).or_else(|| alignment(game)),
            Phase::Offence => {
                pinch_hitter(game).or_else(|| running::best_try(game)).or_else(|| bunt(game))
            }
            Phase::Send { .. } => running::best_try(game),
            Phase::Throw { .. } => running::best_throw(game),
            Phase::FixLineup | Phase::Over(_) => None,
        };
        idea.or_else(|| game.options().next())
    }
}

fn if_legal(game: &Game, choice: Choice) -> Option<Choice> {
    game.options().find(|option| *option == choice)
}

/// This inning and those still scheduled.
fn innings_left(game: &Game) -> u16 {
    game.setup().rules.innings.saturating_sub(game.state().inning) + 1
}

fn reliever(game: &Game) -> Option<Choice> {
    let side = game.state().fielding();
    let tiredness = game.tiredness(side);
    let arms = u16::try_from(game.bullpen(side).count()).ok()?;
    // A fresh pitcher comes out only when the bullpen can cover the rest of the game.
    if tiredness == 0 && arms < innings_left(game) {
        return None;
    }
    let runs = |pitcher| matchup::runs_allowed(game.card(side, pitcher), 0);
    let best = game.bullpen(side).min_by(|&a, &b| runs(a).total_cmp(&runs(b)))?;
    let gain = matchup::runs_allowed(game.pitcher_card(), tiredness) - runs(best);
    (gain > WORTH_A_RELIEVER).then(|| if_legal(game, Choice::Relieve(best)))?
}

/// The infield comes in when the man on third is the run that loses the game.
fn alignment(game: &Game) -> Option<Choice> {
    let state = game.state();
    let must_cut_off_run = game.is_walk_off_half()
        && state.score().lead(state.fielding()) == 0
        && state.bases.has(Base::Third);
    must_cut_off_run.then(|| if_legal(game, Choice::Pitch(Alignment::InfieldIn)))?
}

fn pinch_hitter(game: &Game) -> Option<Choice> {
    let side = game.state().batting();
    let batter = game.batter_card();
    let arms_to_spare = game.bullpen(side).count() * 2 >= innings_left(game).into();
    if innings_left(game) > 3 || (batter.is_pitcher() && !arms_to_spare) {
        return None;
    }
    let runs = |hitter| matchup::runs_added(game.card(side, hitter));
    let mut better: Vec<_> = game
        .bench(side)
        .filter(|&hitter| runs(hitter) > matchup::runs_added(batter) + WORTH_A_PINCH_HITTER)
        .collect();
    better.sort_by(|&a, &b| runs(b).total_cmp(&runs(a)));
    better.into_iter().find_map(|hitter| if_legal(game, Choice::PinchHit(hitter)))
}

fn bunt(game: &Game) -> Option<Choice> {
    game.batter_card().is_pitcher().then(|| if_legal(game, Choice::Bunt))?
}
