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

/// In the order in which names are matched.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Source {
    TableOfTeams,
    Roster,
    Schedule,
}

pub(super) struct Mentions {
    /// The name in more rows goes first, so that a slip of the pen finds the team that it was meant for.
    pub in_order: Vec<Mention>,
    /// In how many rows each is, by key.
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
            managers.extend(
                sheets
                    .usernames
                    .get(&team_key(&row.name))
                    .into_iter()
                    .flatten()
                    .cloned(),
            );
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

    /// Those of a table of teams.
    pub fn listed(&self) -> impl Iterator<Item = &Mention> {
        self.in_order
            .iter()
            .take_while(|mention| mention.is_listed())
    }
}

impl Mention {
    pub fn is_listed(&self) -> bool {
        self.source == Source::TableOfTeams
    }
}
