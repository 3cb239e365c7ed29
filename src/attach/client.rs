//! The editor's side of the socket.

use super::link::{EditorEnd, GameEnd, link};
use super::messages::Report;
use super::secret::Secret;
use super::wire;
use crate::record::format::VERSION;
use std::io::{self, Write};
use std::net::{Shutdown, SocketAddr, TcpStream};
use std::sync::PoisonError;
use std::thread;
use std::time::Duration;

const PATIENCE: Duration = Duration::from_secs(5);
const WAIT_FOR_ROOM: Duration = Duration::from_millis(20);

/// Attaches to the game that printed `address`. Its first report comes with its next tick.
pub fn connect(address: &str) -> io::Result<EditorEnd> {
    let (socket, secret) = parse(address).ok_or_else(|| {
        io::Error::other("expected what the game printed, as in foeman://127.0.0.1:PORT/SECRET")
    })?;
    let mut output = TcpStream::connect_timeout(&socket, PATIENCE)?;
    output.set_nodelay(true)?;
    output.write_all(&[wire::MAGIC, &VERSION.to_le_bytes()[..], secret.as_bytes()].concat())?;
    let mut input = output.try_clone()?;
    let (GameEnd { orders, reports }, editor) = link();
    thread::spawn(move || {
        let mut orders = (orders.into_inner().unwrap_or_else(PoisonError::into_inner)).into_iter();
        let _ = orders.try_for_each(|order| wire::write(&mut output, &serde_json::to_vec(&order)?));
        let _ = output.shutdown(Shutdown::Both);
    });
    thread::spawn(move || {
        while let Ok(bytes) = wire::read(&mut input, wire::MAX_REPORT_BYTES)
            && let Ok(report) = postcard::from_bytes::<Report>(&bytes)
            && reports.send(report)
        {
            // The game then finds its own queue full, and leaves ticks out.
            while reports.is_full() && reports.has_reader() {
                thread::sleep(WAIT_FOR_ROOM);
            }
        }
    });
    Ok(editor)
}

fn parse(address: &str) -> Option<(SocketAddr, &str)> {
    let (socket, secret) = address.trim().strip_prefix(wire::SCHEME)?.split_once('/')?;
    (secret.len() == Secret::LENGTH).then_some((socket.parse().ok()?, secret))
}
