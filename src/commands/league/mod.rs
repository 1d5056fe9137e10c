//! A commissioner's work, for the operator.

mod import;

use std::{
    io::{self, Read},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};
use domain::league::LeagueRules;
use service::{
    App, Error,
    admin::Official,
    leagues::{
        self,
        versions::{self, Applied, Change, Target, VersionList},
    },
    paging::PageRequest,
    upstream,
};

use crate::{settings::Settings, storage::with_app};

/// More than any league's file or key may be.
const MOST_READ: u64 = 1 << 20;

#[derive(clap::Subcommand)]
pub enum League {
    /// Report each mistake in a league's file, with its line and key. It needs no database
    Check { file: PathBuf },
    #[command(flatten)]
    Stored(Stored),
}

#[derive(clap::Subcommand)]
pub enum Stored {
    /// Make a file the next version of the league that it names, or a new league
    Apply {
        file: PathBuf,
        /// Also check its card set and its service's host, and store nothing
        #[arg(long)]
        dry_run: bool,
    },
    /// Print a league's file
    Show {
        league: String,
        /// An earlier version [default: the current one]
        #[arg(long, value_name = "N")]
        at: Option<i32>,
    },
    /// List the latest 100 versions of a league's rules
    Versions { league: String },
    /// Make an earlier version of a league's rules the next one
    Rollback { league: String, version: i32 },
    /// Load teams, GMs, balances, rosters, a schedule and its results from spreadsheets
    Import(import::Import),
    /// Set the key of a league's own service from standard input. An empty one removes it
    Key { league: String },
    /// Fetch teams from a league's own service, by their ids there
    Sync {
        league: String,
        #[arg(required = true, value_name = "ID")]
        teams: Vec<String>,
    },
}

impl League {
    pub async fn run(
        self,
        settings: impl FnOnce() -> anyhow::Result<Settings>,
    ) -> anyhow::Result<()> {
        match self {
            Self::Stored(command) => {
                with_app(&settings()?, async |app| command.run(app).await).await
            }
            Self::Check { file } => match LeagueRules::parse(&read_rules(&file)?) {
                Ok(rules) => {
                    println!(
                        "{} is a valid file for the league `{}`.",
                        file.display(),
                        rules.slug
                    );
                    Ok(())
                }
                Err(error) => mistakes_in(&file, error.0),
            },
        }
    }
}

impl Stored {
    async fn run(self, app: &App) -> anyhow::Result<()> {
        let by = Official::OPERATOR;
        match self {
            Self::Apply {
                file,
                dry_run: is_dry_run,
            } => {
                let change = Change {
                    source: read_rules(&file)?,
                    base_version: None,
                    is_dry_run,
                };
                match versions::apply(app, by, Target::Any, change).await {
                    Err(Error::Refused(errors)) => {
                        mistakes_in(&file, errors.into_iter().map(|error| error.message))?
                    }
                    applied => report(&applied?, is_dry_run),
                }
            }
            Self::Show { league, at } => {
                let league = named(app, &league).await?;
                print!(
                    "{}",
                    versions::source_of(app, league.id, at.unwrap_or(league.version)).await?
                );
            }
            Self::Versions { league } => {
                let page = VersionList(named(app, &league).await?.id)
                    .page(app, &PageRequest::new(Some(100), None)?)
                    .await?;
                page.items.iter().for_each(|(_, row)| {
                    println!("{}  {}", row.version, row.created_at.format("%F %R UTC"))
                });
            }
            Self::Rollback { league, version } => report(
                &versions::roll_back(app, by, named(app, &league).await?.id, version).await?,
                false,
            ),
            Self::Import(import) => import.run(app).await?,
            Self::Key { league } => {
                let league = named(app, &league).await?;
                let key = io::read_to_string(io::stdin().take(MOST_READ))?;
                let key = Some(key.trim()).filter(|key| !key.is_empty());
                upstream::set_key(app, by, league.id, key).await?;
                println!(
                    "The key is {}.",
                    if key.is_some() { "set" } else { "removed" }
                );
            }
            Self::Sync { league, teams } => {
                let league = named(app, &league).await?;
                for id in teams {
                    println!(
                        "Fetched {}.",
                        upstream::sync_team(app, by, &league, &id).await?.name
                    );
                }
            }
        }
        Ok(())
    }
}

pub(super) async fn named(app: &App, slug: &str) -> anyhow::Result<leagues::League> {
    leagues::by_slug(app, slug)
        .await?
        .with_context(|| format!("there is no league `{slug}`"))
}

fn read_rules(file: &Path) -> anyhow::Result<String> {
    let text = std::fs::File::open(file).and_then(|file| io::read_to_string(file.take(MOST_READ)));
    text.with_context(|| format!("cannot read {} as UTF-8 text", file.display()))
}

fn mistakes_in(
    file: &Path,
    mistakes: impl IntoIterator<Item = impl std::fmt::Display>,
) -> anyhow::Result<()> {
    mistakes
        .into_iter()
        .for_each(|mistake| println!("{}: {mistake}", file.display()));
    bail!("{} has mistakes", file.display())
}

fn report(Applied { league, is_changed }: &Applied, is_dry_run: bool) {
    let state = match (is_changed, is_dry_run) {
        (false, _) => "has these rules already, as",
        (true, true) => "would be at",
        (true, false) => "is at",
    };
    println!(
        "The league `{}` {state} version {}.",
        league.rules.slug, league.version
    );
}
