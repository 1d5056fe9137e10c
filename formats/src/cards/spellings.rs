//! Lists the titles that people give the columns of a table of cards.

use std::{collections::HashMap, sync::LazyLock};

use domain::card::Outcome;

use super::field::{
    Field::{self, *},
    POSITION_NAMES,
};

/// A cell with this many bytes or more is no known title.
const LONGEST_TITLE: usize = 40;

/// What a title says when it is read alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Title {
    Plain(Field),
    /// A title such as `HR range`, which gives way to a plain `HR`.
    Fallback(Field),
    /// A column of positions, with the number in its title.
    Positions(Option<u8>),
    /// A column of Fielding, with the number in its title.
    Ratings(Option<u8>),
    /// A title such as `CF`. `1B`, `2B` and `3B` are results of the chart unless their neighbours say otherwise.
    PositionName(&'static str),
}

const ON_BASE: &str = "ob onbase";
const CONTROL: &str = "control ctl ctrl con cntrl";
const SPEED: &str = "speed spd";
const IP: &str = "ip innings inningspitched";
const POSITION: &str = "pos position positions posn startingpos startingposition fieldingposition";
const FIELDING: &str = "fld field fielding fldg def defense defence fieldingrating defenserating";

/// The spellings of each field's title, in the form that [`squashed`] gives.
const SPELLINGS: [(Field, &str); 45] = [
    (Key, "key cardkey"),
    (Id, "id cardid index"),
    (Year, "year yr season"),
    (Set, "set edition series"),
    (Expansion, "expansion"),
    (
        Number,
        "# no nr num number card# cardno cardnum cardnumber set# setnumber",
    ),
    (Player, "playerkey"),
    (PlayerId, "playerid"),
    (LahmanId, "lahman lahmanid"),
    (UpstreamId, "upstreamid"),
    (Name, "name player playername fullname cardname"),
    (FirstName, "first firstname namefirst givenname"),
    (LastName, "last lastname namelast surname"),
    (Club, "club team tm teamname"),
    (Points, "points pts pt point cost salary"),
    (Rarity, "baserarity"),
    (Hand, "h hand handedness batsthrows bt"),
    (Bats, "bats"),
    (Throws, "throws"),
    (
        Image,
        "image imageurl imagelink img imgurl picture pictureurl photo photourl cardimage",
    ),
    (Kind, "kind type cardtype playertype"),
    (Arm, "arm"),
    (Role, "role"),
    (OnBase, ON_BASE),
    (Control, CONTROL),
    (OnBaseOrControl, "command"),
    (Speed, SPEED),
    (Ip, IP),
    (Chart, "chart"),
    (Icons, "icon icons"),
    // A bare `E`, `HBP` or `WP` is as likely to be a count from the real season.
    (ErrorRating, "errorrating errorratings erating"),
    (HitByPitch, "hitbypitchrating hbprating"),
    (WildPitch, "wildpitchrating wprating"),
    (Balk, "balkrating bkrating"),
    (PassedBall, "passedballrating pbrating"),
    (Faces(Outcome::PopUp), "pu popup popups popout outpu"),
    (Faces(Outcome::Strikeout), "so k strikeout strikeouts outso"),
    (
        Faces(Outcome::GroundBall),
        "gb groundball groundballs groundout outgb",
    ),
    (Faces(Outcome::FlyBall), "fb flyball flyballs flyout outfb"),
    (Faces(Outcome::Walk), "bb w walk walks baseonballs"),
    (Faces(Outcome::Single), "1b s single singles x1b"),
    (
        Faces(Outcome::SinglePlus),
        "1b+ s+ single+ singles+ singleplus singlesplus 1bplus splus",
    ),
    (Faces(Outcome::Double), "2b d db dbl double doubles x2b"),
    (Faces(Outcome::Triple), "3b t tr tpl triple triples x3b"),
    (Faces(Outcome::HomeRun), "hr homerun homeruns homer"),
];

/// The spellings that count only where no column has a title from [`SPELLINGS`] for the field.
const FALLBACKS: [(Field, &str); 6] = [
    (
        Name,
        "namefull lastfirst namelastfirst playerlastfirst lastnamefirstname",
    ),
    (
        Name,
        "hitter batter pitcher hittername battername pitchername",
    ),
    (Year, "yearid cardyear"),
    (Set, "setid setname"),
    (Points, "pointvalue cardpoints pointcost"),
    (OnBaseOrControl, "cmd"),
];

/// The spellings of each number that may stand before or after a title of positions or of Fielding.
const NUMBERS: [(u8, &str); 4] = [
    (1, "1 #1 one 1st first primary main"),
    (2, "2 #2 two 2nd second secondary alt alternate other"),
    (3, "3 #3 three 3rd third tertiary"),
    (4, "4 #4 four 4th fourth"),
];

/// Every spelling is listed ahead, since any row may be a header and so every cell is looked up.
static TITLES: LazyLock<HashMap<String, Title>> = LazyLock::new(|| {
    let mut titles = HashMap::new();
    let mut add = |title, spellings: Vec<String>| {
        for spelling in spellings {
            titles.entry(spelling).or_insert(title);
        }
    };
    for (field, spellings) in SPELLINGS {
        add(Title::Plain(field), each_of(spellings));
        if matches!(field, Faces(_)) {
            add(
                Title::Fallback(field),
                joined(spellings, "chart range faces result roll"),
            );
        }
    }
    for (field, spellings) in FALLBACKS {
        add(Title::Fallback(field), each_of(spellings));
    }
    add(
        Title::Plain(OnBaseOrControl),
        joined(ON_BASE, &format!("{CONTROL} c")),
    );
    add(Title::Plain(SpeedOrIp), joined(&format!("{SPEED} sp"), IP));
    add(Title::Positions(None), each_of(POSITION));
    add(
        Title::Positions(None),
        joined(POSITION, &format!("{FIELDING} role")),
    );
    add(Title::Ratings(None), each_of(FIELDING));
    for (number, spellings) in NUMBERS {
        add(Title::Positions(Some(number)), joined(POSITION, spellings));
        add(Title::Ratings(Some(number)), joined(FIELDING, spellings));
        let of_position = joined("pos position", spellings).join(" ");
        add(
            Title::Ratings(Some(number)),
            joined("fld fielding def defense rating", &of_position),
        );
    }
    for name in POSITION_NAMES {
        add(
            Title::Plain(FieldingAt(name)),
            joined(FIELDING, &squashed(name)),
        );
        add(Title::PositionName(name), vec![squashed(name)]);
    }
    titles
});

fn each_of(spellings: &str) -> Vec<String> {
    spellings.split(' ').map(str::to_owned).collect()
}

/// Joins each word of one list to each of the other, in both orders, as in `OB/C` and `Control or On-Base`.
fn joined(one: &str, other: &str) -> Vec<String> {
    let mut spellings = Vec::new();
    for first in one.split(' ') {
        for second in other.split(' ') {
            for joint in ["", "or", "and", "+"] {
                spellings.push(format!("{first}{joint}{second}"));
                spellings.push(format!("{second}{joint}{first}"));
            }
        }
    }
    spellings
}

/// Puts a title in lower case, and keeps only its letters, digits, `+` and `#`.
pub(super) fn squashed(title: &str) -> String {
    title
        .to_lowercase()
        .replace(|c: char| !c.is_alphanumeric() && c != '+' && c != '#', "")
}

/// Looks up what a cell says as a title.
pub(super) fn title(cell: &str) -> Option<Title> {
    if cell.len() >= LONGEST_TITLE {
        return None;
    }
    TITLES.get(&squashed(cell)).copied()
}

impl Title {
    /// Gives the title's field, unless that depends on the other columns.
    pub fn field(self) -> Option<Field> {
        match self {
            Self::Plain(field) | Self::Fallback(field) => Some(field),
            _ => None,
        }
    }
}
