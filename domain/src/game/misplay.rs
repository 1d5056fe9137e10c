//! Misplays: the ratings that are in the field, who a ball is hit to, and what each check finds.

use serde::{Deserialize, Serialize};

use super::{ContestRules, Game, Lineup, RosterSlot, Side};
use crate::{
    card::{Card, HIGHEST_MISPLAY_RATING, Hand, Position},
    dice::Roll,
};

/// From this face up, the check of a pitcher's control is a hurried pick-off throw.
const HURRIED_THROW_FROM: u8 = 18;
/// A man's Error rating is so many times the default at a position that his card does not list.
const OUT_OF_POSITION: u8 = 2;

/// The ratings of a card that has none of its own for misplays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DefaultRatings {
    pub pitcher_error: u8,
    pub catcher_error: u8,
    pub infield_error: u8,
    pub outfield_error: u8,
    pub hit_by_pitch: u8,
    pub wild_pitch: u8,
    pub balk: u8,
    pub passed_ball: u8,
}

impl Default for DefaultRatings {
    fn default() -> Self {
        Self {
            pitcher_error: 6,
            catcher_error: 10,
            infield_error: 5,
            outfield_error: 2,
            hit_by_pitch: 1,
            wild_pitch: 7,
            balk: 1,
            passed_ball: 1,
        }
    }
}

impl DefaultRatings {
    pub(crate) fn highest(self) -> u8 {
        let ratings = [
            self.pitcher_error,
            self.catcher_error,
            self.infield_error,
            self.outfield_error,
            self.hit_by_pitch,
            self.wild_pitch,
            self.balk,
            self.passed_ball,
        ];
        ratings.into_iter().fold(0, u8::max)
    }

    /// The Error rating that `card` plays `position` with.
    pub fn error_rating(self, card: &Card, position: Position) -> u8 {
        if let Some(own) = card.misplays.errors.at(position) {
            return own;
        }
        let usual = match position {
            Position::Pitcher => return self.pitcher_error,
            Position::DesignatedHitter => return 0,
            Position::Catcher => self.catcher_error,
            _ if position.is_outfield() => self.outfield_error,
            _ => self.infield_error,
        };
        if card.is_listed_at(position) {
            return usual;
        }
        let worse = usual.saturating_mul(OUT_OF_POSITION);
        worse.min(HIGHEST_MISPLAY_RATING)
    }
}

/// A mistake of the defence that is charged to someone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Misplay {
    FieldingError(Position),
    ThrowingError(Position),
    /// An error on a ball in the air.
    DroppedCatch(Position),
    WildPitch,
    PassedBall,
    Balk,
    /// The catcher interfered with the swing, which is his error.
    Interference,
}

impl Misplay {
    /// The fielder who is charged with an error, if this is one.
    pub fn error_by(self) -> Option<Position> {
        match self {
            Self::FieldingError(position)
            | Self::ThrowingError(position)
            | Self::DroppedCatch(position) => Some(position),
            Self::Interference => Some(Position::Catcher),
            Self::WildPitch | Self::PassedBall | Self::Balk => None,
        }
    }
}

/// A roll that is read against a table or a rating, and what it found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Check {
    pub batting: Side,
    pub roll: Roll,
    pub finding: Finding,
}

/// What a [`Check`] found. A `limit` is the highest roll on which the mishap happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Finding {
    /// The ball in play is a hard one. The next roll says whose it is.
    HardChance,
    /// The ball goes to this man.
    Fielder {
        player: RosterSlot,
        position: Position,
    },
    /// Whether he makes an error on a hard chance.
    Glove {
        player: RosterSlot,
        position: Position,
        limit: u8,
    },
    /// Whether a walk is a hit batsman instead.
    HitBatter { batter: RosterSlot, limit: u8 },
    /// What comes of a pitch of 1 with a man on.
    Control { pitcher: RosterSlot, slip: Slip },
    /// Whether a man on first breaks early and is caught.
    PickOff { runner: RosterSlot, limit: u8 },
    /// Whether a runner gets the jump to steal, which takes a roll of `needed` or more.
    Jump { runner: RosterSlot, needed: u8 },
}

/// What the check of a pitcher's control gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Slip {
    /// The pitch stands.
    None,
    Balk,
    PassedBall,
    WildPitch,
    /// He throws to a base instead, which is a hard chance for him.
    HurriedThrow,
}

/// A kind of ball in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ball {
    Ground,
    Fly,
    PopUp,
    /// A single or a double.
    Hit,
}

/// Who fields a ball on each face of the die, by his number on a scorecard.
///
/// The men are mixed, since the lowest faces are taken by hard chances on a first roll.
type FielderTable = &'static [u8; Roll::FACES];

/// On a hard chance after a hit, the ball is as likely to be misplayed on its way back in.
const RELAYS: FielderTable = b"78964567894536436542";

impl Ball {
    fn table(self, is_left_handed: bool) -> FielderTable {
        match (self, is_left_handed) {
            (Self::Ground, false) => b"65465641565346156465",
            (Self::Ground, true) => b"43643461434564134643",
            (Self::Fly, false) => b"89789879897898798789",
            (Self::Fly, true) => b"87987897879878978987",
            (Self::PopUp, false) => b"46352463546324563452",
            (Self::PopUp, true) => b"64532645364526345652",
            (Self::Hit, false) => b"78978978797897878978",
            (Self::Hit, true) => b"98798798979879898798",
        }
    }

    /// Who fields the ball on this roll.
    pub fn fielder(self, is_left_handed: bool, roll: Roll) -> Position {
        numbered(roll.on(self.table(is_left_handed)))
    }

    /// Whose the hard chance is on this roll.
    pub fn fielder_of_hard_chance(self, is_left_handed: bool, roll: Roll) -> Position {
        match self {
            Self::Hit => numbered(roll.on(RELAYS)),
            _ => self.fielder(is_left_handed, roll),
        }
    }

    /// The error that `position` makes on this roll of his check, and the bases that it gives.
    pub fn error(self, position: Position, roll: Roll) -> (Misplay, u8) {
        let fielding = Misplay::FieldingError(position);
        let throwing = Misplay::ThrowingError(position);
        match self {
            Self::Ground if roll.face().is_multiple_of(4) => (throwing, 2),
            Self::Ground if roll.face().is_multiple_of(2) => (throwing, 1),
            Self::Fly => (Misplay::DroppedCatch(position), 2),
            Self::PopUp => (Misplay::DroppedCatch(position), 1),
            Self::Hit if !position.is_outfield() => (throwing, 1),
            Self::Ground | Self::Hit => (fielding, 1),
        }
    }

    /// On how many of the faces up to `limit` the error gives two bases.
    fn two_base_faces(self, limit: u8) -> u8 {
        match self {
            Self::Ground => limit / 4,
            Self::Fly => limit,
            Self::PopUp | Self::Hit => 0,
        }
    }
}

fn numbered(digit: u8) -> Position {
    Position::NUMBERED[usize::from(digit - b'1')]
}

/// The chances that a ball in play is an error for one base, and for two.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ErrorOdds {
    pub one_base: f64,
    pub two_bases: f64,
}

impl ErrorOdds {
    pub fn any(self) -> f64 {
        self.one_base + self.two_bases
    }
}

/// The misplay ratings of the nine men in the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Gloves {
    errors: [u8; Position::ALL.len()],
    passed_ball: u8,
    wild_pitch: u8,
    balk: u8,
    hard_chance: u8,
    line_drive: u8,
}

impl Gloves {
    /// Nine men who all have the `defaults`.
    pub fn ordinary(defaults: DefaultRatings, contests: ContestRules) -> Self {
        let errors = Position::ALL.map(|position| match position {
            Position::Pitcher => defaults.pitcher_error,
            Position::Catcher => defaults.catcher_error,
            _ if position.is_outfield() => defaults.outfield_error,
            _ => defaults.infield_error,
        });
        Self {
            errors,
            passed_ball: defaults.passed_ball,
            wild_pitch: defaults.wild_pitch,
            balk: defaults.balk,
            hard_chance: contests.hard_chance,
            line_drive: contests.line_drive,
        }
    }

    /// The same men, but for `card` at `position`.
    pub fn with(mut self, card: &Card, position: Position, defaults: DefaultRatings) -> Self {
        let ratings = &card.misplays;
        let error = defaults.error_rating(card, position);
        self.errors[position as usize] = error.min(HIGHEST_MISPLAY_RATING);
        if position == Position::Catcher {
            self.passed_ball = ratings.passed_ball.unwrap_or(defaults.passed_ball);
        } else if position == Position::Pitcher {
            self.wild_pitch = ratings.wild_pitch.unwrap_or(defaults.wild_pitch);
            self.balk = ratings.balk.unwrap_or(defaults.balk);
        }
        self
    }

    pub fn error_rating(&self, position: Position) -> u8 {
        self.errors[position as usize]
    }

    /// Whether a check on a ground ball that is no error is so good that he has caught a line drive.
    pub fn is_line_drive(&self, roll: Roll) -> bool {
        roll.face() + self.line_drive.min(20) > 20
    }

    /// The chance that what would be a ground ball is such a line drive.
    pub fn chance_of_a_line_drive(&self, is_left_handed: bool) -> f64 {
        let faces_for = |roll| {
            let limit = self.error_rating(Ball::Ground.fielder(is_left_handed, roll));
            f64::from(self.line_drive.min(20 - limit))
        };
        f64::from(self.hard_chance) * Roll::all().map(faces_for).sum::<f64>() / 8000.0
    }

    /// Reads the check of the pitcher's control. Balks take the lowest faces, then passed balls,
    /// and then wild pitches.
    pub fn slip(&self, roll: Roll) -> Slip {
        let last_passed_ball = self.balk.saturating_add(self.passed_ball);
        match roll.face() {
            HURRIED_THROW_FROM.. => Slip::HurriedThrow,
            face if face <= self.balk => Slip::Balk,
            face if face <= last_passed_ball => Slip::PassedBall,
            face if face <= last_passed_ball.saturating_add(self.wild_pitch) => Slip::WildPitch,
            _ => Slip::None,
        }
    }

    /// The chance that the check of the pitcher's control moves the runners up.
    pub fn chance_of_a_slip(&self) -> f64 {
        let wild_throw = f64::from(self.error_rating(Position::Pitcher)) / 20.0;
        let chance_on = |roll| match self.slip(roll) {
            Slip::None => 0.0,
            Slip::HurriedThrow => wild_throw,
            Slip::Balk | Slip::PassedBall | Slip::WildPitch => 1.0,
        };
        Roll::all().map(chance_on).sum::<f64>() / 20.0
    }

    pub fn error_odds(&self, ball: Ball, is_left_handed: bool) -> ErrorOdds {
        let mut faces = 0_u16;
        let mut two_base_faces = 0_u16;
        for roll in Roll::all() {
            let limit = self.error_rating(ball.fielder_of_hard_chance(is_left_handed, roll));
            faces += u16::from(limit);
            two_base_faces += u16::from(ball.two_base_faces(limit));
        }
        // Three dice decide it: a hard chance, whose it is, and his check.
        let one_face = f64::from(self.hard_chance) / 8000.0;
        ErrorOdds {
            one_base: one_face * f64::from(faces - two_base_faces),
            two_bases: one_face * f64::from(two_base_faces),
        }
    }
}

/// Whether `batter` stands in as a left-hander. A switch hitter does so against a right-hander.
pub(crate) fn bats_left(batter: &Card, pitcher: &Card) -> bool {
    match batter.hand {
        Hand::Left => true,
        Hand::Switch => pitcher.hand != Hand::Left,
        Hand::Right | Hand::Unknown => false,
    }
}

impl Game {
    /// The ratings of the men in the field, or `None` with misplays off.
    pub(super) fn gloves(&self) -> Option<Gloves> {
        let side = self.state.fielding();
        let lineup = &self.state.teams[side].lineup;
        self.gloves_of(side, lineup, lineup.pitcher)
    }

    /// The ratings that `side` has with `lineup` behind `pitcher`, or `None` with misplays off.
    pub(crate) fn gloves_of(
        &self,
        side: Side,
        lineup: &Lineup,
        pitcher: RosterSlot,
    ) -> Option<Gloves> {
        let rules = &self.setup.rules;
        if !rules.misplays {
            return None;
        }
        let defaults = rules.default_ratings;
        let mut gloves = Gloves::ordinary(defaults, rules.contests);
        for spot in lineup.order {
            gloves = gloves.with(self.card(side, spot.player), spot.position, defaults);
        }
        Some(gloves.with(self.card(side, pitcher), Position::Pitcher, defaults))
    }

    /// The highest roll on which this batter's walk is a hit batsman.
    pub(super) fn hit_batter_limit(&self) -> u8 {
        let usual = self.setup.rules.default_ratings.hit_by_pitch;
        let rating = |card: &Card| card.misplays.hit_by_pitch.unwrap_or(usual);
        let both = rating(self.batter_card()).saturating_add(rating(self.pitcher_card()));
        both.min(HIGHEST_MISPLAY_RATING)
    }

    /// The man who plays `position` for the side in the field.
    pub(super) fn fielder_at(&self, position: Position) -> RosterSlot {
        self.state.teams[self.state.fielding()].lineup.at(position)
    }
}
