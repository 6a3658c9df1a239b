# @MARK@. Remove this line to keep your own edits.
name: groom

on:
  pull_request:
  schedule:
    - cron: "@MINUTE@ 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

env:
  GROOM_CORPUS: @WIKI@
  GROOM_BACKGROUND: "0"
  GROOM_SOURCE: @SOURCE@
  GROOM_REVISION: @REVISION@

jobs:
  validate:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    steps:
@SETUP@
      - name: Check what this pull request does to the wiki
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: groom check --since "$BASE" --format github

  maintain:
    if: github.event_name != 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    concurrency: @NAME@
    permissions:
      contents: write
      pull-requests: write
    steps:
@SETUP@
      - name: Bring the upkeep pull request up to date
        env:
          GROOM_TOKEN: ${{ github.token }}
          GROOM_MAINTAINER: ${{ vars.GROOM_MAINTAINER }}
          GROOM_MODEL: ${{ vars.GROOM_MODEL }}
          GROOM_BASE_URL: ${{ vars.GROOM_BASE_URL }}
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
        run: |
          export XDG_CONFIG_HOME="$RUNNER_TEMP/config"
          mkdir -p "$XDG_CONFIG_HOME/groom"
          cat >"$XDG_CONFIG_HOME/groom/config.yaml" <<END
          push: true
          forge: github
          forge_url: $GITHUB_SERVER_URL
          forge_token_env: GROOM_TOKEN
          END
          git config "credential.$GITHUB_SERVER_URL.helper" \
            "!f() { echo username=x-access-token; echo password=\$GROOM_TOKEN; }; f"
          groom run auto --deliver pull-request
          groom status --json | jq -e '.delivery.problem == null'
