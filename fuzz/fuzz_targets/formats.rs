//! Settings, both ends of the worker protocol and stored results are read or rejected, and nothing
//! panics.

#![no_main]

use libfuzzer_sys::fuzz_target;
use memchr::memmem::Finder;
use pyparity::report::{markdown, page, terminal};
use pyparity::store::{FORMAT, Finding, Overview, Summary, parse_json};
use pyparity::target::check_profile;
use pyparity::{Ending, Outcome, Subset};
use pyparity_engine::{Reply, Reporting, serve};

fuzz_target!(|bytes: &[u8]| {
    if let Some(reply) = Reply::parse(bytes, &Finder::new("MARK")) {
        reply.outcome(&Reporting::default());
    }
    _ = serve("1", bytes, std::io::sink(), |source| Outcome::new(source, Ending::Normal));

    let Ok(text) = str::from_utf8(bytes) else { return };
    _ = Subset::from_toml("fuzzed", text);
    _ = check_profile(text);
    if let Ok(finding) = parse_json::<Finding>(text) {
        pyparity::report::bug_report(&finding);
    }
    if let Ok(Summary { run, totals, .. }) = parse_json(text) {
        terminal::summary(&totals, &[]).to_string();
        let overview = Overview { format: FORMAT, runs: vec![run], totals, findings: Vec::new() };
        markdown(&overview);
        page(&overview);
    }
});
