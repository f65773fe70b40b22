#!/usr/bin/env bash
# write.sh KUBECANON OUTPUT: makes the man page from the program's help, so the two can't disagree.
set -euo pipefail
kubecanon=$1
here=$(dirname "$0")
version=$("$kubecanon" --version)

roff() {
    awk -f "$here/help.awk"
}

# commands PROGRAM: the help of each command in the first table of PROGRAM's overview.
commands() {
    local name names
    names=$("$1" --help | awk '/^  / && !ended { print $1; begun = 1; next } begun { ended = 1 }')
    for name in $names; do
        "$1" help "$name" | roff
    done
}

while IFS= read -r line; do
    case $line in
    '.\"'*) ;;
    @OVERVIEW@) "$kubecanon" --help | sed 1,2d | roff ;;
    @COMMANDS@) commands "$kubecanon" ;;
    @CLUSTER_COMMANDS@) commands "$(dirname "$kubecanon")/kubectl-canon" ;;
    *) printf '%s\n' "${line/@VERSION@/$version}" ;;
    esac
done <"$here/kubecanon.1.in" >"$2"
