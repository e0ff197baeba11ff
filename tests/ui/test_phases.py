from recording import MS, PHASES, save_latency
from window import WindowTest


class Phases(WindowTest):
    def save(self, name="wait", **options):
        return save_latency(self.home / f"{name}.flameglass", **options)

    def test_a_click_on_each_phase_shows_it(self):
        window = self.open(self.save(samples=True))
        window.wait(phase="inference", subtitle="1.00 s wait · 300 ms of inference")
        window.resize(683, 600)
        for phase, time in zip(PHASES, [95, 5, 300, 599, 1]):
            window.click(window.point(f"phase_{phase}"))
            window.wait(phase=phase, total=time * MS,
                        group="module" if phase in ("load", "init") else "specialization")

    def test_a_phase_without_details_says_what_to_do(self):
        window = self.open(self.save(init=0))
        window.click(window.point("phase_run"))
        state = window.wait(lambda state: state.phase_advice, phase="inference")
        self.assertIn("--profile", state.phase_advice)
        self.assertNotIn("phase_init", state.widgets)
        window.click(window.point("phase_codegen"))
        window.wait(phase="codegen", phase_advice=None)

    def test_the_keys_reach_a_phase(self):
        window = self.open(self.save(samples=True))
        window.bounds("phase_run")
        for _ in range(10):
            window.press("shift+Tab")
            window.await_layout()
            if window.wait().focused_phase:
                break
        self.assertEqual(window.state().focused_phase, "run")
        window.press("space")
        window.wait(phase="run")

    def test_a_comparison_has_two_bars_on_one_scale(self):
        window = self.launch(self.save(speed=100), "--base", self.save("base"))
        window.wait(page="profile")
        before, after = window.bounds("base_phase_inference"), window.bounds("phase_inference")
        self.assertLess(before[1], after[1])
        self.assertAlmostEqual(after[2], before[2] * 201 / 300, delta=2)
        window.click(window.point("base_phase_codegen"))
        window.wait(phase="codegen", base_total=599 * MS)

    def test_other_files_have_no_bar(self):
        window = self.open_stacks("main 1\n")
        window.bounds("graph")
        self.assertNotIn("phases", window.state().widgets)
