use std::path::PathBuf;

use service::{admin::Official, cards};

use crate::{commands::bad_rows, settings::Settings, storage::Storage};

#[derive(clap::Args)]
pub struct Import {
    /// CSV, TSV, xlsx or set files, which are read as one set
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The set's slug [default: a set file's own, or the first file's name]
    #[arg(long, value_name = "SLUG")]
    set: Option<String>,
    /// Its name for people
    #[arg(long)]
    name: Option<String>,
    /// Its year
    #[arg(long, value_name = "YEAR")]
    season: Option<u16>,
    /// Where its cards come from
    #[arg(long)]
    credit: Option<String>,
    /// The league whose commissioners may import into a new set
    #[arg(long, value_name = "SLUG")]
    league: Option<String>,
    /// Draw that league's packs and starter cards from the set from now on
    #[arg(long = "use", requires = "league")]
    use_in_league: bool,
    /// Load the good rows, where a bad one would refuse them all
    #[arg(long)]
    skip_bad_rows: bool,
    /// Say what would happen, and store nothing
    #[arg(long)]
    dry_run: bool,
}

impl Import {
    pub async fn run(self, settings: &Settings) -> anyhow::Result<()> {
        let Self {
            files,
            set: slug,
            name,
            season,
            credit,
            league,
            use_in_league,
            skip_bad_rows,
            dry_run: is_dry_run,
        } = self;
        let files = files.iter().map(super::read_file).collect::<Result<_, _>>()?;
        let storage = Storage::share(settings).await?;
        let app = storage.app(settings.service_options()?).await?;
        let league = match league {
            Some(slug) => Some(crate::commands::league::named(&app, &slug).await?.id),
            None => None,
        };
        let import = cards::Import {
            files,
            slug,
            name,
            season,
            credit,
            league,
            use_in_league,
            skip_bad_rows,
            is_dry_run,
        };
        let outcome = cards::import(&app, Official::OPERATOR, import).await;
        let done = bad_rows::print_refusal(outcome, "`dugout cards check`")?;
        let verdict = bad_rows::print_findings(&done.notes, &done.problems, skip_bad_rows);
        println!(
            "{} {}: {} added, {} updated, {} unchanged, {} kept that the files lack.",
            if is_dry_run { "Stored nothing. It would import" } else { "Imported" },
            done.set.slug,
            done.added,
            done.updated,
            done.unchanged,
            done.kept
        );
        verdict
    }
}
