//! How many connections, sockets and event streams one user, or one address, may hold open on a node.

use std::{
    collections::HashMap,
    net::IpAddr,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use entity::id::UserId;
use ipnet::IpNet;
use service::{accounts::Viewer, rate_limits::RateLimits};

use crate::{
    executor::Executor,
    fault::{Fault, FaultCode, Result},
    metrics::Counted,
    rate_limits,
};

const MOST_A_USER: usize = 20;
const MOST_AN_ADDRESS: usize = 500;
const MOST_CONNECTIONS_A_PEER: usize = 1000;
/// Only a guess: a place is free whenever another socket closes.
const RETRY_AFTER_SECONDS: u64 = 10;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    User(UserId),
    Address(IpNet),
    Peer(IpNet),
}

#[derive(Clone, Default)]
pub(super) struct Quota(Arc<Mutex<HashMap<Holder, usize>>>);

/// One socket's share, given back when it is dropped.
pub(super) struct Place(Quota, Holder);

impl Quota {
    /// Every socket has an address, so this also counts it in the metrics.
    pub fn for_address(&self, executor: &Executor, address: IpAddr) -> Result<(Place, Counted)> {
        let is_limited = executor.app.rate_limits == RateLimits::On;
        let most = if is_limited {
            MOST_AN_ADDRESS
        } else {
            usize::MAX
        };
        let place = self.take(
            Holder::Address(rate_limits::network(address)),
            most,
            "An address",
        )?;
        Ok((place, executor.metrics.count_socket()))
    }

    pub fn for_peer(&self, peer: IpAddr) -> Result<Place> {
        self.take(
            Holder::Peer(rate_limits::network(peer)),
            MOST_CONNECTIONS_A_PEER,
            "A peer",
        )
    }

    pub fn for_viewer(&self, viewer: Option<&Viewer>) -> Result<Option<Place>> {
        viewer
            .map(|viewer| self.take(Holder::User(viewer.user), MOST_A_USER, "A user"))
            .transpose()
    }

    fn take(&self, holder: Holder, most: usize, who: &str) -> Result<Place> {
        let mut held = self.held();
        let count = held.entry(holder).or_default();
        if *count >= most {
            let message = format!("{who} may have {most} sockets and event streams open.");
            let mut fault = Fault::new(FaultCode::RateLimited, message);
            fault.retry_after = Some(RETRY_AFTER_SECONDS);
            return Err(fault);
        }
        *count += 1;
        Ok(Place(self.clone(), holder))
    }

    fn held(&self) -> MutexGuard<'_, HashMap<Holder, usize>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut held = self.0.held();
        if let Some(count @ 2..) = held.remove(&self.1) {
            held.insert(self.1, count - 1);
        }
    }
}
