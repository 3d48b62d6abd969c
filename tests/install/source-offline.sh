# shellcheck shell=sh
allow_services
cd /usr/src/mod_phtml || exit

step "make install"
make && make install
a2enmod phtml
service apache2 restart
expect_script_to_run

step "make uninstall leaves Apache running"
a2dismod phtml
make uninstall
service apache2 restart
expect_page http://127.0.0.1/ "It works"
