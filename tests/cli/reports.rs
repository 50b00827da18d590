//! Reports, and `report`, which merges them.

use crate::support::{LOWER_CASE_NONE, Scratch, column};

#[test]
fn merged_shards_give_the_counts_of_one_run() {
    let scratch = Scratch::new();
    let options = format!("--seed 4 --programs 40 --no-avoid {}", scratch.target(LOWER_CASE_NONE));
    let whole = scratch.run(&format!("fuzz {options} --json")).json();
    for shard in 1..=4 {
        scratch.run(&format!("fuzz {options} --shard {shard}/4 --out {shard}"));
    }
    scratch.run("report 1 2 --out merged").complains("only 2 of the 4 shards");
    let merged = scratch.run("report 1 2 3 4 --out merged --json").exits(1).json();
    assert_eq!(merged["programs"], 40);
    for field in ["id", "count", "first"] {
        assert_eq!(column(&merged["findings"], field), column(&whole["findings"], field));
    }
    assert_eq!(scratch.list("merged/findings").len(), 1);
    assert_eq!(scratch.json("merged/summary.json"), merged);
}

#[test]
fn a_merge_is_exit_0_only_for_whole_runs_with_nothing_new() {
    let scratch = Scratch::new();
    scratch.run("fuzz --subset tinypy --programs 5 --out clean").exits(0);
    scratch.run("report clean --out merged").exits(0);
    scratch.run("report clean missing --out merged").exits(2).complains("missing");
    scratch.run("report . --out merged").exits(2).complains("no run");
    let record = format!("clean/runs/{}", scratch.list("clean/runs")[0]);
    for (old, new, complaint) in [
        ("\"complete\"", "\"unfinished\"", "is not complete"),
        ("\"format\": 1", "\"format\": 2", "this is format 2"),
        ("{", "", &record),
    ] {
        scratch.write(&record, scratch.read(&record).replace(old, new));
        scratch.run("report clean --out merged").exits(2).complains(complaint);
    }
}

#[test]
fn hostile_output_stays_text_in_every_report() {
    let scratch = Scratch::new();
    let target = scratch.target("s,None,</script><img src=x>\\n```\\n# heading \\x1b[2J,");
    let mut fuzz = scratch.command(&format!("fuzz --seed 1 --max-findings 1 --out out {target}"));
    let terminal = fuzz.env("CLICOLOR_FORCE", "1").output().unwrap().stdout;
    assert!(String::from_utf8(terminal).unwrap().contains("# heading \\u{1b}[2J"));
    let page = scratch.read("out/report.html");
    assert!(page.contains("img src=x") && !page.contains("<img") && !page.contains("</script"));
    assert!(!page.contains("http:") && !page.contains("https:"), "the page stands alone");
    let fenced = "````text\n</script><img src=x>\n```\n# heading \\u{1b}[2J\n````\n";
    assert!(scratch.read("out/summary.md").contains(fenced));
}
