# shellcheck shell=sh
allow_services

step "The package has turned the module on"
service apache2 start
expect_script_to_run
phtml check /var/www/html
test -s /usr/share/man/man1/phtml.1.gz

step "A program embeds the engine"
# shellcheck disable=SC2046 # one word a flag
gcc -o /tmp/embed /usr/share/doc/phtml-dev/examples/embed.c $(pkg-config --cflags --libs phtml)
/tmp/embed /var/www/html/page.php '' | grep -q "mod_phtml 42" || fail "the example does not run the page"

step "The image's command serves a session from Redis, as www-data"
redis-server --bind 127.0.0.1 --save '' --daemonize yes >/dev/null
echo '<?php session_start(); echo "kept in ", session_module_name(), session_write_close();' >/srv/www/index.php
image_command=$(sed -n 's/^CMD //p' /test/Dockerfile | tr -d '[]",')
# shellcheck disable=SC2046,SC2086 # one word a variable, and one an argument
setsid runuser -u www-data -- env $(sed -n 's/^ENV //p' /test/Dockerfile) PHTML_REDIS=tcp://127.0.0.1 \
    sh -c "exec $image_command >/tmp/container.log 2>&1" &
expect_page http://127.0.0.1:8080/phtml-health/ready ok
expect_page http://127.0.0.1:8080/ "kept in redis1"
kill -WINCH "$(cat /tmp/httpd.pid)"
wait

step "Removing the package leaves Apache running"
dpkg --remove libapache2-mod-phtml
expect_page http://127.0.0.1/ "It works"
apache2ctl -t
dpkg --purge libapache2-mod-phtml
expect_page http://127.0.0.1/ "It works"

step "Beside mod_php the package installs, and a2enmod refuses"
install_packages libapache2-mod-php
mod_php=$(basename /etc/apache2/mods-enabled/php*.load .load)
dpkg --install /kept/libapache2-mod-phtml_*.deb | grep "not turned on"
a2enmod phtml 2>&1 | grep "Module $mod_php is enabled - cannot proceed due to conflicts"
expect_page http://127.0.0.1/ "It works"

step "It takes mod_php's place"
a2dismod -q "$mod_php" mpm_prefork
a2enmod -q mpm_event phtml
service apache2 restart
expect_script_to_run

step "Apache refuses mod_php once the module is on"
a2dismod -q mpm_event
a2enmod -q mpm_prefork "$mod_php"
apache2ctl -t 2>&1 | grep "cannot run beside mod_php"
