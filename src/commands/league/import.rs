//! `dugout league import`.

use std::path::PathBuf;

use service::{
    App,
    league_life::league_import::{self, Imported},
    people::admin_log::Official,
};

use crate::commands::{bad_rows, files, import_plan::Planning};

#[derive(clap::Args)]
pub struct Import {
    league: String,
    /// CSV, TSV or xlsx files
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The name of the season that a schedule becomes [default: the season that has these games, or else Imported season]
    #[arg(long, value_name = "NAME")]
    season: Option<String>,
    #[command(flatten)]
    planning: Planning,
}

impl Import {
    pub async fn run(self, app: &App) -> anyhow::Result<()> {
        let league = super::named(app, &self.league).await?;
        let planning = &self.planning;
        let import = league_import::Import {
            files: files::read_all(&self.files)?,
            season_name: self.season,
            skip_bad_rows: planning.skip_bad_rows,
            is_dry_run: planning.dry_run,
        };
        let by = Official::OPERATOR;
        let outcome =
            league_import::import_as_planned(app, by, &league, import, planning.corrections())
                .await;
        let (done, plan) = bad_rows::print_refusal(outcome)?;
        let Imported {
            teams_added,
            teams_updated,
            cards_added,
            fixtures,
            results,
            ..
        } = done;
        let mut summary = format!(
            "{}: {teams_added} teams added, {teams_updated} updated, {cards_added} cards, \
             {fixtures} fixtures with {results} results.",
            planning.verb()
        );
        if fixtures > 0
            && let Some(season) = done.season
        {
            let page = app.site.page(&format!("competitions/{}", season.id));
            summary += &format!("\nThe season waits for a commissioner to start it, at {page}");
        }
        planning.print(&plan, &done.notes, &done.problems, &summary)
    }
}
