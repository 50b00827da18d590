//! Without an rpath the binaries would load whichever libpython the system finds first.

fn main() {
    pyo3_build_config::add_libpython_rpath_link_args();
}
