# What the steps of .ci/run need. Each function installs what is missing, and is quick otherwise.

wasm=wasm32-unknown-unknown
arm64=aarch64-unknown-linux-gnu
arm32=armv7-unknown-linux-gnueabihf
thumb=thumbv7m-none-eabi
windows=x86_64-pc-windows-gnu

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

need_packages() {
    dpkg --status "$@" >/dev/null 2>&1 && return
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

# The C libraries that load ARM cores under qemu. Debian has musl for ARM only as an ARM package.
need_arm_c_libraries() {
    dpkg --print-foreign-architectures | grep -qx armhf || as_root dpkg --add-architecture armhf
    need_packages libc6-dev-arm64-cross libc6-dev-armhf-cross musl:armhf
}

# Some tests take a release out of the history.
need_history() {
    [ "$(git rev-parse --is-shallow-repository)" = false ] || git fetch --quiet --unshallow
}

need_node_modules() {
    command -v node >/dev/null || need_packages nodejs
    command -v npm >/dev/null || need_packages npm
    [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund
}

# need_from_conda PROGRAM VERSION PACKAGE... puts a program from conda-forge on the path.
need_from_conda() {
    local program=$1 version=$2
    shift 2
    local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/dropfit-ci/$program-$version
    [ -x "$prefix/bin/$program" ] ||
        micromamba create -y -q -p "$prefix" -c conda-forge "${@/%/=$version}"
    export PATH=$prefix/bin:$PATH
}

need_cargo_deny() {
    command -v cargo-deny >/dev/null || need_from_conda cargo-deny 0.19.0 cargo-deny
}

has_target() {
    [ -d "$(rustc --print target-libdir --target "$1")" ]
}

# Runs rustup, unless the Rust in use is not one of its toolchains.
try_rustup() {
    [ -f "$(rustc --print sysroot)/lib/rustlib/multirust-config.toml" ] && timeout 60 rustup "$@"
}

add_target() {
    has_target "$1" || try_rustup target add "$1"
}

# A whole toolchain, for where rustup cannot add to its own. It is the oldest that we support.
need_conda_rust() {
    need_from_conda rustc 1.94.0 rust rust-std-$wasm rust-std-$arm64
}

# Rust with its targets for the web and for ARM. Every step that compiles asks for this, so that
# all use one toolchain and share what it has compiled.
need_toolchain() {
    { add_target $wasm && add_target $arm64 && add_target $arm32; } || need_conda_rust
    rustc --version
}

has_rust_src() {
    [ -f "$(rustc --print sysroot)/lib/rustlib/src/rust/library/Cargo.lock" ]
}

# The standard library's sources. It follows need_toolchain, as do those below.
need_rust_src() {
    has_rust_src || try_rustup component add rust-src || true
    has_rust_src && return
    need_conda_rust
    has_rust_src || micromamba install -y -q -p "$(rustc --print sysroot)" -c conda-forge rust-src=1.94.0
}

# A target that conda-forge lacks, as far as `no_std` code needs it. Without rustup, its `core` is
# built once, and put where rustup would.
need_no_std_target() {
    add_target "$1" && return
    need_rust_src
    has_target "$1" && return
    local crate=$scratch/$1 libraries
    libraries=$(rustc --print target-libdir --target "$1")
    cargo new --quiet --lib --vcs none --name empty "$crate"
    echo '#![no_std]' >"$crate/src/lib.rs"
    RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Cembed-bitcode=yes cargo build --release -Zbuild-std=core \
        --manifest-path "$crate/Cargo.toml" --target "$1" --target-dir "$crate/target"
    mkdir -p "$libraries"
    find "$crate/target/$1" \( -name '*.rlib' -o -name '*.rmeta' \) ! -name 'libempty*' \
        -exec cp -t "$libraries" {} +
}

# The example ROM builds its own standard library, and the example firmware does not.
need_firmware_targets() {
    need_rust_src
    need_no_std_target $thumb
}

need_windows_target() {
    add_target $windows && return
    echo "$(command -v rustc) lacks $windows. Only rustup has it: conda-forge has MSVC's alone." >&2
    return 1
}
