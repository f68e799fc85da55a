"""A crash is explained by its kind and the user's own line, in every language."""

import shutil
import unittest

from harness import OUTSIDE_DATA, GauntletTest

ROOM = "3 3\n1 1 0\n1 1 1\n1 0 1\n1 1 1\n"


class Crashes(GauntletTest):
    def assert_crash(self, name, source, words, *options):
        """The faulty line of `source` is the one that holds the word HERE."""
        path = self.write(name, source)
        (line,) = [n for n, text in enumerate(source.split("\n"), 1) if "HERE" in text]
        result = self.submission("try", "vacuum", path, *options, status=1, stdin=ROOM)
        crashes = [cause for cause in result["causes"] if cause["id"] == "crash"]
        self.assertEqual([cause["line"] for cause in crashes], [line], result)
        self.assertRegex(crashes[0]["message"], f"{name}:{line}, .*{words}")

    def test_each_kind_of_cpp_fault(self):
        for fault, words in [
                ("int* p = new int[n]; p[n] = 1;", "writes outside a block"),
                ("static int a[3][3]; n = a[0][n];", "index 3 out of bounds"),
                ("std::vector<int> v; v.reserve(9); v[n] = 1;", "index past the end"),
                ("std::vector<int> v; n = v.at(n);", "throws std::out_of_range"),
                ("n = 7 / (n - 3);", "divides by zero"),
                ("return f(n + 1) * f(n + 2);", "overflows its stack")]:
            with self.subTest(fault):
                self.assert_crash("내 풀이.cpp", f"""
                    #include <cstdio>
                    #include <vector>
                    int f(int n) {{ {fault} return n; }}  // HERE
                    int main() {{
                      int n;
                      scanf("%d", &n);
                      printf("wrong %d", f(n));
                    }}""", words, "--memory-limit", "32")

    def test_a_fault_in_c_is_found_behind_a_flood_on_standard_error(self):
        self.assert_crash("a.c", """
            #include <stdio.h>
            int main() {
              for (int i = 0; i < 20000; i++) fprintf(stderr, "debugging %d\\n", i);
              int* volatile p = 0;
              return *p;  // HERE
            }""", "null")

    def causes_in_c(self, source, *options):
        result = self.submission("try", "vacuum", self.write("a.c", source), *options, status=1,
                                 stdin=ROOM)
        return result, [(cause["id"], cause["line"]) for cause in result["causes"]]

    def test_an_array_that_is_too_large_is_named_wherever_it_lies(self):
        fill = "scanf(\"%d\", &n); memset(big, n, sizeof big); printf(\"%d\", big[n][n]);"
        head = "#include <stdio.h>\n#include <string.h>\n#define N 8192\n"
        for declared in ("int main() { int n, big[N][N];", "int big[N][N]; int main() { int n;"):
            with self.subTest(declared):
                result, causes = self.causes_in_c(f"{head}{declared}\n{fill} }}",
                                                  "--memory-limit", "32")
                self.assertEqual(causes, [("large-array", 4)])
                self.assertIn("`big` takes 256 MiB", result["causes"][0]["message"])
        result, _ = self.causes_in_c(
            f"{head}int big[N * 16][N], too[N * 16][N];\n"
            f"int main() {{ int n; {fill} return too[n][n]++; }}")
        self.assertRegex(result["message"], "line 4.*`big` takes 4096 MiB")

    def test_a_large_array_that_fits_is_not_blamed_for_a_crash(self):
        _, causes = self.causes_in_c("""int getchar(void); int main() {
              volatile int fits[1000000] = {getchar()}, *volatile p = 0;
              return fits[*p];
            }""")
        self.assertEqual(causes, [("crash", 3)])

    def test_an_overrun_that_hangs_is_named_by_its_line(self):
        result, causes = self.causes_in_c("""#include <pthread.h>
            #include <stdio.h>
            struct { int a[3]; pthread_mutex_t lock; } all;
            int main() {
              int n;
              scanf("%d", &n);
              ((volatile int*)all.a)[0] = all.a[n + 1] = 1;
              pthread_mutex_lock(&all.lock);
            }""", "--time-limit", "0.2")
        self.assertEqual(causes, [("crash", 7)])
        self.assertNotIn("idle", result["counterexamples"][0]["detail"])

    def test_a_slow_program_is_not_blamed_for_an_overflow(self):
        _, causes = self.causes_in_c("""#include <stdio.h>
            int main() { volatile int n; scanf("%d", &n); for (;;) n *= 31; }""",
                                     "--time-limit", "0.2")
        self.assertEqual(causes, [])

    def test_a_traceback_whose_start_is_cut_off_is_still_read(self):
        self.assert_crash("a.py", """
            def even(n): return odd(n - 1)  # HERE
            odd = eval("lambda n: even(n - 1)")
            even(int(input()[0]))""", "RecursionError")

    def test_python_names_the_innermost_line_that_is_the_users(self):
        source = """
            import heapq, threading
            def solve():
                input()
                heapq.nsmallest(2, [1, "a", 2])  # HERE
            threading.Thread(target=solve).start()"""
        for language, tool in (("python", "python3"), ("pypy", "pypy3")):
            if shutil.which(tool):
                self.assert_crash("a.py", source, "raises TypeError", "--language", language)

    @unittest.skipUnless(shutil.which("javac"), "needs java")
    def test_java_names_the_cause_of_a_failed_initialiser(self):
        self.assert_crash("풀이.java", """
            package a.b;
            public class Integer {
              static int n = java.lang.Integer.parseInt("x");  // HERE
              public static void main(String[] arguments) {}
            }""", "throws NumberFormatException")

    @unittest.skipUnless(shutil.which("node"), "needs node")
    def test_node_names_the_line_with_or_without_a_stack(self):
        self.assert_crash("a.js", "\nrequire('fs').readFileSync({}); // HERE", "throws TypeError")
        self.assert_crash("a.js", "\n\nthrow 'up'; // HERE", "throws up")

    @unittest.skipUnless(shutil.which("rustc"), "needs rust")
    def test_rust_names_the_line_of_a_panic(self):
        self.assert_crash("a.rs", """
            fn main() {
                vec![0][std::env::args().count()];  // HERE
            }""", "panics: index out of bounds")

    def test_a_traceback_that_the_program_handled_is_no_crash(self):
        path = self.write("a.py", """
            import traceback
            try:
                1 / 0
            except ZeroDivisionError:
                traceback.print_exc()""")
        causes = self.submission("try", "vacuum", path, status=1, stdin=ROOM)["causes"]
        self.assertNotIn("crash", [cause["id"] for cause in causes])

    @unittest.skipUnless(OUTSIDE_DATA.is_dir(), "needs the published solutions")
    def test_a_published_solution_is_blamed_at_its_known_fault(self):
        path = OUTSIDE_DATA / "blog-solutions" / "vacuum_first_try.cpp"
        causes = self.submission("grade", "vacuum", path, status=1)["causes"]
        blamed = {cause["line"] for cause in causes if cause["id"] == "crash"}
        self.assertTrue(blamed & {19, 27}, causes)


if __name__ == "__main__":
    unittest.main()
