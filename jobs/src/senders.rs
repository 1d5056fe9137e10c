//! Sends to many outside receivers side by side, so that a slow one keeps no other waiting.

use std::time::Duration;

use service::Result;
use tokio::{task::JoinSet, time};

/// So many receivers of one sort are sent to at once.
const MOST_AT_ONCE: usize = 64;

/// Claims the receivers that have something due, sends to each in a task of its own, and rests, for ever.
///
/// `claim` is given the number of free places.
pub(crate) async fn run<Receiver, Waiting: Future, Claiming, Sending>(
    name: &'static str,
    until_due: impl Fn() -> Waiting,
    claim: impl Fn(usize) -> Claiming,
    send: impl Fn(Receiver) -> Sending,
    rest: Duration,
) where
    Claiming: Future<Output = Result<Vec<Receiver>>>,
    Sending: Future<Output = Result<()>> + Send + 'static,
{
    let log_failure = move |error| tracing::warn!(%error, "{name} failed, and will run again");
    let mut sending = JoinSet::new();
    loop {
        until_due().await;
        while sending.try_join_next().is_some() {}
        match Box::pin(claim(MOST_AT_ONCE - sending.len())).await {
            Ok(receivers) => {
                for work in receivers.into_iter().map(&send) {
                    sending.spawn(async move { work.await.unwrap_or_else(log_failure) });
                }
            }
            Err(error) => log_failure(error),
        }
        time::sleep(rest).await;
    }
}
