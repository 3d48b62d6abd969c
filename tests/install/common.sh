# What the scripts that run inside the fresh root share. See scripts/test-install.
# shellcheck shell=sh

mount -t proc proc /proc
mount -t tmpfs tmpfs /dev/shm
mount -t devpts -o newinstance,ptmxmode=666 devpts /dev/pts
mount --bind /dev/pts/ptmx /dev/ptmx

step() {
    echo "== $*"
}

fail() {
    echo "FAIL: $*" >&2
    exit 1
}

# While the root shares the host's network, no package may start its server.
forbid_services() {
    printf '#!/bin/sh\nexit 101\n' >/usr/sbin/policy-rc.d
    chmod +x /usr/sbin/policy-rc.d
}

allow_services() {
    ip link set lo up
    printf '#!/bin/sh\nexit 0\n' >/usr/sbin/policy-rc.d
}

install_packages() {
    apt-get install -qq --no-install-recommends "$@" >/dev/null
}

# usage: expect_page URL TEXT
expect_page() {
    page=$(curl -sS --retry 20 --retry-connrefused --retry-delay 1 "$1")
    case $page in *"$2"*) ;; *) fail "$1 has no \"$2\", but: $page" ;; esac
}

expect_script_to_run() {
    echo '<?php echo "mod_phtml ", PHTML_VERSION ? 6 * 7 : 0, " in ", (new DateTimeZone("Europe/Oslo"))->getName();' >/var/www/html/page.php
    expect_page http://127.0.0.1/page.php "mod_phtml 42 in Europe/Oslo"
    phtml /var/www/html/page.php | grep -q "mod_phtml 42" || fail "the command does not run the page"
}
