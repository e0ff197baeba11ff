"""Prints as JSON what a screen reader would find. It needs the Python that has pyatspi."""

import json

import pyatspi


def describe(node):
    states = node.getState()
    return {"role": node.getRoleName(), "name": node.name.strip(),
            "description": node.description, "focused": states.contains(pyatspi.STATE_FOCUSED)}


def main():
    found = []
    pending = list(pyatspi.Registry.getDesktop(0))
    while pending:
        if (node := pending.pop()) is None:
            continue
        found.append(describe(node))
        # A row's name has its cells, and GTK 4.8 lists hundreds of rows.
        if found[-1]["role"] not in ("table row", "list item"):
            pending.extend(reversed(list(node)))
    print(json.dumps(found))


if __name__ == "__main__":
    main()
