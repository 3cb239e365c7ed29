//! A game that the editor is attached to.

use super::news::{News, Order, Status, Watch};
use super::project::{Project, revision};
use crate::failure::Failure;
use foeman::attach::protocol::{self, PushedFile, connect};
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

/// A browser lets a hidden page ask only once a minute. One that is silent for longer has gone.
const PATIENCE: Duration = Duration::from_secs(90);

/// A wrong secret is refused well within this time.
const WAIT_FOR_REFUSAL: Duration = Duration::from_secs(1);

pub struct Game {
    address: String,
    watch: Option<Watch>,
    last_asked: Instant,
    /// Each file's revision when the editor started.
    first_revisions: BTreeMap<String, String>,
}

impl Game {
    /// Tries the address, and then leaves the game alone until a page comes.
    pub fn find(address: String, project: &Project) -> Result<Self, Failure> {
        let files = project.differences(&BTreeMap::new())?.changed.into_iter();
        let mut game = Self {
            address,
            watch: None,
            last_asked: Instant::now(),
            first_revisions: files.map(|file| (file.path, file.revision)).collect(),
        };
        game.attach(project)?;
        game.watch = None;
        Ok(game)
    }

    pub fn attach(&mut self, project: &Project) -> Result<News, Failure> {
        let refused = |cause: &dyn std::fmt::Display| {
            Failure::new(format!("cannot attach to the game: {cause}"))
        };
        let (end, mut news) = (
            connect(&self.address).map_err(|cause| refused(&cause))?,
            News::default(),
        );
        let watch = self.watch.insert(Watch::new(end));
        self.last_asked = Instant::now();
        while news.opening.is_none() && self.last_asked.elapsed() < WAIT_FOR_REFUSAL {
            std::thread::sleep(Duration::from_millis(10));
            watch.gather(&mut news);
            if news.status == Status::Gone && news.opening.is_none() {
                return Err(refused(
                    &news
                        .notices
                        .first()
                        .map_or("it hung up", |notice| &notice.text),
                ));
            }
        }
        news.nodes.iter().for_each(|nodes| project.declare(nodes));
        Ok(news)
    }

    pub fn live(&mut self, orders: Vec<Order>, project: &Project) -> Result<News, Failure> {
        self.last_asked = Instant::now();
        let mut news = News::default();
        let Some(watch) = &mut self.watch else {
            news.status = Status::Gone;
            return Ok(news);
        };
        for order in orders {
            match order {
                Order::Debug(order) => watch.send(order, &mut news),
                Order::Reload(drafts) => {
                    let files = project
                        .texts(drafts)?
                        .into_iter()
                        .map(|(path, text)| PushedFile {
                            is_edited: self.first_revisions.get(&path)
                                != Some(&revision(text.as_bytes())),
                            path,
                            text,
                        });
                    watch.send(protocol::Order::Push(files.collect()), &mut news);
                }
                _ => news.complain("That can be done only in a scene."),
            }
        }
        watch.gather(&mut news);
        news.nodes.iter().for_each(|nodes| project.declare(nodes));
        Ok(news)
    }

    /// A game must not stay paused, or go on paying for a recording, when its page has gone.
    pub fn leave_if_unwatched(&mut self) {
        self.watch.take_if(|_| self.last_asked.elapsed() > PATIENCE);
    }
}
