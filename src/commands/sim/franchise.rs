//! `dugout sim franchise`: measures how well the computer's clubs draft.

use anyhow::Context;
use domain::{
    franchise::{Player, trial},
    league::{LeagueKind, LeagueRules},
    simulation::{self, Tally},
};
use rayon::prelude::*;
use serde_json::json;
use service::{
    holdings::{league_versions, leagues::DEFAULT_LEAGUE},
    league_life::founding::{self, Start},
};

use super::progress_bar;

#[derive(clap::Args)]
pub struct Trial {
    /// How many seasons to play, each after a draft of its own
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..=100_000))]
    seasons: u64,
    /// How many teams draft
    #[arg(long, default_value_t = 16, value_parser = clap::value_parser!(u8).range(2..=24))]
    teams: u8,
    /// The same seed gives the same drafts and dice
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Trial {
    pub(super) fn run(&self) -> anyhow::Result<()> {
        let seasons = self.play()?;
        let winning = seasons
            .iter()
            .filter(|season| season.wins * 2 > season.games)
            .count();
        let total: Tally = seasons.into_iter().sum();
        let rate = total.win_rate();
        let runs_for = total.a_game(total.runs_for);
        let runs_against = total.a_game(total.runs_against);
        if self.json {
            let figures = json!({
                "seasons": self.seasons,
                "seed": self.seed,
                "winningSeasons": winning,
                "games": total.games,
                "winRate": rate,
                "runsFor": runs_for,
                "runsAgainst": runs_against,
            });
            println!("{figures}");
        } else {
            println!(
                "The computer's club beat the drafter by price in {:.1}% of {} games, \
                 by {runs_for:.2} runs to {runs_against:.2}.\n\
                 It won more games than it lost in {winning} of {} seasons.",
                rate * 100.0,
                total.games,
                self.seasons
            );
        }
        Ok(())
    }

    /// Gives the computer's results in each season.
    fn play(&self) -> anyhow::Result<Vec<Tally>> {
        let (rules, players) = usual_franchise()?;
        let games = u64::from(rules.season.games_a_team);
        let bar = progress_bar(self.seasons * games);
        let play_season = |number| {
            let mut rng = simulation::rng(self.seed, number);
            let season = trial::season(&rules, &players, self.teams.into(), &mut rng);
            bar.inc(games);
            season.context("the card set has too few players for this many teams")
        };
        (0..self.seasons).into_par_iter().map(play_season).collect()
    }
}

/// The rules and the players of a new franchise, which has the default league's cards.
pub(super) fn usual_franchise() -> anyhow::Result<(LeagueRules, Vec<Player>)> {
    let (_, set) = league_versions::shipped(DEFAULT_LEAGUE)?.context("no cards are shipped")?;
    let mut rules = founding::usual_rules(LeagueKind::Franchise, Start::NewTeams, None)?;
    rules.take_era(set.era);
    Ok((rules, Player::all_of(&set.cards)))
}
