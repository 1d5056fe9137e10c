//! Measures the least that a durable turn costs alone: one row updated under a version check and one event inserted, by pgbench.

use anyhow::Context;

use crate::Bench;

pub const EVENT: &str = r#"{"rolled": 17}"#;

const TABLES: &str = "
    SET client_min_messages = warning;
    DROP TABLE IF EXISTS floor_games, floor_events;
    CREATE TABLE floor_games (id integer PRIMARY KEY, version integer NOT NULL, state jsonb NOT NULL);
    CREATE TABLE floor_events (game_id integer, sequence integer, event jsonb NOT NULL, PRIMARY KEY (game_id, sequence));
    INSERT INTO floor_games SELECT id, 0, '{}' FROM generate_series(0, :clients - 1) AS id;";

const TURN: &str = r"
    WITH saved AS (
        UPDATE floor_games SET version = version + 1, state = :state WHERE id = :client_id AND version = :version
        RETURNING id, version
    )
    INSERT INTO floor_events SELECT id, version, :event FROM saved;
    \set version :version + 1
";

/// Gives a state that is as cheap as 2 KB can be: one string, and just too short to be compressed.
pub fn state() -> String {
    format!(r#"{{"state": "{}"}}"#, "x".repeat(1950))
}

/// Makes the tables again, with a game at version 0 for each client.
pub async fn reset(bench: &Bench) -> anyhow::Result<()> {
    let variables = [("clients", bench.plan.clients.to_string())];
    bench.postgres.script(TABLES, &variables).await?;
    Ok(())
}

pub async fn turns_a_second(bench: &Bench) -> anyhow::Result<f64> {
    reset(bench).await?;
    let arguments = [
        "--no-vacuum".into(),
        "--protocol=prepared".into(),
        "--jobs=2".into(),
        "--file=-".into(),
        "--define=version=0".into(),
        format!("--define=state={}", state()),
        format!("--define=event={EVENT}"),
        format!("--client={}", bench.plan.clients),
        format!("--time={}", bench.plan.round.as_secs()),
    ];
    let output = bench
        .postgres
        .run("pgbench", arguments.into_iter(), TURN)
        .await?;
    let rate = output
        .split_once("tps = ")
        .and_then(|(_, rest)| rest.split_whitespace().next());
    Ok(rate
        .with_context(|| format!("pgbench gave no rate: {output}"))?
        .parse()?)
}
