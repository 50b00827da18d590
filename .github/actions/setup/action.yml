name: Set up
description: Installs Rust and the CPython to embed, and restores what was built with them

inputs:
  python:
    description: The version of CPython
    required: true

runs:
  using: composite
  steps:
    - uses: actions/setup-python@v6
      id: python
      with:
        python-version: ${{ inputs.python }}
    - shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        echo "PYO3_PYTHON=$PYTHON" >> "$GITHUB_ENV"
        rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt
        rustup default 1.95
    - uses: Swatinem/rust-cache@v2
      with:
        key: ${{ steps.python.outputs.python-version }}
        workspaces: |
          .
          fuzz
