#!/usr/bin/env bash
# write.sh KUBECANON OUTPUT: makes the man page from the program's help, so the two can't disagree.
set -euo pipefail
kubecanon=$1
here=$(dirname "$0")
version=$("$kubecanon" --version)

# Turns help into roff, less the tables whose titles match the argument.
roff() {
    awk -v omitted="$1" -f "$here/help.awk"
}

commands() {
    local name names
    names=$("$kubecanon" --help | awk '!/^ / { listing = /^Commands:/; next } listing { print $1 }')
    for name in $names; do
        "$kubecanon" help "$name" | roff '^Options of every command'
    done
}

while IFS= read -r line; do
    case $line in
    '.\"'*) ;;
    @OVERVIEW@) "$kubecanon" --help | sed 1,2d | roff '^$' ;;
    @COMMANDS@) commands ;;
    *) printf '%s\n' "${line/@VERSION@/$version}" ;;
    esac
done <"$here/kubecanon.1.in" >"$2"
