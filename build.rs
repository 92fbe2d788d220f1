//! What Cargo cannot be told in Cargo.toml.

fn main() {
    // Templates and assets are embedded, so a change to one has to compile the crate again.
    println!("cargo::rerun-if-changed=templates");
    println!("cargo::rerun-if-changed=static");

    // minify-html has a 10 MB table of pointers. Relocating it would add 8 ms to every start.
    let is_set = |name, wanted: &str| std::env::var(name).is_ok_and(|value| value == wanted);
    if is_set("TARGET", "x86_64-unknown-linux-gnu") && is_set("CARGO_FEATURE_MINIFY", "1") {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
