"""What a site under open_basedir can reach through programs, mail and the server's descriptors."""

from apache import ApacheTest


class Confinement(ApacheTest):
    ini = 'sendmail_path = "cat >/dev/null; true"'
    config = """
        php_admin_value open_basedir {home}/www
        <Directory {home}/www/test_allowed_programs_stay_inside>
            PhtmlAllowExec On
        </Directory>
    """

    def test_programs_are_refused(self):
        self.assertIs(self.value_of("@shell_exec('echo ran')"), False)

    def test_allowed_programs_stay_inside(self):
        self.write("own.txt", "own")
        found = self.value_of("[shell_exec('cat own.txt'), shell_exec('ls ../..'), shell_exec('ln -s / up && echo 1')]")
        self.assertEqual(found, ["own", None, None])

    def test_mail_takes_only_a_sender(self):
        found = self.value_of("[mail('a', 'b', 'c', '', '-f me@example.org'), @mail('a', 'b', 'c', '', '-f me -Xx')]")
        self.assertEqual(found, [True, False])

    def test_a_link_that_climbs_is_stored_whole(self):
        found = self.value_of("[mkdir('a'), symlink('..', 'a/up'), readlink('a/up') === __DIR__, @symlink('/', 'out')]")
        self.assertEqual(found, [True, True, True, False])

    def test_the_servers_log_can_only_be_added_to(self):
        found = self.value_of("[fwrite($log = fopen('php://stderr', 'w'), 'a note'), @ftruncate($log, 0)]")
        self.assertEqual(found, [6, False])
        self.assert_logged("a note")

    def test_a_request_has_a_share_of_descriptors(self):
        found = self.value_of("count(array_filter(array_map(fn() => @fopen(__FILE__, 'r'), range(1, 1100))))")
        self.assertLessEqual(found, 1000)
        self.assertGreater(found, 900)
