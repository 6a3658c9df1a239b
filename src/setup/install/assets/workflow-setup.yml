      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - name: Build groom
        run: |
          git init -q "$RUNNER_TEMP/groom"
          cd "$RUNNER_TEMP/groom"
          git fetch -q --depth 1 "${GROOM_SOURCE:?the git URL of groom is not set}" "$GROOM_REVISION"
          git checkout -q FETCH_HEAD
          .ci/install build
          make -s -j4 WERROR=
          echo "$PWD/build/bin" >>"$GITHUB_PATH"
