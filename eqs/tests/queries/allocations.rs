#![allow(unsafe_code, reason = "counting allocations takes a global allocator")]

use crate::library::{FILES, load};
use crate::support::{at, in_level, maze};
use foeman_core::{Actor, Actors, Name, Team, Vec3, Workers};
use foeman_eqs::{
    Budget, Claims, Member, Origin, Query, QueryScratch, Request, Scheduler, Sources,
};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static COUNT: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: both calls go unchanged to the system's allocator, and the counter never allocates.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        COUNT.set(COUNT.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations(work: impl FnOnce()) -> usize {
    let before = COUNT.get();
    work();
    COUNT.get() - before
}

#[test]
fn a_warmed_up_query_allocates_nothing_from_request_to_claim() {
    let (level, queries) = (maze(), FILES.map(load));
    let mut actors = Actors::default();
    let [me, _] = [5.0, 6.0].map(|x| {
        actors
            .insert(Actor::new("guard").at(at(x, 8.0)).with_team(Team::ENEMIES))
            .unwrap()
    });
    let (mut request, mut scratch) = (Request::default(), QueryScratch::default());
    let (mut scheduler, mut claims) = (Scheduler::default(), Claims::default());
    let find = |name: &Name| queries.iter().find(|query| query.name() == name);
    let mut use_each_way = |query: &Query| {
        request.reset(query);
        request.set_querier(Member::of_place(me, &actors).unwrap());
        for slot in query
            .contexts()
            .iter()
            .filter(|slot| slot.origin() == Origin::Caller)
        {
            request.set_context(slot.id(), [Member::at(at(3.0, 12.0)).with_facing(Vec3::X)]);
        }
        request.set_runners_up(4);
        request.capture(query, &Sources::new(&actors).with_claims(&claims));
        let answer = query
            .run(&request, &in_level(&level), &mut scratch)
            .unwrap();
        assert!(
            claims.claim_first(me, answer.ranked(), 1.0).is_some(),
            "{query:?}"
        );
        for budget in [Budget::Unlimited, Budget::Units(3000)] {
            let ticket = scheduler.submit(&request, 0, 0);
            while scheduler.is_pending(ticket) {
                scheduler.tick(
                    budget,
                    find,
                    &in_level(&level),
                    &Workers::inline(),
                    &mut scratch,
                );
            }
        }
    };
    let mut round = || allocations(|| queries.iter().for_each(&mut use_each_way));
    assert!(round() > 0);
    // Buffers change hands between the scheduler and the scratch, and each has to grow once.
    (0..8).for_each(|_| _ = round());
    assert_eq!([round(), round(), round()], [0; 3]);
}
