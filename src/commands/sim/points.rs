//! What a point is worth: random legal decks against each other, under the hard AI.

use std::iter::Sum;

use anyhow::Context;
use domain::{
    deck,
    forecast::Forecaster,
    game::Side,
    manager::{Computer, Manager},
    simulation::{self, Tally},
};
use serde_json::json;

use super::Run;

/// Where each band starts, in points between the two decks.
const BANDS: [u32; 6] = [0, 100, 300, 600, 1000, 1500];

/// The dearer deck's results, and how far from even the games were forecast to be, added up.
#[derive(Default)]
struct Curve([(Tally, f64); BANDS.len()]);

impl Sum for Curve {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |a, b| {
            Self(std::array::from_fn(|band| {
                (
                    [a.0[band].0, b.0[band].0].into_iter().sum(),
                    a.0[band].1 + b.0[band].1,
                )
            }))
        })
    }
}

pub(super) fn run(run: &Run) -> anyhow::Result<()> {
    let Curve(bands) = run.play(|league, number, mut rng| {
        let mut draw = || {
            deck::random_roster(&league.1.cards, &league.0, &mut rng)
                .context("the set gives no legal deck")
        };
        let mut decks = [draw()?, draw()?];
        decks.sort_by_key(|deck| std::cmp::Reverse(deck.points()));
        let mut manager = Computer::bench_coach();
        let mut edge = None;
        let tally = simulation::duel(league.0.game, decks.each_ref(), number, rng, |game, _| {
            edge.get_or_insert_with(|| {
                (Forecaster::default().chance(game, Side::Home) - 0.5).abs()
            });
            manager.choose(game)
        });
        let mut curve = Curve::default();
        let gap = decks[0].points() - decks[1].points();
        curve.0[BANDS.partition_point(|&from| from <= gap) - 1] = (tally, edge.unwrap_or(0.0));
        Ok(curve)
    })?;
    let mut rows = Vec::new();
    let mut text = String::from("Dearer by   Games    Wins  95% interval  Mean edge");
    for (from, (tally, edges)) in BANDS
        .into_iter()
        .zip(bands)
        .filter(|(_, (tally, _))| tally.games > 0)
    {
        let games = tally.games;
        let rate = tally.win_rate();
        let [low, high] = tally.interval();
        let edge = edges / tally.games as f64;
        rows.push(json!({ "fromPoints": from, "games": games, "winRate": rate, "confidenceInterval": [low, high], "meanEdge": edge }));
        let [rate, low, high, edge] = [rate, low, high, edge].map(|share| share * 100.0);
        text += &format!("\n{from:8}+ {games:7}  {rate:5.1}%  {low:4.1} to {high:4.1}  {edge:9.1}");
    }
    run.print(
        json!({ "bands": rows }),
        &(text + "\nThe edge is how far from 50% either side's chance was at the first pitch."),
    );
    Ok(())
}
