//! `dugout export`.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    pin::pin,
};

use anyhow::Context;
use chrono::Datelike;
use entity::id::{CompetitionId, GameId};
use formats::export::{Exporter, Format, Piece, Table};
use futures_util::TryStreamExt;
use service::{
    App,
    games::{self, Audience, GameFilter},
    league_life::{competitions, stats},
};

#[derive(clap::Args)]
pub struct Export {
    /// One completed game
    #[arg(long, value_name = "ID", required_unless_present_any = ["league", "competition"], conflicts_with_all = ["league", "competition", "year", "playoffs", "public_only"])]
    game: Option<GameId>,
    /// One season or tournament, whatever its dates
    #[arg(long, value_name = "ID", conflicts_with = "year")]
    competition: Option<CompetitionId>,
    /// Only the games of the playoffs, or only those of the schedule
    #[arg(long, value_name = "BOOL")]
    playoffs: Option<bool>,
    /// A year of this league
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
        match &self.out {
            Some(dir) => {
                let mut folder = FolderWriter { dir, open: None };
                while let Some(piece) = pieces.try_next().await? {
                    folder.write(piece)?;
                }
                println!("Wrote {}", dir.join(&main_file).display());
            }
            None => {
                while let Some(piece) = pieces.try_next().await? {
                    if piece.file == main_file {
                        io::stdout().write_all(&piece.bytes)?;
                    }
                }
            }
        }
        Ok(io::stdout().flush()?)
    }

    /// Gives the games to export, and the year that names Retrosheet's files.
    async fn games(&self, app: &App) -> anyhow::Result<(GameFilter, i32)> {
        let audience = if self.public_only {
            Audience::Public
        } else {
            Audience::Operator
        };
        let mut filter = GameFilter {
            audience,
            game: self.game,
            competition: self.competition,
            is_playoff: self.playoffs,
            ..GameFilter::default()
        };
        let year = match (&self.league, self.game) {
            _ if self.competition.is_some() => {
                let found = competitions::by_ids(app, self.competition.as_slice()).await?;
                anyhow::ensure!(!found.is_empty(), "there is no such season or tournament");
                stats::year_of_export(app, &filter).await?
            }
            (Some(slug), _) => {
                filter.league = Some(super::league::named(app, slug).await?.id);
                let year = self.year.unwrap_or(app.clock.now().year());
                filter.year = Some(year);
                year
            }
            (None, Some(game)) => {
                let ended_at = games::completed_at(app, game).await?;
                ended_at.context("there is no such completed game")?.year()
            }
            (None, None) => unreachable!("clap requires --game, --competition or --league"),
        };
        filter.check()?;
        Ok((filter, year))
    }
}

/// Writes the pieces of an export to their files in one folder.
struct FolderWriter<'a> {
    dir: &'a Path,
    /// The file that the last piece went to, and its name.
    open: Option<(String, File)>,
}

impl FolderWriter<'_> {
    fn write(&mut self, piece: Piece) -> anyhow::Result<()> {
        let path = self.dir.join(&piece.file);
        let failed = || format!("cannot write {}", path.display());
        let mut file = match self.open.take() {
            Some((name, file)) if name == piece.file => file,
            _ => {
                fs::create_dir_all(self.dir).with_context(failed)?;
                File::create(&path).with_context(failed)?
            }
        };
        file.write_all(&piece.bytes).with_context(failed)?;
        self.open = Some((piece.file, file));
        Ok(())
    }
}
