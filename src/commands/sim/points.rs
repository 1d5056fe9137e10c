//! `dugout sim points`: measures what a point is worth, with random legal decks under the hard AI.

use std::{cmp::Reverse, iter::Sum};

use anyhow::Context;
use domain::{
    deck,
    forecast::Forecaster,
    game::Side,
    manager::{Computer, Manager},
    simulation::{self, Tally},
};
use rand::rngs::ChaCha8Rng;
use serde_json::json;

use super::{League, Run};

/// Where each band starts, in points between the two decks.
const BANDS: [u32; 6] = [0, 100, 300, 600, 1000, 1500];

/// The games whose decks were about equally far apart in points.
#[derive(Clone, Copy, Default)]
struct Band {
    /// The results of the dearer deck.
    tally: Tally,
    /// How far from even each game was forecast to be, added up.
    total_edge: f64,
}

/// One for each of [`BANDS`].
#[derive(Default)]
struct Bands([Band; BANDS.len()]);

impl Sum for Bands {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let mut total = Self::default();
        for Self(bands) in parts {
            for (sum, band) in total.0.iter_mut().zip(bands) {
                sum.tally = [sum.tally, band.tally].into_iter().sum();
                sum.total_edge += band.total_edge;
            }
        }
        total
    }
}

pub(super) fn run(run: &Run) -> anyhow::Result<()> {
    let Bands(bands) = run.play(play_game)?;
    let mut rows = Vec::new();
    let mut text = String::from("Dearer by   Games    Wins  95% interval  Mean edge");
    for (from, band) in BANDS.into_iter().zip(bands) {
        let games = band.tally.games;
        if games == 0 {
            continue;
        }
        let rate = band.tally.win_rate();
        let [low, high] = band.tally.interval();
        let edge = band.total_edge / games as f64;
        rows.push(json!({
            "fromPoints": from,
            "games": games,
            "winRate": rate,
            "confidenceInterval": [low, high],
            "meanEdge": edge,
        }));
        let [rate, low, high, edge] = [rate, low, high, edge].map(|share| share * 100.0);
        text += &format!("\n{from:8}+ {games:7}  {rate:5.1}%  {low:4.1} to {high:4.1}  {edge:9.1}");
    }
    text += "\nThe edge is how far from 50% either side's chance was at the first pitch.";
    run.print(json!({ "bands": rows }), &text);
    Ok(())
}

/// Plays one game, and puts it in its band.
fn play_game(league: &League, number: u64, mut rng: ChaCha8Rng) -> anyhow::Result<Bands> {
    let mut draw = || {
        deck::random_roster(&league.set.cards, &league.rules, &mut rng)
            .context("the set gives no legal deck")
    };
    let mut decks = [draw()?, draw()?];
    decks.sort_by_key(|deck| Reverse(deck.points()));
    let [dearer, cheaper] = &decks;

    let mut manager = Computer::bench_coach();
    let mut edge = None;
    let tally = simulation::duel(
        league.rules.game,
        [dearer, cheaper],
        number,
        rng,
        |game, _| {
            if edge.is_none() {
                let chance = Forecaster::default().chance(game, Side::Home);
                edge = Some((chance - 0.5).abs());
            }
            manager.choose(game)
        },
    );

    let gap = dearer.points() - cheaper.points();
    let index = BANDS.partition_point(|&from| from <= gap) - 1;
    let mut bands = Bands::default();
    bands.0[index] = Band {
        tally,
        total_edge: edge.unwrap_or(0.0),
    };
    Ok(bands)
}
