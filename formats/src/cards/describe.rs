//! Describes a card in words.

use domain::card::{Card, Ratings};

/// Describes a card's ratings, as in `On-Base 7, Speed 15, CF+3`.
pub fn describe_ratings(card: &Card) -> String {
    match &card.ratings {
        Ratings::Hitter(hitter) => {
            format!(
                "On-Base {}, Speed {}, {}",
                hitter.on_base, hitter.speed, hitter.fielding
            )
        }
        Ratings::Pitcher(pitcher) => {
            format!(
                "Control {}, IP {}, {:?}",
                pitcher.control, pitcher.ip, pitcher.role
            )
        }
    }
}

/// Describes a whole card on one line.
pub(super) fn card(card: &Card) -> String {
    let chart = String::from(card.chart.clone());
    format!(
        "{}, {} points: {}, {chart}",
        card.name,
        card.points,
        describe_ratings(card)
    )
}
