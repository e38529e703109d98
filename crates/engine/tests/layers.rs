//! Holds each crate to what docs/architecture.md says that it may know.

use std::collections::BTreeMap;
use std::fs;

const ALLOWED: &[(&str, &str)] = &[
    ("events", ""),
    ("fuzz", ""),
    ("sorting", ""),
    ("layout", ""),
    ("bytecode", ""),
    ("contract", "bytecode events layout"),
    ("frontend", "bytecode regexp"),
    ("heap", "layout"),
    ("emit", "contract layout"),
    ("regexp", "emit"),
    ("runtime", "bytecode contract events heap layout"),
    ("builtins", "bytecode contract events frontend layout regexp runtime"),
    ("interpreter", "bytecode contract layout runtime"),
    ("baseline", "bytecode contract emit events layout"),
    ("optimizer", "bytecode contract emit events layout"),
    ("snapshot", "bytecode contract layout"),
    (
        "engine",
        "baseline builtins bytecode contract events frontend heap interpreter layout optimizer runtime snapshot",
    ),
    ("host", "engine events"),
    ("inspection", ""),
    ("inspector", "baseline bytecode contract events frontend inspection layout optimizer snapshot"),
    ("playground", "events inspection"),
];

#[test]
fn crates_depend_only_on_the_layers_below_them() {
    let allowed: BTreeMap<_, _> = ALLOWED.iter().copied().collect();
    for folder in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/..")).unwrap() {
        let path = folder.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap();
        let permitted = allowed.get(name).unwrap_or_else(|| panic!("{name} has no row in this test"));
        for line in fs::read_to_string(path.join("Cargo.toml"))
            .unwrap()
            .lines()
            .take_while(|line| *line != "[dev-dependencies]")
        {
            let dependency = line.split(['.', ' ']).next().unwrap();
            let is_for_all = dependency == "sorting" || !allowed.contains_key(dependency);
            let is_permitted = is_for_all || permitted.split(' ').any(|one| one == dependency);
            assert!(is_permitted, "{name} may not depend on {dependency}");
        }
    }
}
