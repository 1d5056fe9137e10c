//! Cards that a league describes only in part. Its defaults fill in the rest.

use serde::Deserialize;

use super::LeagueRules;
use crate::{
    card::{
        Card, Chart, Fielding, Hand, Hitter, Icons, MisplayRatings, Outcome, OutsideIds, Pitcher,
        Position, Rarity, Ratings, Reading, Role,
    },
    image::ImageUrl,
};

/// The ratings that a league's own cards have, where its service gives none.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct OwnCardRules {
    pub points: u16,
    pub on_base: u8,
    pub speed: u8,
    pub fielding: i8,
    pub control: u8,
    pub starter_ip: u8,
    pub reliever_ip: u8,
    /// The stand-in for a hitter's image. The AI and the forecast cannot read one, and go by this.
    pub hitter_chart: Chart,
    /// The stand-in for a pitcher's image.
    pub pitcher_chart: Chart,
}

impl Default for OwnCardRules {
    fn default() -> Self {
        let chart = |text: &str| text.parse().expect("the default charts are whole");
        Self {
            points: 150,
            on_base: 10,
            speed: 14,
            fielding: 1,
            control: 3,
            starter_ip: 6,
            reliever_ip: 1,
            hitter_chart: chart("SO 1-2, GB 3-4, FB 5-6, BB 7-10, 1B 11-16, 2B 17-18, HR 19-20"),
            pitcher_chart: chart("PU 1-2, SO 3-7, GB 8-12, FB 13-16, BB 17, 1B 18-19, 2B 20"),
        }
    }
}

/// A card described in part: what a league's own service says of a player.
#[derive(Clone, Debug, Default)]
pub struct Sketch {
    pub id: String,
    pub name: String,
    pub club: String,
    pub hand: Option<Hand>,
    /// A pitcher's role, or `None` for a hitter.
    pub role: Option<Role>,
    /// His positions, each with its Fielding if that is known. Without any list, he plays anywhere.
    pub positions: Option<Vec<(Position, Option<i8>)>>,
    pub image: Option<ImageUrl>,
    pub chart: Option<Chart>,
    /// The name of one of the league's `[charts]`.
    pub chart_name: Option<String>,
    pub points: Option<u16>,
    pub on_base: Option<u8>,
    pub speed: Option<u8>,
    pub control: Option<u8>,
    pub ip: Option<u8>,
}

/// Why a [`Sketch`] makes no card. Each message reads on from the player's name.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SketchFault {
    #[error("names a chart that the league's `[charts]` lack")]
    UnknownChart,
    #[error("has no chart, no chart's name and no image")]
    NothingToRead,
    #[error("has {0} on his chart, which his kind of card cannot have")]
    ForeignOutcome(Outcome),
}

impl Sketch {
    /// Makes the card, with the league's defaults for whatever the sketch leaves out.
    pub fn into_card(self, league: &LeagueRules) -> Result<Card, SketchFault> {
        let defaults = &league.own_cards;
        let (chart, reading) = self.chart_to_use(league)?;
        let points = self.points.unwrap_or(defaults.points);
        let card = Card {
            ratings: self.ratings(defaults),
            chart,
            misplays: MisplayRatings::default(),
            icons: Icons::default(),
            reading,
            key: self.id.clone(),
            player: format!("upstream-{}", self.id),
            name: self.name,
            club: self.club,
            points,
            rarity: Rarity::for_points(points),
            hand: self.hand.unwrap_or(Hand::Unknown),
            image: self.image,
            ids: OutsideIds {
                lahman_id: None,
                upstream_id: Some(self.id),
            },
        };
        match card.foreign_outcome() {
            Some(outcome) => Err(SketchFault::ForeignOutcome(outcome)),
            None => Ok(card),
        }
    }

    /// His own chart comes before a named one, and that before his image with a stand-in chart.
    fn chart_to_use(&self, league: &LeagueRules) -> Result<(Chart, Reading), SketchFault> {
        if let Some(own) = &self.chart {
            return Ok((own.clone(), Reading::Chart));
        }
        if let Some(name) = &self.chart_name {
            let named = league.charts.get(name).ok_or(SketchFault::UnknownChart)?;
            return Ok((named.clone(), Reading::Chart));
        }
        if self.image.is_none() {
            return Err(SketchFault::NothingToRead);
        }
        let stand_in = if self.role.is_some() {
            &league.own_cards.pitcher_chart
        } else {
            &league.own_cards.hitter_chart
        };
        Ok((stand_in.clone(), Reading::Image))
    }

    fn ratings(&self, defaults: &OwnCardRules) -> Ratings {
        if let Some(role) = self.role {
            let ip = if role == Role::Starter {
                defaults.starter_ip
            } else {
                defaults.reliever_ip
            };
            let control = self.control.unwrap_or(defaults.control);
            return Ratings::Pitcher(Pitcher {
                control,
                ip: self.ip.unwrap_or(ip),
                role,
            });
        }
        let mut fielding = Fielding::default();
        let anywhere = Position::FIELD.map(|position| (position, None));
        for &(position, rating) in self.positions.as_deref().unwrap_or(&anywhere) {
            fielding.list(position, rating.unwrap_or(defaults.fielding));
        }
        Ratings::Hitter(Hitter {
            on_base: self.on_base.unwrap_or(defaults.on_base),
            speed: self.speed.unwrap_or(defaults.speed),
            fielding,
        })
    }
}
