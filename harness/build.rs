//! Without an rpath the binary would load whichever libpython the system finds first.

fn main() {
    pyo3_build_config::add_libpython_rpath_link_args();
    // The older kind of rpath comes before `LD_LIBRARY_PATH`, where another libpython may be.
    println!("cargo::rustc-link-arg=-Wl,--disable-new-dtags");
}
