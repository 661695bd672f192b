//! Counts the bytes on the heap.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    fmt,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    time::Instant,
};

static HELD: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

struct Counting;

fn count(freed: usize, taken: usize) {
    let change = taken.wrapping_sub(freed);
    let held = HELD.fetch_add(change, Relaxed).wrapping_add(change);
    if held > PEAK.load(Relaxed) {
        PEAK.fetch_max(held, Relaxed);
    }
}

// SAFETY: every call is passed on unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(0, layout.size());
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(layout.size(), 0);
        unsafe { System.dealloc(pointer, layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(layout.size(), size);
        unsafe { System.realloc(pointer, layout, size) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// Seconds, and the bytes taken at the peak and at the end. It displays as three cells of a table.
pub struct Cost(f64, usize, usize);

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{:.4} | {:.2} | {:.2}",
            self.0,
            self.1 as f64 / 1e6,
            self.2 as f64 / 1e6
        )
    }
}

pub fn measured<T>(work: impl FnOnce() -> T) -> (T, Cost) {
    let before = HELD.load(Relaxed);
    let began = Instant::now();
    PEAK.store(before, Relaxed);
    let result = work();
    (
        result,
        Cost(
            began.elapsed().as_secs_f64(),
            PEAK.load(Relaxed) - before,
            HELD.load(Relaxed).saturating_sub(before),
        ),
    )
}
