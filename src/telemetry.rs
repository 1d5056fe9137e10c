//! Sets up the log, and traces for an OTLP collector.

use std::{
    io::{self, IsTerminal},
    panic,
    time::Duration,
};

use anyhow::Context;
use opentelemetry::{Key, trace::TracerProvider};
use opentelemetry_otlp::{SpanExporter, WithExportConfig, WithHttpConfig};
use opentelemetry_sdk::{Resource, trace::SdkTracerProvider};
use reqwest::redirect::Policy;
use tracing_subscriber::{EnvFilter, Layer, fmt, prelude::*};
use url::Url;

const EXPORT_WITHIN: Duration = Duration::from_secs(5);

#[derive(Clone, Copy)]
pub enum LogFormat {
    Json,
    Text,
}

/// What is logged and traced, and where it goes.
pub struct Telemetry {
    pub filter: EnvFilter,
    /// With `None`, the log is text on a terminal and JSON elsewhere.
    pub format: Option<LogFormat>,
    pub otlp_url: Option<Url>,
}

/// Sends the last traces when it is dropped.
pub struct Running(Option<SdkTracerProvider>);

impl Telemetry {
    /// Installs the process's subscriber, and has panics logged.
    pub fn start(&self) -> anyhow::Result<Running> {
        let is_terminal = io::stderr().is_terminal();
        let log = fmt::layer().with_writer(io::stderr);
        let usual_format = if is_terminal {
            LogFormat::Text
        } else {
            LogFormat::Json
        };
        let log = match self.format.unwrap_or(usual_format) {
            LogFormat::Json => log.json().flatten_event(true).with_span_list(false).boxed(),
            LogFormat::Text => log.with_ansi(is_terminal).boxed(),
        };
        let provider = match &self.otlp_url {
            Some(url) => {
                let provider = tokio::task::block_in_place(|| provider(url));
                Some(provider.context("cannot set up OTLP traces")?)
            }
            None => None,
        };
        let traces = provider
            .as_ref()
            .map(|provider| tracing_opentelemetry::layer().with_tracer(provider.tracer("dugout")));
        // Both layers share one filter. With one for each, sqlx's `enabled!` checks make later lines vanish.
        tracing_subscriber::registry()
            .with(self.filter.clone())
            .with(log)
            .with(traces)
            .init();
        panic::set_hook(Box::new(|panic| tracing::error!(%panic, "a panic")));
        Ok(Running(provider))
    }
}

fn provider(collector: &Url) -> anyhow::Result<SdkTracerProvider> {
    let client = reqwest::blocking::Client::builder()
        .redirect(Policy::none())
        .no_proxy();
    let exporter = SpanExporter::builder()
        .with_http()
        .with_http_client(client.timeout(EXPORT_WITHIN).build()?)
        .with_endpoint(format!(
            "{}/v1/traces",
            collector.as_str().trim_end_matches('/')
        ))
        .build()?;
    Ok(SdkTracerProvider::builder()
        .with_batch_exporter(exporter)
        .with_resource(resource())
        .build())
}

/// The service is called `dugout`, unless `OTEL_SERVICE_NAME` or `OTEL_RESOURCE_ATTRIBUTES` names it.
fn resource() -> Resource {
    let detected = Resource::builder().build();
    let name = detected.get(&Key::new("service.name"));
    if name.is_some_and(|name| !name.as_str().starts_with("unknown_service")) {
        return detected;
    }
    Resource::builder().with_service_name("dugout").build()
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(provider) = self.0.take() {
            // A collector that is away has been logged already.
            tokio::task::block_in_place(move || provider.shutdown().ok());
        }
    }
}
