//! `dugout cards check`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use crate::commands::files;
use anyhow::ensure;
use domain::card::Card;
use formats::cards::{self, Report};
use serde_json::{Value, json};

#[derive(clap::Args)]
pub struct Check {
    /// CSV, TSV, xlsx or set files, which are read as one set
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self) -> anyhow::Result<()> {
        let report = cards::read(&files::read_all(&self.files)?);
        let mut out = io::BufWriter::new(io::stdout().lock());
        if self.json {
            let cards: Vec<_> = report.cards.iter().map(with_faces).collect();
            let reply = json!({
                "cards": cards,
                "errors": report.errors,
                "notes": report.notes,
                "reading": report.reading,
            });
            writeln!(out, "{reply}")?;
        } else {
            print(&mut out, &report)?;
        }
        out.flush()?;
        ensure!(report.errors.is_empty(), "not every row can be read");
        Ok(())
    }
}

/// Gives the card as JSON, with the result of each face of the die added.
fn with_faces(card: &Card) -> Value {
    let mut written = json!(card);
    written["faces"] = card.chart.faces().iter().map(ToString::to_string).collect();
    written
}

fn print(out: &mut impl Write, report: &Report) -> io::Result<()> {
    for card in &report.cards {
        let ratings = cards::describe_ratings(card);
        let chart = String::from(card.chart.clone());
        writeln!(
            out,
            "{:26} {:4}  {ratings:42} {chart}",
            card.name, card.points
        )?;
    }
    for note in &report.notes {
        writeln!(out, "Note: {note}")?;
    }
    for error in &report.errors {
        writeln!(out, "Error: {error}")?;
    }
    let hitters = report.cards.iter().filter(|card| card.is_hitter()).count();
    let pitchers = report.cards.len() - hitters;
    let errors = report.errors.len();
    writeln!(
        out,
        "Hitters: {hitters}. Pitchers: {pitchers}. Errors: {errors}."
    )
}
