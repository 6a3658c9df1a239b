#!/bin/sh
# Records what a release of groom stores, into the current folder: history.txt is the repository as
# a git fast-export stream, and state/ is the wiki's local state. The files beside this script are
# from the first release, and must never be recorded again with a later one.
set -eu
groom=$(realpath "${1:?usage: record.sh PATH-TO-GROOM}")
out=$PWD
HOME=$(mktemp -d)
trap 'rm -rf "$HOME"' EXIT
unset XDG_CONFIG_HOME XDG_CACHE_HOME
export GROOM_BACKGROUND=0 GIT_CONFIG_NOSYSTEM=1
git config --global user.name Test
git config --global user.email test@example.com
git init -q -b main "$HOME/plant"
cd "$HOME/plant"
mkdir -p docs/_meta/ops

page() { printf '# %s\n\n%b\n' "$2" "$3" >"docs/$1.md"; }
page index Plant '- [Boiler](boiler.md)\n- [Pump](pump.md)\n- [Gate](gate.md)\n- [Roof](roof.md)'
page boiler Boiler 'The boiler runs at 3.5 bar.\n\nService it every 90 days.'
cp docs/boiler.md docs/boiler-copy.md
page pump Pump 'It feeds [the boiler](Boiler.md).\n\nIt stands in the cellar.\n\nIt dates from 2019.'
page gate Gate 'The gate closes at 6 pm.'
page roof Roof 'The roof holds 40 panels.'
printf 'version: 1\ninterval: 12h\nlong_page_lines: 300\n' >docs/_meta/config.yaml
printf -- '---\nversion: 1\ndescription: Tidy the markup\npostconditions: [keeps-facts]\n---\n\nTidy.\n' \
    >docs/_meta/ops/tidy.md
git add -A
git commit -qm 'Add the wiki'
"$groom" init docs
"$groom" canary add boiler.md '3.5 bar'
git add -A
git commit -qm 'Guard the pressure' --allow-empty

"$groom" run prune
"$groom" run lint
"$groom" run tidy --command 'sed -i "s/40 panels/**40** panels/" roof.md; echo Stressed the count.'
"$groom" undo
"$groom" run tidy --command 'sed -i s/3.5/4.5/ boiler.md' || true
"$groom" run tidy --command 'sed -i "s/closes at/shuts at/" gate.md; echo Reworded the gate.' || true
"$groom" drop "$(basename "$(git for-each-ref --format='%(refname)' refs/groom/held)")"
"$groom" run tidy --command 'sed -i "s/roof holds/roof carries/" roof.md; echo Reworded the roof.' || true
"$groom" read pump
"$groom" search 'chimney sweep' || true
"$groom" flag gate.md 'It closes at 7 pm in summer.'

git fast-export --all >"$out/history.txt"
cp -r .git/groom "$out/state"
find "$out/state" \( -name cache -o -name '*.trace' -o -name '*-mutex' \) -prune -exec rm -r {} +
