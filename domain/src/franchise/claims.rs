//! The order in which claims are heard: worst record first, and a winner goes to the back.

use std::collections::VecDeque;

/// The claims that have yet to be heard.
pub struct ClaimOrder<Claim> {
    /// Each team's claims, most wanted first. The team whose turn it is comes first.
    teams: VecDeque<VecDeque<Claim>>,
}

impl<Claim> ClaimOrder<Claim> {
    /// `claims` has a ranked list for each team, starting with the team that has the worst record.
    pub fn new(claims: impl IntoIterator<Item = Vec<Claim>>) -> Self {
        Self {
            teams: claims.into_iter().map(VecDeque::from).collect(),
        }
    }

    /// The next claim to hear. A team keeps its turn until it wins a claim or has none left.
    pub fn next_claim(&mut self) -> Option<Claim> {
        loop {
            match self.teams.front_mut()?.pop_front() {
                Some(claim) => return Some(claim),
                None => drop(self.teams.pop_front()),
            }
        }
    }

    /// Sends the team of the last claim to the back, since it has won.
    pub fn note_win(&mut self) {
        if let Some(winner) = self.teams.pop_front() {
            self.teams.push_back(winner);
        }
    }
}
