use std::fs;

use pyparity_syntax::{Feature, FeatureSet, Kind, Subset, Tier};

fn error(toml: &str) -> String {
    Subset::from_toml("mine", toml).unwrap_err().to_string()
}

#[test]
fn a_subset_is_a_difference_from_another() {
    let toml = "extends = 'tinypy'\nadd = ['UnaryOp', 'USub']\nremove = ['While']";
    let mine = Subset::from_toml("mine", toml).unwrap();
    assert!(mine.admit("-1").is_ok());
    assert_eq!(mine.admit("while 1: pass").unwrap_err().to_string(), "While is not in mine");
}

#[test]
fn a_mistake_in_a_subset_is_named() {
    assert!(error("extends = 'core'\nremoved = []").contains("unknown field `removed`"));
    assert!(error("extends = 'core'\nadd = ['Whlie']").contains("did you mean `While`?"));
    assert!(error("extends = 'core'\nadd = ['zfill']").contains("did you mean `str.zfill`?"));
    assert!(error("extends = 'tinpy'").contains("did you mean `tinypy`?"));
    assert!(error("extends = 'core'\nadd = ['If']\nremove = ['If']").contains("If is both"));
}

#[test]
fn a_file_may_extend_one_beside_it_but_not_itself() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("base.toml"), "\u{feff}extends = 'tinypy'\r\nadd = ['For']\r\n").unwrap();
    fs::write(path("my own.toml"), "extends = 'base.toml'").unwrap();
    fs::write(path("circle.toml"), "extends = 'circle.toml'").unwrap();
    let loaded = Subset::load(path("my own.toml")).unwrap();
    assert_eq!(loaded.name, "my own");
    assert_eq!(loaded.features - *Tier::TinyPy.features(), FeatureSet::of(&[Feature::For]));
    assert!(Subset::load(path("circle.toml")).unwrap_err().to_string().contains("extends itself"));
}

#[test]
fn features_are_written_as_their_difference_from_the_nearest_subset() {
    let features = *Tier::Core.features() - FeatureSet::of(&[Feature::StrZfill]);
    let toml = toml::to_string(&Subset::difference(&features)).unwrap();
    assert_eq!(toml, "extends = \"core\"\nremove = [\"str.zfill\"]\n");
    assert_eq!(Subset::from_toml("again", &toml).unwrap().features, features);
}

/// What the docs say each subset adds.
fn tables() -> String {
    let groups: [(&str, &[Kind]); 6] = [
        ("Productions", &[Kind::Production]),
        ("Built-ins", &[Kind::Builtin, Kind::Variable]),
        ("Exceptions", &[Kind::Exception]),
        ("Methods", &[Kind::Method, Kind::StaticMethod]),
        ("Fields", &[Kind::Field]),
        ("Special methods", &[Kind::Special]),
    ];
    let mut text = String::new();
    for tier in [Tier::TinyPy, Tier::Core, Tier::Full] {
        let added = || Feature::ALL.iter().filter(move |feature| feature.tier() == tier);
        text += &format!("\n### `{}`\n\n| Kind | Features |\n|---|---|\n", tier.name());
        for (title, kinds) in groups {
            let names =
                added().filter(|it| kinds.contains(&it.kind())).map(|it| format!(" `{it}`"));
            let names: String = names.collect();
            if !names.is_empty() {
                text += &format!("| {title} |{names} |\n");
            }
        }
        text += "\n| Detail | Meaning |\n|---|---|\n";
        for detail in added().filter(|feature| feature.kind() == Kind::Detail) {
            text += &format!("| `{detail}` | {} |\n", detail.text().replace('|', "\\|"));
        }
    }
    text
}

#[test]
fn the_tables_in_the_docs_follow_the_feature_list() {
    const MARK: &str = "<!-- The rest is made from the feature list. -->\n";
    let page = fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/subsets.md"));
    let page = page.unwrap();
    let current = format!("{}{MARK}{}", page.split_once(MARK).unwrap().0, tables());
    if page != current {
        let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/subsets.md");
        fs::write(path, current).unwrap();
        panic!("the page is out of date: cp {path} docs/subsets.md");
    }
}
