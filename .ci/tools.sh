# shellcheck shell=bash
# What the scripts beside this one share. Tools that are missing are installed under target/tools.

tools=$PWD/target/tools
export PATH=$PATH:$HOME/.cargo/bin:$tools/bin:$tools/python/bin

need_cargo_fuzz() {
    command -v cargo-fuzz >/dev/null || cargo install cargo-fuzz --locked --debug --root "$tools"
}

need_rust_component() {
    cargo "$1" --version >/dev/null 2>&1 || rustup component add "$2"
}

need_python_tools() {
    if ! cmp -s .ci/requirements.txt "$tools/python/requirements.txt"; then
        python3 -m venv "$tools/python"
        "$tools/python/bin/pip" install --quiet --disable-pip-version-check -r .ci/requirements.txt
        cp .ci/requirements.txt "$tools/python/"
    fi
    PATH=$tools/python/bin:$PATH
}

# The folders of inputs that a fuzz target starts from.
seeds_of() {
    case $1 in
        differential | roundtrip) echo corpus/seeds ;;
        source) echo corpus/regressions corpus/programs ;;
        formats) echo fuzz/formats harness/src/target/profiles ;;
    esac
}
