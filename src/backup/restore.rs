//! Replaces the database's contents with a backup's, in one transaction: a bad file changes nothing.

use std::{path::Path, process::Stdio};

use anyhow::Context;
use tokio::io::{self, AsyncWriteExt};

use super::{Tools, tools::check};

/// The extensions stay, since making them again may need a right that the database's user lacks.
const CLEAR: &str = "
    BEGIN;
    SET client_min_messages = error;
    DROP SCHEMA IF EXISTS apalis CASCADE;
    DO $$ DECLARE command text; BEGIN
        FOR command IN
            SELECT format('DROP TABLE IF EXISTS public.%I CASCADE', tablename) FROM pg_tables WHERE schemaname = 'public'
            UNION ALL
            SELECT format('DROP ROUTINE IF EXISTS %s CASCADE', oid::regprocedure) FROM pg_proc
            WHERE pronamespace = 'public'::regnamespace
                AND NOT EXISTS (SELECT FROM pg_depend WHERE objid = pg_proc.oid AND deptype = 'e')
        LOOP EXECUTE command; END LOOP;
    END $$;
";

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

pub async fn restore(tools: &Tools, file: &Path) -> anyhow::Result<()> {
    let mut reader = tools.command("pg_restore")?;
    reader.args(["--no-owner", "--no-privileges", "--no-comments", "--file=-", "--"]).arg(file);
    let mut reader = reader.stdout(Stdio::piped()).spawn()?;
    let mut writer = tools.connected("psql")?;
    writer.args(["--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1"]);
    let mut writer = writer.stdin(Stdio::piped()).spawn()?;
    let (mut script, mut input) =
        reader.stdout.take().zip(writer.stdin.take()).context("no pipe")?;

    // `COMMIT` is sent only after the whole file has been read without a fault.
    let feed = async move {
        input.write_all(CLEAR.as_bytes()).await?;
        io::copy(&mut script, &mut input).await?;
        let read = reader.wait_with_output().await?;
        if read.status.success() {
            input.write_all(check_and_commit().as_bytes()).await?;
        }
        io::Result::Ok(read)
    };
    let (read, written) = tokio::join!(feed, writer.wait_with_output());
    // A broken pipe only means that psql has stopped, and psql says why.
    read.iter().try_for_each(|read| check("pg_restore", read))?;
    check("psql", &written?)?;
    Ok(read.map(drop)?)
}
