//! The game's side of the socket. All that can wait is done on threads of its own.

use super::link::{EditorEnd, GameEnd, link};
use super::messages::Report;
use super::secret::Secret;
use super::wire;
use crate::record::format::VERSION;
use std::io::{self, Read};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

const LOOK_INTERVAL: Duration = Duration::from_millis(50);
/// How long a caller has to show the secret.
const PATIENCE: Duration = Duration::from_secs(5);
const MAX_CALLERS: usize = 32;
const GREETING_BYTES: usize = wire::MAGIC.len() + 4 + Secret::LENGTH;

pub(crate) struct Server {
    pub address: String,
    door: Arc<Door>,
    stop: mpsc::Sender<()>,
    thread: Option<JoinHandle<()>>,
}

#[derive(Default)]
struct Door {
    has_arrival: AtomicBool,
    arrival: Mutex<Option<GameEnd>>,
}

impl Server {
    pub fn start(address: SocketAddr) -> io::Result<Self> {
        let (socket, secret) = (TcpListener::bind(address)?, Secret::new()?);
        socket.set_nonblocking(true)?;
        let address = format!("{}{}/{secret}", wire::SCHEME, socket.local_addr()?);
        let (door, (stop, stopped)) = (Arc::<Door>::default(), mpsc::channel());
        let mut porter = Porter {
            socket,
            secret,
            door: door.clone(),
            callers: Vec::new(),
            admitted: None,
        };
        let thread = named_thread().spawn(move || {
            while stopped.recv_timeout(LOOK_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                porter.look();
            }
        })?;
        Ok(Self {
            address,
            door,
            stop,
            thread: Some(thread),
        })
    }

    /// An editor that has come since the last call. It takes the place of any other.
    #[inline]
    pub fn arrival(&self) -> Option<GameEnd> {
        self.door
            .has_arrival
            .load(Ordering::Acquire)
            .then_some(())?;
        let mut arrival = self.door.arrival.try_lock().ok()?;
        self.door.has_arrival.store(false, Ordering::Relaxed);
        arrival.take()
    }
}

impl Drop for Server {
    /// Waits for the threads, so that the port is free and the library can be unloaded.
    fn drop(&mut self) {
        let _ = self.stop.send(());
        drop(self.thread.take().map(JoinHandle::join));
    }
}

fn named_thread() -> thread::Builder {
    thread::Builder::new().name("foeman attach".into())
}

/// Lets in those who show the secret, one at a time.
struct Porter {
    socket: TcpListener,
    secret: Secret,
    door: Arc<Door>,
    callers: Vec<(TcpStream, Instant)>,
    admitted: Option<Connection>,
}

impl Porter {
    fn look(&mut self) {
        for (stream, _) in (0..MAX_CALLERS).map_while(|_| self.socket.accept().ok()) {
            if stream.set_nonblocking(true).is_ok() {
                self.callers.push((stream, Instant::now()));
            }
        }
        for (mut stream, since) in std::mem::take(&mut self.callers) {
            let mut greeting = [0; GREETING_BYTES];
            match stream.peek(&mut greeting) {
                Ok(GREETING_BYTES) if stream.read_exact(&mut greeting).is_ok() => {
                    // One who hangs up has no use for an error.
                    let _ = self.greet(stream, &greeting);
                }
                _ if since.elapsed() < PATIENCE => self.callers.push((stream, since)),
                _ => {}
            }
        }
        (self.callers).drain(..self.callers.len().saturating_sub(MAX_CALLERS));
    }

    fn greet(&mut self, mut stream: TcpStream, greeting: &[u8]) -> io::Result<()> {
        let rest = greeting.strip_prefix(wire::MAGIC);
        let Some((version, secret)) = rest.and_then(|rest| rest.split_first_chunk()) else {
            return Ok(());
        };
        if !self.secret.is(secret) {
            let cause = "the secret is wrong: the game has a new one each time that it starts";
            return send(&mut stream, &Report::Refused(cause.into()));
        }
        if u32::from_le_bytes(*version) < VERSION {
            let cause = format!("the game has Foeman {}, which is newer", crate::RELEASE);
            return send(&mut stream, &Report::Refused(cause));
        }
        let (game, editor) = link();
        self.admitted = Some(Connection::open(stream, editor)?);
        let mut arrival = (self.door.arrival.lock()).unwrap_or_else(PoisonError::into_inner);
        *arrival = Some(game);
        self.door.has_arrival.store(true, Ordering::Release);
        Ok(())
    }
}

impl Drop for Porter {
    fn drop(&mut self) {
        // The connection's threads end only when the game's end has gone.
        drop(self.door.arrival.lock().map(|mut arrival| arrival.take()));
        if let Some(mut connection) = self.admitted.take() {
            let threads = std::mem::take(&mut connection.threads);
            drop(connection);
            threads.into_iter().for_each(|thread| drop(thread.join()));
        }
    }
}

fn send(stream: &mut TcpStream, report: &Report) -> io::Result<()> {
    wire::write(
        stream,
        &postcard::to_stdvec(report).map_err(io::Error::other)?,
    )
}

struct Connection {
    stream: TcpStream,
    threads: Vec<JoinHandle<()>>,
}

impl Connection {
    fn open(stream: TcpStream, EditorEnd { orders, reports }: EditorEnd) -> io::Result<Self> {
        stream.set_nonblocking(false)?;
        stream.set_nodelay(true)?;
        let (mut input, mut output) = (stream.try_clone()?, stream.try_clone()?);
        let mut connection = Self {
            stream,
            threads: Vec::new(),
        };
        connection.threads.push(named_thread().spawn(move || {
            while let Ok(bytes) = wire::read(&mut input, wire::MAX_ORDER_BYTES)
                && let Ok(order) = serde_json::from_slice(&bytes)
                && orders.send(order).is_ok()
            {}
            let _ = input.shutdown(Shutdown::Both);
        })?);
        connection.threads.push(named_thread().spawn(move || {
            while let Some(report) = reports.wait()
                && send(&mut output, &report).is_ok()
            {}
            let _ = output.shutdown(Shutdown::Both);
        })?);
        Ok(connection)
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        let _ = self.stream.shutdown(Shutdown::Both);
    }
}
