//! What each column of a table holds.

use std::{collections::HashMap, sync::LazyLock};

use domain::card::Outcome;

use crate::sheet::{Row, column_name};

pub(super) const MISSING: &str = "No row is a header. One has a column for the name, one for the points, \
    and those of the chart, such as SO, GB, FB, BB, 1B, 2B and HR.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Key,
    Id,
    Year,
    Set,
    Number,
    Player,
    PlayerId,
    LahmanId,
    UpstreamId,
    Name,
    FirstName,
    LastName,
    Club,
    Points,
    Rarity,
    Hand,
    Bats,
    Throws,
    Image,
    Kind,
    Position,
    Fielding,
    Arm,
    Role,
    OnBase,
    Control,
    OnBaseOrControl,
    Speed,
    Ip,
    SpeedOrIp,
    Chart,
    Faces(Outcome),
}

use Field::*;

/// In lower case, and with only letters, digits, `+` and `#`.
const SPELLINGS: [(Field, &str); 41] = [
    (Key, "key cardkey"),
    (Id, "id cardid index"),
    (Year, "year yr season"),
    (Set, "set edition series"),
    (Number, "# no nr num number card# cardno cardnumber set# setnumber"),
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
    (Image, "image imageurl imagelink img imgurl picture pictureurl photo photourl cardimage"),
    (Kind, "kind type cardtype playertype"),
    (Position, "pos position positions pos1 pos2 pos3 position1 position2 position3"),
    (Fielding, "fld field fielding def defense defence"),
    (Arm, "arm"),
    (Role, "role"),
    (OnBase, "ob onbase"),
    (Control, "control ctl ctrl con"),
    (OnBaseOrControl, "obc obctl obctrl obcontrol onbasecontrol cob controlonbase command"),
    (Speed, "speed spd"),
    (Ip, "ip innings inningspitched"),
    (SpeedOrIp, "spdip speedip ipspd ipspeed"),
    (Chart, "chart"),
    (Faces(Outcome::PopUp), "pu popup popups popout outpu"),
    (Faces(Outcome::Strikeout), "so k strikeout strikeouts outso"),
    (Faces(Outcome::GroundBall), "gb groundball groundballs groundout outgb"),
    (Faces(Outcome::FlyBall), "fb flyball flyballs flyout outfb"),
    (Faces(Outcome::Walk), "bb w walk walks"),
    (Faces(Outcome::Single), "1b s single singles"),
    (Faces(Outcome::SinglePlus), "1b+ s+ single+ singles+ singleplus 1bplus splus"),
    (Faces(Outcome::Double), "2b d db dbl double doubles"),
    (Faces(Outcome::Triple), "3b t tr tpl triple triples"),
    (Faces(Outcome::HomeRun), "hr homerun homeruns homer"),
];

/// Every cell of a file is looked up, since any row may be a header.
static FIELDS_BY_SPELLING: LazyLock<HashMap<&str, Field>> = LazyLock::new(|| {
    let mut fields = HashMap::new();
    for (field, spellings) in SPELLINGS {
        fields.extend(spellings.split(' ').map(|spelling| (spelling, field)));
    }
    fields
});

fn field(cell: &str) -> Option<Field> {
    let spelt = Some(cell).filter(|cell| cell.len() < 40)?.to_lowercase();
    let spelt = spelt.replace(|c: char| !c.is_alphanumeric() && c != '+' && c != '#', "");
    FIELDS_BY_SPELLING.get(spelt.as_str()).copied()
}

pub(super) struct Header<'a> {
    titles: &'a [String],
    fields: Vec<Option<Field>>,
}

impl<'a> Header<'a> {
    /// A card's own cells never name three results, nor a chart and its points.
    pub fn is_one(cells: &[String]) -> bool {
        let fields: Vec<_> = cells
            .iter()
            .filter(|cell| cell.chars().any(char::is_alphabetic))
            .filter_map(|cell| field(cell))
            .collect();
        let results = Outcome::ALL.into_iter().filter(|&outcome| fields.contains(&Faces(outcome)));
        (results.count() >= 3 || fields.contains(&Chart))
            && [Name, LastName, Points].iter().any(|field| fields.contains(field))
    }

    /// Beside a column of positions with their ratings, one that has no rating is a summary, and is not read.
    pub fn new(titles: &'a [String], rows: &[Row]) -> Self {
        let mut fields: Vec<_> = titles.iter().map(|title| field(title)).collect();
        let has_ratings = |&column: &usize| {
            rows.iter().any(|row| row.cells.get(column).is_some_and(|cell| cell.contains('+')))
        };
        let (rated, bare): (Vec<_>, Vec<_>) = (0..fields.len())
            .filter(|&column| fields[column] == Some(Position))
            .partition(has_ratings);
        if !rated.is_empty() {
            bare.into_iter().for_each(|column| fields[column] = None);
        }
        Self { titles, fields }
    }

    pub fn check(&self) -> Result<(), String> {
        let needs: [(&[Field], &str); 3] = [
            (&[Name, LastName], "the name: `Name`, or `First` and `Last`"),
            (&[Points], "the points: `Points` or `Pts`"),
            (&[OnBase, Control, OnBaseOrControl], "the rating: `OB`, `Control` or `OB/C`"),
        ];
        let missing =
            needs.into_iter().find(|(fields, _)| !fields.iter().any(|&field| self.has(field)));
        missing.map_or(Ok(()), |(_, what)| Err(format!("The header has no column for {what}.")))
    }

    pub fn width(&self) -> usize {
        self.fields.len()
    }

    pub fn has(&self, field: Field) -> bool {
        self.fields.contains(&Some(field))
    }

    /// From left to right.
    pub fn columns(&self) -> impl Iterator<Item = (usize, Field)> {
        self.fields.iter().enumerate().filter_map(|(column, field)| Some((column, (*field)?)))
    }

    pub fn describe(&self, column: usize) -> String {
        column_name(self.titles, column)
    }

    pub fn ignored(&self) -> Option<String> {
        let ignored = (0..self.width())
            .filter(|&column| self.fields[column].is_none() && !self.titles[column].is_empty());
        Some(ignored.map(|column| self.describe(column)).collect::<Vec<_>>().join(", "))
            .filter(|list| !list.is_empty())
    }
}
