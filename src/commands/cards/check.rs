use std::{
    io::{self, Write},
    path::PathBuf,
};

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
        let report = cards::read(
            &self
                .files
                .iter()
                .map(super::read_file)
                .collect::<Result<Vec<_>, _>>()?,
        );
        let mut out = io::BufWriter::new(io::stdout().lock());
        if self.json {
            let cards: Vec<_> = report.cards.iter().map(with_faces).collect();
            writeln!(
                out,
                "{}",
                json!({ "cards": cards, "errors": report.errors, "notes": report.notes, "reading": report.reading })
            )?;
        } else {
            print(&mut out, &report)?;
        }
        out.flush()?;
        ensure!(report.errors.is_empty(), "not every row can be read");
        Ok(())
    }
}

fn with_faces(card: &Card) -> Value {
    let mut written = json!(card);
    written["faces"] = card.chart.faces().iter().map(ToString::to_string).collect();
    written
}

fn print(
    out: &mut impl Write,
    Report {
        cards,
        errors,
        notes,
        ..
    }: &Report,
) -> io::Result<()> {
    for card in cards {
        let ratings = cards::describe_ratings(card);
        writeln!(
            out,
            "{:26} {:4}  {ratings:42} {}",
            card.name,
            card.points,
            String::from(card.chart.clone())
        )?;
    }
    notes
        .iter()
        .try_for_each(|note| writeln!(out, "Note: {note}"))?;
    errors
        .iter()
        .try_for_each(|error| writeln!(out, "Error: {error}"))?;
    let hitters = cards.iter().filter(|card| card.is_hitter()).count();
    writeln!(
        out,
        "Hitters: {hitters}. Pitchers: {}. Errors: {}.",
        cards.len() - hitters,
        errors.len()
    )
}
