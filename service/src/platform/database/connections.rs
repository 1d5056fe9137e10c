//! The pool as use cases see it.

use std::{hash::Hash, pin::Pin, sync::Arc};

use sea_orm::{
    AccessMode, ConnectionTrait, DatabaseTransaction, DbBackend, DbErr, ExecResult, IsolationLevel,
    QueryResult, Statement, TransactionError, TransactionOptions, TransactionTrait,
    prelude::async_trait::async_trait,
};

use super::{
    Database,
    lanes::{Lanes, Reader},
};

/// A handle on the pool. With a reader, its queries go by the [`Lanes`]. Without one, they may take
/// any connection.
#[derive(Clone)]
pub(crate) struct Connections {
    lanes: Arc<Lanes>,
    reader: Option<Arc<Reader>>,
}

impl Connections {
    pub fn new(pool: Database) -> Self {
        Self {
            lanes: Arc::new(Lanes::new(pool)),
            reader: None,
        }
    }

    pub fn for_reader(&self, identity: impl Hash) -> Self {
        Self {
            lanes: self.lanes.clone(),
            reader: Some(self.lanes.reader(identity)),
        }
    }

    pub fn reader(&self) -> Option<&Reader> {
        self.reader.as_deref()
    }

    pub fn pool(&self) -> &Database {
        &self.lanes.pool
    }
}

#[async_trait]
impl ConnectionTrait for Connections {
    fn get_database_backend(&self) -> DbBackend {
        DbBackend::Postgres
    }

    async fn execute_raw(&self, statement: Statement) -> Result<ExecResult, DbErr> {
        self.pool().execute_raw(statement).await
    }

    async fn execute_unprepared(&self, sql: &str) -> Result<ExecResult, DbErr> {
        self.pool().execute_unprepared(sql).await
    }

    async fn query_one_raw(&self, statement: Statement) -> Result<Option<QueryResult>, DbErr> {
        match self.reader {
            Some(_) => Ok(self.query_all_raw(statement).await?.into_iter().next()),
            None => self.pool().query_one_raw(statement).await,
        }
    }

    async fn query_all_raw(&self, statement: Statement) -> Result<Vec<QueryResult>, DbErr> {
        match &self.reader {
            Some(reader) => self.lanes.clone().read(reader.clone(), statement).await,
            None => self.pool().query_all_raw(statement).await,
        }
    }
}

type Work<'a, T, E> = Pin<Box<dyn Future<Output = Result<T, E>> + Send + 'a>>;

#[async_trait]
impl TransactionTrait for Connections {
    type Transaction = DatabaseTransaction;

    async fn begin(&self) -> Result<DatabaseTransaction, DbErr> {
        self.pool().begin().await
    }

    async fn begin_with_config(
        &self,
        isolation: Option<IsolationLevel>,
        access: Option<AccessMode>,
    ) -> Result<DatabaseTransaction, DbErr> {
        self.pool().begin_with_config(isolation, access).await
    }

    async fn begin_with_options(
        &self,
        options: TransactionOptions,
    ) -> Result<DatabaseTransaction, DbErr> {
        self.pool().begin_with_options(options).await
    }

    async fn transaction<F, T, E>(&self, work: F) -> Result<T, TransactionError<E>>
    where
        F: for<'a> FnOnce(&'a DatabaseTransaction) -> Work<'a, T, E> + Send,
        T: Send,
        E: std::fmt::Display + std::fmt::Debug + Send,
    {
        self.pool().transaction(work).await
    }

    async fn transaction_with_config<F, T, E>(
        &self,
        work: F,
        isolation: Option<IsolationLevel>,
        access: Option<AccessMode>,
    ) -> Result<T, TransactionError<E>>
    where
        F: for<'a> FnOnce(&'a DatabaseTransaction) -> Work<'a, T, E> + Send,
        T: Send,
        E: std::fmt::Display + std::fmt::Debug + Send,
    {
        self.pool()
            .transaction_with_config(work, isolation, access)
            .await
    }
}
