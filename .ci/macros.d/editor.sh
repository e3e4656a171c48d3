# shellcheck shell=bash
# Shows the project in this folder to rust-analyzer, with no settings.

check_editor() {
  # Debian's analyser and library source, with the project's own compiler.
  local analyzer=/usr/bin/rust-analyzer report
  RUST_SRC_PATH=$(realpath /usr/lib/rustlib/src/rust/library)
  export RUST_SRC_PATH

  # The one mistake shows that the analyser expands the macros, and that it can report.
  printf '#[aoc_runner_derive::aoc(day26, part1)]\nfn late(input: &str) -> &str { input }\n' >>src/lib.rs
  report=$("$analyzer" diagnostics . 2>&1 | tr '\r\b' '\n' | grep -F ' from LineCol ' || true)
  [[ $(wc -l <<<"$report") == 1 && $report == *'start with a day'* ]] ||
    fail "rust-analyzer should report the bad day alone, and reports: $report"

  # A half-typed body, in a function whose signature the macro rewrites.
  printf '#[aoc_runner_derive::aoc(day9, part1)]\nfn half(#[raw] input: &str, #[param(1)] n: u8) -> u8 {\ninput.\n}\n' >>src/lib.rs
  completes "$analyzer" $(($(wc -l <src/lib.rs) - 2)) 6 split_whitespace
}

# completes ANALYZER LINE COLUMN NAME: fails unless NAME is offered at that place in src/lib.rs.
completes() {
  local reply has_asked=
  coproc server { exec timeout 150 "$1" 2>/dev/null; }
  send() { printf 'Content-Length: %d\r\n\r\n{"jsonrpc":"2.0",%s}' $((${#1} + 18)) "$1" >&"${server[1]}"; }
  receive() {
    local length
    read -r _ length <&"${server[0]}" && read -r _ <&"${server[0]}" &&
      LC_ALL=C read -rN "${length%$'\r'}" reply <&"${server[0]}"
  }
  local place="\"textDocument\":{\"uri\":\"file://$PWD/src/lib.rs\"},\"position\":{\"line\":$2,\"character\":$3}"
  send "\"id\":1,\"method\":\"initialize\",\"params\":{\"rootUri\":\"file://$PWD\",\"capabilities\":{\"experimental\":{\"serverStatusNotification\":true}}}"
  receive
  send '"method":"initialized","params":{}'
  while receive; do
    # Until the analyser is at rest, it may not have loaded the macros.
    if [[ -z $has_asked && $reply == *'"quiescent":true'* ]] || [[ $reply == *'"id":2,"error"'* ]]; then
      has_asked=yes
      send "\"id\":2,\"method\":\"textDocument/completion\",\"params\":{$place}"
    elif [[ $reply == *'"id":2,"result"'* ]]; then
      break
    fi
  done
  send '"method":"exit"'
  [[ $reply == *"\"label\":\"$4"* ]] || fail "rust-analyzer does not offer $4: ${reply:0:300}"
}
