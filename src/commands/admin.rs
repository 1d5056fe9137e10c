//! The operator's commands.

use anyhow::ensure;
use service::{App, admin, audit, paging::PageRequest};

pub async fn audit(app: &App) -> anyhow::Result<()> {
    let report = audit::run(app).await?;
    for difference in &report.differences {
        println!("{difference}");
    }
    ensure!(report.differences.is_empty(), "the audit found differences");
    println!("All {} balances and {} cards agree with the logs.", report.teams, report.cards);
    Ok(())
}

#[derive(clap::Subcommand)]
pub enum Jobs {
    /// List the first 100 jobs that have used up their attempts
    Failed,
    /// Run a failed job again
    Retry { id: String },
}

impl Jobs {
    pub async fn run(self, app: &App) -> anyhow::Result<()> {
        match self {
            Self::Failed => {
                let page =
                    admin::FailedJobList.page(app, &PageRequest::new(Some(100), None)?).await?;
                for (_, job) in &page.items {
                    println!("{}  {}  {}  {}", job.id, job.queue, job.payload, job.error);
                }
                println!("{} failed in all.", admin::FailedJobList.count(app).await?);
            }
            Self::Retry { id } => {
                admin::retry_job(app, &id).await.map(|()| println!("The job will run again."))?
            }
        }
        Ok(())
    }
}

#[derive(clap::Subcommand)]
pub enum Admin {
    /// Make a user an admin of the server, or a commissioner of one league
    Grant {
        username: String,
        /// The slug of the league
        #[arg(long, value_name = "LEAGUE")]
        commissioner_of: Option<String>,
    },
}

impl Admin {
    pub async fn run(self, app: &App) -> anyhow::Result<()> {
        let Self::Grant { username, commissioner_of } = self;
        admin::grant(app, &username, commissioner_of.as_deref()).await?;
        println!(
            "{username} is now {}.",
            commissioner_of
                .map_or("an admin".into(), |league| format!("a commissioner of {league}"))
        );
        Ok(())
    }
}
