//! Win probability, held against what then happened.

use domain::{
    dice::RandomDice,
    forecast::Forecaster,
    game::{Phase, Side},
    simulation::{self, Calibration},
};
use serde_json::json;

use super::{Run, Who};

pub fn run(who: Who, run: &Run) -> anyhow::Result<()> {
    let calibration: Calibration = run.play(|league, _, mut rng| {
        let mut manager = who.manager();
        let mut forecaster = Forecaster::default();
        let mut chances = Vec::new();
        let end = simulation::play(
            league.two_decks(&mut rng)?,
            &mut RandomDice(rng),
            |game, _| {
                chances.extend(
                    (game.state().phase == Phase::Defence)
                        .then(|| forecaster.chance(game, Side::Home)),
                );
                manager.choose(game)
            },
        );
        Ok(Calibration::of_game(&chances, &end))
    })?;
    let mut bands = Vec::new();
    let mut text = String::from("    Band  Forecasts  Forecast  Happened\n");
    for (from, band) in (0..)
        .step_by(10)
        .zip(calibration.0)
        .filter(|(_, band)| band.forecasts > 0)
    {
        let count = band.forecasts;
        let forecast = band.forecast();
        let actual = band.actual();
        bands.push(json!({ "fromPercent": from, "forecasts": count, "forecast": forecast, "actual": actual }));
        text += &format!(
            "{from:3}-{:3}%  {count:9}  {:7.1}%  {:7.1}%\n",
            from + 10,
            forecast * 100.0,
            actual * 100.0
        );
    }
    text += &format!(
        "The largest gap is {:.1} points.",
        calibration.largest_gap() * 100.0
    );
    run.print(
        json!({ "manager": who.name(), "bands": bands, "largestGap": calibration.largest_gap() }),
        &text,
    );
    Ok(())
}
