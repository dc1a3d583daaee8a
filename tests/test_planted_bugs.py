"""`make planted` is too slow for every run, but its list must keep up with the source."""

from planted_bugs import BUGS

from logitbook.core import PACKAGE


def test_each_bug_has_one_place_in_the_source():
    places = {
        (name, old): (PACKAGE / name).read_text("utf-8").count(old)
        for bugs in BUGS.values()
        for name, old, _ in bugs
    }
    assert {bug: count for bug, count in places.items() if count != 1} == {}
