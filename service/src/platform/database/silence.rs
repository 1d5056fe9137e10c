//! Tells a Postgres that has frozen from work that is only long.

use std::time::Duration;

use sea_orm::ConnectionTrait;
use tokio::time;

use super::Database;
use crate::{Error, Result, platform::batching::Batcher};

const ASK_EVERY: Duration = Duration::from_secs(2);
const ANSWER_WITHIN: Duration = Duration::from_secs(5);

/// Pings Postgres while work takes long. The requests that are waiting at one moment share a ping.
pub(crate) struct SilenceWatch(Batcher<(), ()>);

impl SilenceWatch {
    pub fn new(pool: Database) -> Self {
        Self(Batcher::start(Duration::ZERO, move |askers: Vec<()>| {
            let pool = pool.clone();
            async move {
                match time::timeout(ANSWER_WITHIN, pool.execute_unprepared("SELECT")).await {
                    // Even a refusal is an answer, and the work will meet it for itself.
                    Ok(_) => Ok(askers),
                    Err(_) => Err(Error::Unavailable("the database does not answer".into())),
                }
            }
        }))
    }

    /// Gives up on `work` if Postgres stops answering. Quick work costs no ping.
    pub async fn guard<T>(&self, work: impl Future<Output = T>) -> Result<T> {
        let goes_silent = async {
            loop {
                time::sleep(ASK_EVERY).await;
                if let Err(error) = self.0.ask(()).await {
                    return error;
                }
            }
        };
        tokio::select! {
            biased;
            outcome = work => Ok(outcome),
            error = goes_silent => Err(error),
        }
    }
}
