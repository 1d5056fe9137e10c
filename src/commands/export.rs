use std::{
    fs::{self, File},
    io::{self, Write},
    path::PathBuf,
    pin::pin,
};

use anyhow::Context;
use chrono::Datelike;
use entity::id::GameId;
use formats::export::{Exporter, Format, Table};
use futures_util::TryStreamExt;
use service::{
    App,
    games::{self, Audience, GameFilter},
    stats,
};

#[derive(clap::Args)]
pub struct Export {
    /// One completed game
    #[arg(long, value_name = "ID", required_unless_present = "league", conflicts_with_all = ["league", "year", "public_only"])]
    game: Option<GameId>,
    /// A season of this league
    #[arg(long, value_name = "SLUG")]
    league: Option<String>,
    /// The calendar year in which its games ended, by UTC [default: this one]
    #[arg(long, visible_alias = "season")]
    year: Option<i32>,
    /// Leave private games out
    #[arg(long)]
    public_only: bool,
    #[arg(long, value_enum, default_value_t = Kind::Json)]
    format: Kind,
    /// For CSV: games, lines or plays
    #[arg(long, default_value_t = Table::Plays)]
    table: Table,
    /// Write files in this folder, with Retrosheet's team and roster files, and not to standard output
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    Json,
    Csv,
    Retrosheet,
}

impl Export {
    pub async fn run(self, app: &App) -> anyhow::Result<()> {
        let format = match self.format {
            Kind::Json => Format::Json,
            Kind::Csv => Format::Csv(self.table),
            Kind::Retrosheet => Format::Retrosheet,
        };
        let (filter, year) = self.games(app).await?;
        let exporter = Exporter::new(format, year);
        let main_file = exporter.main_file();
        let mut pieces = pin!(stats::export(app.clone(), filter, exporter));
        let mut open: Option<(String, File)> = None;
        while let Some(piece) = pieces.try_next().await? {
            let Some(dir) = &self.out else {
                io::stdout().write_all(if piece.file == main_file {
                    &piece.bytes
                } else {
                    &[]
                })?;
                continue;
            };
            let path = dir.join(&piece.file);
            let failed = || format!("cannot write {}", path.display());
            let file = match open.take().filter(|(name, _)| *name == piece.file) {
                Some((_, file)) => file,
                None => fs::create_dir_all(dir)
                    .and_then(|()| File::create(&path))
                    .with_context(failed)?,
            };
            open.insert((piece.file, file))
                .1
                .write_all(&piece.bytes)
                .with_context(failed)?;
        }
        self.out
            .iter()
            .for_each(|dir| println!("Wrote {}", dir.join(&main_file).display()));
        Ok(io::stdout().flush()?)
    }

    async fn games(&self, app: &App) -> anyhow::Result<(GameFilter, i32)> {
        let audience = if self.public_only {
            Audience::Public
        } else {
            Audience::Operator
        };
        let mut filter = GameFilter {
            audience,
            game: self.game,
            ..GameFilter::default()
        };
        let year = if let Some(slug) = &self.league {
            filter.league = Some(super::league::named(app, slug).await?.id);
            *filter
                .year
                .insert(self.year.unwrap_or(app.clock.now().year()))
        } else {
            games::completed_at(app, self.game.unwrap_or_default())
                .await?
                .context("there is no such completed game")?
                .year()
        };
        filter.check()?;
        Ok((filter, year))
    }
}
