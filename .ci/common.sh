# shellcheck shell=bash
# What the steps share: the cache, Debian's packages, and the toolchain for other platforms.

cache=${SLEIGH_CI_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/aoc-sleigh-ci}

# The newest Rust that conda-forge offers for both Linux and Windows.
foreign_version=1.93.1
linux_rust=$cache/linux-rust-$foreign_version

windows=x86_64-pc-windows-msvc
apple=aarch64-apple-darwin
arm=aarch64-unknown-linux-gnu

fail() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

# For downloads, whose failure says nothing about the change under test.
with_retries() {
  "$@" || { sleep 10 && "$@"; } || { sleep 30 && "$@"; }
}

# Installs those of the Debian packages that are missing.
need_packages() {
  local package missing=()
  for package; do
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  # Two lanes of steps take turns. apt would wait for only some of its own locks.
  mkdir -p "$cache"
  apt=(flock --close "$cache/apt.lock" "${apt[@]}")
  with_retries "${apt[@]}" update
  with_retries "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null
}

# need_conda FOLDER ARGUMENT…: installs from conda-forge, unless FOLDER holds just that already.
need_conda() {
  local folder=$1
  shift
  [[ $(cat "$folder/.installed" 2>/dev/null) != "$*" ]] || return 0
  command -v micromamba >/dev/null || fail "this step needs micromamba on the PATH"
  rm -rf "$folder"
  mkdir -p "$cache"
  with_retries flock --close "$cache/conda.lock" timeout 600 micromamba create --yes --quiet --root-prefix "$cache/mamba" \
    --prefix "$folder" --override-channels --channel conda-forge "$@"
  echo "$*" >"$folder/.installed"
}

need_foreign_rust() {
  local target libraries=()
  for target in x86_64-unknown-linux-gnu "$windows" "$apple" "$arm"; do
    libraries+=("rust-std-$target=$foreign_version")
  done
  need_conda "$linux_rust" --no-deps "rust=$foreign_version" "${libraries[@]}"
}

# cross COMMAND TARGET ARGUMENT…: runs cargo for another platform. Dependencies stay built in the cache.
cross() {
  local command=$1 target=$2
  shift 2
  local cargo=(env "PATH=$linux_rust/bin:$PATH" "CARGO_TARGET_DIR=$cache/target"
    CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false cargo)
  # Cargo goes by times, and would take another checkout's newer build for this one's.
  local owner=$cache/target/checkout-for-$target
  if [[ $(cat "$owner" 2>/dev/null) != "$PWD" ]]; then
    "${cargo[@]}" clean --quiet --workspace --target "$target"
    mkdir -p "$cache/target"
    echo "$PWD" >"$owner"
  fi
  "${cargo[@]}" "$command" --locked --target "$target" "$@"
}
