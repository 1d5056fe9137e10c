//! Lets the requests that arrive while a statement runs share the next one. Alone, a request waits for nothing.

use std::time::Duration;

use tokio::{
    sync::{mpsc, oneshot},
    time::{self, Instant},
};

use crate::{Error, Result};

const LARGEST_BATCH: usize = 128;
/// Past it, callers wait to get in.
const MOST_QUEUED: usize = 256;
/// A batch that is slower than this no longer holds up the next.
const PATIENCE: Duration = Duration::from_millis(50);

pub(crate) struct Batcher<Question, Answer>(mpsc::Sender<Asked<Question, Answer>>);

type Asked<Question, Answer> = (Question, oneshot::Sender<Result<Answer>>);

impl<Question: Send + 'static, Answer: Send + 'static> Batcher<Question, Answer> {
    /// `run` gives an answer for each question, in their order. It starts only after they were all asked.
    ///
    /// While questions come together, batches start at least `pace` apart, and so are fewer and larger.
    pub fn start<F>(pace: Duration, run: impl Fn(Vec<Question>) -> F + Send + 'static) -> Self
    where
        F: Future<Output = Result<Vec<Answer>>> + Send + 'static,
    {
        let (sender, mut queue) = mpsc::channel(MOST_QUEUED);
        tokio::spawn(async move {
            let mut batch = Vec::new();
            while queue.recv_many(&mut batch, LARGEST_BATCH).await > 0 {
                let is_busy = batch.len() > 1;
                let next = Instant::now() + pace;
                let (questions, askers): (_, Vec<oneshot::Sender<_>>) = batch.drain(..).unzip();
                let running = run(questions);
                let answering = tokio::spawn(async move {
                    let answers: Vec<_> = match running.await {
                        Ok(answers) => answers.into_iter().map(Ok).collect(),
                        Err(error) => askers.iter().map(|_| Err(error.clone())).collect(),
                    };
                    for (asker, answer) in askers.into_iter().zip(answers) {
                        asker.send(answer).ok();
                    }
                });
                time::timeout(PATIENCE, answering).await.ok();
                if is_busy {
                    time::sleep_until(next).await;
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
