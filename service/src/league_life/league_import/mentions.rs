//! The teams' names that the sheets use.

use std::{cmp::Reverse, collections::HashMap};

use formats::{league::Sheets, names::team_key, sheet::Place};

/// A team's name, as the sheets first write it.
pub(super) struct Mention {
    pub name: String,
    pub key: String,
    pub place: Place,
    pub source: Source,
    /// Its GMs as a table of teams writes them: Discord ids and usernames.
    pub managers: Vec<String>,
}

/// The kind of table that a name is first found in. Names are matched in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Source {
    TableOfTeams,
    Roster,
    Schedule,
}

/// Every team's name in the sheets, once each.
pub(super) struct Mentions {
    /// A name that is in more rows goes first, so that a misspelling finds the team that it was meant for.
    pub in_order: Vec<Mention>,
    /// How many rows each name is in, by its key.
    rows: HashMap<String, usize>,
}

impl Mentions {
    pub fn of(sheets: &Sheets) -> Self {
        let mut mentions = Self {
            in_order: Vec::new(),
            rows: HashMap::new(),
        };
        for (place, row) in &sheets.teams {
            let mut managers = row.gms.clone().unwrap_or_default();
            if let Some(usernames) = sheets.usernames.get(&team_key(&row.name)) {
                managers.extend_from_slice(usernames);
            }
            mentions.add(&row.name, place, Source::TableOfTeams, managers);
        }
        for (place, row) in &sheets.rosters {
            mentions.add(&row.team, place, Source::Roster, Vec::new());
        }
        for (place, row) in &sheets.games {
            mentions.add(&row.teams.away, place, Source::Schedule, Vec::new());
            mentions.add(&row.teams.home, place, Source::Schedule, Vec::new());
        }
        let Self { in_order, rows } = &mut mentions;
        in_order.sort_by_key(|mention| match mention.source {
            Source::TableOfTeams => (mention.source, Reverse(0)),
            _ => (mention.source, Reverse(rows[&mention.key])),
        });
        mentions
    }

    fn add(&mut self, name: &str, place: &Place, source: Source, managers: Vec<String>) {
        let key = team_key(name);
        if !self.has(&key) {
            let place = place.clone();
            self.in_order.push(Mention {
                name: name.into(),
                key: key.clone(),
                place,
                source,
                managers,
            });
        }
        *self.rows.entry(key).or_default() += 1;
    }

    pub fn has(&self, key: &str) -> bool {
        self.rows.contains_key(key)
    }

    /// The names that are in a table of teams.
    pub fn listed(&self) -> impl Iterator<Item = &Mention> {
        self.in_order
            .iter()
            .take_while(|mention| mention.is_listed())
    }
}

impl Mention {
    /// Whether the name is in a table of teams.
    pub fn is_listed(&self) -> bool {
        self.source == Source::TableOfTeams
    }
}
