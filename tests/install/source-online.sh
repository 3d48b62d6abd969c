# shellcheck shell=sh
forbid_services
apt-get update -qq
install_packages git make curl iproute2
git clone -q file:///origin.git /usr/src/mod_phtml
cd /usr/src/mod_phtml || exit

step "make demo"
make demo PORT=18473 >/tmp/demo.log 2>&1 &
until grep -qs "The demo is at" /tmp/demo.log; do
    ! grep -qs '^make: \*\*\*' /tmp/demo.log || fail "$(tail -20 /tmp/demo.log)"
    sleep 1
done
expect_page http://127.0.0.1:18473/ "</html>"

step "make test"
make test >/tmp/test.log 2>&1 || fail "$(tail -100 /tmp/test.log)"
tail -1 /tmp/test.log

install_packages apache2
