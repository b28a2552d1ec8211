//! The `gridling` program.

fn main() {}
