//! Long work: shared among the cores, with progress on a terminal.

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon_core::{ThreadPool, ThreadPoolBuilder};
use std::time::Duration;

/// Returns a line of progress, which shows only if standard error is a terminal, and is erased on
/// drop. With a `total` it has a bar.
pub fn progress(label: impl Into<String>, total: Option<u64>) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total), "{msg} [{bar:30}] {pos}/{len} {elapsed}"),
        None => (ProgressBar::new_spinner(), "{msg} {elapsed}"),
    };
    let style = ProgressStyle::with_template(template).expect("the templates are well formed");
    let bar = bar
        .with_style(style.progress_chars("=> "))
        .with_message(label.into())
        .with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}

/// A thread for each core.
pub struct Workers {
    pool: ThreadPool,
    batch: usize,
}

impl Workers {
    /// Each thread takes about `jobs_at_once` jobs between two deliveries. That bounds the memory.
    pub fn new(jobs_at_once: usize) -> Result<Self> {
        let pool = ThreadPoolBuilder::new().build().context("threads cannot be started")?;
        Ok(Self { batch: jobs_at_once * pool.current_num_threads(), pool })
    }

    /// Yields what `work` makes of each job, in the order of the jobs.
    pub fn map<T: Send, U: Send>(
        &self,
        mut jobs: impl Iterator<Item = T>,
        work: impl Fn(T) -> U + Sync,
    ) -> impl Iterator<Item = U> {
        std::iter::from_fn(move || {
            let mut results: Vec<Option<U>> = (0..self.batch).map(|_| None).collect();
            // Jobs differ in cost, so an idle thread must be able to take any one of them.
            self.pool.in_place_scope(|scope| {
                for (result, job) in results.iter_mut().zip(&mut jobs) {
                    scope.spawn(|_| *result = Some(work(job)));
                }
            });
            results[0].is_some().then(|| results.into_iter().flatten())
        })
        .flatten()
    }
}
