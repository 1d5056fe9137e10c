//! `dugout sim season`: plays a real season again with its cards.

use std::{collections::HashMap, fmt, path::PathBuf};

use anyhow::Context;
use domain::{
    almanac::{
        Accuracy, Almanac, Club, Conditions, Counts, Fixture, Played, Rosters, SeasonReplay,
        SlashLine,
    },
    card::CardSet,
};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::commands::files;

const BASES: [&str; 8] = ["---", "1--", "-2-", "--3", "12-", "1-3", "-23", "123"];

#[derive(clap::Args)]
pub struct Season {
    /// A set that `dugout cards generate` wrote
    #[arg(long, value_name = "FILE")]
    cards: PathBuf,
    /// The same seed gives the same schedule and dice
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Play it as a league would: the same 26 men every day, under the plain bench coach
    #[arg(long)]
    fixed_rosters: bool,
    /// A real table to show beside ours: CSV with the columns bases, outs and run_expectancy
    #[arg(long, value_name = "FILE")]
    run_expectancy: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// One row of a real run-expectancy table.
#[derive(serde::Deserialize)]
struct RealState {
    bases: String,
    outs: u8,
    run_expectancy: f64,
}

/// Real runs to the end of the half, by outs and bases.
type RealExpectancy = HashMap<(u8, String), f64>;

/// The games of a season in which no club plays more than `most`.
pub fn games_in<'a>(clubs: impl IntoIterator<Item = &'a Club>, most: u16) -> u64 {
    let club_games = clubs
        .into_iter()
        .map(|club| u64::from(club.games.min(most)));
    club_games.sum::<u64>() / 2
}

/// Plays each day's games on all cores, under a progress bar of so many `games`.
pub fn play_in_parallel(games: u64) -> impl FnMut(Vec<Fixture>) -> Vec<Played> {
    let bar = super::progress_bar(games);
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
        let set: CardSet = serde_json::from_slice(&files::read(&self.cards)?.bytes)
            .with_context(|| format!("{path} is not a set file"))?;
        set.check()?;
        let almanac = set.almanac.as_ref().with_context(|| {
            format!("{path} holds no real season; `dugout cards generate` writes a set that does")
        })?;
        let real_expectancy = self.read_real_expectancy()?;
        let play = play_in_parallel(games_in(&almanac.clubs, u16::MAX));
        let conditions = Conditions {
            era: set.era,
            rosters: if self.fixed_rosters {
                Rosters::Fixed
            } else {
                Rosters::ByPlayingTime
            },
            most_games: None,
        };
        let comparison = Comparison {
            replay: SeasonReplay::run_under(conditions, &set.cards, almanac, self.seed, play)?,
            almanac,
            accuracy: Accuracy::of(&set.cards, almanac),
            real_expectancy,
        };
        if self.json {
            let mut figures = comparison.to_json();
            figures["season"] = set.season.into();
            figures["seed"] = self.seed.into();
            figures["errors"] = json!(comparison.accuracy);
            println!("{figures}");
        } else {
            let games = comparison.replay.games();
            print!("{}, {games} games\n\n{comparison}", set.name);
        }
        Ok(())
    }

    fn read_real_expectancy(&self) -> anyhow::Result<RealExpectancy> {
        let mut table = RealExpectancy::new();
        let Some(path) = &self.run_expectancy else {
            return Ok(table);
        };
        let file = files::read(path)?;
        for row in csv::Reader::from_reader(file.bytes.as_slice()).deserialize() {
            let state: RealState =
                row.with_context(|| format!("{} is not a run-expectancy table", path.display()))?;
            table.insert((state.outs, state.bases), state.run_expectancy);
        }
        Ok(table)
    }
}

/// A replayed season, and the real one to hold it against.
struct Comparison<'a> {
    replay: SeasonReplay<'a>,
    almanac: &'a Almanac,
    accuracy: Accuracy,
    real_expectancy: RealExpectancy,
}

impl Comparison<'_> {
    fn real_runs(&self, outs: u8, bases: &str) -> Option<f64> {
        self.real_expectancy.get(&(outs, bases.into())).copied()
    }

    fn to_json(&self) -> Value {
        let Self {
            replay, almanac, ..
        } = self;
        let mut clubs = Vec::new();
        for (club, record) in almanac.clubs.iter().zip(&replay.records) {
            clubs.push(json!({
                "name": club.name,
                "replayed": record,
                "real": { "wins": club.wins, "losses": club.losses, "runs": club.runs },
            }));
        }
        let mut states = Vec::new();
        for outs in 0..3 {
            for bases in BASES {
                states.push(json!({
                    "outs": outs,
                    "bases": bases,
                    "runs": replay.run_expectancy.at(outs, bases),
                    "real": self.real_runs(outs, bases),
                }));
            }
        }

        let mut figures = batting_json(replay.batting.slash_line(), replay.runs_a_team_game());
        figures["real"] = batting_json(almanac.batting.slash_line(), almanac.runs_a_team_game());
        figures["perTeamGame"] = counts_json(&replay.counts);
        figures["real"]["perTeamGame"] = almanac.counts.as_ref().map(counts_json).into();
        figures["pitching"] = json!(replay.usage.summary());
        figures["games"] = replay.games().into();
        figures["clubs"] = clubs.into();
        figures["recordCorrelation"] = replay.correlation_of_records().into();
        figures["runExpectancy"] = states.into();
        figures
    }

    fn write_batting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{:34}    AVG     OBP     SLG  Runs a team-game", "")?;

        let line = slash_columns(self.replay.batting.slash_line());
        let runs = self.replay.runs_a_team_game();
        writeln!(f, "{:34}{line}  {runs:.2}", "Replayed")?;

        let line = slash_columns(self.almanac.batting.slash_line());
        let runs = self.almanac.runs_a_team_game();
        writeln!(f, "{:34}{line}  {runs:.2}", "Real")?;

        for (kind, errors) in [
            ("hitters", &self.accuracy.hitters),
            ("pitchers", &self.accuracy.pitchers),
        ] {
            let label = format!("Mean error of {} regular {kind}", errors.players);
            writeln!(f, "{label:34}{}", slash_columns(errors.line))?;
        }
        Ok(())
    }

    fn write_counts(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{:12}", "A team-game")?;
        for (_, heading, _) in self.replay.counts.rates() {
            write!(f, "{heading:>5}")?;
        }
        let rows = [
            ("Replayed", Some(self.replay.counts)),
            ("Real", self.almanac.counts),
        ];
        for (label, counts) in rows {
            let Some(counts) = counts else { continue };
            write!(f, "\n{label:12}")?;
            for (_, _, rate) in counts.rates() {
                write!(f, "{rate:5.2}")?;
            }
        }
        let usage = self.replay.usage.summary();
        writeln!(
            f,
            "\n\nStarters average {:.1} innings, have {:.0}% of the wins, and complete {} games.",
            usage.innings_a_start,
            usage.starters_share_of_wins * 100.0,
            usage.complete_games
        )?;
        writeln!(
            f,
            "No reliever passes {:.0} innings or {} games.",
            usage.most_relief_innings.ceil(),
            usage.most_relief_games
        )
    }

    fn write_clubs(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "\n{:34}Replayed     Real", "Club")?;
        for (club, record) in self.almanac.clubs.iter().zip(&self.replay.records) {
            writeln!(
                f,
                "{:34}{:4}-{:<3} {:4}-{}",
                club.name, record.wins, record.losses, club.wins, club.losses
            )?;
        }
        if let Some(correlation) = self.replay.correlation_of_records() {
            writeln!(f, "The records correlate at {correlation:.2}.")?;
        }
        Ok(())
    }

    fn write_run_expectancy(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "\nRuns to the end of the half, with any real figure in brackets"
        )?;
        writeln!(f, "Bases  {:13}{:13}2 outs", "0 outs", "1 out")?;
        for bases in BASES {
            let mut row = format!("{bases}    ");
            for outs in 0..3 {
                let mut cell = match self.replay.run_expectancy.at(outs, bases) {
                    Some(runs) => format!("{runs:.2}"),
                    None => "-".into(),
                };
                if let Some(real) = self.real_runs(outs, bases) {
                    cell += &format!(" ({real:.2})");
                }
                row += &format!("{cell:13}");
            }
            writeln!(f, "{}", row.trim_end())?;
        }
        Ok(())
    }
}

impl fmt::Display for Comparison<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_batting(f)?;
        self.write_counts(f)?;
        self.write_clubs(f)?;
        self.write_run_expectancy(f)
    }
}

fn batting_json(line: SlashLine, runs: f64) -> Value {
    json!({ "avg": line.avg, "obp": line.obp, "slg": line.slg, "runsPerTeamGame": runs })
}

fn counts_json(counts: &Counts) -> Value {
    let rates = counts.rates().into_iter();
    rates.map(|(key, _, rate)| (key, rate)).collect()
}

fn slash_columns(line: SlashLine) -> String {
    format!("{:7.4} {:7.4} {:7.4}", line.avg, line.obp, line.slg)
}
