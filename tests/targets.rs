//! Testing another implementation: first contact, the probe, and profiles.

use std::fs;

use assert_cmd::Command;
use pyparity::target::{Target, version_label};
use pyparity::{Ending, Engine, Feature, Identity, Limit, Outcome};

/// The interpreter itself, since a version manager's `python3` is slow to start.
fn python() -> String {
    let asked = Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).unwrap();
    format!("'{}' -IS", String::from_utf8(asked.stdout).unwrap().trim_end())
}

fn pyparity(arguments: &[&str]) -> (Option<i32>, String, String) {
    let done = Command::new(env!("CARGO_BIN_EXE_pyparity")).args(arguments).output().unwrap();
    let [stdout, stderr] = [done.stdout, done.stderr].map(|it| String::from_utf8(it).unwrap());
    (done.status.code(), stdout, stderr)
}

#[test]
fn a_probed_profile_leaves_out_what_is_absent_and_finds_what_is_wrong() {
    let command = format!("{} tests/targets/partial_python.py {{}}", python());
    let (status, text, _) = pyparity(&["probe", "--target", &command]);
    assert_eq!(status, Some(0));
    assert!(!text.contains("mode = \"exec"), "{text}");
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let profile = path("my python.toml");
    fs::write(&profile, &text).unwrap();

    let target = Target::resolve(&profile).unwrap();
    assert_eq!(target.profile_text(), text);
    let left_out = target.left_out();
    for absent in [Feature::Try, Feature::MatchOr, Feature::DunderAdd, Feature::BuiltinDivmod] {
        assert!(left_out.contains(absent), "{absent}");
    }
    for present in [Feature::RShift, Feature::Raise, Feature::StrCenter, Feature::Yield] {
        assert!(!left_out.contains(present), "{present}");
    }

    let check = |source: &str| {
        fs::write(path("a.py"), source).unwrap();
        pyparity(&["check", &path("a.py"), "--target", &profile]).0
    };
    assert_eq!(check("print(1)\n[][0]\n"), Some(0));
    assert_eq!(check("print(4 >> 1)\n"), Some(1));
    assert_eq!(check("class A:\n    pass\n"), Some(2));
}

#[test]
fn a_target_that_does_not_run_is_status_2_with_its_own_error() {
    for (target, complaint) in [
        ("no-such-python {}", "cannot start `no-such-python`"),
        ("micropyton", "micropython"),
        ("sh -c 'echo licence expired >&2; exit 9'", "licence expired"),
        ("echo 2", "fails `print(1)`"),
        ("absent.toml", "absent.toml"),
    ] {
        let (status, _, stderr) = pyparity(&["fuzz", "--programs", "1", "--target", target]);
        assert_eq!(status, Some(2), "{target}");
        assert!(stderr.contains(complaint), "{stderr}");
    }
}

#[test]
fn a_profile_gives_a_directory_an_environment_and_a_time_limit() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("home")).unwrap();
    fs::write(folder.path().join("home/marker"), "").unwrap();
    let profile = folder.path().join("target.toml");
    let settings = "directory = 'home'\r\ntime_limit = '700ms'\r\nenvironment = { WORD = 'é' }";
    fs::write(&profile, format!("\u{feff}command = \"{} {{}}\"\r\n{settings}", python())).unwrap();

    let mut engine = Target::resolve(profile.to_str().unwrap()).unwrap().engine();
    let outcome = engine.run("import os; print(os.listdir(), os.environ['WORD'] == 'é')").unwrap();
    assert_eq!(outcome.output, b"['marker'] True\n");
    let outcome = engine.run("import time; time.sleep(1.5)").unwrap();
    assert_eq!(outcome.ending, Ending::Limit(Limit::Time));
}

#[test]
fn a_target_that_is_kept_alive_still_confirms_with_a_plain_file() {
    let mut engine = Target::resolve("cpython").unwrap().engine();
    let program = "print('__file__' in globals())";
    assert_eq!(engine.run(program).unwrap().output, b"False\n");
    assert_eq!(engine.run_fresh(program).unwrap().output, b"True\n");
}

#[test]
fn another_cpython_serves_as_target_and_as_reference() {
    let folder = tempfile::tempdir().unwrap();
    let run = ["fuzz", "--seed=1", "--programs=200", "--out", folder.path().to_str().unwrap()];
    for option in ["--target=cpython".into(), format!("--reference={} {{}}", python())] {
        let (status, stdout, stderr) = pyparity(&[&run[..], &[&option]].concat());
        assert_eq!(status, Some(0), "{stdout}{stderr}");
    }
}

#[test]
fn a_difference_is_one_of_versions_if_a_cpython_of_another_version_shares_it() {
    let label = |output: &str, reference: &Identity| {
        version_label("print(1)", &Outcome::new(output, Ending::Normal), None, reference)
    };
    let older = Identity::new("CPython", "3.2.1");
    assert!(label("1\n", &older).is_some_and(|it| it.contains("3.2 does not")));
    assert_eq!(label("2\n", &older), None);
    assert_eq!(label("1\n", &pyparity_cpython::identity()), None);
}

#[test]
fn a_change_in_the_language_is_labelled_only_for_a_target_that_claims_an_older_one() {
    let folder = tempfile::tempdir().unwrap();
    let label = |claim: &str| {
        let profile = folder.path().join("old.toml");
        fs::write(&profile, format!("command = \"{} {{}}\"\npython = '{claim}'", python()))
            .unwrap();
        let target = Target::resolve(profile.to_str().unwrap()).unwrap();
        let report = "TypeError: zip() takes no keyword arguments".into();
        let tested = Outcome::new("", Ending::Exception { class: "TypeError".into(), report });
        version_label("zip(strict=True)", &tested, Some(&target), &pyparity_cpython::identity())
    };
    assert!(label("3.1").is_some_and(|it| it.contains("since 3.10")));
    assert_eq!(label("3.10"), None);
}
