"""groom agrees with the real generators on every link, and breaks none.

`-k mkdocs` picks a generator and `-k mkdocs-flat` one of its settings. SITE_SEEDS is the number of
sites for each setting.
"""

import os
import posixpath

import pytest
from generators import hugo, jekyll, mdbook, mkdocs, myst
from harness.trial import Trial
from harness.writing import SIMPLE_PAGES

RECIPES = [recipe for module in (mkdocs, mdbook, hugo, jekyll, myst) for recipe in module.RECIPES]
SEEDS = range(int(os.environ.get("SITE_SEEDS", "1")))


@pytest.mark.parametrize("seed", SEEDS, ids="seed{}".format)
@pytest.mark.parametrize("recipe", RECIPES, ids=str)
def test_links(box, recipe, seed):
    trial = Trial(box, recipe, seed)
    trial.run("lint")
    trial.run("prune")
    by_groom, by_git = trial.writer.random.sample(SIMPLE_PAGES, 2)
    trial.groom_mv(by_groom, "shop/tools/trimming.md")
    for snippet in list(trial.writer.snippets)[:1]:
        trial.groom_mv(snippet, posixpath.join(posixpath.dirname(snippet), "advice.md"))
    if recipe.builds_when_broken:
        trial.git_mv_and_lint(by_git, "yard/stacking.md")
    if trial.faults:
        pytest.fail(trial.report(), pytrace=False)
