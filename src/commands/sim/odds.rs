//! `dugout sim odds`: holds playoff odds against what then happened.

use anyhow::Context;
use domain::{
    competition::odds::Odds,
    franchise::odds_trial::{DraftedLeague, Forecast},
    simulation::{self, Calibration},
};
use rayon::prelude::*;
use serde_json::json;

use super::{calibration, franchise::usual_franchise, progress_bar};

/// A draft takes as long as a short season, so each serves several.
const SEASONS_A_DRAFT: u64 = 10;

/// Something that odds are given for, and how to read its chance.
type Prize = (&'static str, fn(Odds) -> f64);

const PRIZES: [Prize; 3] = [
    ("playoffs", |odds| odds.playoffs),
    ("division", |odds| odds.division),
    ("title", |odds| odds.title),
];

#[derive(clap::Args)]
pub struct Trial {
    /// How many seasons to play, with a new draft for every ten
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..=100_000))]
    seasons: u64,
    /// How many teams there are, in divisions of four
    #[arg(long, default_value_t = 16, value_parser = clap::value_parser!(u8).range(2..=24))]
    teams: u8,
    /// How many games each team has in the schedule
    #[arg(long, default_value_t = 72, value_parser = clap::value_parser!(u16).range(1..=300))]
    games: u16,
    /// The same seed gives the same drafts and dice
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Trial {
    pub(super) fn run(&self) -> anyhow::Result<()> {
        let forecasts = self.play()?;
        let mut figures = json!({ "seasons": self.seasons, "seed": self.seed });
        let mut text = String::new();
        for (prize, chance_of) in PRIZES {
            let mut calibration = Calibration::default();
            let mut squared_error = 0.0;
            let mut winners = 0.0;
            for forecast in &forecasts {
                let outcome = chance_of(forecast.outcome);
                calibration.add(chance_of(forecast.odds), outcome > 0.0);
                squared_error += (chance_of(forecast.odds) - outcome).powi(2);
                winners += outcome;
            }
            let brier = squared_error / forecasts.len() as f64;
            let share = winners / forecasts.len() as f64;
            let equal_odds = share * (1.0 - share);
            let (bands, table) = calibration::table(&calibration);
            figures[prize] =
                json!({ "bands": bands, "brier": brier, "brierOfEqualOdds": equal_odds });
            text += &format!(
                "For the {prize}:\n{table}The Brier score is {brier:.4}. Equal odds would score {equal_odds:.4}.\n\n"
            );
        }
        if self.json {
            println!("{figures}");
        } else {
            println!("{}", text.trim_end());
        }
        Ok(())
    }

    fn play(&self) -> anyhow::Result<Vec<Forecast>> {
        let (mut rules, players) = usual_franchise()?;
        rules.season.games_a_team = self.games;
        let games_a_season = u64::from(self.teams) * u64::from(self.games) / 2;
        let bar = progress_bar(self.seasons * games_a_season);

        let play_league = |number: u64| {
            let mut rng = simulation::rng(self.seed, number);
            let league = DraftedLeague::draft(&rules, &players, self.teams.into(), &mut rng)
                .context(
                    "the set has too few players for these teams, or their games do not pair off",
                )?;
            let seasons = SEASONS_A_DRAFT.min(self.seasons - number * SEASONS_A_DRAFT);
            let mut forecasts = Vec::new();
            for _ in 0..seasons {
                forecasts.extend(league.play_season(&mut rng));
                bar.inc(games_a_season);
            }
            Ok(forecasts)
        };
        let leagues = (0..self.seasons.div_ceil(SEASONS_A_DRAFT))
            .into_par_iter()
            .map(play_league);
        Ok(leagues.collect::<anyhow::Result<Vec<_>>>()?.concat())
    }
}
