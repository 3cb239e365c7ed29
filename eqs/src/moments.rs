use crate::{Environment, Ticket};
use foeman_space::{Level, Moment};
use foeman_store::stored_struct;
use serde::{Deserialize, Serialize};

/// The level as each unfinished request first found it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Moments {
    /// Oldest first. Each serves the tickets after those of the one before.
    periods: Vec<Period>,
}

stored_struct!(Moments as Moments { periods });

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Period {
    last: Ticket,
    /// Of the navigation and of the collision, unless the host has its own.
    moments: [Option<Moment>; 2],
}

stored_struct!(Period as Period { last, moments });

fn levels<'a>(environment: &Environment<'a>) -> [Option<&'a Level>; 2] {
    [
        environment.navigation.as_level(),
        environment.collision.as_level(),
    ]
}

impl Moments {
    /// Keeps the present for those of the tickets that have no moment yet, and forgets the moments
    /// that none of them needs. `pending` is in rising order.
    pub fn keep(
        &mut self,
        pending: impl DoubleEndedIterator<Item = Ticket>,
        environment: &Environment,
    ) {
        let mut tickets = pending.peekable();
        self.periods.retain(|period| {
            std::iter::from_fn(|| tickets.next_if(|&ticket| ticket <= period.last)).count() > 0
        });
        let Some(last) = tickets.next_back() else {
            return;
        };
        let moments = levels(environment).map(|level| level.map(Level::moment));
        match self.periods.last_mut() {
            Some(period) if period.moments == moments => period.last = last,
            _ => self.periods.push(Period { last, moments }),
        }
    }

    /// Calls `work` with the environment that a ticket's request must see.
    pub fn as_seen_by<T>(
        &self,
        ticket: Ticket,
        present: &Environment,
        work: impl FnOnce(&Environment) -> T,
    ) -> T {
        let index = self.periods.partition_point(|period| period.last < ticket);
        let Some(period) = self.periods.get(index) else {
            return work(present);
        };
        let levels = levels(present);
        let [navigation, collision] =
            [0, 1].map(|part| levels[part]?.as_it_was(period.moments[part].as_ref()?));
        let mut then = *present;
        if let Some(level) = &navigation {
            then = then.with_navigation(level);
        }
        if let Some(level) = &collision {
            then = then.with_collision(level);
        }
        work(&then)
    }
}
