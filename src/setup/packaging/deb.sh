#!/bin/sh
# deb.sh FOLDER VERSION: packs the tree in FOLDER/debian/groom into a .deb beside FOLDER.
set -eu
umask 022
cd "$1"
version=$2
tree=debian/groom
programs="$tree/usr/bin/groom $tree/usr/libexec/groom/groom-maintain"
architecture=$(dpkg --print-architecture)

# shellcheck disable=SC2086 # one word for each program
strip $programs
gzip -9n "$tree"/usr/share/man/man*/*
cp "$tree/usr/share/doc/groom/LICENSE" "$tree/usr/share/doc/groom/copyright"

mkdir "$tree/DEBIAN"
printf 'Source: groom\n\nPackage: groom\nArchitecture: any\n' >debian/control
# shellcheck disable=SC2086 # one word for each program
libraries=$(dpkg-shlibdeps --warnings=0 -O $programs)

cat >"$tree/DEBIAN/control" <<CONTROL
Package: groom
Version: $version
Architecture: $architecture
Maintainer: The groom authors
Installed-Size: $(du -sk "$tree/usr" | cut -f1)
Depends: git, ${libraries#shlibs:Depends=}
Recommends: ca-certificates
Section: text
Priority: optional
Description: keeps a markdown wiki in repair as it is read
 A read of the wiki starts a background maintainer, whose edit is committed
 only if a deterministic gate finds no link, frontmatter or fact harmed.
CONTROL

package=groom_${version}_$architecture.deb
dpkg-deb --root-owner-group --build "$tree" "../$package" >/dev/null
echo "Built $(dirname "$1")/$package"
