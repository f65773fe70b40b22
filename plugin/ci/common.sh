# shellcheck shell=bash
# What the GitHub and the GitLab job share. Each sets WORK, a folder for the files of one run, and
# TOKEN where it talks to its site. A pull request chooses much of the text that passes through
# here, so text only ever travels in files and quoted arguments.

PAGE_SIZE=100
MOST_ERROR_BYTES=8000

# git_fetch SERVER USER PASSWORD ARG...
# git asks for the password only if SERVER wants one, and no command line or file holds it.
git_fetch() {
    # shellcheck disable=SC2016 # git's shell expands these
    local helper='!f() { echo "username=$FETCH_USER"; echo "password=$FETCH_PASSWORD"; }; f'
    FETCH_USER=$2 FETCH_PASSWORD=$3 GIT_TERMINAL_PROMPT=0 \
        git -c credential.helper= -c "credential.$1.helper=$helper" \
        fetch --quiet --force --prune --no-recurse-submodules "${@:4}"
}

# Applications may pin any branch, tag or commit, so plan needs them all.
ALL_REFS=('refs/heads/*:refs/remotes/origin/*' 'refs/tags/*:refs/tags/*')

# fetch_history SERVER USER PASSWORD
fetch_history() {
    [[ $(git rev-parse --is-shallow-repository) == true ]] || return 0
    # HEAD may be a merge commit that lies on no branch.
    git_fetch "$@" --unshallow origin "${ALL_REFS[@]}" "$(git rev-parse HEAD)"
}

# run_plan PROGRAM BRANCH ARG...
# Compares HEAD with its merge base with origin's BRANCH, whatever else lies in the work tree.
run_plan() {
    local status=0
    (
        unset TOKEN GITHUB_TOKEN GH_TOKEN GH_ENTERPRISE_TOKEN GITLAB_TOKEN "${!ACTIONS_@}" \
            GITHUB_ENV GITHUB_OUTPUT GITHUB_PATH GITHUB_STATE GITHUB_STEP_SUMMARY \
            CI_JOB_TOKEN CI_REPOSITORY_URL CI_REGISTRY_PASSWORD CI_DEPLOY_PASSWORD \
            CI_DEPENDENCY_PROXY_PASSWORD
        exec "$1" plan --base "refs/remotes/origin/$2" --rev HEAD "${@:3}" \
            --output markdown --json-out "$WORK/report.json"
    ) </dev/null >"$WORK/report.md" 2>"$WORK/log" || status=$?
    # A crash, or an option such as --help, must not pass for a result.
    if ((status > 3)) || [[ $status != 2 && ! -s $WORK/report.json ]]; then
        echo "plan ended with status $status, and gave no report" >>"$WORK/log"
        rm -f "$WORK/report.json"
        status=2
    fi
    echo "$status" >"$WORK/status"
}

# A run that never came to plan has failed.
plan_status() {
    cat "$WORK/status" 2>/dev/null || echo 2
}

report_says() {
    jq --exit-status ".$1 == true" "$WORK/report.json" >/dev/null 2>&1
}

# marker_of WORD...: the first line of a comment, by which a job with these settings finds it again.
marker_of() {
    echo "<!-- kubecanon $(printf '%s\0' "$@" | sha256sum | cut -c 1-16) -->"
}

# write_comment MARKER COMMIT
# plan cuts its Markdown to fit a comment, and leaves room for the marker and one more line.
write_comment() {
    local status
    status=$(plan_status)
    echo "$1"
    if ((status == 2)) && ! report_says incomplete; then
        printf '### kubecanon\n\n**Failed: nothing is known about this change.**\n\n'
        # Indented lines are code, whatever they hold.
        tail -c "$MOST_ERROR_BYTES" "$WORK/log" | tr '\r' ' ' | sed 's/^/    /'
    else
        # GitLab would run a line that starts with a slash as a quick action.
        sed 's|^/| /|' "$WORK/report.md"
    fi
    printf '\n\nAs of %s.' "$2"
    ((status != 2)) || printf ' **The check fails on an error.**'
    ((status != 3)) || printf ' **The check fails on what is at stake.**'
    echo
}

# api METHOD URL [CURL_OPTION...]
api() {
    # A POST that timed out may have worked, so only the other requests are repeated.
    local retries=3
    [[ $1 != POST ]] || retries=0
    curl --disable --silent --show-error --fail --globoff --max-time 60 --retry "$retries" \
        --request "$1" --header 'Content-Type: application/json' \
        --header @<(echo "Authorization: Bearer $TOKEN") "${@:3}" --url "$2"
}

# find_comment URL ACCOUNT: prints the id of that account's first comment with our marker, if any.
# Anyone can write the marker, so it is not enough.
find_comment() {
    local page id
    for ((page = 1; ; page++)); do
        api GET "$1?per_page=$PAGE_SIZE&page=$page" --output "$WORK/page.json" || return
        id=$(jq --arg account "$2" --arg marker "$(head -n 1 "$WORK/comment.md")" '
            first(.[] | select((.user.login // .author.username) == $account)
                      | select(.body | startswith($marker)) | .id | numbers)
        ' "$WORK/page.json") || return
        [[ -z $id && $(jq length "$WORK/page.json") == "$PAGE_SIZE" ]] || break
    done
    echo "$id"
}

# keep_comment ACCOUNT LIST_URL EDIT_METHOD EDIT_URL: posts comment.md, or updates its earlier self.
keep_comment() {
    local id method=POST url=$2
    id=$(find_comment "$2" "$1") || return
    [[ -z $id ]] || method=$3 url=$4/$id
    jq --raw-input --slurp '{body: .}' "$WORK/comment.md" >"$WORK/request.json" &&
        api "$method" "$url" --data-binary "@$WORK/request.json" --output /dev/null
}
