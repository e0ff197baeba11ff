"""Folded stacks whose picture is known."""

# Heaviest first and by name give the same order. Across the graph, in percent:
#
#   [ parse_number 0-40 ]                        [ write_number 60-75 ]
#   [ load 0-60                                 ][ save 60-90            ]
#   [ main 0-100                                                              ]
SMALL = """\
main;load;parse_number 400
main;load 200
main;save;write_number 150
main;save 150
main 100
"""


def wide(count):
    """Return `count` leaves of different weights on a root that has no weight of its own."""
    return "".join(f"main;leaf{index:05} {2 * count - index}\n" for index in range(count))
