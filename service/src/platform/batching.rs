//! Lets the requests that arrive while a statement runs share the next one. Alone, a request waits
//! for nothing.

use std::time::Duration;

use tokio::{
    sync::{mpsc, oneshot},
    time::{self, Instant},
};

use crate::{Error, Result};

const LARGEST_BATCH: usize = 128;
/// When this many questions are queued, further callers wait for room.
const MOST_QUEUED: usize = 256;
/// A batch that is slower than this no longer holds up the next.
const WAIT_FOR_SLOW_BATCH: Duration = Duration::from_millis(50);

/// Answers many callers' questions with one call for each batch of them.
pub(crate) struct Batcher<Question, Answer>(mpsc::Sender<Asked<Question, Answer>>);

type Asked<Question, Answer> = (Question, oneshot::Sender<Result<Answer>>);

impl<Question: Send + 'static, Answer: Send + 'static> Batcher<Question, Answer> {
    /// Starts the task that runs the batches.
    ///
    /// `run` gives an answer for each question, in their order, and is called only after they were
    /// all asked. While questions come together, batches start at least `pace` apart, and so are
    /// fewer and larger.
    pub fn start<F>(pace: Duration, run: impl Fn(Vec<Question>) -> F + Send + 'static) -> Self
    where
        F: Future<Output = Result<Vec<Answer>>> + Send + 'static,
    {
        let (sender, mut queue) = mpsc::channel(MOST_QUEUED);
        tokio::spawn(async move {
            let mut batch = Vec::new();
            while queue.recv_many(&mut batch, LARGEST_BATCH).await > 0 {
                let is_busy = batch.len() > 1;
                let next_start = Instant::now() + pace;
                let (questions, askers): (Vec<_>, Vec<_>) = batch.drain(..).unzip();
                let answering = tokio::spawn(send_answers(run(questions), askers));
                time::timeout(WAIT_FOR_SLOW_BATCH, answering).await.ok();
                if is_busy {
                    time::sleep_until(next_start).await;
                }
            }
        });
        Self(sender)
    }

    pub async fn ask(&self, question: Question) -> Result<Answer> {
        let (asker, answer) = oneshot::channel();
        self.0
            .send((question, asker))
            .await
            .map_err(Error::internal)?;
        answer.await.map_err(Error::internal)?
    }
}

/// Gives each asker its answer, or the error of the whole batch. An asker that has stopped waiting
/// is passed over.
async fn send_answers<Answer>(
    batch: impl Future<Output = Result<Vec<Answer>>>,
    askers: Vec<oneshot::Sender<Result<Answer>>>,
) {
    match batch.await {
        Ok(answers) => {
            for (asker, answer) in askers.into_iter().zip(answers) {
                asker.send(Ok(answer)).ok();
            }
        }
        Err(error) => {
            for asker in askers {
                asker.send(Err(error.clone())).ok();
            }
        }
    }
}
