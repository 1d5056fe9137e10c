//! A real season, played again with its cards.

use std::{collections::HashMap, fmt::Write, path::PathBuf};

use anyhow::Context;
use domain::{
    almanac::{Accuracy, Almanac, Club, Fixture, Played, SeasonReplay, SlashLine},
    card::CardSet,
};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::commands::cards::read_file;

const BASES: [&str; 8] = ["---", "1--", "-2-", "--3", "12-", "1-3", "-23", "123"];

#[derive(clap::Args)]
pub struct Season {
    /// A set that `dugout cards generate` wrote
    #[arg(long, value_name = "FILE")]
    cards: PathBuf,
    /// The same seed gives the same schedule and dice
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// A real table to show beside ours: CSV with the columns bases, outs and run_expectancy
    #[arg(long, value_name = "FILE")]
    run_expectancy: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(serde::Deserialize)]
struct RealState {
    bases: String,
    outs: u8,
    run_expectancy: f64,
}

/// Plays each day's games on all cores, under a progress bar.
pub fn play_in_parallel<'a, C: IntoIterator<Item = &'a Club>>(
    clubs: C,
) -> impl FnMut(Vec<Fixture>) -> Vec<Played> + use<C> {
    let bar = super::progress_bar(
        clubs
            .into_iter()
            .map(|club| u64::from(club.games))
            .sum::<u64>()
            / 2,
    );
    move |day| {
        day.into_par_iter()
            .map(Fixture::play)
            .inspect(|_| bar.inc(1))
            .collect()
    }
}

impl Season {
    pub fn run(self) -> anyhow::Result<()> {
        let path = self.cards.display();
        let set: CardSet = serde_json::from_slice(&read_file(&self.cards)?.bytes)
            .with_context(|| format!("{path} is not a set file"))?;
        set.check()?;
        let almanac = set.almanac.as_ref().with_context(|| {
            format!("{path} holds no real season; `dugout cards generate` writes a set that does")
        })?;
        let real_table = self.real_table()?;
        let replay = SeasonReplay::run(
            &set.cards,
            almanac,
            self.seed,
            play_in_parallel(&almanac.clubs),
        )?;
        let accuracy = Accuracy::of(&set.cards, almanac);
        let state = |outs, bases: &str| {
            (
                replay.run_expectancy.at(outs, bases),
                real_table.get(&(outs, bases.into())).copied(),
            )
        };
        if self.json {
            let mut figures = figures(&replay, almanac, state);
            figures["season"] = set.season.into();
            figures["seed"] = self.seed.into();
            figures["errors"] = json!(accuracy);
            println!("{figures}");
        } else {
            print!(
                "{}, {} games\n\n{}",
                set.name,
                replay.games(),
                tables(&replay, almanac, accuracy, state)?
            );
        }
        Ok(())
    }

    fn real_table(&self) -> anyhow::Result<HashMap<(u8, String), f64>> {
        let Some(path) = &self.run_expectancy else {
            return Ok(HashMap::new());
        };
        let states: Result<Vec<RealState>, _> = csv::Reader::from_reader(&*read_file(path)?.bytes)
            .deserialize()
            .collect();
        let states =
            states.with_context(|| format!("{} is not a run-expectancy table", path.display()))?;
        Ok(states
            .into_iter()
            .map(|state| ((state.outs, state.bases), state.run_expectancy))
            .collect())
    }
}

fn figures(
    replay: &SeasonReplay,
    almanac: &Almanac,
    state: impl Fn(u8, &str) -> (Option<f64>, Option<f64>),
) -> Value {
    let league = |SlashLine { avg, obp, slg }, runs: f64| json!({ "avg": avg, "obp": obp, "slg": slg, "runsPerTeamGame": runs });
    let clubs = almanac.clubs.iter().zip(&replay.records).map(|(club, record)| {
        json!({ "name": club.name, "replayed": record, "real": { "wins": club.wins, "losses": club.losses, "runs": club.runs } })
    });
    let states = (0..3).flat_map(|outs| BASES.map(|bases| (outs, bases, state(outs, bases))));
    let mut figures = league(replay.batting.slash_line(), replay.runs_a_team_game());
    figures["real"] = league(almanac.batting.slash_line(), almanac.runs_a_team_game());
    figures["games"] = replay.games().into();
    figures["clubs"] = clubs.collect();
    figures["recordCorrelation"] = replay.correlation_of_records().into();
    figures["runExpectancy"] = states.map(|(outs, bases, (runs, real))| json!({ "outs": outs, "bases": bases, "runs": runs, "real": real })).collect();
    figures
}

fn tables(
    replay: &SeasonReplay,
    almanac: &Almanac,
    accuracy: Accuracy,
    state: impl Fn(u8, &str) -> (Option<f64>, Option<f64>),
) -> anyhow::Result<String> {
    let slashes = |SlashLine { avg, obp, slg }| format!("{avg:7.4} {obp:7.4} {slg:7.4}");
    let mut text = format!(
        "{:34}{:>7} {:>7} {:>7}  Runs a team-game\n",
        "", "AVG", "OBP", "SLG"
    );
    writeln!(
        text,
        "{:34}{}  {:.2}",
        "Replayed",
        slashes(replay.batting.slash_line()),
        replay.runs_a_team_game()
    )?;
    writeln!(
        text,
        "{:34}{}  {:.2}",
        "Real",
        slashes(almanac.batting.slash_line()),
        almanac.runs_a_team_game()
    )?;
    for (kind, errors) in [
        ("hitters", accuracy.hitters),
        ("pitchers", accuracy.pitchers),
    ] {
        writeln!(
            text,
            "{:34}{}",
            format!("Mean error of {} regular {kind}", errors.players),
            slashes(errors.line)
        )?;
    }
    writeln!(text, "\n{:34}Replayed     Real", "Club")?;
    for (club, record) in almanac.clubs.iter().zip(&replay.records) {
        writeln!(
            text,
            "{:34}{:4}-{:<3} {:4}-{}",
            club.name, record.wins, record.losses, club.wins, club.losses
        )?;
    }
    if let Some(correlation) = replay.correlation_of_records() {
        writeln!(text, "The records correlate at {correlation:.2}.")?;
    }
    writeln!(
        text,
        "\nRuns to the end of the half, with any real figure in brackets\nBases  {:13}{:13}2 outs",
        "0 outs", "1 out"
    )?;
    for bases in BASES {
        let cell = |(runs, real): (Option<f64>, Option<f64>)| {
            format!(
                "{:13}",
                runs.map_or("-".into(), |runs| format!("{runs:.2}"))
                    + &real.map_or(String::new(), |real| format!(" ({real:.2})"))
            )
        };
        writeln!(
            text,
            "{bases}    {}",
            (0..3)
                .map(|outs| cell(state(outs, bases)))
                .collect::<String>()
                .trim_end()
        )?;
    }
    Ok(text)
}
