//! Gives the Windows program its icon and manifest.

fn main() {
    // Cargo does not see that the macros which embed and check the messages read these files.
    println!("cargo::rerun-if-changed=assets/i18n");
    println!("cargo::rerun-if-changed=assets/icon.ico");
    println!("cargo::rerun-if-changed=assets/windows.manifest");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let mut resources = winresource::WindowsResource::new();
        resources.set_icon("assets/icon.ico").set_manifest_file("assets/windows.manifest");
        resources.set("ProductName", "Gridling").set("FileDescription", "Gridling");
        // A type check from another system has no resource compiler, and needs none.
        if let Err(error) = resources.compile() {
            println!("cargo::warning=The program gets no icon or manifest: {error}");
        }
    }
}
