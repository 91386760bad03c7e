name: Set up
description: Installs Rust, Node.js, the page's packages and, on Linux, the system's.

runs:
  using: composite
  steps:
    - uses: dtolnay/rust-toolchain@1.95.0
    - uses: actions/setup-node@v7
      with:
        node-version: 24
    - if: runner.os == 'Linux'
      run: scripts/install-packages build
      shell: bash
    - run: npm --prefix ui ci --no-audit --no-fund
      shell: bash
