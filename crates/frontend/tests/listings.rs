//! Each program in `listings/` has the bytecode of its functions beside it. `UPDATE=1 cargo test` rewrites those.

use bytecode::{Bytecode, Constant, FunctionIndex, ParsedScript};
use frontend::{ParseOptions, Script};
use std::fmt::Write;
use std::{env, fs};

fn inner_functions(bytecode: &Bytecode) -> impl Iterator<Item = FunctionIndex> {
    bytecode.constants.iter().filter_map(|it| if let Constant::Function(index) = it { Some(*index) } else { None })
}

fn list(script: &Script, outer: &Bytecode, listing: &mut String) {
    for index in inner_functions(outer) {
        let bytecode = script.generate(index).unwrap();
        writeln!(listing, "function {}\n{bytecode}\n", String::from_utf16_lossy(&script.template(index).name)).unwrap();
        list(script, &bytecode, listing);
    }
}

#[test]
fn bytecode_matches_the_listings() {
    let paths = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/listings")).unwrap();
    for path in paths.map(|entry| entry.unwrap().path()).filter(|path| path.extension().unwrap() != "txt") {
        let options = ParseOptions { typescript: path.extension().unwrap() == "ts", ..ParseOptions::default() };
        let script = frontend::parse(&fs::read_to_string(&path).unwrap(), options).unwrap();
        let mut listing = String::new();
        list(&script, &script.generate(script.top_level()).unwrap(), &mut listing);
        if env::var_os("UPDATE").is_some() {
            fs::write(path.with_extension("txt"), &listing).unwrap();
        }
        let expected = fs::read_to_string(path.with_extension("txt")).unwrap();
        assert!(listing == expected, "{} now compiles to:\n{listing}", path.display());
    }
}
