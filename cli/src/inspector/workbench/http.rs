//! Just enough HTTP for one page on loopback.

use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

const MAX_HEAD_BYTES: usize = 64 << 10;
const MAX_BODY_BYTES: usize = 1 << 20;
const MAX_CONNECTIONS: usize = 64;
const PATIENCE: Duration = Duration::from_secs(10);

pub struct Request {
    pub method: String,
    pub path: String,
    pub body: Vec<u8>,
}

pub struct Response {
    status: &'static str,
    kind: &'static str,
    body: String,
}

impl Response {
    pub fn html(body: String) -> Self {
        Self {
            status: "200 OK",
            kind: "text/html",
            body,
        }
    }

    pub fn json(value: &serde_json::Value) -> Self {
        Self {
            status: "200 OK",
            kind: "application/json",
            body: value.to_string(),
        }
    }

    pub fn refusal(status: &'static str, cause: &str) -> Self {
        Self {
            status,
            kind: "text/plain",
            body: format!("{cause}\n"),
        }
    }

    fn send(self, stream: &mut TcpStream) -> io::Result<()> {
        let Self { status, kind, body } = self;
        let length = body.len();
        let message = format!(
            "HTTP/1.1 {status}\r\nContent-Type: {kind}; charset=utf-8\r\nContent-Length: {length}\r\n\
             Connection: close\r\nCache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\n\
             X-Frame-Options: DENY\r\nCross-Origin-Resource-Policy: same-origin\r\n\r\n{body}"
        );
        stream.write_all(message.as_bytes())
    }
}

type Handler<'a> = &'a (dyn Fn(Request) -> Response + Sync);

/// Answers until the process is stopped. Each connection has a thread, since browsers open some
/// that they never use.
pub fn serve(listener: &TcpListener, handle: Handler) -> io::Result<()> {
    let port = listener.local_addr()?.port();
    let open = &AtomicUsize::new(0);
    thread::scope(|scope| {
        for mut stream in listener.incoming().flatten() {
            if open.load(Ordering::Relaxed) >= MAX_CONNECTIONS {
                continue;
            }
            open.fetch_add(1, Ordering::Relaxed);
            scope.spawn(move || {
                // A browser that hangs up has no use for an error.
                let _ = answer(&mut stream, port, handle);
                open.fetch_sub(1, Ordering::Relaxed);
            });
        }
    });
    Ok(())
}

fn answer(stream: &mut TcpStream, port: u16, handle: Handler) -> io::Result<()> {
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    stream.set_nodelay(true)?;
    let (mut bytes, mut buffer) = (Vec::new(), [0; 8192]);
    loop {
        match stream.read(&mut buffer)? {
            0 => return Ok(()),
            read => bytes.extend(&buffer[..read]),
        }
        match parse(&bytes, port) {
            Ok(None) => {}
            Ok(Some(request)) => return handle(request).send(stream),
            Err(refusal) => return refusal.send(stream),
        }
    }
}

/// The request, once all of it has come.
fn parse(bytes: &[u8], port: u16) -> Result<Option<Request>, Response> {
    let too_large = || Response::refusal("413 Content Too Large", "the request is too large");
    let malformed = || Response::refusal("400 Bad Request", "the request is not HTTP");
    let mut headers = [httparse::EMPTY_HEADER; 100];
    let mut head = httparse::Request::new(&mut headers);
    let httparse::Status::Complete(head_length) = head.parse(bytes).map_err(|_| malformed())?
    else {
        return if bytes.len() > MAX_HEAD_BYTES {
            Err(too_large())
        } else {
            Ok(None)
        };
    };
    let values = |name: &'static str| {
        let named = head
            .headers
            .iter()
            .filter(move |header| header.name.eq_ignore_ascii_case(name));
        named.map(|header| String::from_utf8_lossy(header.value).to_ascii_lowercase())
    };
    // Checking the host keeps out a site whose own name has been pointed at this machine.
    let is_ours = |host: &str| {
        let (name, stated_port) = host.split_once(':').unwrap_or((host, "80"));
        matches!(name, "127.0.0.1" | "localhost") && stated_port.parse() == Ok(port)
    };
    let is_own_page = values("host").count() == 1
        && values("host").all(|host| is_ours(&host))
        && values("origin").all(|origin| origin.strip_prefix("http://").is_some_and(is_ours))
        && values("sec-fetch-site").all(|site| site == "same-origin" || site == "none");
    if !is_own_page {
        return Err(Response::refusal(
            "403 Forbidden",
            "the workbench answers only its own page: paste its address into the browser",
        ));
    }
    let length = values("content-length")
        .next()
        .map_or(Ok(0), |length| length.parse::<usize>());
    let length = length.map_err(|_| malformed())?;
    if length > MAX_BODY_BYTES {
        return Err(too_large());
    }
    Ok(bytes
        .get(head_length..head_length + length)
        .map(|body| Request {
            method: head.method.unwrap_or_default().into(),
            path: head.path.unwrap_or_default().into(),
            body: body.into(),
        }))
}
