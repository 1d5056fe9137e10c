//! The operator's commands.

use anyhow::{Context, ensure};
use entity::id::UserId;
use service::{
    App, accounts,
    admin::{self, AdminLog, Appointment, Official},
    audit,
    paging::PageRequest,
};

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
            Self::Failed => {
                let page = admin::FailedJobList
                    .page(app, &PageRequest::new(Some(100), None)?)
                    .await?;
                for (_, job) in &page.items {
                    println!("{}  {}  {}  {}", job.id, job.queue, job.payload, job.error);
                }
                println!("{} failed in all.", admin::FailedJobList.count(app).await?);
            }
            Self::Retry { id } => admin::retry_job(app, Official::OPERATOR, &id)
                .await
                .map(|()| println!("The job will run again."))?,
        }
        Ok(())
    }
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
                admin::ban(app, by, user(app, &username).await?, &reason).await?;
                println!("{username} is banned.");
            }
            Self::Unban(Ban { username, reason }) => {
                admin::unban(app, by, user(app, &username).await?, &reason).await?;
                println!("{username} is not banned.");
            }
            Self::Log => print_log(app).await?,
        }
        Ok(())
    }
}

impl Role {
    async fn set(self, app: &App, appointment: Appointment) -> anyhow::Result<()> {
        let user = user(app, &self.username).await?;
        let league = self.commissioner_of.as_deref();
        println!(
            "{}",
            admin::set_role(app, Official::OPERATOR, user, appointment, league).await?
        );
        Ok(())
    }
}

async fn user(app: &App, username: &str) -> anyhow::Result<UserId> {
    let user = accounts::by_username(app, username).await?;
    Ok(user
        .with_context(|| format!("there is no user `{username}`; they must register first"))?
        .id)
}

async fn print_log(app: &App) -> anyhow::Result<()> {
    let page = AdminLog(None)
        .page(app, &PageRequest::new(Some(100), None)?)
        .await?;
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
        let reason = entry.reason.as_deref();
        let line = format!(
            "{at}  {actor}  {}  {}  {}",
            entry.subject,
            entry.summary,
            reason.unwrap_or("")
        );
        println!("{}", line.trim_end());
    }
    Ok(())
}
