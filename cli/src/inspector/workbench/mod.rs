//! `foeman inspect`: serves the page on loopback, and runs the query for it.

mod placement;
mod session;

use super::page::Page;
use crate::failure::Failure;
use crate::level_args::LevelArgs;
use crate::query::Bindings;
use crate::server::{self, Request, Server};
use axum::http::StatusCode;
use clap::Args;
use serde_json::json;
use session::Session;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

const MAX_BODY_BYTES: usize = 1 << 20;

#[derive(Args)]
pub struct InspectArgs {
    /// The query's YAML or JSON file, which is read again whenever it is saved
    file: PathBuf,
    #[command(flatten)]
    bindings: Bindings,
    /// The port on 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    #[command(flatten)]
    level: LevelArgs,
}

impl InspectArgs {
    pub fn run(self) -> Result<(), Failure> {
        let session = Session::open(&self.file, &self.bindings, &self.level)?;
        let mut page = Page::default();
        page.add(
            "workbench",
            &serde_json::to_vec(&json!({ "file": self.file.display().to_string() }))?,
        );
        page.add("plan", &serde_json::to_vec(session.plan())?);
        let html = page.into_html();

        let server = Server::bind(self.port, None, MAX_BODY_BYTES)?;
        let address = server.address();
        writeln!(
            io::stdout(),
            "Open {address} in a browser. Ctrl+C stops it."
        )?;
        let session = Mutex::new(session);
        server.serve(move |request: Request| {
            let session = || session.lock().unwrap_or_else(PoisonError::into_inner);
            match (request.method.as_str(), request.path.as_str()) {
                ("GET", "/") => server::html(html.clone()),
                ("GET", "/revision") => server::json(&session().refresh()),
                ("POST", "/run") => match serde_json::from_slice(&request.body) {
                    Ok(order) => server::json(&session().run(order)),
                    Err(cause) => server::refusal(StatusCode::BAD_REQUEST, cause),
                },
                _ => server::not_found(),
            }
        })
    }
}
