#!/usr/bin/env bash
# github.sh prepare|build|plan|report: the steps of action.yml.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$here/../..
# shellcheck source-path=SCRIPTDIR source=common.sh
source "$here/common.sh"

event() {
    jq --raw-output "$1 // empty" "$GITHUB_EVENT_PATH"
}

# A fork that was deleted has no name.
is_from_fork() {
    [[ $(event .pull_request.number) &&
    $(event .pull_request.head.repo.full_name) != "$GITHUB_REPOSITORY" ]]
}

# On a push to the default branch that is the branch itself: nothing changes, and the caches fill.
base_branch() {
    local ref
    ref=$(event '.pull_request.base.ref // .merge_group.base_ref // .repository.default_branch')
    echo "${ref#refs/heads/}"
}

output() {
    printf '%s\n' "$@" >>"$GITHUB_OUTPUT"
}

# The runner obeys commands anywhere in a step's output, unless it is told to stop.
show_log() {
    local word
    word=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
    printf '::stop-commands::%s\n' "$word"
    cat "$WORK/log"
    printf '\n::%s::\n' "$word"
}

# Ends the step, and leaves the reason for the comment.
give_up() {
    echo "$1" >>"$WORK/log"
    show_log
    exit 1
}

# Covers all that goes into the program, and the system whose libraries it loads.
source_digest() (
    cd "$root"
    {
        uname -m
        cat /etc/os-release
        find CMakeLists.txt dev src normalizers plugin -name tests -prune -o -type f -print0 |
            LC_ALL=C sort -z | xargs -0 sha256sum
    } | sha256sum | cut -c 1-32
)

step_prepare() {
    local tool head source
    if [[ $RUNNER_OS != Linux ]]; then
        echo "::error::kubecanon's Action needs a Linux runner, such as ubuntu-latest."
        exit 1
    fi
    for tool in git curl jq; do
        command -v "$tool" >/dev/null && continue
        echo "::error::This runner lacks $tool. Install it in an earlier step."
        exit 1
    done
    WORK=$(mktemp -d "$RUNNER_TEMP/kubecanon.XXXXXX")
    source=$(source_digest)
    output "work=$WORK" "source=$source" "bin=$RUNNER_TEMP/kubecanon-$source" \
        "cache=${XDG_CACHE_HOME:-$HOME/.cache}/kubecanon"

    # One commit of a fork could plant a program or a result for the next to pass by. Under an
    # event such as pull_request_target, what a run saves would reach every branch.
    if ! is_from_fork; then
        output restores=true
        [[ ! $GITHUB_EVENT_NAME =~ ^(pull_request|push)$ ]] || output saves=true
    fi

    git rev-parse --verify --quiet HEAD >/dev/null 2>"$WORK/log" ||
        give_up "There is no checkout here. Run actions/checkout first."
    fetch_history "$GITHUB_SERVER_URL" x-access-token "$TOKEN" >>"$WORK/log" 2>&1 ||
        give_up "The clone is shallow, and its history could not be fetched. Give actions/checkout \`fetch-depth: 0\`."
    # Under pull_request_target the checkout is the base, in which nothing would ever change.
    head=$(event .pull_request.head.sha)
    [[ -z $head ]] || git merge-base --is-ancestor "$head" HEAD 2>/dev/null ||
        give_up "The checkout lacks the pull request's last commit. Run on \`pull_request\`, and give actions/checkout no \`ref\`."
}

# A restored program may not start, if this runner lacks a library. ./dev installs those too.
step_build() {
    local tool
    if ! "$BIN/kubecanon" --version 2>/dev/null; then
        # With CI set, a newer compiler's warning would be an error.
        env -u CI -u SANITIZE "$root/dev" run --version >"$WORK/log" 2>&1 ||
            give_up "kubecanon could not be built."
        install -D "$root/build/kubecanon" "$BIN/kubecanon"
    fi
    echo "$BIN" >>"$GITHUB_PATH"
    for tool in helm kustomize; do
        command -v "$tool" >/dev/null ||
            echo "::warning::This runner lacks $tool. If the repository uses it, install it in an earlier step."
    done
}

step_plan() {
    local words=() changed=false routine=false
    # xargs splits at spaces and honours quotes, but expands nothing.
    xargs -r printf '%s\0' <<<"$ARGS"$'\n'"$PATHS" >"$WORK/words" 2>"$WORK/log" ||
        give_up "The input \`args\` or \`paths\` has a quote that is not closed."
    mapfile -d '' words <"$WORK/words"
    [[ -z $FAIL_ON ]] || words+=(--fail-on "${FAIL_ON//[[:space:]]/}")
    # A runner of one's own keeps its home from job to job.
    ! is_from_fork || words+=(--no-cache)
    KUBECANON_CACHE_MB=${KUBECANON_CACHE_MB:-500} \
        run_plan "$BIN/kubecanon" "$(base_branch)" --title "kubecanon${NAME:+: $NAME}" "${words[@]}"
    show_log

    # After an error, nothing shows that there is no change.
    [[ $(plan_status) == 0 ]] || changed=true
    [[ $(plan_status) != 1 ]] || ! report_says routine || routine=true
    output "status=$(plan_status)" "changed=$changed" "routine=$routine"
    [[ ! -s $WORK/report.json ]] || output "json=$WORK/report.json"
}

comment() {
    local newest account repository=$GITHUB_API_URL/repos/$GITHUB_REPOSITORY
    api GET "$repository/pulls/$1" --output "$WORK/pull.json" || return
    newest=$(jq --raw-output .head.sha "$WORK/pull.json") || return
    if [[ $newest != "$2" ]]; then
        echo "The pull request has a newer commit, whose run writes the comment."
        return
    fi
    # GET /user refuses a workflow's token.
    account=$(api POST "$GITHUB_GRAPHQL_URL" --data '{"query": "{viewer {login}}"}' |
        jq --exit-status --raw-output .data.viewer.login) || return
    keep_comment "$account" "$repository/issues/$1/comments" PATCH "$repository/issues/comments"
}

step_report() {
    local number commit failed=0
    number=$(event .pull_request.number)
    commit=$(event .pull_request.head.sha)
    write_comment "$(marker_of "$NAME" "$PATHS")" "${commit:-$GITHUB_SHA}" >"$WORK/comment.md"
    cat "$WORK/comment.md" >>"$GITHUB_STEP_SUMMARY"
    if is_from_fork && [[ $GITHUB_EVENT_NAME != pull_request_target ]]; then
        echo "::notice::A fork may not comment. The report is in the job's summary."
    elif [[ $number ]] && ! comment "$number" "$commit"; then
        echo "::error::The comment could not be written. Has the job the permission \`pull-requests: write\`? The report is in the job's summary."
        failed=1
    fi
    case $(plan_status) in
    0 | 1) exit "$failed" ;;
    3) echo "::error::The change has a class that fail-on names. The job's summary has the report." ;;
    *) echo "::error::kubecanon failed, or the change breaks an application. The job's summary says why." ;;
    esac
    exit 1
}

"step_$1"
