"""Which of Apache's threads are scheduled as batch threads."""

import contextlib
import os
import unittest

from apache import Apache

OWN_POLICY = "<?php echo explode(' ', strrchr(file_get_contents('/proc/thread-self/stat'), ')'))[39];"


def policy_of_script(server):
    server.write("policy.phtml", OWN_POLICY)
    return int(server.request("/policy.phtml").text)


def policies_in_children(server):
    with open(f"/proc/{server.process.pid}/task/{server.process.pid}/children") as children:
        threads = [int(thread) for child in children.read().split() for thread in os.listdir(f"/proc/{child}/task")]
    for thread in threads:
        with contextlib.suppress(ProcessLookupError):  # the one that starts a child's others ends by itself
            yield os.sched_getscheduler(thread)


@unittest.skipUnless(os.sched_getscheduler(0) == os.SCHED_OTHER, "Apache would inherit another policy")
class Scheduling(unittest.TestCase):
    def test_a_thread_that_runs_a_script_is_a_batch_thread(self):
        for mpm in ("event", "worker"):
            with self.subTest(mpm), Apache(mpm=mpm) as server:
                self.assertEqual(policy_of_script(server), os.SCHED_BATCH)

    def test_the_other_threads_stay_as_they_were(self):
        with Apache() as server:
            policy_of_script(server)
            policies = list(policies_in_children(server))
            self.assertEqual(policies.count(os.SCHED_BATCH), 2)  # the worker, and the watchdog that it started

    def test_prefork_stays_as_it_was(self):
        with Apache(mpm="prefork") as server:
            self.assertEqual(policy_of_script(server), os.SCHED_OTHER)

    def test_the_operator_can_turn_it_off(self):
        with Apache("PhtmlBatchThreads Off") as server:
            self.assertEqual(policy_of_script(server), os.SCHED_OTHER)

    def test_a_policy_that_the_operator_gave_apache_stays(self):
        server = Apache()
        launch = server.launch
        server.launch = lambda *options: launch(
            *options, preexec_fn=lambda: os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
        )
        with server:
            self.assertEqual(policy_of_script(server), os.SCHED_IDLE)

    def test_the_directive_belongs_to_the_whole_server(self):
        config = "<VirtualHost *>\nPhtmlBatchThreads Off\n</VirtualHost>"
        self.assertIn("cannot occur within <VirtualHost>", Apache(config).configuration_error())
