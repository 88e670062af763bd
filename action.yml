name: chargeonce
description: Fail a pull request that adds a way to charge a customer twice through Stripe.
branding:
  icon: credit-card
  color: purple

inputs:
  working-directory:
    description: The folder of the Go module or workspace.
    default: .
  packages:
    description: Package patterns, separated by spaces or line breaks.
    default: ./...
  base:
    description: >-
      Report only what is new since the merge base with this revision. "auto"
      is the target of a pull request or merge queue, and "none" on any other
      event. "none" reports everything.
    default: auto
  baseline:
    description: A baseline file, relative to working-directory.
    default: ""
  config:
    description: A configuration file, relative to working-directory, in place of the nearest .chargeonce.yml.
    default: ""
  tags:
    description: Build tags, separated by commas.
    default: ""
  fail-on:
    description: The lowest severity that fails the step (error or warning), or never.
    default: error
  sarif-file:
    description: Also write the findings as SARIF to this file, relative to working-directory.
    default: ""

runs:
  using: composite
  steps:
    # Inputs reach the script only through the environment, so none is ever code.
    - name: Run chargeonce
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/.github/action/check.sh"
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_PACKAGES: ${{ inputs.packages }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_TAGS: ${{ inputs.tags }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        MERGE_GROUP_BASE: ${{ github.event.merge_group.base_sha }}
