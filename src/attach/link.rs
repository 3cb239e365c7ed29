//! Queues between a world and an editor. The world's end never waits.

use super::messages::{Order, Report};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender, TryRecvError};
use std::sync::{Arc, Mutex, PoisonError};

const MAX_WAITING_ORDERS: usize = 64;

/// A reader is behind when this many facts, moves and events wait for it.
const MAX_BACKLOG: usize = 500_000;

/// About how much memory a report takes, as a count of its parts.
fn weight(report: &Report) -> usize {
    match report {
        Report::Frame(frame) => {
            // An event may hold the picture of a query.
            let details = frame.entries.iter().filter(|entry| entry.detail.is_some());
            8 + frame.moves.len() + frame.facts.len() + frame.entries.len() + 200 * details.count()
        }
        _ => 8,
    }
}

pub(crate) fn link() -> (GameEnd, EditorEnd) {
    let (order_sender, orders) = mpsc::sync_channel(MAX_WAITING_ORDERS);
    let (report_sender, reports) = mpsc::channel();
    let backlog = Arc::new(AtomicUsize::new(0));
    let game = GameEnd {
        orders: Mutex::new(orders),
        reports: ReportSender {
            queue: report_sender,
            backlog: backlog.clone(),
        },
    };
    let editor = EditorEnd {
        orders: order_sender,
        reports: ReportReceiver {
            queue: reports,
            backlog,
        },
    };
    (game, editor)
}

pub(crate) struct GameEnd {
    /// The lock is never waited for. It keeps a world `Sync`.
    pub(super) orders: Mutex<Receiver<Order>>,
    pub reports: ReportSender,
}

impl GameEnd {
    pub fn next_order(&mut self) -> Result<Order, TryRecvError> {
        let orders = self.orders.get_mut();
        orders.unwrap_or_else(PoisonError::into_inner).try_recv()
    }
}

pub(crate) struct ReportSender {
    queue: Sender<Report>,
    backlog: Arc<AtomicUsize>,
}

impl ReportSender {
    /// Says whether anyone still reads.
    pub fn send(&self, report: Report) -> bool {
        self.backlog.fetch_add(weight(&report), Ordering::Relaxed);
        self.queue.send(report).is_ok()
    }

    pub fn is_full(&self) -> bool {
        self.backlog.load(Ordering::Relaxed) > MAX_BACKLOG
    }

    pub fn is_drained(&self) -> bool {
        self.backlog.load(Ordering::Relaxed) == 0
    }

    pub(super) fn has_reader(&self) -> bool {
        Arc::strong_count(&self.backlog) > 1
    }
}

pub(super) struct ReportReceiver {
    queue: Receiver<Report>,
    backlog: Arc<AtomicUsize>,
}

impl ReportReceiver {
    fn took(&self, report: &Report) {
        self.backlog.fetch_sub(weight(report), Ordering::Relaxed);
    }

    pub fn wait(&self) -> Option<Report> {
        self.queue.recv().ok().inspect(|report| self.took(report))
    }
}

/// Dropping it detaches the editor.
pub struct EditorEnd {
    pub(super) orders: SyncSender<Order>,
    pub(super) reports: ReportReceiver,
}

impl EditorEnd {
    /// Says whether there was room for it.
    pub fn send(&self, order: Order) -> bool {
        self.orders.try_send(order).is_ok()
    }

    pub fn next_report(&self) -> Result<Report, TryRecvError> {
        (self.reports.queue.try_recv()).inspect(|report| self.reports.took(report))
    }
}
