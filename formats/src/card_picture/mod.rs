//! Draws a card as a picture, for places that cannot run the front end.

mod canvas;

use canvas::{Align, Area, Canvas, Rgb};
use domain::card::{Card, ChartRange, Rarity, Ratings, Role};

const WIDTH: u32 = 500;
const HEIGHT: u32 = 700;
const BORDER: f32 = 14.0;
const MARGIN: f32 = 32.0;
const CHART_TOP: f32 = 262.0;
const CHART_HEIGHT: f32 = 376.0;
const TALLEST_ROW: f32 = 54.0;

const CARDSTOCK: Rgb = 0xfbf7ee;
const INK: Rgb = 0x1a1f2b;
const MUTED: Rgb = 0x565d6b;
const WHITE: Rgb = 0xffffff;
const OUT: Rgb = 0xe6e2d8;
const ON_BASE: Rgb = 0xcfe8d5;

/// Gives the bytes of a PNG file.
pub fn png(card: &Card) -> Option<Vec<u8>> {
    let mut canvas = Canvas::new(WIDTH, HEIGHT)?;
    draw_frame(&mut canvas, card);
    draw_heading(&mut canvas, card);
    if card.reading.is_chart() {
        draw_chart(&mut canvas, card.chart.ranges());
    } else {
        // Its chart is only the league's stand-in, which is never shown.
        let line = across(CHART_TOP + CHART_HEIGHT / 3.0, 32.0);
        canvas.write(
            "Results are read off the league's own card.",
            line,
            Align::Centre,
            MUTED,
        );
    }
    canvas.into_png()
}

/// The number that a card is known by, with its name.
pub fn main_rating(card: &Card) -> (&'static str, u8) {
    match &card.ratings {
        Ratings::Hitter(hitter) => ("On-Base", hitter.on_base),
        Ratings::Pitcher(pitcher) => ("Control", pitcher.control),
    }
}

/// A line such as "Speed 14 · SS+2, 2B+1", or "IP 6 · Starter".
pub fn skills(card: &Card) -> String {
    match &card.ratings {
        Ratings::Hitter(hitter) => format!("Speed {} · {}", hitter.speed, hitter.fielding),
        Ratings::Pitcher(pitcher) => {
            let role = match pitcher.role {
                Role::Starter => "Starter",
                Role::Reliever => "Reliever",
                Role::Closer => "Closer",
            };
            format!("IP {} · {role}", pitcher.ip)
        }
    }
}

fn icons_line(card: &Card) -> String {
    match card.icons.iter().next() {
        Some(_) => format!("Icons: {}", card.icons),
        None => String::new(),
    }
}

/// A band between the card's margins.
fn across(top: f32, height: f32) -> Area {
    Area {
        left: MARGIN,
        top,
        width: WIDTH as f32 - 2.0 * MARGIN,
        height,
    }
}

fn draw_frame(canvas: &mut Canvas, card: &Card) {
    // These are the front end's colours.
    let color = match card.rarity {
        Rarity::Common => 0x5f6775,
        Rarity::Uncommon => 0x1c7447,
        Rarity::Rare => 0x1b5cc0,
        Rarity::Epic => 0x7a2bbd,
        Rarity::Legendary => 0xa85400,
    };
    let whole = Area {
        left: 0.0,
        top: 0.0,
        width: WIDTH as f32,
        height: HEIGHT as f32,
    };
    canvas.fill(whole, 32.0, color);
    let face = Area {
        left: BORDER,
        top: BORDER,
        width: whole.width - 2.0 * BORDER,
        height: CHART_TOP + CHART_HEIGHT,
    };
    canvas.fill(face, 22.0, CARDSTOCK);
    let foot = across(face.top + face.height + 6.0, 34.0);
    canvas.write(&card.rarity.name().to_uppercase(), foot, Align::Left, WHITE);
    canvas.write(&format!("{} pts", card.points), foot, Align::Right, WHITE);
}

fn draw_heading(canvas: &mut Canvas, card: &Card) {
    const BADGE_SIZE: f32 = 116.0;
    let (name, rating) = main_rating(card);
    let badge = |top, height| Area {
        width: BADGE_SIZE,
        ..across(top, height)
    };
    canvas.fill(badge(MARGIN, BADGE_SIZE), 16.0, INK);
    canvas.write(name, badge(MARGIN + 6.0, 28.0), Align::Centre, WHITE);
    canvas.write(
        &rating.to_string(),
        badge(MARGIN + 22.0, 94.0),
        Align::Centre,
        WHITE,
    );

    let beside_badge = |top, height| Area {
        left: MARGIN + BADGE_SIZE + 18.0,
        width: across(top, height).width - BADGE_SIZE - 18.0,
        ..across(top, height)
    };
    canvas.write(
        &card.club,
        beside_badge(MARGIN + 16.0, 38.0),
        Align::Left,
        MUTED,
    );
    canvas.write(
        &icons_line(card),
        beside_badge(MARGIN + 60.0, 38.0),
        Align::Left,
        INK,
    );
    canvas.write(
        &card.name.to_uppercase(),
        across(152.0, 60.0),
        Align::Left,
        INK,
    );
    canvas.write(&skills(card), across(212.0, 36.0), Align::Left, MUTED);
}

fn draw_chart(canvas: &mut Canvas, ranges: &[ChartRange]) {
    const GAP: f32 = 4.0;
    const PADDING: f32 = 14.0;
    let step = (CHART_HEIGHT / ranges.len() as f32).min(TALLEST_ROW);
    for (index, range) in ranges.iter().enumerate() {
        let row = across(CHART_TOP + index as f32 * step, step - GAP);
        let color = if range.outcome.is_out() { OUT } else { ON_BASE };
        canvas.fill(row, 8.0, color);
        let text = Area {
            left: row.left + PADDING,
            top: row.top + 0.1 * row.height,
            width: row.width - 2.0 * PADDING,
            height: 0.8 * row.height,
        };
        let faces = match range.to {
            None => format!("{}+", range.from),
            Some(to) if to == range.from => to.to_string(),
            Some(to) => format!("{}–{to}", range.from),
        };
        canvas.write(&range.outcome.to_string(), text, Align::Left, INK);
        canvas.write(&faces, text, Align::Right, INK);
    }
}
