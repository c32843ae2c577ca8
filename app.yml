# The GitHub App's manifest. The set-up page sends it to GitHub, adding the
# webhook URL, and `tftriage doctor` compares an existing App with it.
name: tftriage
description: Triages issues in Terraform and OpenTofu provider and module repositories.

# Only the account that owns the App can install it.
public: false

default_permissions:
  issues: write # comments, labels, reactions, and closing on command
  contents: read # .github/triage.yml, and git history
  pull_requests: read # open pull requests that touch a resource
  metadata: read # labels, and the role of whoever gives a command

# GitHub always sends installation and installation_repositories as well.
default_events:
  - issues
  - issue_comment
  - label
  - pull_request
  - push
  - release
  - repository
