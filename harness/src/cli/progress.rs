//! Shows how a campaign is going: as a bar on a terminal, and as an occasional line elsewhere.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use pyparity::Campaign;
use pyparity::campaign::{Observer, Progress};
use pyparity::report::terminal::plain;
use pyparity::report::{Number, plural};
use pyparity::store::Finding;

use super::console;

const BAR_LENGTH: u64 = 1000;
const LINE_INTERVAL: Duration = Duration::from_secs(30);

pub struct Display {
    bar: ProgressBar,
    programs: Option<u64>,
    time: Option<Duration>,
    started: Instant,
    last_line: Mutex<Instant>,
}

impl Display {
    pub fn new(campaign: &Campaign) -> Self {
        let style = ProgressStyle::with_template("{bar:24} {elapsed:>3} {wide_msg}");
        let bar = ProgressBar::new(BAR_LENGTH).with_style(style.expect("the template is valid"));
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(200));
        }
        let programs = campaign.programs.map(|programs| campaign.shard.share_of(programs));
        let started = Instant::now();
        Self { bar, programs, time: campaign.time_budget(), started, last_line: started.into() }
    }
}

impl Observer for Display {
    fn progress(&self, Progress { programs, findings, reducing }: Progress) {
        let elapsed = self.started.elapsed();
        let message = || {
            let rate = Number((programs as f64 / elapsed.as_secs_f64()) as u64);
            let (programs, findings) = (plural(programs, "program"), plural(findings, "finding"));
            format!("{programs} ({rate}/s), {findings}{}", if reducing { ", reducing" } else { "" })
        };
        if !self.bar.is_hidden() {
            let by_programs = self.programs.map_or(0.0, |all| programs as f64 / all as f64);
            let by_time = self.time.map_or(0.0, |all| elapsed.div_duration_f64(all));
            self.bar.set_position((by_programs.max(by_time) * BAR_LENGTH as f64) as u64);
            self.bar.set_message(message());
        } else if let Ok(mut last_line) = self.last_line.try_lock()
            && last_line.elapsed() >= LINE_INTERVAL
        {
            *last_line = Instant::now();
            console::note(format_args!("{} s: {}", elapsed.as_secs(), message()));
        }
    }

    fn found(&self, finding: &Finding) {
        self.bar.suspend(|| console::note(format_args!("Found: {}", plain(&finding.title))));
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
