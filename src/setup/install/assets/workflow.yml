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

jobs:
  validate:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    steps:
@SETUP@
      - name: Report what this pull request breaks
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: groom validate --since "$BASE" --format github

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
      - name: Maintain the wiki, unless the last pull request is still open
        env:
          GH_TOKEN: ${{ github.token }}
          BRANCH: @NAME@
          GROOM_MAINTAINER: ${{ vars.GROOM_MAINTAINER }}
          GROOM_MODEL: ${{ vars.GROOM_MODEL }}
          GROOM_BASE_URL: ${{ vars.GROOM_BASE_URL }}
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
        run: |
          if [ "$(gh pr list --head "$BRANCH" --json number --jq length)" != 0 ]; then
            echo "The last pull request from $BRANCH is still open."
            exit 0
          fi
          start=$(git rev-parse HEAD)
          git switch -c "$BRANCH"
          status=0
          env -u GH_TOKEN groom run auto >"$RUNNER_TEMP/run.txt" || status=$?
          cat "$RUNNER_TEMP/run.txt"
          if [ "$(git rev-parse HEAD)" != "$start" ]; then
            gh auth setup-git
            git push --force origin "$BRANCH"
            sed 's/^/    /' "$RUNNER_TEMP/run.txt" |
              gh pr create --head "$BRANCH" --title "Wiki upkeep" --body-file -
          fi
          exit "$status"
