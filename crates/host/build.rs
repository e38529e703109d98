/// Large enough that the host's own stack, which reports an overflow cleanly, always runs out first. The parser takes
/// half as much again of this one as of that, which is at most 4 MB, in a thread of Node.
const STACK_BYTES: u32 = 12 << 20;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|architecture| architecture == "wasm32") {
        // Generated code is installed in the engine's function table.
        for argument in ["--growable-table", "--export-table", &format!("-zstack-size={STACK_BYTES}")] {
            println!("cargo::rustc-link-arg-cdylib={argument}");
        }
    }
}
