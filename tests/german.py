"""A German locale, with its decimal comma, that the system need not have generated."""

from support import require, run, scratch_dir

LOCALE = "de_DE.UTF-8"


def german_env(add_cleanup):
    """Return the variables that put a program into the locale."""
    require("localedef")
    folder = scratch_dir(add_cleanup)
    run("localedef", "--inputfile=de_DE", "--charmap=UTF-8", folder / LOCALE)
    return {"LOCPATH": str(folder), "LC_ALL": LOCALE, "LANGUAGE": "de"}
