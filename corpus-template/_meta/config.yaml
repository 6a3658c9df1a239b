# This wiki's policy, shared by every clone. Commands, models and keys belong in
# your own ~/.config/groom/config.yaml. The commented lines are examples.
version: 1
title: {{title}}
{{profile}}

# Upkeep
# enabled: false           # reads start no background runs
# interval: 24h            # the least time between two of them
# branch: main             # the only branch that they commit to
# review: all              # hold every change for `groom review`

# Paths, written as in .gitignore
# ignore: [drafts/]        # not part of the wiki
# read_only: [decisions/]  # checked and searched, but never edited

# Files elsewhere in the repository that count as pages. A change to one is always held
{{include}}

# Checks
# severity: {page.orphan: warning}
# allow_dead: [api/**]     # link targets that are missing on purpose
