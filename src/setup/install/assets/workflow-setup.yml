      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - name: Build groom
        run: |
          git clone --depth 1 "${GROOM_SOURCE:?set this repository variable to the git URL of groom}" "$RUNNER_TEMP/groom"
          "$RUNNER_TEMP/groom/.ci/install" build
          make -s -j4 -C "$RUNNER_TEMP/groom" WERROR=
          echo "$RUNNER_TEMP/groom/build/bin" >>"$GITHUB_PATH"
