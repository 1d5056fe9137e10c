//! Recognises the major-league clubs by the names and abbreviations that are in use for them.

use std::{collections::HashMap, sync::LazyLock};

use super::folded;

struct Club {
    /// Its homes, with today's first.
    places: &'static [&'static str],
    nicknames: &'static [&'static str],
    /// Its pet names, and its abbreviations in the Lahman tables and on the usual sites.
    short_forms: &'static str,
}

const fn club(
    places: &'static [&'static str],
    nicknames: &'static [&'static str],
    short_forms: &'static str,
) -> Club {
    Club {
        places,
        nicknames,
        short_forms,
    }
}

/// A club that has moved is one entry, since a set has it under only one of its names.
const CLUBS: [Club; 31] = [
    club(&["arizona"], &["diamondbacks"], "ari az arz dbacks"),
    club(
        &["atlanta", "milwaukee", "boston"],
        &["braves"],
        "atl bsn mln",
    ),
    club(
        &["baltimore", "st louis"],
        &["orioles", "browns"],
        "bal sla slb os",
    ),
    club(&["boston"], &["red sox"], "bos"),
    club(&["chicago"], &["cubs"], "chc chn"),
    club(&["chicago"], &["white sox"], "cws chw cha"),
    club(&["cincinnati"], &["reds", "redlegs"], "cin"),
    club(&["cleveland"], &["guardians", "indians"], "cle"),
    club(&["colorado"], &["rockies"], "col"),
    club(&["detroit"], &["tigers"], "det"),
    club(&["houston"], &["astros", "colt"], "hou"),
    club(&["kansas city"], &["royals"], "kc kcr kca"),
    club(
        &["los angeles", "anaheim", "california"],
        &["angels", "angels of anaheim"],
        "laa ana cal la",
    ),
    club(
        &["los angeles", "brooklyn"],
        &["dodgers"],
        "lad lan la bro bkn",
    ),
    club(&["miami", "florida"], &["marlins"], "mia fla flo"),
    club(&["milwaukee"], &["brewers"], "mil ml4"),
    club(&["minnesota"], &["twins"], "min"),
    club(&["new york"], &["mets"], "nym nyn ny"),
    club(&["new york"], &["yankees"], "nyy nya ny yanks"),
    club(
        &["oakland", "sacramento", "philadelphia", "kansas city"],
        &["athletics"],
        "oak ath sac pha as",
    ),
    club(&["philadelphia"], &["phillies"], "phi"),
    club(&["pittsburgh"], &["pirates"], "pit"),
    club(&["san diego"], &["padres"], "sd sdp sdn"),
    club(
        &["san francisco", "new york"],
        &["giants"],
        "sf sfg sfn nyg",
    ),
    club(&["seattle"], &["mariners"], "sea"),
    club(&["st louis"], &["cardinals"], "stl sln cards"),
    club(
        &["tampa bay"],
        &["rays", "devil rays"],
        "tb tbr tba tbd tampa",
    ),
    club(&["texas"], &["rangers"], "tex"),
    club(&["toronto"], &["blue jays"], "tor jays"),
    club(
        &["washington", "montreal"],
        &["nationals", "expos"],
        "was wsh wsn mon mtl nats",
    ),
    club(&["washington"], &["senators"], "was wsa ws1 ws2"),
];

/// Indexes into [`CLUBS`], by folded name.
static BY_NAME: LazyLock<HashMap<String, Vec<usize>>> = LazyLock::new(|| {
    let mut by_name = HashMap::<_, Vec<_>>::new();
    for (index, club) in CLUBS.iter().enumerate() {
        let mut names: Vec<_> = club.short_forms.split(' ').map(folded).collect();
        // A former home alone means the club that plays there now.
        names.push(folded(club.places[0]));
        for nickname in club.nicknames {
            names.push(folded(nickname));
            let places = club
                .places
                .iter()
                .copied()
                .chain(club.short_forms.split(' '));
            names.extend(places.map(|place| folded(&format!("{place} {nickname}"))));
        }
        for name in names {
            by_name.entry(name).or_default().push(index);
        }
    }
    by_name
});

fn clubs_named(name: &str) -> &'static [usize] {
    BY_NAME.get(&folded(name)).map_or(&[], Vec::as_slice)
}

/// Whether this is a name or an abbreviation of a major-league club.
pub fn is_club(name: &str) -> bool {
    !clubs_named(name).is_empty()
}

/// Whether two names may mean one club, as `NYY` and `New York Yankees` do. An unknown name matches only itself.
pub fn is_same_club(a: &str, b: &str) -> bool {
    folded(a) == folded(b)
        || clubs_named(a)
            .iter()
            .any(|club| clubs_named(b).contains(club))
}

/// Lists the nicknames, in lower case, of the clubs that a name may mean: `red sox` for `BOS`.
pub fn club_nicknames(name: &str) -> Vec<&'static str> {
    clubs_named(name)
        .iter()
        .flat_map(|&index| CLUBS[index].nicknames)
        .copied()
        .collect()
}
