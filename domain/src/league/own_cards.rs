//! Cards that a league describes only in part. Its defaults fill in the rest.

use serde::Deserialize;

use super::LeagueRules;
use crate::{
    card::{
        Card, Chart, Fielding, Hand, Hitter, Outcome, OutsideIds, Pitcher, Position, Rarity,
        Ratings, Reading, Role,
    },
    image::ImageUrl,
};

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
    /// The AI cannot read an image, so it and the forecast go by these two.
    pub hitter_chart: Chart,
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

/// What a league's own service says of a player.
#[derive(Clone, Debug, Default)]
pub struct Sketch {
    pub id: String,
    pub name: String,
    pub club: String,
    pub hand: Option<Hand>,
    /// `None` for a hitter.
    pub role: Option<Role>,
    /// Each with its Fielding, if that is known. Without any list, he plays anywhere.
    pub positions: Option<Vec<(Position, Option<i8>)>>,
    pub image: Option<ImageUrl>,
    pub chart: Option<Chart>,
    pub chart_name: Option<String>,
    pub points: Option<u16>,
    pub on_base: Option<u8>,
    pub speed: Option<u8>,
    pub control: Option<u8>,
    pub ip: Option<u8>,
}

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
    /// His own chart comes before a named one, and that before his image.
    pub fn into_card(self, league: &LeagueRules) -> Result<Card, SketchFault> {
        let usual = &league.own_cards;
        let stand_in = if self.role.is_some() {
            &usual.pitcher_chart
        } else {
            &usual.hitter_chart
        };
        let (chart, reading) = match (&self.chart, &self.chart_name, &self.image) {
            (Some(own), ..) => (own, Reading::Chart),
            (None, Some(name), _) => (
                league.charts.get(name).ok_or(SketchFault::UnknownChart)?,
                Reading::Chart,
            ),
            (None, None, Some(_)) => (stand_in, Reading::Image),
            (None, None, None) => return Err(SketchFault::NothingToRead),
        };
        let points = self.points.unwrap_or(usual.points);
        let card = Card {
            ratings: self.ratings(usual),
            chart: chart.clone(),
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
        card.foreign_outcome().map_or(Ok(card), |outcome| {
            Err(SketchFault::ForeignOutcome(outcome))
        })
    }

    fn ratings(&self, usual: &OwnCardRules) -> Ratings {
        if let Some(role) = self.role {
            let ip = if role == Role::Starter {
                usual.starter_ip
            } else {
                usual.reliever_ip
            };
            let control = self.control.unwrap_or(usual.control);
            return Ratings::Pitcher(Pitcher {
                control,
                ip: self.ip.unwrap_or(ip),
                role,
            });
        }
        let mut fielding = Fielding::default();
        let anywhere = Position::FIELD.map(|at| (at, None));
        for &(position, rating) in self.positions.as_deref().unwrap_or(&anywhere) {
            fielding.list(position, rating.unwrap_or(usual.fielding));
        }
        Ratings::Hitter(Hitter {
            on_base: self.on_base.unwrap_or(usual.on_base),
            speed: self.speed.unwrap_or(usual.speed),
            fielding,
        })
    }
}
