//! Templates and assets are embedded, so a change to one has to compile the crate again.

fn main() {
    println!("cargo::rerun-if-changed=templates");
    println!("cargo::rerun-if-changed=static");
}
