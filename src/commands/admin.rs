//! `dugout audit`, `dugout jobs` and `dugout admin`: the operator's commands.

use anyhow::{Context, ensure};
use chrono::TimeDelta;
use entity::id::UserId;
use service::{
    App,
    operating::{
        admin::{self, Appointment},
        audit, notice,
    },
    people::{
        accounts,
        admin_log::{AdminLog, Official},
    },
    platform::paging::PageRequest,
};

use super::MOST_LISTED;

/// Prints each difference between the logs and what teams hold, and fails if there is one.
pub async fn audit(app: &App) -> anyhow::Result<()> {
    let report = audit::run(app).await?;
    for difference in &report.differences {
        println!("{difference}");
    }
    ensure!(report.differences.is_empty(), "the audit found differences");
    println!(
        "All {} balances and {} cards agree with the logs.",
        report.teams, report.cards
    );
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
            Self::Failed => print_failed_jobs(app).await?,
            Self::Retry { id } => {
                admin::retry_job(app, Official::OPERATOR, &id).await?;
                println!("The job will run again.");
            }
        }
        Ok(())
    }
}

async fn print_failed_jobs(app: &App) -> anyhow::Result<()> {
    let request = PageRequest::new(Some(MOST_LISTED), None)?;
    let page = admin::FailedJobList.page(app, &request).await?;
    for (_, job) in &page.items {
        println!("{}  {}  {}  {}", job.id, job.queue, job.payload, job.error);
    }
    let total = admin::FailedJobList.count(app).await?;
    println!("{total} failed in all.");
    Ok(())
}

#[derive(clap::Subcommand)]
pub enum Admin {
    /// Make a user an admin of the server, or a commissioner of one league
    Grant(Role),
    /// Take such a role away
    Revoke(Role),
    /// End a user's sessions, and keep them from signing in
    Ban(Ban),
    /// Lift a ban
    Unban(Ban),
    /// Put up a notice for everyone, such as one of maintenance
    Notice {
        /// One line. Without it, the notice is taken down
        text: Option<String>,
        /// Take it down by itself after so many hours
        #[arg(long, requires = "text")]
        hours: Option<u16>,
    },
    /// Print the latest 100 acts of admins, commissioners and the operator
    Log,
}

#[derive(clap::Args)]
pub struct Role {
    username: String,
    /// The slug of the league
    #[arg(long, value_name = "LEAGUE")]
    commissioner_of: Option<String>,
}

#[derive(clap::Args)]
pub struct Ban {
    username: String,
    /// Why, for the log
    #[arg(long)]
    reason: String,
}

impl Admin {
    pub async fn run(self, app: &App) -> anyhow::Result<()> {
        let by = Official::OPERATOR;
        match self {
            Self::Grant(role) => role.set(app, Appointment::Grant).await?,
            Self::Revoke(role) => role.set(app, Appointment::Revoke).await?,
            Self::Ban(Ban { username, reason }) => {
                let user = user_named(app, &username).await?;
                admin::ban(app, by, user, &reason).await?;
                println!("{username} is banned.");
            }
            Self::Unban(Ban { username, reason }) => {
                let user = user_named(app, &username).await?;
                admin::unban(app, by, user, &reason).await?;
                println!("{username} is not banned.");
            }
            Self::Notice { text, hours } => {
                let text = text.unwrap_or_default();
                let expires_at =
                    hours.map(|hours| app.clock.now() + TimeDelta::hours(hours.into()));
                notice::set(app, by, &text, expires_at).await?;
                println!(
                    "The notice is {}.",
                    if text.trim().is_empty() { "down" } else { "up" }
                );
            }
            Self::Log => print_log(app).await?,
        }
        Ok(())
    }
}

impl Role {
    async fn set(self, app: &App, appointment: Appointment) -> anyhow::Result<()> {
        let user = user_named(app, &self.username).await?;
        let league = self.commissioner_of.as_deref();
        let outcome = admin::set_role(app, Official::OPERATOR, user, appointment, league).await?;
        println!("{outcome}");
        Ok(())
    }
}

async fn user_named(app: &App, username: &str) -> anyhow::Result<UserId> {
    let user = accounts::by_username(app, username)
        .await?
        .with_context(|| format!("there is no user `{username}`; they must register first"))?;
    Ok(user.id)
}

async fn print_log(app: &App) -> anyhow::Result<()> {
    let request = PageRequest::new(Some(MOST_LISTED), None)?;
    let page = AdminLog(None).page(app, &request).await?;
    let actors: Vec<_> = page
        .items
        .iter()
        .filter_map(|(_, entry)| entry.admin_id)
        .collect();
    let actors = accounts::by_ids(app, &actors).await?;
    for (_, entry) in page.items.iter().rev() {
        let actor = actors.iter().find(|actor| Some(actor.id) == entry.admin_id);
        let actor = actor.map_or("(operator)", |actor| &actor.username);
        let at = entry.created_at.format("%FT%TZ");
        let reason = entry.reason.as_deref().unwrap_or("");
        let line = format!(
            "{at}  {actor}  {}  {}  {reason}",
            entry.subject, entry.summary
        );
        println!("{}", line.trim_end());
    }
    Ok(())
}
