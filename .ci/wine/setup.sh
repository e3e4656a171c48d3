# shellcheck shell=bash disable=SC2154 # The variables are those of common.sh.
# Builds for Windows' msvc target without Microsoft's SDK, and runs the result under Wine.

mingw=x86_64-w64-mingw32
llvm=$linux_rust/lib/rustlib/x86_64-unknown-linux-gnu/bin
sdk=$cache/sdk
wine=$PWD/.ci/wine
export WINEPREFIX=$cache/wine

# Objects from mingw's gcc link into an msvc program, so it compiles the dependencies' C.
export CC_x86_64_pc_windows_msvc=$mingw-gcc
export AR_x86_64_pc_windows_msvc=$sdk/llvm-lib
export CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_LINKER=rust-lld
export CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS=-Lnative=$sdk/lib
export CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUNNER=$wine/exec

# There is one SDK and one prefix, so runs take turns. Wine's own processes do not get the lock.
mkdir -p "$cache"
exec 9>"$cache/wine.lock"
flock --timeout 1800 9 || fail "another run is using $cache"

# A stand-in for the SDK: mingw's import libraries, Wine's C runtime, and start-up code of our own.
need_sdk() (
  need_packages wine wine64 gcc-mingw-w64-x86-64-win32
  need_foreign_rust
  rm -rf "$sdk"
  mkdir -p "$sdk/lib"
  cd "$sdk" || exit
  for name in advapi32 bcrypt dbghelp kernel32 ntdll ole32 shell32 shlwapi user32 userenv ws2_32; do
    cp "/usr/$mingw/lib/lib$name.a" "lib/$name.lib"
  done
  for name in vcruntime140 ucrtbase; do
    {
      printf 'LIBRARY %s.dll\nEXPORTS\n' "$name"
      "$llvm/llvm-readobj" --coff-exports "/usr/lib/x86_64-linux-gnu/wine/x86_64-windows/$name.dll" |
        awk '$1 == "Name:" && $2 ~ /^[A-Za-z_][A-Za-z0-9_]*$/ { print $2 }'
    } >"$name.def"
    "$llvm/rust-lld" -flavor link /machine:x64 "/def:$name.def" "/out:lib/$name.lib"
  done
  local cc=("$mingw-gcc" -Wall -Wextra -Werror)
  "${cc[@]}" -O0 -c "$wine/runtime.c" "$wine/start.c"
  "${cc[@]}" -O2 -shared -o bcryptprimitives.dll "$wine/random.c" -ladvapi32
  "$mingw-ar" x "$("$mingw-gcc" -print-libgcc-file-name)" _chkstk_ms.o
  "$llvm/llvm-ar" rcs lib/msvcrt.lib runtime.o start.o _chkstk_ms.o
  "$llvm/llvm-ar" rcs lib/legacy_stdio_definitions.lib
  ln -s "$llvm/llvm-ar" llvm-lib
)

wineserver() { timeout 60 /usr/lib/wine/wineserver "$@" </dev/null >/dev/null 2>&1 9>&-; }

# Ends every process of our prefix, and no other.
stop_wine() { if wineserver --kill; then wineserver --wait; fi; }

# Makes a new prefix, so that nothing is left of an earlier run. Wine's services keep the pipes of
# whoever starts them, so they get none.
boot_wine() {
  stop_wine
  rm -rf "$WINEPREFIX"
  mkdir -p "$WINEPREFIX"
  wineserver --persistent=900 &&
    WINE_SECONDS=180 "$wine/exec" wineboot >/dev/null 2>&1 &&
    WINE_SECONDS=60 "$wine/exec" winecfg -v win10 >/dev/null 2>&1
}

# Wine runs until this shell ends. C:\rust is the real Windows toolchain, with lld as its linker.
start_wine() {
  local rust=$cache/windows-rust-$foreign_version c=$WINEPREFIX/drive_c
  need_sdk
  need_conda "$rust" --platform win-64 "rust=$foreign_version"
  trap stop_wine EXIT
  boot_wine || boot_wine || fail "Wine did not start"
  cp "$sdk/bcryptprimitives.dll" "$c/windows/system32/"
  ln -s "$sdk/lib" "$c/sdk"
  ln -s "$rust/Library" "$c/rust"
  ln -f "$c/rust/lib/rustlib/$windows/bin/rust-lld.exe" "$c/rust/bin/link.exe"

  # The tests work offline, with the crates that Linux's cargo has downloaded.
  with_retries cargo fetch --locked --quiet
  mkdir -p "$c/cargo/registry"
  ln -s "${CARGO_HOME:-$HOME/.cargo}"/registry/{index,cache} "$c/cargo/registry/"
}
