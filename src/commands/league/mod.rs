//! `dugout league`: a commissioner's work, for the operator.

mod import;

use std::{
    fmt::Display,
    io::{self, Read},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};
use domain::league::LeagueRules;
use service::{
    App, Error,
    holdings::{
        league_versions::{self, Applied, Change, Target, VersionList},
        leagues::{self, upstream_key},
        upstream,
    },
    people::admin_log::Official,
    platform::paging::PageRequest,
};

use super::MOST_LISTED;
use crate::{settings::Settings, storage::with_app};

/// The most bytes that are read of a league's file or key. It is more than either may have.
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
    /// Loads the `settings` only for a subcommand that needs the database.
    pub async fn run(
        self,
        settings: impl FnOnce() -> anyhow::Result<Settings>,
    ) -> anyhow::Result<()> {
        match self {
            Self::Stored(command) => {
                with_app(&settings()?, async |app| command.run(app).await).await
            }
            Self::Check { file } => check(&file),
        }
    }
}

impl Stored {
    async fn run(self, app: &App) -> anyhow::Result<()> {
        match self {
            Self::Apply { file, dry_run } => apply(app, &file, dry_run).await,
            Self::Show { league, at } => show(app, &league, at).await,
            Self::Versions { league } => print_versions(app, &league).await,
            Self::Rollback { league, version } => roll_back(app, &league, version).await,
            Self::Import(import) => import.run(app).await,
            Self::Key { league } => set_key(app, &league).await,
            Self::Sync { league, teams } => sync(app, &league, &teams).await,
        }
    }
}

fn check(file: &Path) -> anyhow::Result<()> {
    let rules = match LeagueRules::parse(&read_rules(file)?) {
        Ok(rules) => rules,
        Err(error) => return fail_with_mistakes(file, error.0),
    };
    println!(
        "{} is a valid file for the league `{}`.",
        file.display(),
        rules.slug
    );
    Ok(())
}

async fn apply(app: &App, file: &Path, is_dry_run: bool) -> anyhow::Result<()> {
    let change = Change {
        source: read_rules(file)?,
        base_version: None,
        is_dry_run,
    };
    let outcome = league_versions::apply(app, Official::OPERATOR, Target::Any, change).await;
    if let Err(Error::Refused(errors)) = outcome {
        return fail_with_mistakes(file, errors.into_iter().map(|error| error.message));
    }
    print_applied(&outcome?, is_dry_run);
    Ok(())
}

async fn show(app: &App, slug: &str, version: Option<i32>) -> anyhow::Result<()> {
    let league = named(app, slug).await?;
    let version = version.unwrap_or(league.version);
    let source = league_versions::source_of(app, league.id, version).await?;
    print!("{source}");
    Ok(())
}

async fn print_versions(app: &App, slug: &str) -> anyhow::Result<()> {
    let league = named(app, slug).await?;
    let request = PageRequest::new(Some(MOST_LISTED), None)?;
    let page = VersionList(league.id).page(app, &request).await?;
    for (_, row) in &page.items {
        println!("{}  {}", row.version, row.created_at.format("%F %R UTC"));
    }
    Ok(())
}

async fn roll_back(app: &App, slug: &str, version: i32) -> anyhow::Result<()> {
    let league = named(app, slug).await?;
    let applied = league_versions::roll_back(app, Official::OPERATOR, league.id, version).await?;
    print_applied(&applied, false);
    Ok(())
}

async fn set_key(app: &App, slug: &str) -> anyhow::Result<()> {
    let league = named(app, slug).await?;
    let input = io::read_to_string(io::stdin().take(MOST_READ))?;
    let key = Some(input.trim()).filter(|key| !key.is_empty());
    upstream_key::set_key(app, Official::OPERATOR, league.id, key).await?;
    match key {
        Some(_) => println!("The key is set."),
        None => println!("The key is removed."),
    }
    Ok(())
}

async fn sync(app: &App, slug: &str, team_ids: &[String]) -> anyhow::Result<()> {
    let league = named(app, slug).await?;
    for id in team_ids {
        let team = upstream::sync_team(app, Official::OPERATOR, &league, id).await?;
        println!("Fetched {}.", team.name);
    }
    Ok(())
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

fn fail_with_mistakes(
    file: &Path,
    mistakes: impl IntoIterator<Item = impl Display>,
) -> anyhow::Result<()> {
    for mistake in mistakes {
        println!("{}: {mistake}", file.display());
    }
    bail!("{} has mistakes", file.display())
}

fn print_applied(applied: &Applied, is_dry_run: bool) {
    let Applied { league, is_changed } = applied;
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
