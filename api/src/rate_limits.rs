//! What an operation counts against. It is counted before it runs, and field by field, so aliases gain nothing.

use std::{collections::BTreeMap, net::IpAddr};

use async_graphql_parser::types::OperationType;
use ipnet::IpNet;
use service::{
    App,
    people::accounts::Viewer,
    platform::rate_limits::{Limit, spend},
};

use crate::{fault::Result, operation::Operation};

/// Gives the limits that a mutation counts against besides the general ones.
fn stricter_limits(mutation: &str) -> &'static [Limit] {
    match mutation {
        "accountRegister" => &[Limit::RegistrationsByAddress],
        "accountSignIn" | "discordSignIn" | "discordLink" | "discordUnlink" | "passwordChange"
        | "passwordReset" | "emailConfirm" | "accountDelete" | "adminClaim" => {
            &[Limit::SignInsByAddress]
        }
        "passwordResetRequest" | "emailConfirmationRequest" => &[Limit::EmailsByAddress],
        _ => &[],
    }
}

/// Gives the addresses that count as one client. An IPv6 client has a whole /64 to pick from.
pub(crate) fn network(address: IpAddr) -> IpNet {
    IpNet::new_assert(address, if address.is_ipv4() { 32 } else { 64 }).trunc()
}

pub(crate) async fn count_by_address(app: &App, limit: Limit, address: IpAddr) -> Result<()> {
    Ok(spend(app, limit, network(address), 1).await?)
}

/// Counts an operation against its user and its address. Each mutation in it counts as a request.
///
/// The request itself has been counted against its address already, before it was read.
pub(crate) async fn count_operation(
    app: &App,
    address: IpAddr,
    viewer: Option<&Viewer>,
    operation: &Operation,
) -> Result<()> {
    let mutations = match operation.kind {
        OperationType::Mutation => operation.fields.as_slice(),
        OperationType::Query | OperationType::Subscription => &[],
    };
    let requests = mutations.len().max(1) as u64;
    if let Some(viewer) = viewer {
        spend(app, Limit::RequestsByUser, viewer.user, requests).await?;
    }
    let mut by_address = BTreeMap::from([(Limit::RequestsByAddress, requests - 1)]);
    for &limit in mutations.iter().flat_map(|name| stricter_limits(name)) {
        *by_address.entry(limit).or_default() += 1;
    }
    for (limit, times) in by_address.into_iter().filter(|&(_, times)| times > 0) {
        spend(app, limit, network(address), times).await?;
    }
    Ok(())
}
