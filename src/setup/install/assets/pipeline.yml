# @MARK@. Remove this line to keep your own edits.
.@NAME@:
  image: debian:12
  needs: []
  variables:
    GIT_DEPTH: "0"
    GROOM_CORPUS: @WIKI@
    GROOM_BACKGROUND: "0"
    GROOM_SOURCE: @SOURCE@
    GROOM_REVISION: @REVISION@
  before_script:
    - |
      apt-get update -qq && apt-get install -y -qq git make jq ca-certificates
      git init -q /opt/groom
      git -C /opt/groom fetch -q --depth 1 "${GROOM_SOURCE:?the git URL of groom is not set}" "$GROOM_REVISION"
      git -C /opt/groom checkout -q FETCH_HEAD
      /opt/groom/.ci/install build
      make -s -j4 -C /opt/groom WERROR=
      export PATH="/opt/groom/build/bin:$PATH"

@NAME@-check:
  extends: .@NAME@
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    - groom check --since "$CI_MERGE_REQUEST_DIFF_BASE_SHA"

@NAME@-upkeep:
  extends: .@NAME@
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
  resource_group: @NAME@
  timeout: 1h
  script:
    - |
      export XDG_CONFIG_HOME="$(mktemp -d)"
      mkdir "$XDG_CONFIG_HOME/groom"
      cat >"$XDG_CONFIG_HOME/groom/config.yaml" <<END
      push: true
      forge: gitlab
      forge_url: $CI_SERVER_URL
      forge_token_env: GROOM_TOKEN
      END
      git remote set-url origin "$CI_PROJECT_URL.git"
      git config "credential.$CI_SERVER_URL.helper" \
        "!f() { echo username=oauth2; echo password=\$GROOM_TOKEN; }; f"
    - groom run auto --deliver pull-request
    - groom status --json | jq -e '.delivery.problem == null'
