#!/usr/bin/env bash
# Usage: src/tests/fuzz.sh SECONDS [TARGET...]
#
# Builds the libFuzzer targets under ASan and UBSan, and runs each for SECONDS. A TARGET is the NAME
# of a fuzz_NAME.c, whose seeds are in seeds/NAME beside it; the default is all of them. What a run
# learns stays in build-fuzz/corpus, and an input that fails is kept in build-fuzz/findings.
set -eu
cd "$(dirname "$0")/../.."
seconds=${1:?usage: fuzz.sh SECONDS [TARGET...]}
shift
build=${KUBECANON_FUZZ_BUILD:-build-fuzz}
jobs=$(getconf _NPROCESSORS_ONLN)

if [ $# -eq 0 ]; then
    # shellcheck disable=SC2046 # no name has a space
    set -- $(find src normalizers plugin -name 'fuzz_*.c' | sed 's,.*/fuzz_,,; s,\.c$,,' | sort)
fi

cmake -S . -B "$build" -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS=-O1 \
    -DKUBECANON_TESTS=ON -DKUBECANON_SANITIZE=fuzzer-no-link,address,undefined >/dev/null

cmake --build "$build" --parallel "$jobs" --target "${@/#/fuzz_}" >/dev/null

fuzz() {
    mkdir -p "$build/corpus/$1" "$build/findings"
    log=$build/$1.log
    seeds=$(find src normalizers plugin -path "*/tests/seeds/$1")
    if ! "$build/tests/fuzz_$1" -seed=1 -max_total_time="$seconds" -max_len=4096 -timeout=30 \
        -dict=src/tests/seeds/tokens.dict -artifact_prefix="$build/findings/$1-" \
        "$build/corpus/$1" "$seeds" >"$log" 2>&1; then
        tail -n 60 "$log" >&2
        echo "fuzz_$1 failed; the whole log is $log" >&2
        return 1
    fi
    echo "fuzz_$1: $(grep '^Done' "$log")"
}

status=0
while (($#)); do
    running=()
    for name in "${@:1:jobs}"; do
        fuzz "$name" &
        running+=($!)
        shift
    done
    for process in "${running[@]}"; do
        wait "$process" || status=1
    done
done
exit "$status"
