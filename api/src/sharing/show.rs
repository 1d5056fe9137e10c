//! One document over one game, with its latest results, for as long as anyone has a seat at it.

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
use service::accounts::Viewer;

use super::{Following, Reliance, Sight, Sights, lock};
use crate::{
    allowance::{Allowance, Reader},
    documents::{Fingerprint, fingerprint},
    executor::{Executor, Item},
    operation::Script,
};

/// A reader of events may be a few turns behind. A reader of states skips to the newest.
const EVENTS_KEPT: usize = 32;

type Key = (GameId, Fingerprint);
/// Whoever waits for it drives it, so a subscriber that stalls or leaves holds nobody up.
type Frame = Shared<BoxFuture<'static, (Item, Reliance)>>;

#[derive(Clone, Default)]
pub(crate) struct Shows(Arc<Mutex<HashMap<Key, Weak<Show>>>>);

struct Show {
    shows: Shows,
    key: Key,
    /// Its first subscriber's, which asks what the others' do.
    script: Script,
    /// By the event's sequence, or the state's version.
    frames: Mutex<BTreeMap<i32, Frame>>,
}

/// A subscriber that has caught up.
pub(crate) struct Seat {
    show: Arc<Show>,
    viewer: Option<Viewer>,
    /// For the runs that it does not share.
    allowance: Allowance,
    sights: Sights,
    /// Once a result has turned out to depend on this viewer.
    is_alone: bool,
}

impl Shows {
    pub fn seat(
        &self,
        script: Script,
        viewer: Option<Viewer>,
        allowance: Allowance,
        following: Following,
    ) -> Seat {
        let key = (following.game, what_is_asked(&script));
        let mut shows = lock(&self.0);
        let show = shows.get(&key).and_then(Weak::upgrade).unwrap_or_else(|| {
            let show = Arc::new(Show {
                shows: self.clone(),
                key,
                script,
                frames: Mutex::default(),
            });
            shows.insert(key, Arc::downgrade(&show));
            show
        });
        Seat {
            show,
            viewer,
            allowance,
            sights: following.sights,
            is_alone: false,
        }
    }
}

impl Show {
    fn frame(&self, sight: &Sight, render: impl FnOnce() -> Frame) -> Frame {
        let (number, kept) = match &sight.event {
            Some(event) => (event.sequence, EVENTS_KEPT),
            None => (sight.game.row.version, 1),
        };
        let mut frames = lock(&self.frames);
        let frame = frames.entry(number).or_insert_with(render).clone();
        if frames.len() > kept {
            frames.pop_first();
        }
        frame
    }
}

impl Drop for Show {
    fn drop(&mut self) {
        let mut shows = lock(&self.shows.0);
        // A newcomer may have put a new one in its place.
        if shows
            .get(&self.key)
            .is_some_and(|show| show.strong_count() == 0)
        {
            shows.remove(&self.key);
        }
    }
}

impl Seat {
    pub async fn next(&mut self, executor: &Executor) -> Option<Item> {
        let sight = match self.sights.next().await? {
            Ok(sight) => Box::new(sight),
            Err(fault) => return Some(Item::of(executor.refuse(fault))),
        };
        let request = |viewer: Option<Viewer>| {
            Request::from(self.show.script.clone())
                .data(Sight::clone(&sight))
                .data(viewer)
        };
        if !self.is_alone {
            let frame = self.show.frame(&sight, || {
                let reliance = Reliance::default();
                let reader = Reader::SpectatorsOf(sight.game.row.id);
                let allowance = Allowance::new(&executor.app, reader, self.allowance.reply_size);
                let first = executor.first_result(request(None).data(reliance.clone()), allowance);
                first.map(|item| (item, reliance)).boxed().shared()
            });
            let (item, reliance) = frame.await;
            if reliance.holds_for(self.viewer.as_ref()) {
                return Some(item);
            }
            self.is_alone = true;
        }
        Some(
            executor
                .first_result(request(self.viewer.clone()), self.allowance.clone())
                .await,
        )
    }
}

/// The document, and the variables that bear on what it shows. The root's own arguments, such as `after`, do not.
fn what_is_asked(script: &Script) -> Fingerprint {
    let mut used = BTreeSet::new();
    for root in &script.document.operation().selection_set.node.items {
        if let Selection::Field(root) = &root.node {
            variables_in(&root.node.selection_set.node, &mut used);
        }
    }
    let values = used
        .into_iter()
        .map(|name| script.variables.get(name).map(ToString::to_string));
    let values = values.map(|value| value.unwrap_or_default().into_bytes());
    fingerprint(
        [script.document.fingerprint.to_vec()]
            .into_iter()
            .chain(values),
    )
}

/// `set` has its fragments written out.
fn variables_in<'a>(set: &'a SelectionSet, used: &mut BTreeSet<&'a Name>) {
    for selection in set.items.iter().map(|selection| &selection.node) {
        let (arguments, inside): (&[_], _) = match selection {
            Selection::Field(field) => (&field.node.arguments, &field.node.selection_set),
            Selection::InlineFragment(inline) => (&[], &inline.node.selection_set),
            Selection::FragmentSpread(_) => continue,
        };
        let of_directives = selection
            .directives()
            .iter()
            .flat_map(|directive| &directive.node.arguments);
        let mut values = Vec::from_iter(
            arguments
                .iter()
                .chain(of_directives)
                .map(|(_, value)| &value.node),
        );
        while let Some(value) = values.pop() {
            match value {
                Value::Variable(name) => drop(used.insert(name)),
                Value::List(items) => values.extend(items),
                Value::Object(fields) => values.extend(fields.values()),
                _ => {}
            }
        }
        variables_in(&inside.node, used);
    }
}
