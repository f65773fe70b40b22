#!/usr/bin/env bash
# gitlab.sh [OPTION...] [PATH...]: runs plan on a merge request, and keeps its report in one
# comment and in kubecanon-report.md. gitlab-ci.yaml has the job.
set -euo pipefail
# shellcheck source-path=SCRIPTDIR source=common.sh
source "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/common.sh"

: "${CI_MERGE_REQUEST_IID:?run this job only if CI_PIPELINE_SOURCE is merge_request_event}"
WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT
target=$CI_MERGE_REQUEST_TARGET_BRANCH_NAME
# Only a merged results pipeline has the first of each.
base=${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-${CI_MERGE_REQUEST_DIFF_BASE_SHA-}}
commit=${CI_MERGE_REQUEST_SOURCE_BRANCH_SHA:-$CI_COMMIT_SHA}

# The runner clones as root, and the image's user is another.
count=${GIT_CONFIG_COUNT:-0}
export "GIT_CONFIG_KEY_$count=safe.directory" "GIT_CONFIG_VALUE_$count=$PWD"
export GIT_CONFIG_COUNT=$((count + 1))

get_history() {
    local login=("$CI_SERVER_URL" gitlab-ci-token "$CI_JOB_TOKEN")
    if ! fetch_history "${login[@]}"; then
        echo 'The clone is shallow, and its history could not be fetched. Set GIT_DEPTH to "0".'
        return 1
    fi
    # A merge request's pipeline gets no branches, and a fork's own may be stale.
    if ! git_fetch "${login[@]}" "$CI_MERGE_REQUEST_PROJECT_URL.git" "${ALL_REFS[@]}"; then
        git_fetch "${login[@]}" origin "${ALL_REFS[@]}" || return
        echo "The target project may not be read, so other branches and tags are those of the fork."
    fi
    # plan is given a branch and not a commit, since applications that follow it must move.
    [[ -z $base ]] || git update-ref "refs/remotes/origin/$target" "$base"
}

comment() {
    local newest account
    local request=$CI_API_V4_URL/projects/$CI_MERGE_REQUEST_PROJECT_ID/merge_requests/$CI_MERGE_REQUEST_IID
    TOKEN=$GITLAB_TOKEN
    api GET "$request" --output "$WORK/merge.json" || return
    newest=$(jq --raw-output .sha "$WORK/merge.json") || return
    if [[ $newest != "$commit" ]]; then
        echo "The merge request has a newer commit, whose pipeline writes the comment."
        return
    fi
    api GET "$CI_API_V4_URL/user" --output "$WORK/user.json" || return
    account=$(jq --exit-status --raw-output .username "$WORK/user.json") || return
    keep_comment "$account" "$request/notes" PUT "$request/notes"
}

if get_history >"$WORK/log" 2>&1; then
    cat "$WORK/log" >&2
    # Applications name the target project, which in a fork is not origin.
    run_plan kubecanon "$target" --repo "$CI_MERGE_REQUEST_PROJECT_URL=." "$@"
fi
cat "$WORK/log" >&2
write_comment "$(marker_of "$CI_JOB_NAME")" "$commit" >"$WORK/comment.md"
# The merge request may have put a link there.
rm -f kubecanon-report.md
cp "$WORK/comment.md" kubecanon-report.md

if [[ -z ${GITLAB_TOKEN-} ]]; then
    echo "There is no GITLAB_TOKEN, as in a fork. The report is the artifact kubecanon-report.md."
elif ! comment; then
    echo "The comment could not be written. Has GITLAB_TOKEN the scope api?" >&2
    exit 2
fi
status=$(plan_status)
exit $((status == 1 ? 0 : status))
