//! The `gridling` program.

fn main() -> std::process::ExitCode {
    gridling::cli::main()
}
