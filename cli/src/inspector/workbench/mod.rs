//! `foeman inspect`: serves the page on loopback, and runs the query for it.

mod http;
mod placement;
mod session;

use super::page::Page;
use crate::failure::Failure;
use crate::level_args::LevelArgs;
use crate::query::Bindings;
use clap::Args;
use http::{Request, Response};
use serde_json::json;
use session::Session;
use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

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

        let port = self.port.unwrap_or(0);
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = listener
            .map_err(|cause| Failure::new(format!("cannot listen on port {port}: {cause}")))?;
        writeln!(
            io::stdout(),
            "Open http://{}/ in a browser. Ctrl+C stops it.",
            listener.local_addr()?
        )?;
        let session = Mutex::new(session);
        let session = || session.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(http::serve(&listener, &|request: Request| match (
            request.method.as_str(),
            request.path.as_str(),
        ) {
            ("GET", "/") => Response::html(html.clone()),
            ("GET", "/revision") => Response::json(&json!(session().refresh())),
            ("POST", "/run") => match serde_json::from_slice(&request.body) {
                Ok(order) => Response::json(&session().run(order)),
                Err(cause) => Response::refusal("400 Bad Request", &cause.to_string()),
            },
            _ => Response::refusal("404 Not Found", "there is nothing here"),
        })?)
    }
}
