name: tftriage
description: Triage issues in a Terraform or OpenTofu provider or module repository, with no server.
branding:
  icon: search
  color: purple

inputs:
  git-dir:
    description: The repository's checkout, made with fetch-depth 0.
    default: ${{ github.workspace }}
  replace-app:
    description: Set to true after uninstalling the tftriage App, to start at once and not a week later.
    default: "false"
  llm-model:
    description: The model that gives a second opinion. Without one, none is asked.
  llm-url:
    description: The model's OpenAI-compatible endpoint.
  llm-api-key:
    description: The key for that endpoint. Pass a secret.

outputs:
  class:
    description: The ID of the issue's bug class, or empty.
    value: ${{ steps.triage.outputs.class }}
  labels:
    description: The suggested labels, as a JSON array.
    value: ${{ steps.triage.outputs.labels }}
  duplicate:
    description: The number of the issue that this one is likely a duplicate of, or empty.
    value: ${{ steps.triage.outputs.duplicate }}
  fix:
    description: The number of the pull request that may have fixed it, or empty.
    value: ${{ steps.triage.outputs.fix }}

runs:
  using: composite
  steps:
    - name: Download the release
      id: release
      shell: bash
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
      run: bash "$GITHUB_ACTION_PATH/scripts/download-release.sh" "$RUNNER_TEMP/tftriage-bin"

    - name: Set up Go
      if: steps.release.outputs.downloaded != 'true'
      uses: actions/setup-go@v7
      with:
        go-version: 1.26.x
        cache: false

    - name: Build
      if: steps.release.outputs.downloaded != 'true'
      shell: bash
      env:
        CGO_ENABLED: "0"
        GOWORK: "off"
      # The same source gives the same binary, which can then use the cached index.
      run: go -C "$GITHUB_ACTION_PATH" build -trimpath -buildvcs=false -o "$RUNNER_TEMP/tftriage-bin/tftriage" ./cmd/bot

    - name: Restore the cache
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/tftriage-cache
        key: tftriage-cache-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: tftriage-cache-

    - name: Triage
      id: triage
      shell: bash
      env:
        # No other token will do: the Action knows its own comments by this one's login.
        GITHUB_TOKEN: ${{ github.token }}
        CHECKOUT: ${{ inputs.git-dir }}
        REPLACE_APP: ${{ inputs.replace-app }}
        TFTRIAGE_LLM_MODEL: ${{ inputs.llm-model }}
        TFTRIAGE_LLM_URL: ${{ inputs.llm-url }}
        TFTRIAGE_LLM_API_KEY: ${{ inputs.llm-api-key }}
      run: |
        "$RUNNER_TEMP/tftriage-bin/tftriage" action --git-dir="$CHECKOUT" --replace-app="$REPLACE_APP"

    # GitHub refuses a save from a run on an issue. A run that failed may still have made progress.
    - name: Save the cache
      if: ${{ !cancelled() && steps.triage.outputs.save-cache == 'true' }}
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/tftriage-cache
        key: tftriage-cache-${{ github.run_id }}-${{ github.run_attempt }}
