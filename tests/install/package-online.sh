# shellcheck shell=sh
forbid_services

step "The Dockerfile's last RUN, which installs the module and the command"
cp -R /packages /kept
sh -ec "$(sed -n '/^FROM.*slim/,$p' /test/Dockerfile | sed -n '/^RUN/,/[^\\]$/p' | sed 's/^RUN//')" >/dev/null
ldd /usr/bin/phtml /usr/lib/apache2/modules/mod_phtml.so | { ! grep "not found"; }

step "phtml-dev, and what the test itself needs"
apt-get update -qq
install_packages curl iproute2 gcc pkg-config redis-server /kept/phtml-dev_*.deb
install_packages --download-only libapache2-mod-php
