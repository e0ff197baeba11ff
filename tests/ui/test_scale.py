"""The window on a screen with two pixels to the point. Positions here are in those pixels."""

from collections import Counter
from itertools import count, groupby, takewhile

from desktop import Desktop, poll
from window import WindowTest

SCALE = 2

# Thousandths of the graph, which put edges between points as well as on them.
WEIGHTS = {"a": 331, "b": 257, "c": 181, "d": 127, "e": 104}
STACKS = "".join(f"main;{name} {weight}\n" for name, weight in WEIGHTS.items())


def runs(colors):
    """Return the colour, start and length of each stretch of one colour."""
    found, start = [], 0
    for color, group in groupby(colors):
        length = len(list(group))
        found.append((color, start, length))
        start += length
    return found


class ScaleTwo(WindowTest):
    @classmethod
    def setUpClass(cls):
        cls.desktop = Desktop(cls.addClassCleanup, size="2600x1700")

    def setUp(self):
        super().setUp()
        self.window = self.launch(self.write("stacks.folded", STACKS),
                                  env={"GDK_SCALE": str(SCALE)})
        self.window.wait(lambda state: getattr(state, "method_rows", 0) > 0, page="profile")
        self.left, self.top, self.width, self.height = (
            round(SCALE * number) for number in self.window.bounds("graph"))
        self.y, self.boxes = poll(self.find_leaves, what="the leaves on the screen")

    def line(self, y):
        return [self.screen.pixel(self.left + x, y) for x in range(self.width)]

    def find_leaves(self):
        """Return the leaves' first line of pixels, which no text reaches, and their runs."""
        self.screen = self.desktop.screenshot()
        off_grid = self.left + self.width // 7
        column = [self.screen.pixel(off_grid, self.top + y) for y in range(self.height)]
        self.background = Counter(column).most_common(1)[0][0]
        for color, start, _ in runs(column):
            boxes = [run for run in runs(self.line(self.top + start))
                     if run[0] != self.background and run[2] > self.width / 20]
            if color != self.background and len(boxes) == len(WEIGHTS):
                return self.top + start, boxes
        return None

    def test_edges_are_sharp(self):
        first, end = self.boxes[0][1], sum(self.boxes[-1][1:])
        self.assertEqual(self.line(self.y - 1), self.line(self.y - 2))
        self.assertEqual(self.line(self.y)[first:end], self.line(self.y + 1)[first:end])

        gaps = runs(self.line(self.y)[first:end])[1::2]
        self.assertEqual([(color, length) for color, _, length in gaps],
                         [(self.background, SCALE)] * (len(WEIGHTS) - 1))

    def test_widths_are_true_to_the_pixel(self):
        first = self.boxes[0][1]
        whole = sum(self.boxes[-1][1:]) + SCALE - first
        before = 0
        for weight, (_, start, _) in zip(WEIGHTS.values(), self.boxes):
            self.assertAlmostEqual(start - first, whole * before / 1000, delta=1)
            before += weight

    def test_text_is_drawn_at_the_full_resolution(self):
        """In an enlarged picture, each pixel would equal a neighbour."""
        fill, start, length = self.boxes[0]
        inside = takewhile(lambda y: self.screen.pixel(self.left + start, y) == fill, count(self.y))
        lines = (runs(self.line(y)[start:start + length]) for y in inside)
        self.assertIn(1, {length for line in lines for _, _, length in line})

    def test_the_pointer_finds_each_box_at_both_of_its_edges(self):
        for name, (_, start, length) in zip(WEIGHTS, self.boxes):
            for x in start, start + length - 1:
                self.window.leave_graph()
                self.window.move((self.left + x, self.y + 1))
                self.window.wait(hovered=name)

    def test_a_click_selects_the_box_under_it(self):
        _, start, _ = self.boxes[2]
        self.window.click((self.left + start, self.y + 1))
        self.window.wait(selected="c")
