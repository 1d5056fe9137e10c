//! One document over one game or scoreboard, with its latest results, for as long as anyone subscribes to it.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::{Arc, Mutex, Weak},
};

use async_graphql::Request;
use async_graphql_parser::types::{Selection, SelectionSet};
use async_graphql_value::{Name, Value};
use entity::id::GameId;
use futures_util::{
    FutureExt, StreamExt,
    future::{BoxFuture, Shared},
};
use service::people::accounts::Viewer;

use super::{GameUpdate, GameUpdates, GameWatch, Topic, ViewerDependence};
use crate::{
    allowance::{Allowance, Reader},
    documents::{Fingerprint, fingerprint},
    executor::{Executor, StreamItem},
    operation::PreparedRequest,
    selections,
    sync::lock,
};

/// A subscriber to events may be a few turns behind.
const EVENT_RESULTS_KEPT: usize = 32;
/// A subscriber to states skips to the newest.
const STATE_RESULTS_KEPT: usize = 1;

/// A scoreboard that has seen so many games forgets their results, most of which are of games that are over.
const MOST_GAMES_KEPT: usize = 2000;

/// Subscribers with the same key share a run.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct RunKey {
    topic: Topic,
    request: Fingerprint,
}

/// The result of running the document for one update, with no viewer.
#[derive(Clone)]
struct SharedResult {
    item: StreamItem,
    dependence: ViewerDependence,
}

/// Whoever waits for the result drives it, so a subscriber that stalls or leaves holds nobody up.
type PendingResult = Shared<BoxFuture<'static, SharedResult>>;

/// All the shared runs of this node.
#[derive(Clone, Default)]
pub(crate) struct SharedRuns(Arc<Mutex<HashMap<RunKey, Weak<SharedRun>>>>);

impl SharedRuns {
    /// Adds a subscriber to the run for its topic and request, which starts if there is none.
    pub fn join(
        &self,
        request: PreparedRequest,
        viewer: Option<Viewer>,
        allowance: Allowance,
        watch: GameWatch,
    ) -> Subscriber {
        Subscriber {
            run: self.find_or_start(watch.topic, request),
            viewer,
            allowance,
            updates: watch.updates,
            needs_own_runs: false,
        }
    }

    fn find_or_start(&self, topic: Topic, request: PreparedRequest) -> Arc<SharedRun> {
        let key = RunKey {
            topic,
            request: sharing_fingerprint(&request),
        };
        let mut runs = lock(&self.0);
        if let Some(run) = runs.get(&key).and_then(Weak::upgrade) {
            return run;
        }
        let run = Arc::new(SharedRun {
            all_runs: self.clone(),
            key,
            request,
            results: Mutex::default(),
        });
        runs.insert(key, Arc::downgrade(&run));
        run
    }
}

struct SharedRun {
    all_runs: SharedRuns,
    key: RunKey,
    /// The first subscriber's request, which selects the same as the others'.
    request: PreparedRequest,
    /// Each game's latest results, by the event's sequence or the state's version.
    results: Mutex<HashMap<GameId, BTreeMap<i32, PendingResult>>>,
}

impl SharedRun {
    /// Gives the result for `update`. Only the first subscriber to ask for it calls `start`.
    fn result_for(
        &self,
        update: &GameUpdate,
        start: impl FnOnce() -> PendingResult,
    ) -> PendingResult {
        let (number, most_kept) = match &update.event {
            Some(event) => (event.sequence, EVENT_RESULTS_KEPT),
            None => (update.game.row.version, STATE_RESULTS_KEPT),
        };
        let mut games = lock(&self.results);
        if games.len() > MOST_GAMES_KEPT {
            games.clear();
        }
        let results = games.entry(update.game.row.id).or_default();
        let result = results.entry(number).or_insert_with(start).clone();
        if results.len() > most_kept {
            results.pop_first();
        }
        result
    }

    fn request_for(&self, update: &GameUpdate, viewer: Option<Viewer>) -> Request {
        let request = Request::from(self.request.clone());
        request.data(update.clone()).data(viewer)
    }
}

impl Drop for SharedRun {
    fn drop(&mut self) {
        let mut runs = lock(&self.all_runs.0);
        // A new subscriber may have put a new run in this one's place.
        let is_unused = |run: &Weak<Self>| run.strong_count() == 0;
        if runs.get(&self.key).is_some_and(is_unused) {
            runs.remove(&self.key);
        }
    }
}

/// A subscriber that has been sent its backlog, and now takes its results from a shared run.
pub(crate) struct Subscriber {
    run: Arc<SharedRun>,
    viewer: Option<Viewer>,
    /// The runs that it does not share count against this.
    allowance: Allowance,
    updates: GameUpdates,
    /// It is set for good once a result has turned out to depend on this viewer.
    needs_own_runs: bool,
}

impl Subscriber {
    /// Waits for the game's next update, and gives this subscriber's result for it.
    pub async fn next(&mut self, executor: &Executor) -> Option<StreamItem> {
        let update = match self.updates.next().await? {
            // It is boxed, since every subscriber holds this future.
            Ok(update) => Box::new(update),
            Err(fault) => return Some(StreamItem::of_subscription(executor.refuse(fault))),
        };
        if !self.needs_own_runs {
            let start = || self.start_shared_result(executor, &update);
            let shared = self.run.result_for(&update, start).await;
            if !shared.dependence.affects(self.viewer.as_ref()) {
                return Some(shared.item);
            }
            self.needs_own_runs = true;
        }
        let own_result = executor.first_result(
            self.run.request_for(&update, self.viewer.clone()),
            self.allowance.clone(),
        );
        Some(own_result.await)
    }

    fn start_shared_result(&self, executor: &Executor, update: &GameUpdate) -> PendingResult {
        let dependence = ViewerDependence::default();
        let reader = Reader::SpectatorsOf(update.game.row.id);
        let allowance = Allowance::new(&executor.app, reader, self.allowance.reply_size);
        let request = self.run.request_for(update, None).data(dependence.clone());
        let item = executor.first_result(request, allowance);
        let result = item.map(|item| SharedResult { item, dependence });
        result.boxed().shared()
    }
}

/// Fingerprints the document, and the variables that bear on its results.
///
/// The root field's own arguments, such as `after`, do not.
fn sharing_fingerprint(request: &PreparedRequest) -> Fingerprint {
    let mut used = BTreeSet::new();
    for root in &request.document.operation().selection_set.node.items {
        if let Selection::Field(root) = &root.node {
            collect_variables(&root.node.selection_set.node, &mut used);
        }
    }
    let mut parts = vec![request.document.fingerprint.to_vec()];
    for name in used {
        let value = request.variables.get(name).map(ToString::to_string);
        parts.push(value.unwrap_or_default().into_bytes());
    }
    fingerprint(parts)
}

/// Adds the variables that `set` uses to `used`. Its fragments must have been written out.
fn collect_variables<'a>(set: &'a SelectionSet, used: &mut BTreeSet<&'a Name>) {
    for selection in selections::of(set) {
        let Some(inside) = selections::inside(selection) else {
            continue;
        };
        let arguments = selections::arguments(selection);
        let mut values: Vec<_> =
            selections::argument_values(arguments, selection.directives()).collect();
        while let Some(value) = values.pop() {
            match value {
                Value::Variable(name) => {
                    used.insert(name);
                }
                Value::List(items) => values.extend(items),
                Value::Object(fields) => values.extend(fields.values()),
                _ => {}
            }
        }
        collect_variables(inside, used);
    }
}
