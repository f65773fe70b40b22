name: kubecanon plan
description: Keeps one comment on a pull request, with what merging it would change in the clusters.

inputs:
  paths:
    description: What to render. By default the targets of .kubecanon.yaml, or else what plan finds.
  fail-on:
    description: The classes of change that fail the job, such as destroy,refuse.
  args:
    description: More options for plan. Quotes group words, and nothing is expanded.
  name:
    description: Tells this comment from another job's, and stands in its title.
  working-directory:
    description: The checkout.
    default: .
  token:
    description: Reads the history and writes the comment. It never reaches plan.
    default: ${{ github.token }}

outputs:
  status:
    description: The exit status of plan.
    value: ${{ steps.plan.outputs.status }}
  changed:
    description: Whether anything changes, true or false.
    value: ${{ steps.plan.outputs.changed }}
  routine:
    description: Whether the change only bumps versions and passed, true or false.
    value: ${{ steps.plan.outputs.routine }}
  json:
    description: The path of the JSON report.
    value: ${{ steps.plan.outputs.json }}

# No `run` holds an expression, since the runner would paste its value into the script.
runs:
  using: composite
  steps:
  - name: Get the history
    id: prepare
    shell: bash
    working-directory: ${{ inputs.working-directory }}
    env:
      TOKEN: ${{ inputs.token }}
    run: '"$GITHUB_ACTION_PATH/github.sh" prepare'

  - name: Restore kubecanon
    id: program
    if: steps.prepare.outputs.restores == 'true'
    uses: actions/cache/restore@v5
    with:
      path: ${{ steps.prepare.outputs.bin }}
      key: kubecanon-program-${{ steps.prepare.outputs.source }}

  - name: Build kubecanon
    shell: bash
    env:
      WORK: ${{ steps.prepare.outputs.work }}
      BIN: ${{ steps.prepare.outputs.bin }}
    run: '"$GITHUB_ACTION_PATH/github.sh" build'

  - name: Save kubecanon
    if: steps.prepare.outputs.saves == 'true' && steps.program.outputs.cache-hit != 'true'
    uses: actions/cache/save@v5
    with:
      path: ${{ steps.prepare.outputs.bin }}
      key: kubecanon-program-${{ steps.prepare.outputs.source }}

  # Downloads stay out of the cache. They may have taken credentials that its readers lack.
  - name: Restore rendered results
    id: results
    if: steps.prepare.outputs.restores == 'true'
    uses: actions/cache/restore@v5
    with:
      path: |
        ${{ steps.prepare.outputs.cache }}/results
        ${{ steps.prepare.outputs.cache }}/growth
      key: kubecanon-results-${{ steps.prepare.outputs.source }}-${{ github.sha }}
      restore-keys: kubecanon-results-${{ steps.prepare.outputs.source }}-

  - name: Plan
    id: plan
    shell: bash
    working-directory: ${{ inputs.working-directory }}
    env:
      WORK: ${{ steps.prepare.outputs.work }}
      BIN: ${{ steps.prepare.outputs.bin }}
      NAME: ${{ inputs.name }}
      PATHS: ${{ inputs.paths }}
      ARGS: ${{ inputs.args }}
      FAIL_ON: ${{ inputs.fail-on }}
    run: '"$GITHUB_ACTION_PATH/github.sh" plan'

  - name: Save rendered results
    if: steps.prepare.outputs.saves == 'true' && steps.results.outputs.cache-hit != 'true'
    uses: actions/cache/save@v5
    with:
      path: |
        ${{ steps.prepare.outputs.cache }}/results
        ${{ steps.prepare.outputs.cache }}/growth
      key: kubecanon-results-${{ steps.prepare.outputs.source }}-${{ github.sha }}

  # It runs after a failure too, so that no earlier comment is taken for this commit's.
  - name: Report
    if: ${{ !cancelled() && steps.prepare.outputs.work != '' }}
    shell: bash
    env:
      WORK: ${{ steps.prepare.outputs.work }}
      NAME: ${{ inputs.name }}
      PATHS: ${{ inputs.paths }}
      TOKEN: ${{ inputs.token }}
    run: '"$GITHUB_ACTION_PATH/github.sh" report'
