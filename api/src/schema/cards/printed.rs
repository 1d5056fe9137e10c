//! What is printed on a card: its ratings and its chart.

use async_graphql::{Context, Object, SimpleObject};
use domain::card::Card;

use super::enums::{CardKind, ChartResult, Hand, Icon, PitcherRole, Position, Rarity};
use crate::schema::{context::RequestContext, list::List};

pub(in crate::schema) struct PrintedCard<'a>(pub &'a Card);

/// What is printed on a card.
#[Object]
impl PrintedCard<'_> {
    /// The player's name.
    async fn name(&self) -> &str {
        &self.0.name
    }

    /// Names the real person: in a generated set, his Lahman `playerID`. A deck holds each once.
    async fn player_key(&self) -> &str {
        &self.0.player
    }

    /// Unique within its set. An import updates the card with the same one.
    async fn key(&self) -> &str {
        &self.0.key
    }

    /// His `playerID` in the Lahman database. Null if the card has none.
    async fn lahman_id(&self) -> Option<&str> {
        self.0.ids.lahman_id.as_deref()
    }

    /// The card's id in the league's own service. Null if it has none.
    async fn upstream_id(&self) -> Option<&str> {
        self.0.ids.upstream_id.as_deref()
    }

    /// The real club for which he played the most that season.
    async fn club(&self) -> &str {
        &self.0.club
    }

    /// A picture for the card. Null if it has none, or if the operator does not allow its host.
    async fn image_url(&self, context: &Context<'_>) -> Option<&str> {
        context.app().image_hosts.show(self.0.image.as_ref())
    }

    /// Hitter or pitcher.
    async fn kind(&self) -> CardKind {
        if self.0.is_hitter() {
            CardKind::Hitter
        } else {
            CardKind::Pitcher
        }
    }

    /// What it counts towards a deck's cap.
    async fn points(&self) -> u16 {
        self.0.points
    }

    /// The rarity that a new copy has. It follows the points.
    async fn base_rarity(&self) -> Rarity {
        self.0.rarity.into()
    }

    /// The hand with which he bats, or pitches.
    async fn hand(&self) -> Hand {
        self.0.hand.into()
    }

    /// A hitter's ratings. Null for a pitcher.
    async fn hitter(&self) -> Option<HitterRatings> {
        let hitter = self.0.hitter()?;
        let listed = hitter.fielding.listed();
        let positions = listed.map(|(position, fielding)| ListedPosition {
            position: position.into(),
            fielding,
        });
        Some(HitterRatings {
            on_base: hitter.on_base,
            speed: hitter.speed,
            positions: positions.collect(),
        })
    }

    /// A pitcher's ratings. Null for a hitter.
    async fn pitcher(&self) -> Option<PitcherRatings> {
        self.0.pitcher().map(|pitcher| PitcherRatings {
            control: pitcher.control,
            ip: pitcher.ip,
            role: pitcher.role.into(),
        })
    }

    /// Its icons.
    async fn icons(&self) -> List<CardIcon> {
        let icons = self.0.icons.iter().map(|icon| CardIcon {
            icon: icon.into(),
            symbol: icon.to_string(),
            effect: icon.effect(),
        });
        icons.collect()
    }

    /// How prone he is to misplays, in a league that has them.
    async fn misplays(&self) -> MisplayRatings {
        let ratings = self.0.misplays;
        let errors = ratings.errors.iter().map(|(position, rating)| ErrorRating {
            position: position.into(),
            rating,
        });
        MisplayRatings {
            errors: errors.collect(),
            hit_by_pitch: ratings.hit_by_pitch,
            wild_pitch: ratings.wild_pitch,
            balk: ratings.balk,
            passed_ball: ratings.passed_ball,
        }
    }

    /// Whether its results are read off its image by the offence. Its `chart` is then the league's stand-in, which the AI goes by.
    async fn is_read_off_image(&self) -> bool {
        !self.0.reading.is_chart()
    }

    /// The chart, from face 1 up.
    async fn chart(&self) -> List<ChartRange> {
        let ranges = self.0.chart.ranges().iter().map(|range| ChartRange {
            result: range.outcome.into(),
            from: range.from,
            to: range.to,
        });
        ranges.collect()
    }
}

/// The numbers on a hitter's card.
#[derive(SimpleObject)]
struct HitterRatings {
    /// A pitch must be above it for the pitcher's chart to be used.
    on_base: u8,
    /// A throw must be above it to retire him.
    speed: u8,
    /// Where he is listed. Any hitter may also be the DH, or play first at -1 (-2 if this is empty).
    positions: List<ListedPosition>,
}

/// A position on a hitter's card.
#[derive(SimpleObject)]
struct ListedPosition {
    /// The position.
    position: Position,
    /// What he adds to throws from there. A catcher's is his Arm.
    fielding: i8,
}

/// The numbers on a pitcher's card.
#[derive(SimpleObject)]
struct PitcherRatings {
    /// What he adds to each pitch.
    control: u8,
    /// The innings that he pitches before he tires.
    ip: u8,
    /// How he was used.
    role: PitcherRole,
}

/// Neighbouring faces with one result. Faces above 20 are never rolled.
#[derive(SimpleObject)]
struct ChartRange {
    /// The result.
    result: ChartResult,
    /// The lowest face.
    from: u8,
    /// The highest face. Null for an open range, such as 21+.
    to: Option<u8>,
}

/// An icon, as a card prints it.
#[derive(SimpleObject)]
struct CardIcon {
    /// Which it is.
    icon: Icon,
    /// Such as `K` or `20`.
    symbol: String,
    /// What it does, in a sentence.
    effect: &'static str,
}

/// A card's ratings for misplays, in faces of the d20. Lower is better. The league's default stands in for one that is null or missing.
#[derive(SimpleObject)]
struct MisplayRatings {
    /// His Error rating at each position that has one.
    errors: List<ErrorRating>,
    /// The batter's and the pitcher's are added. A walk is a hit batsman on that roll or less.
    hit_by_pitch: Option<u8>,
    /// A pitcher's faces for a wild pitch, after a pitch of 1 with a man on.
    wild_pitch: Option<u8>,
    /// A pitcher's faces for a balk, on the same roll.
    balk: Option<u8>,
    /// A catcher's faces for a passed ball, on the same roll.
    passed_ball: Option<u8>,
}

/// How sure a man's hands are at one position.
#[derive(SimpleObject)]
struct ErrorRating {
    /// The position.
    position: Position,
    /// On a hard chance, he makes an error on this roll or less.
    rating: u8,
}
