"""The page, in a real browser."""

import unittest

from browser import CHROMIUM, Browser
from harness import CASES, ROOT, GauntletTest

WRONG = CASES / "snake" / "submissions" / "wrong_answer"
# The snake fills the board and meets its tail in second 4; with the mistake it goes on.
RING = "2\n3\n1 2\n2 2\n2 1\n3\n1 D\n2 D\n3 D\n"
# 101 cells of snake lap a 100 by 100 board, and hit the wall in second 10,000.
LONGEST_GAME = ROOT / "runner" / "report" / "fixtures" / "longest-game.in"
MARKUP = "</script><img src=x onerror=document.title=1><!--"
PICTURE = "document.querySelector('canvas').toDataURL()"


@unittest.skipUnless(CHROMIUM, "Chromium is not installed")
class Page(GauntletTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def tearDown(self):
        self.assertEqual(self.browser.events_named("Runtime.exceptionThrown"), [])
        self.assertEqual(self.browser.events_named("Log.entryAdded"), [])
        for request in self.browser.events_named("Network.requestWillBeSent"):
            self.assertRegex(request["request"]["url"], r"^data:|^file:.*/page\.html")

    def show(self, *words, status=0, stdin="", **view):
        self.gauntlet(*words, "--html", "page.html", status=status, stdin=stdin)
        self.browser.open(self.folder / "page.html", **view)

    def show_ring(self, **view):
        self.show("replay", "snake", "--mistake", "start-not-body", stdin=RING, **view)

    def show_class(self, **view):
        for name, source in [("ana", "start-not-body.cpp"), ("bo", "turn-early.cpp"),
                             ("cy", "start-not-body.cpp")]:
            self.write(f"class/{name}.cpp", (WRONG / source).read_bytes())
        self.write(f"class/{MARKUP.replace('/', '')}.py", f"print({MARKUP!r})")
        self.show("grade", "snake", "class", status=1, **view)

    def step(self):
        return self.browser.value("document.querySelector('[type=range]').valueAsNumber")

    def assert_nothing_overflows(self):
        self.assertEqual(self.browser.value("document.documentElement.scrollWidth"),
                         self.browser.value("innerWidth"))

    def test_a_failure_has_its_cause_both_runs_and_an_input_to_copy(self):
        words = ["grade", "snake", WRONG / "start-not-body.cpp"]
        (found,) = self.submission(*words, status=1)["counterexamples"]
        self.show(*words, status=1)
        self.assertEqual(self.browser.texts("h1"), ["Wrong answer"])
        self.assertEqual(self.browser.texts(".cause code"), ["start-not-body"])
        self.assertEqual(self.browser.texts(".answer b"),
                         [found["expected"].strip(), found["actual"].strip()])
        self.assertEqual(self.browser.texts("td .badge")[-1], "WA")
        self.browser.focus(".copy")
        self.browser.press("Enter")
        self.assertEqual(self.browser.value("navigator.clipboard.readText()"), found["input"])

    def test_a_search_that_finds_nothing_claims_no_proof(self):
        self.show("fuzz", "snake", WRONG.parent / "accepted" / "deque.cpp", "--runs", 50)
        self.assertEqual(self.browser.texts("h1"), ["No failure found"])
        self.assertIn("50 inputs. That is evidence, not proof", self.browser.texts(".hero")[0])

    def test_a_try_that_passes_shows_its_run(self):
        self.show("try", "snake", WRONG.parent / "accepted" / "deque.cpp", stdin=RING)
        self.assertEqual(self.browser.texts(".exhibit pre"), [RING, "4\n", "4\n"])

    def test_a_falsified_property_shows_its_input(self):
        self.show("proptest", "snake", WRONG / "turn-early.cpp", "--runs", 20, "--seed", 1,
                  status=1)
        self.assertIn("falsified", self.browser.texts(".property .badge"))
        self.assertRegex(self.browser.texts(".property pre")[0], r"\d+ [LD]\n$")

    def test_the_keyboard_alone_steps_through_a_run_and_back(self):
        self.show_ring()
        self.assertEqual(self.step(), 4)
        self.assertIn("hits its own tail at (1, 1)", self.browser.texts(".caption")[0])
        for _ in range(3):
            self.browser.press("Tab")
        self.browser.press("Home")
        start = self.browser.value(PICTURE)
        self.browser.press("ArrowRight")
        self.assertEqual(self.browser.texts(".caption")[0],
                         "second 1: eats the apple at (1, 2), then turns south")
        self.assertNotEqual(self.browser.value(PICTURE), start)
        self.browser.press("End")
        while self.step() > 0:
            self.browser.press("ArrowLeft")
        self.assertEqual(self.browser.value(PICTURE), start)

        self.browser.press(" ")
        while self.browser.texts(".play") == ["Pause"]:
            self.browser.settle()
        self.assertEqual(self.step(), 5)

    def test_the_page_and_the_board_follow_the_theme(self):
        def shade():
            return self.browser.value("getComputedStyle(document.body).backgroundColor")

        self.show_ring(scheme="light")
        self.addCleanup(self.browser.value, "localStorage.clear()")
        light = shade(), self.browser.value(PICTURE)
        self.show_ring(scheme="dark")
        self.assertNotEqual(shade(), light[0])
        self.assertNotEqual(self.browser.value(PICTURE), light[1])
        self.browser.focus("#theme")
        self.browser.press("Enter")
        self.assertEqual((shade(), self.browser.value(PICTURE)), light)
        self.show_ring(scheme="dark")
        self.assertEqual(shade(), light[0])

    def test_a_replay_opens_at_the_chosen_step_and_takes_keys_at_once(self):
        self.show("replay", "snake", LONGEST_GAME, "--step", 70)
        self.assertEqual(self.step(), 70)
        self.browser.press("PageDown")
        self.assertEqual(self.step(), 1070)
        self.browser.press("PageUp")
        self.assertEqual(self.step(), 70)

    def test_a_large_board_fills_the_width_and_pans_when_zoomed(self):
        self.show("replay", "snake", LONGEST_GAME, width=1280)
        self.assertGreater(self.browser.value("document.querySelector('canvas').clientWidth"), 700)
        self.browser.focus(".zoomer button:last-child")
        self.browser.press("Enter")
        self.assertIn("2×", self.browser.texts("output")[0])
        pictures = [self.browser.value(PICTURE)]
        self.browser.press("ArrowRight")
        pictures.append(self.browser.value(PICTURE))
        self.browser.value("scrollTo(0, 0)")
        for kind, y in [("mousePressed", 500), ("mouseMoved", 400), ("mouseReleased", 400)]:
            self.browser.call("Input.dispatchMouseEvent", type=kind, x=800, y=y, button="left")
        self.assertEqual(len({*pictures, self.browser.value(PICTURE)}), 3)
        self.assertEqual(self.step(), 0)

    def test_the_view_follows_a_robot_that_crashes_without_moving(self):
        self.show("replay", "robots", stdin="9 9\n2 2\n1 1 N\n9 9 N\n1 F 1\n2 F 1\n")
        actor = "new Run(page.playbacks[0].right).steps.at(-1).actor"
        self.assertEqual(self.browser.value(actor), 8)

    def test_the_floor_under_the_vacuum_is_clean(self):
        self.show("replay", "vacuum", stdin="3 3\n1 1 0\n1 1 1\n1 0 1\n1 1 1\n")
        self.assertTrue(self.browser.value(
            "floorOf(new Run(page.playbacks[0].right).looks[4]) === Tile.visited"))

    def test_a_long_output_shows_its_start_its_end_and_the_first_difference(self):
        self.write("count/1.in", "\n")
        self.write("count/1.ans", "".join(f"{n}\n" for n in range(9000)))
        self.write("a.py", "for n in range(9000): print(-1 if n == 5000 else n)")
        self.show("grade", "count", "a.py", status=1)
        self.assertEqual(self.browser.texts("mark"), ["5000", "-1"])
        self.assertRegex(self.browser.texts(".listing.bad pre")[0], r"(?s)^0\n.{,80}8999\n$")
        self.assertNotIn("known mistakes", self.browser.texts("main")[0])

    def test_a_timeout_says_why_the_limit_was_longer_and_what_to_look_at(self):
        self.write("a.py", "while True: pass")
        self.show("grade", "snake", "a.py", "--no-shrink", "--no-explain", status=1)
        self.assertRegex(self.browser.texts("aside")[0], r"limit is 1 s.*python.*look for a loop")

    def test_a_failure_on_a_saved_case_says_so(self):
        words = ["fuzz", "snake", WRONG / "turn-early.cpp", "--runs", 500, "--no-explain"]
        self.gauntlet(*words, status=1)
        self.show(*words, status=1)
        self.assertIn("saved counterexample", self.browser.texts(".hero")[0])

    def test_the_longest_game_makes_a_small_page_that_fits_a_phone(self):
        self.show("replay", "snake", LONGEST_GAME, "--mistake", "start-not-body", width=360)
        self.assertLess((self.folder / "page.html").stat().st_size, 2_000_000)
        self.assert_nothing_overflows()
        self.browser.focus(".player")
        self.browser.press("End")
        self.assertEqual(self.step(), 10000)
        self.assertIn("second 10000: hits the wall", self.browser.texts(".caption")[0])

    def test_a_class_is_grouped_sorted_filtered_and_stays_text_on_a_phone(self):
        self.show_class(width=360)
        self.assert_nothing_overflows()
        self.assertEqual(self.browser.texts(".group:first-child code"), ["start-not-body"])
        self.assertEqual(self.browser.texts(".group:first-child a"), ["ana.cpp", "cy.cpp"])

        self.browser.focus("tbody a")
        self.browser.press("Enter")
        self.assertEqual(self.browser.texts(".subject b"), [MARKUP.replace("/", "") + ".py"])
        self.assertEqual(self.browser.texts(".listing.bad pre"), [MARKUP + "\n"])
        self.assertEqual(self.browser.texts("img"), [])
        self.assert_nothing_overflows()

        self.browser.focus(".back")
        self.browser.press("Enter")
        self.browser.focus("th button")
        self.browser.press("Enter")
        self.browser.press("Enter")
        self.browser.focus("[type=search]")
        self.browser.call("Input.insertText", text="NOT-BODY")
        self.assertEqual(self.browser.texts("tr:not([hidden]) a"), ["cy.cpp", "ana.cpp"])
        self.assertIn("stopped at", self.browser.texts("td.passed")[0])
        for typed, rows in [("wrong answer", 4), ("RE", 0), ("ana", 1)]:
            self.browser.value("document.querySelector('[type=search]').select()")
            self.browser.call("Input.insertText", text=typed)
            self.assertEqual(len(self.browser.texts("tr:not([hidden]) a")), rows)


if __name__ == "__main__":
    unittest.main()
