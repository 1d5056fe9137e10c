//! Replaces the database's contents with a backup's, in one transaction: a bad file changes nothing.

use std::{path::Path, process::Stdio};

use anyhow::Context;
use tokio::io::{self, AsyncBufRead, AsyncBufReadExt, AsyncWrite, AsyncWriteExt, BufReader};

use super::{Tools, tools::check};

/// Opens the transaction, and drops everything that Dugout has stored.
///
/// The extensions stay, since making them again may need a right that the database's user lacks.
/// All the commands are written before any runs, since dropping a table also drops the functions that take its rows.
const CLEAR: &str = "
    BEGIN;
    SET client_min_messages = error;
    DROP SCHEMA IF EXISTS apalis CASCADE;
    DO $$ DECLARE command text; BEGIN
        FOREACH command IN ARRAY ARRAY(
            SELECT format('DROP TABLE IF EXISTS public.%I CASCADE', tablename) FROM pg_tables WHERE schemaname = 'public'
            UNION ALL
            SELECT format('DROP SEQUENCE IF EXISTS public.%I CASCADE', sequencename) FROM pg_sequences WHERE schemaname = 'public'
            UNION ALL
            SELECT format('DROP ROUTINE IF EXISTS %s CASCADE', oid::regprocedure) FROM pg_proc
            WHERE pronamespace = 'public'::regnamespace
                AND NOT EXISTS (SELECT FROM pg_depend WHERE objid = pg_proc.oid AND deptype = 'e')
        ) LOOP EXECUTE command; END LOOP;
    END $$;
";

/// From version 17, `pg_restore` begins its script with this line, which a server of 16 or earlier refuses.
const NO_TRANSACTION_TIMEOUT: &[u8] = b"SET transaction_timeout = 0;\n";
const NO_TRANSACTION_TIMEOUT_IF_KNOWN: &[u8] =
    b"SELECT set_config(name, '0', false) FROM pg_settings WHERE name = 'transaction_timeout';\n";
/// The comment that introduces the first thing to restore, and so ends the script's settings.
const FIRST_OBJECT: &[u8] = b"-- Name: ";

/// Gives the SQL that refuses a backup which this release cannot use, and otherwise commits.
fn check_and_commit() -> String {
    format!(
        "DO $$ BEGIN
             IF to_regclass('public.game_events') IS NULL THEN RAISE 'this is not a backup of Dugout'; END IF;
             IF EXISTS (SELECT FROM public.seaql_migrations WHERE version <> ALL ('{{{}}}')) THEN
                 RAISE 'this backup is from a newer release of Dugout';
             END IF;
             -- A link that has been used since must not work again.
             IF to_regclass('public.tickets') IS NOT NULL THEN DELETE FROM public.tickets; END IF;
         END $$;
         COMMIT;
         ANALYZE;\n",
        migration::names().join(",")
    )
}

/// Pipes `pg_restore`'s script into `psql`, inside a transaction of Dugout's own.
pub async fn restore(tools: &Tools, file: &Path) -> anyhow::Result<()> {
    let mut reader = tools.command("pg_restore")?;
    reader
        .args([
            "--no-owner",
            "--no-privileges",
            "--no-comments",
            "--file=-",
            "--",
        ])
        .arg(file);
    let mut reader = reader.stdout(Stdio::piped()).spawn()?;
    let mut writer = tools.connected("psql")?;
    // A terse error leaves out the details, which quote users' rows.
    writer.args([
        "--no-psqlrc",
        "--quiet",
        "--set=ON_ERROR_STOP=1",
        "--set=VERBOSITY=terse",
    ]);
    let mut writer = writer.stdin(Stdio::piped()).spawn()?;
    let mut script = BufReader::new(reader.stdout.take().context("pg_restore has no pipe")?);
    let mut input = writer.stdin.take().context("psql has no pipe")?;

    // `COMMIT` is sent only after the whole file has been read without a fault.
    let feed = async move {
        input.write_all(CLEAR.as_bytes()).await?;
        copy_settings(&mut script, &mut input).await?;
        io::copy_buf(&mut script, &mut input).await?;
        let read = reader.wait_with_output().await?;
        if read.status.success() {
            input.write_all(check_and_commit().as_bytes()).await?;
        }
        io::Result::Ok(read)
    };
    let (read, written) = tokio::join!(feed, writer.wait_with_output());
    // A broken pipe only means that psql has stopped, and psql says why.
    if let Ok(output) = &read {
        check("pg_restore", output)?;
    }
    check("psql", &written?)?;
    read?;
    Ok(())
}

/// Copies the start of the script, in a form that any server takes. The rest holds users' text, and is never edited.
async fn copy_settings(
    script: &mut (impl AsyncBufRead + Unpin),
    psql: &mut (impl AsyncWrite + Unpin),
) -> io::Result<()> {
    loop {
        let mut line = Vec::new();
        script.read_until(b'\n', &mut line).await?;
        if line == NO_TRANSACTION_TIMEOUT {
            psql.write_all(NO_TRANSACTION_TIMEOUT_IF_KNOWN).await?;
        } else {
            psql.write_all(&line).await?;
        }
        if line.is_empty() || line.starts_with(FIRST_OBJECT) {
            return Ok(());
        }
    }
}
