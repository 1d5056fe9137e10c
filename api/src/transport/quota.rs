//! How many connections, sockets and event streams one user, or one address, may hold open on a node.

use std::{
    collections::HashMap,
    net::IpAddr,
    sync::{Arc, Mutex},
};

use entity::id::UserId;
use ipnet::IpNet;
use service::{people::accounts::Viewer, platform::rate_limits::RateLimits};

use crate::{
    executor::Executor,
    fault::{Fault, FaultCode, Result},
    metrics::GaugeGuard,
    rate_limits,
    sync::lock,
};

const MOST_SOCKETS_PER_USER: usize = 20;
const MOST_SOCKETS_PER_ADDRESS: usize = 500;
const MOST_CONNECTIONS_PER_PEER: usize = 1000;
/// This is only a guess, since a permit is free whenever another socket closes.
const RETRY_AFTER_SECONDS: u64 = 10;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    User(UserId),
    /// A client's address, which a proxy may have passed on.
    Address(IpNet),
    /// The far end of a TCP connection.
    Peer(IpNet),
}

/// How many each holder has open.
#[derive(Clone, Default)]
pub(super) struct Quota(Arc<Mutex<HashMap<Holder, usize>>>);

/// One socket's or connection's share of a quota, given back when it is dropped.
pub(super) struct QuotaPermit {
    quota: Quota,
    holder: Holder,
}

impl Quota {
    /// Counts a socket against its address. Every socket has one, so this also counts it in the metrics.
    pub fn for_address(
        &self,
        executor: &Executor,
        address: IpAddr,
    ) -> Result<(QuotaPermit, GaugeGuard)> {
        let most = if executor.app.rate_limits == RateLimits::On {
            MOST_SOCKETS_PER_ADDRESS
        } else {
            usize::MAX
        };
        let permit = self.take(Holder::Address(rate_limits::network(address)), most)?;
        Ok((permit, executor.metrics.count_socket()))
    }

    /// Counts a TCP connection against its peer.
    pub fn for_peer(&self, peer: IpAddr) -> Result<QuotaPermit> {
        let holder = Holder::Peer(rate_limits::network(peer));
        self.take(holder, MOST_CONNECTIONS_PER_PEER)
    }

    /// Counts a socket against its user, if it has one.
    pub fn for_viewer(&self, viewer: Option<&Viewer>) -> Result<Option<QuotaPermit>> {
        let Some(viewer) = viewer else {
            return Ok(None);
        };
        let permit = self.take(Holder::User(viewer.user), MOST_SOCKETS_PER_USER)?;
        Ok(Some(permit))
    }

    fn take(&self, holder: Holder, most: usize) -> Result<QuotaPermit> {
        let mut counts = lock(&self.0);
        let count = counts.entry(holder).or_default();
        if *count >= most {
            let who = match holder {
                Holder::User(_) => "A user",
                Holder::Address(_) => "An address",
                Holder::Peer(_) => "A peer",
            };
            let message = format!("{who} may have {most} sockets and event streams open.");
            let mut fault = Fault::new(FaultCode::RateLimited, message);
            fault.retry_after = Some(RETRY_AFTER_SECONDS);
            return Err(fault);
        }
        *count += 1;
        Ok(QuotaPermit {
            quota: self.clone(),
            holder,
        })
    }
}

impl Drop for QuotaPermit {
    fn drop(&mut self) {
        let mut counts = lock(&self.quota.0);
        if let Some(count) = counts.remove(&self.holder)
            && count > 1
        {
            counts.insert(self.holder, count - 1);
        }
    }
}
