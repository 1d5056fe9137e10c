//! `dugout cards import`.

use std::path::PathBuf;

use service::{
    holdings::cards::{self, Imported},
    people::admin_log::Official,
};

use crate::{
    commands::{bad_rows, files, import_plan::Planning, league},
    settings::Settings,
    storage::Storage,
};

#[derive(clap::Args)]
pub struct Import {
    /// CSV, TSV, xlsx or set files, which are read as one set
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The set's slug [default: a set file's own, the league's own set, or the first file's name]
    #[arg(long, value_name = "SLUG")]
    set: Option<String>,
    /// The set's name for people
    #[arg(long)]
    name: Option<String>,
    /// The set's year
    #[arg(long, value_name = "YEAR")]
    season: Option<u16>,
    /// Where the set's cards come from
    #[arg(long)]
    credit: Option<String>,
    /// The league whose commissioners may import into a new set
    #[arg(long, value_name = "SLUG")]
    league: Option<String>,
    /// Draw that league's packs and starter cards from the set from now on
    #[arg(long = "use", requires = "league")]
    use_in_league: bool,
    #[command(flatten)]
    planning: Planning,
}

impl Import {
    pub async fn run(self, settings: &Settings) -> anyhow::Result<()> {
        let files = files::read_all(&self.files)?;
        let storage = Storage::share(settings).await?;
        let app = storage.app(settings.service_options()?).await?;
        let league = match self.league {
            Some(slug) => Some(league::named(&app, &slug).await?.id),
            None => None,
        };
        let planning = &self.planning;
        let import = cards::Import {
            files,
            slug: self.set,
            name: self.name,
            season: self.season,
            credit: self.credit,
            league,
            use_in_league: self.use_in_league,
            skip_bad_rows: planning.skip_bad_rows,
            is_dry_run: planning.dry_run,
        };
        let outcome =
            cards::import_as_planned(&app, Official::OPERATOR, import, planning.corrections())
                .await;
        let (done, plan) = bad_rows::print_refusal(outcome)?;
        let Imported {
            set,
            added,
            updated,
            unchanged,
            kept,
            ..
        } = &done;
        let summary = format!(
            "{} {}: {added} added, {updated} updated, {unchanged} unchanged, \
             {kept} kept that the files lack.",
            planning.verb(),
            set.slug
        );
        planning.print(&plan, &done.notes, &done.problems, &summary)
    }
}
