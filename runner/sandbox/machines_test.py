"""Which level a machine gets, tried in surroundings that each test makes for itself."""

import os
import pathlib
import subprocess
import unittest

from station import USERS, Installation, Station, as_user

FIXTURES = pathlib.Path(__file__).resolve().parent / "fixtures"
INSTALLATION = Installation()
unittest.addModuleCleanup(INSTALLATION.holder.cleanup)


class Machines(unittest.TestCase):
    def station_in(self, wrapper, level="auto", user=None):
        if subprocess.run([*wrapper, "/bin/true"], **as_user(user)).returncode != 0:
            self.skipTest(f"{wrapper[0]} does not work here")
        station = Station(INSTALLATION, level, user)
        station.wrapper = wrapper
        return station

    def grade_right_program(self, station):
        result = station.grade(station.copy(FIXTURES / "ignores_input.c"))
        self.assertEqual(result["verdict"], "AC", result["message"])
        return result

    @unittest.skipUnless(os.geteuid() == 0, "needs root")
    def test_root_with_dockers_rights_is_restricted_even_from_a_closed_folder(self):
        self.grade_right_program(Station(INSTALLATION, "restricted", None))
        station = self.station_in(["setpriv", "--bounding-set", "-sys_admin,-dac_read_search"])
        station.temporary.chmod(0o700)
        station.write("problem/1.in", str(station.write("home/private", "secret", 0o600)))
        result = station.grade(station.copy(FIXTURES / "reads_a_file.c"))
        self.assertEqual((result["sandbox"], result["verdict"]), ("restricted", "AC"))

    def test_a_user_who_is_only_called_root_needs_no_second_user(self):
        for level in ("jail", "restricted"):
            self.grade_right_program(self.station_in(["unshare", "--map-root-user"], level,
                                                     USERS.get("as_an_ordinary_user")))

    def test_a_private_umask_keeps_no_program_from_running(self):
        for level in ("jail", "restricted"):
            self.grade_right_program(self.station_in(["sh", "-c", 'umask 077; exec "$@"', "sh"],
                                                     level))

    def test_a_disk_too_full_to_compile_on_is_no_compile_error(self):
        disk = INSTALLATION.folder / "small"
        disk.mkdir()
        mount = 'mount -t tmpfs -o size=400k tmpfs "$0" && TMPDIR="$0" exec "$@"'
        wrapper = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, disk]
        station = self.station_in(wrapper, user=USERS.get("as_an_ordinary_user"))
        result = station.grade(station.write("new.c", "int main(void) { return 0; }"))
        self.assertEqual(result["verdict"], "JE")
        self.assertIn("set TMPDIR", result["message"])

    def test_a_stack_that_the_machine_holds_down_is_not_the_programs_fault(self):
        station = self.station_in(["sh", "-c", 'ulimit -s 8192; exec "$@"', "sh"])
        deep = station.grade(station.copy(FIXTURES / "recurses_deep.c"))
        self.assertEqual(deep["verdict"], "JE")
        self.assertIn("8 MiB", deep["message"])
        self.assertEqual(station.grade(station.copy(FIXTURES / "crashes.c"))["verdict"], "RE")

    def under_limit(self, limit, statements):
        """The result of a C program that prints the right answer if it gets past `statements`."""
        station = self.station_in(["bash", "-c", f'ulimit {limit}; exec "$@"', "bash"])
        source = ("#include <pthread.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
                  "#include <unistd.h>\nvoid* nap(void* p) { sleep(9); return p; }\n"
                  f'int main(void) {{ {statements}; puts("all right"); }}')
        return station.grade(station.write("limited.c", source), "--no-explain", "--jobs", 1,
                             "--time-limit", 3)

    def test_a_soft_limit_is_lifted_and_a_hard_one_is_named(self):
        rows = {"v 2000000": "void* volatile p = malloc(3L << 30); if (!p) return 1",
                "d 2000000": "void* volatile p = malloc(3L << 30); if (!p) return 1",
                "f 3000": 'for (int i = 0; i < 500000; ++i) fputs("        ", stdout)',
                "n 100": "for (int i = 0; i < 200; ++i) if (dup(0) < 0) return 1",
                "u 100": "pthread_t t; for (int i = 0; i < 200; ++i) "
                         "if (pthread_create(&t, 0, nap, 0)) return 1"}
        for limit, statements in rows.items():
            with self.subTest(limit):
                self.assertIn(self.under_limit(f"-S{limit}", statements)["verdict"], ("AC", "PE"))
                if limit != "n 100":
                    result = self.under_limit(f"-{limit}", statements)
                    self.assertEqual(result["verdict"], "JE")
                    self.assertIn(f"ulimit -H{limit[0]}", result["message"])

    def test_a_hard_limit_on_time_or_open_files_is_named(self):
        self.assertIn("ulimit -Ht", self.under_limit("-t 1", "for (;;)")["message"])
        station = self.station_in(["sh", "-c", 'ulimit -n 100; exec "$@"', "sh"])
        done = station.run("grade", "problem", station.copy(FIXTURES / "ignores_input.c"))
        self.assertEqual(done.returncode, 3)
        self.assertIn("ulimit -Hn", done.stderr)

    def test_a_hard_limit_that_a_program_never_met_costs_it_no_verdict(self):
        self.assertEqual(self.under_limit("-v 2000000 -f 3000 -u 500", "abort()")["verdict"], "RE")

    def test_with_no_sandbox_nothing_runs_until_none_is_asked_for(self):
        wrapper = INSTALLATION.folder / "without_sandboxes"
        subprocess.run(["gcc", FIXTURES / "without_sandboxes.c", "-o", wrapper], check=True)
        station = self.station_in([wrapper])
        done = station.run("grade", "problem", station.copy(FIXTURES / "ignores_input.c"))
        self.assertEqual(done.returncode, 3)
        self.assertRegex(done.stderr, r"(?s)jail: .*restricted: .*Landlock.*--sandbox none")
        self.grade_right_program(self.station_in([wrapper], "none"))


if __name__ == "__main__":
    unittest.main()
