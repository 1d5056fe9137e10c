//! Counts what turns cost the cores and the disk.

use crate::{Bench, report::ms, server::Server};

/// Every decision that was posed has been answered, but for the pending ones. It holds while nobody concedes or undoes.
pub const STORED_TURNS: &str =
    "SELECT coalesce(sum(decision), 0) - count(*) FILTER (WHERE status = 'active') FROM games";
pub const WAL_BYTES: &str = "SELECT pg_current_wal_lsn() - '0/0'";

/// Running totals, of which the benchmark takes differences.
#[derive(Clone, Copy, Default)]
pub struct Spent {
    pub turns: f64,
    server_ms: f64,
    postgres_ms: f64,
    wal_bytes: f64,
}

impl Spent {
    pub async fn so_far(bench: &Bench, server: &Server) -> anyhow::Result<Self> {
        let postgres = &bench.postgres;
        Ok(Self {
            turns: postgres.number(STORED_TURNS).await?,
            server_ms: ms(server.processor_time()?),
            postgres_ms: ms(postgres.processor_time()?),
            wal_bytes: postgres.number(WAL_BYTES).await?,
        })
    }

    pub fn add_between(&mut self, before: Self, after: Self) {
        self.turns += after.turns - before.turns;
        self.server_ms += after.server_ms - before.server_ms;
        self.postgres_ms += after.postgres_ms - before.postgres_ms;
        self.wal_bytes += after.wal_bytes - before.wal_bytes;
    }

    pub fn describe_a_turn(&self) -> String {
        format!(
            "{:.3} ms in the server, {:.3} ms in Postgres; {:.1} KB of WAL just after a checkpoint",
            self.server_ms / self.turns,
            self.postgres_ms / self.turns,
            self.wal_bytes / self.turns / 1024.0,
        )
    }
}
