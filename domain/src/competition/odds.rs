//! Each team's chance of the playoffs, its division and the title.
//!
//! The forecast gives each pair of teams' chance in one game, from their decks. The rest of the
//! season is then played many times with those chances, by the real tie-breaks and bracket.

use std::collections::HashMap;

use rand::{Rng, RngExt};

use super::{Bracket, Division, Elimination, Played, Race, SeriesRules};
use crate::{
    card::Card,
    forecast::Forecaster,
    game::{Game, PerSide, Roster, RosterSlot, Setup, Side},
    league::LeagueRules,
};

/// The forecasts that are shared out among the pairs of teams. Each pair gets one at least.
const FORECASTS: usize = 600;
const MOST_TRIALS: usize = 4000;
const FEWEST_TRIALS: usize = 200;
/// A trial's work grows with its teams times its games, and the trials together do about this much.
const WORK: usize = 40_000_000;
/// In simulated seasons, only half of a forecast edge up to this size proves real.
const DOUBTFUL_EDGE: f64 = 0.08;

/// A team's deck, with each of its starters in turn on the mound.
pub struct Contender(Vec<Roster>);

impl Contender {
    /// Without a `rotation`, its dearest starters take turns.
    pub fn new(roster: &Roster, mut rotation: Vec<RosterSlot>, rules: &LeagueRules) -> Self {
        if rotation.is_empty() {
            let mut starters: Vec<(_, &Card)> = roster
                .players()
                .filter(|(_, card)| card.is_starter())
                .collect();
            starters.sort_by_key(|(_, card)| std::cmp::Reverse(card.points));
            rotation = starters
                .iter()
                .take(rules.rest.rotation.into())
                .map(|&(slot, _)| slot)
                .collect();
        }
        if rotation.is_empty() {
            return Self(vec![roster.clone()]);
        }
        let on_the_mound = |&starter| {
            roster
                .clone()
                .with_starter(starter)
                .without(rotation.iter().copied())
        };
        Self(rotation.iter().map(on_the_mound).collect())
    }

    fn roster_in_game(&self, number: usize) -> Roster {
        self.0[number % self.0.len()].clone()
    }
}

/// Each team's chance of beating each other in one game. Teams are named by their indexes.
pub struct Matchups(Vec<Vec<f64>>);

impl Matchups {
    /// A team that has no deck yet is taken to be the equal of any other.
    pub fn of(teams: &[Option<Contender>], rules: &LeagueRules) -> Self {
        let pairs = teams.len() * teams.len().saturating_sub(1) / 2;
        let games = (FORECASTS / pairs.max(1)).clamp(1, usize::from(rules.rest.rotation).max(1));
        let chance = |one: usize, other: usize| match (&teams[one], &teams[other]) {
            (Some(first), Some(second)) => {
                less_doubt(mean_chance([first, second], one + other, games, rules))
            }
            _ => 0.5,
        };
        let below_diagonal =
            (0..teams.len()).map(|one| (0..one).map(|other| chance(one, other)).collect());
        Self(below_diagonal.collect())
    }

    /// Matchups from each team's chances against the teams before it.
    pub fn from_chances(chances: Vec<Vec<f64>>) -> Self {
        Self(chances)
    }

    fn winner(&self, teams: PerSide<usize>, rng: &mut impl Rng) -> Side {
        let home_chance = if teams.home > teams.away {
            self.0[teams.home][teams.away]
        } else {
            1.0 - self.0[teams.away][teams.home]
        };
        if rng.random::<f64>() < home_chance {
            Side::Home
        } else {
            Side::Away
        }
    }
}

/// The first team's mean chance over some games, in which the two take turns at home.
///
/// `offset` varies which starters meet, and who is at home first.
fn mean_chance(
    [first, second]: [&Contender; 2],
    offset: usize,
    games: usize,
    rules: &LeagueRules,
) -> f64 {
    let chance_in = |number: usize| {
        let side = Side::BOTH[(number + offset) % 2];
        let rosters = PerSide::from_fn(|each| {
            if each == side {
                first.roster_in_game(number + offset)
            } else {
                second.roster_in_game(number + 2 * offset)
            }
        });
        let setup = Setup {
            counts_workload: rules.rest.is_by_workload(),
            ..Setup::new(rules.game, rosters)
        };
        Forecaster::default().chance(&Game::start(setup.into()).0, side)
    };
    (0..games).map(chance_in).sum::<f64>() / games as f64
}

/// Takes off half of a favourite's edge, as far as that edge is doubtful.
fn less_doubt(chance: f64) -> f64 {
    let edge = chance - 0.5;
    chance - edge.clamp(-DOUBTFUL_EDGE, DOUBTFUL_EDGE) / 2.0
}

/// A team's chances, each from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Odds {
    /// In a season without playoffs, this is 0.
    pub playoffs: f64,
    /// In a season without divisions, this is the chance of first place.
    pub division: f64,
    pub title: f64,
}

/// The games that each team has won in each round of a bracket.
pub type SeriesWins = HashMap<(u16, usize), u8>;

/// A season as it stands. Teams are named by their indexes, in the order of their entry.
#[derive(Clone, Default)]
pub struct Season {
    pub teams: usize,
    pub divisions: Vec<Division<usize>>,
    pub played: Vec<Played<usize>>,
    pub unplayed: Vec<PerSide<usize>>,
    pub playoff_teams: usize,
    /// It is empty until the playoffs are seeded.
    pub seeds: Vec<usize>,
    pub series_wins: SeriesWins,
    pub elimination: Elimination,
    pub series_rules: SeriesRules,
}

/// How a season has ended.
pub struct Finish {
    pub seeds: Vec<usize>,
    pub division_winners: Vec<usize>,
    pub champion: Option<usize>,
}

impl Season {
    /// Each team's odds. They add up to the places that there are.
    pub fn odds(&self, matchups: &Matchups, rng: &mut impl Rng) -> Vec<Odds> {
        let work_of_one = self.teams * (self.played.len() + self.unplayed.len());
        let trials = (WORK / work_of_one.max(1)).clamp(FEWEST_TRIALS, MOST_TRIALS);
        let mut times = vec![Odds::default(); self.teams];
        for _ in 0..trials {
            let finish = self.finish(|teams| won_by_a_run(teams, matchups.winner(teams, rng)));
            finish.add_to(&mut times);
        }
        let shares = times.into_iter().map(|times| Odds {
            playoffs: times.playoffs / trials as f64,
            division: times.division / trials as f64,
            title: times.title / trials as f64,
        });
        shares.collect()
    }

    /// Plays the rest of the schedule and the playoffs, with `play` giving each game's result.
    pub fn finish(&self, mut play: impl FnMut(PerSide<usize>) -> Played<usize>) -> Finish {
        let mut played = self.played.clone();
        played.extend(self.unplayed.iter().map(|&teams| play(teams)));
        let teams: Vec<_> = (0..self.teams).collect();
        let race = Race {
            teams: &teams,
            divisions: &self.divisions,
            played: &played,
            unplayed: &[],
            playoff_teams: self.playoff_teams,
        };
        let division_winners = race.division_leaders();
        let seeds = if self.seeds.is_empty() {
            race.seeds_behind(&division_winners)
        } else {
            self.seeds.clone()
        };
        let champion = match seeds[..] {
            [] => race.standings().first().map(|line| line.team),
            [only] => Some(only),
            _ => self.play_bracket(&seeds, play),
        };
        Finish {
            seeds,
            division_winners,
            champion,
        }
    }

    fn play_bracket(
        &self,
        seeds: &[usize],
        mut play: impl FnMut(PerSide<usize>) -> Played<usize>,
    ) -> Option<usize> {
        let mut wins = self.series_wins.clone();
        loop {
            let wins_in = |round, team| wins.get(&(round, team)).copied().unwrap_or(0);
            let bracket = Bracket::with_rules(seeds, self.elimination, &self.series_rules, wins_in);
            let open: Vec<_> = bracket
                .series()
                .filter(|series| series.next_game().is_some())
                .copied()
                .collect();
            if open.is_empty() {
                return bracket.finish()?.first().copied();
            }
            for mut series in open {
                while let Some((_, teams)) = series.next_game() {
                    let winner = teams[play(teams).winner];
                    for seed in series
                        .seeds
                        .iter_mut()
                        .flatten()
                        .filter(|seed| seed.team == winner)
                    {
                        seed.wins += 1;
                        wins.insert((series.round, winner), seed.wins);
                    }
                }
            }
        }
    }
}

impl Finish {
    /// Adds 1 to whatever each team has won.
    pub fn add_to(&self, times: &mut [Odds]) {
        for &team in &self.seeds {
            times[team].playoffs += 1.0;
        }
        for &team in &self.division_winners {
            times[team].division += 1.0;
        }
        if let Some(team) = self.champion {
            times[team].title += 1.0;
        }
    }
}

/// Runs matter only in the last tie-breaks, so a trial does not work them out.
fn won_by_a_run(teams: PerSide<usize>, winner: Side) -> Played<usize> {
    Played {
        teams,
        runs: PerSide::from_fn(|side| (side == winner).into()),
        winner,
    }
}

#[cfg(test)]
mod tests {
    use super::less_doubt;

    #[test]
    fn a_small_edge_is_halved_and_a_large_one_loses_four_points() {
        for (forecast, trusted) in [
            (0.5, 0.5),
            (0.54, 0.52),
            (0.44, 0.47),
            (0.8, 0.76),
            (0.0, 0.04),
        ] {
            assert!((less_doubt(forecast) - trusted).abs() < 1e-9, "{forecast}");
        }
    }
}
