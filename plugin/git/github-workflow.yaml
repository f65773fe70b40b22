# Posts what a pull request changes in the manifests. Copy it to .github/workflows/.
name: manifests
on: pull_request
permissions:
  contents: read
  pull-requests: write
env:
  MANIFESTS: manifests
jobs:
  report:
    runs-on: ubuntu-latest
    steps:
    - uses: actions/checkout@v4
      with:
        fetch-depth: 2 # the merge commit, whose first parent is the target branch

    - name: Install kubecanon
      shell: bash
      env:
        TARBALL: ${{ vars.KUBECANON_TARBALL_URL }}
      run: |
        curl -fsSL "$TARBALL" | tar -xz -C "$RUNNER_TEMP" --strip-components=1
        echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"

    - name: Compare
      shell: bash
      run: |
        git worktree add --detach "$RUNNER_TEMP/base" HEAD^
        old=$RUNNER_TEMP/base/$MANIFESTS
        mkdir -p "$old" "$MANIFESTS" # the pull request may add or remove the folder
        # Status 1 is a difference. Status 2 is an error, and fails the job.
        kubecanon diff --by-dir -o markdown "$old" "$MANIFESTS" > "$RUNNER_TEMP/report.md" || [ $? -eq 1 ]
        cat "$RUNNER_TEMP/report.md" >> "$GITHUB_STEP_SUMMARY"

    # A fork's token may not comment, so there the job's summary has to do.
    - name: Comment
      if: github.event.pull_request.head.repo.full_name == github.repository
      shell: bash
      env:
        GH_TOKEN: ${{ github.token }}
        NUMBER: ${{ github.event.pull_request.number }}
      run: gh pr comment "$NUMBER" --edit-last --create-if-none --body-file "$RUNNER_TEMP/report.md"
