use std::path::PathBuf;

use service::{
    App,
    admin::Official,
    leagues::import::{self, Imported},
};

use crate::commands::{bad_rows, cards::read_file};

#[derive(clap::Args)]
pub struct Import {
    league: String,
    /// CSV, TSV or xlsx files
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The name of the season that a schedule becomes [default: Imported season]
    #[arg(long, value_name = "NAME")]
    season: Option<String>,
    /// Load the good rows, where a bad one would refuse them all
    #[arg(long)]
    skip_bad_rows: bool,
    /// Say what would happen, and store nothing
    #[arg(long)]
    dry_run: bool,
}

impl Import {
    pub async fn run(self, app: &App) -> anyhow::Result<()> {
        let Self { league, files, season: season_name, skip_bad_rows, dry_run: is_dry_run } = self;
        let files = files.iter().map(read_file).collect::<Result<_, _>>()?;
        let (league, import) = (
            super::named(app, &league).await?,
            import::Import { files, season_name, skip_bad_rows, is_dry_run },
        );
        let outcome = import::import(app, Official::OPERATOR, &league, import).await;
        let Imported {
            teams_added,
            teams_updated,
            cards_added,
            fixtures,
            results,
            season,
            problems,
            notes,
        } = bad_rows::print_refusal(outcome, "--dry-run")?;
        let verdict = bad_rows::print_findings(&notes, &problems, skip_bad_rows);
        println!(
            "{}: {teams_added} teams added, {teams_updated} updated, {cards_added} cards, {fixtures} fixtures with {results} results.",
            if is_dry_run { "Stored nothing. It would import" } else { "Imported" },
        );
        if let Some(season) = season.filter(|_| fixtures > 0) {
            println!(
                "The season waits for a commissioner to start it, at {}",
                app.site.page(&format!("competitions/{}", season.id))
            );
        }
        verdict
    }
}
