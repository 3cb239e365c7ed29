//! Serves one page on loopback, and answers that page alone.

use crate::failure::Failure;
use axum::Router;
use axum::body::{Bytes, to_bytes};
use axum::extract;
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use foeman::attach::protocol::Secret;
use serde::Serialize;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

const SAFEGUARDS: [(&str, &str); 5] = [
    ("cache-control", "no-store"),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "DENY"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
];

pub struct Request {
    pub method: Method,
    /// Without the secret.
    pub path: String,
    pub body: Bytes,
}

pub fn html(page: impl Into<Bytes>) -> Response {
    Html(page.into()).into_response()
}

pub fn json(value: &impl Serialize) -> Response {
    match serde_json::to_vec(value) {
        Ok(json) => ([(header::CONTENT_TYPE, "application/json")], json).into_response(),
        Err(cause) => refusal(StatusCode::INTERNAL_SERVER_ERROR, cause),
    }
}

pub fn refusal(status: StatusCode, cause: impl std::fmt::Display) -> Response {
    (status, format!("{cause}\n")).into_response()
}

pub fn not_found() -> Response {
    refusal(StatusCode::NOT_FOUND, "there is nothing here")
}

pub struct Server {
    listener: TcpListener,
    gate: Gate,
}

struct Gate {
    port: u16,
    secret: Option<Secret>,
    max_body_bytes: usize,
}

impl Server {
    /// With a secret, every path begins with it.
    pub fn bind(
        port: Option<u16>,
        secret: Option<Secret>,
        max_body_bytes: usize,
    ) -> Result<Self, Failure> {
        let port = port.unwrap_or(0);
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .map_err(|cause| Failure::new(format!("cannot listen on port {port}: {cause}")))?;
        let gate = Gate {
            port: listener.local_addr()?.port(),
            secret,
            max_body_bytes,
        };
        Ok(Self { listener, gate })
    }

    pub fn address(&self) -> String {
        let secret = self.gate.secret.iter().map(|secret| format!("{secret}/"));
        format!(
            "http://127.0.0.1:{}/{}",
            self.gate.port,
            secret.collect::<String>()
        )
    }

    /// Answers until the process is stopped. `handle` runs on several threads, and may take its time.
    pub fn serve(
        self,
        handle: impl Fn(Request) -> Response + Send + Sync + 'static,
    ) -> Result<(), Failure> {
        let (gate, handle) = (Arc::new(self.gate), Arc::new(handle));
        let answer = move |request: extract::Request| async move {
            let mut response = match gate.admit(request).await {
                Ok(request) => (tokio::task::spawn_blocking(move || handle(request)).await)
                    .unwrap_or_else(|cause| refusal(StatusCode::INTERNAL_SERVER_ERROR, cause)),
                Err((status, cause)) => refusal(status, cause),
            };
            for (name, value) in SAFEGUARDS {
                (response.headers_mut()).insert(
                    HeaderName::from_static(name),
                    HeaderValue::from_static(value),
                );
            }
            response
        };
        self.listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        Ok(runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            let listener =
                axum::serve::ListenerExt::tap_io(listener, |stream| drop(stream.set_nodelay(true)));
            axum::serve(listener, Router::new().fallback(answer)).await
        })?)
    }
}

impl Gate {
    async fn admit(
        &self,
        request: extract::Request,
    ) -> Result<Request, (StatusCode, &'static str)> {
        let (head, body) = request.into_parts();
        let path = self
            .behind_secret(head.uri.path())
            .filter(|_| self.is_own_page(&head.headers));
        let path = path.ok_or((
            StatusCode::FORBIDDEN,
            "this answers only its own page: paste the whole address that was printed into the browser",
        ))?;
        let too_large = (StatusCode::PAYLOAD_TOO_LARGE, "the request is too large");
        if axum::body::HttpBody::size_hint(&body).lower() > self.max_body_bytes as u64 {
            return Err(too_large);
        }
        Ok(Request {
            path: path.into(),
            method: head.method,
            body: (to_bytes(body, self.max_body_bytes).await).map_err(|_| too_large)?,
        })
    }

    fn behind_secret<'a>(&self, path: &'a str) -> Option<&'a str> {
        let Some(secret) = &self.secret else {
            return Some(path);
        };
        let (given, rest) = path.strip_prefix('/')?.split_at_checked(Secret::LENGTH)?;
        (secret.is(given.as_bytes()) && rest.starts_with('/')).then_some(rest)
    }

    fn is_own_page(&self, headers: &HeaderMap) -> bool {
        let values = |name: &str| {
            let values = headers.get_all(name).into_iter();
            values.map(|value| value.to_str().unwrap_or_default().to_ascii_lowercase())
        };
        // Checking the host keeps out a site whose own name has been pointed at this machine.
        let is_ours = |host: &str| {
            let (name, port) = host.split_once(':').unwrap_or((host, "80"));
            matches!(name, "127.0.0.1" | "localhost") && port.parse() == Ok(self.port)
        };
        values("host").count() == 1
            && values("host").all(|host| is_ours(&host))
            && values("origin").all(|origin| origin.strip_prefix("http://").is_some_and(is_ours))
            && values("sec-fetch-site").all(|site| site == "same-origin" || site == "none")
    }
}
