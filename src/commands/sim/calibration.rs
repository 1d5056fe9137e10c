//! `dugout sim calibration`: holds win probability against what then happened.

use domain::{
    dice::RandomDice,
    forecast::Forecaster,
    game::{Phase, Side},
    simulation::{self, Calibration},
};
use serde_json::json;

use super::{Run, Who};

/// The width of each band of forecasts.
const BAND_PERCENT: usize = 10;

pub fn run(who: Who, run: &Run) -> anyhow::Result<()> {
    let calibration: Calibration = run.play(|league, _, mut rng| {
        let setup = league.two_decks(&mut rng)?;
        let mut manager = who.manager();
        let mut forecaster = Forecaster::default();
        let mut chances = Vec::new();
        let end = simulation::play(setup, &mut RandomDice(rng), |game, _| {
            if game.state().phase == Phase::Defence {
                chances.push(forecaster.chance(game, Side::Home));
            }
            manager.choose(game)
        });
        Ok(Calibration::of_game(&chances, &end))
    })?;

    let (bands, text) = table(&calibration);
    let gap = calibration.largest_gap();
    let figures = json!({ "manager": who.name(), "bands": bands, "largestGap": gap });
    run.print(
        figures,
        &format!("{text}The largest gap is {:.1} points.", gap * 100.0),
    );
    Ok(())
}

/// The bands that have a forecast, as JSON and as text.
pub(super) fn table(calibration: &Calibration) -> (Vec<serde_json::Value>, String) {
    let mut bands = Vec::new();
    let mut text = String::from("    Band  Forecasts  Forecast  Happened\n");
    for (index, band) in calibration.0.iter().enumerate() {
        let count = band.forecasts;
        if count == 0 {
            continue;
        }
        let from = index * BAND_PERCENT;
        let to = from + BAND_PERCENT;
        bands.push(json!({
            "fromPercent": from,
            "forecasts": count,
            "forecast": band.forecast(),
            "actual": band.actual(),
        }));
        let forecast = band.forecast() * 100.0;
        let actual = band.actual() * 100.0;
        text += &format!("{from:3}-{to:3}%  {count:9}  {forecast:7.1}%  {actual:7.1}%\n");
    }
    (bands, text)
}
