//! Has the crate built again when a lesson is added, which the compiler would not notice.

fn main() {
    println!("cargo::rerun-if-changed=course");
}
