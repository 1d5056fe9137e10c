//! Franchise leagues between their drafts: rosters, free agents, transactions and the year.

mod league;
mod roster;
mod roster_mutation;
mod transactions;
mod year_mutation;

pub(super) use league::{LeagueFranchise, free_agent_list};
pub(super) use roster::{RosterStatus, TeamFranchise};
pub(super) use roster_mutation::RosterMutation;
pub(super) use transactions::Transaction;
pub(super) use year_mutation::YearMutation;
