# Copy this file to .github/workflows/tftriage.yml. docs/action.md explains it.
name: Triage

on:
  issues:
    types: [opened, edited, reopened, unlocked]
  issue_comment:
    types: [created, edited]
  # These three refresh the cache. The last two also post the weekly digest when it is due.
  push:
    branches: [main, master]
    paths: [.github/workflows/tftriage.yml, .github/triage.yml]
  # GitHub disables this workflow in a public repository after 60 days without activity.
  schedule:
    - cron: "17 */6 * * *"
  workflow_dispatch:

permissions: {}

jobs:
  triage:
    # Only a command, or the reporter's own comment, can change anything.
    if: >-
      github.event_name != 'issue_comment' || (!github.event.issue.pull_request &&
      (contains(github.event.comment.body, '/triage') || github.event.comment.user.id == github.event.issue.user.id))
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: read
      issues: write
      pull-requests: read
    concurrency:
      group: tftriage-${{ github.event.issue.number || 'cache' }}
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      # Replace "main" with a release's tag. That downloads a binary, and saves a build of three minutes.
      - uses: tftriage/tftriage@main
