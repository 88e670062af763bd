# Copy this file to .github/workflows/chargeonce.yml.
name: chargeonce

on:
  pull_request:
  merge_group:

permissions:
  contents: read

jobs:
  chargeonce:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # the check needs the merge base
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: go mod download
      # Name the repository that holds your copy of chargeonce, and pin a commit.
      - uses: chargeonce/chargeonce@main
