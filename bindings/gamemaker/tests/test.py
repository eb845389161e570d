"""Calls the extension as GameMaker would: by its .yy file, with only doubles and strings."""

import ctypes
import json
import re
import sys
from pathlib import Path

FOLDER = Path(sys.argv[1])
(FILE,) = json.loads((FOLDER / "extensions/Dryspell/Dryspell.yy").read_text())["files"]
LIBRARY = ctypes.CDLL(str(FOLDER / "extensions/Dryspell" / FILE["filename"]))
TYPES = {1: ctypes.c_char_p, 2: ctypes.c_double}
DECLARED = {function["name"]: function for function in FILE["functions"]}


def gm(name, *arguments):
    declared = DECLARED["dryspell_gm_" + name]
    assert len(arguments) == declared["argCount"] <= 4
    function = getattr(LIBRARY, declared["externalName"])
    function.argtypes = [TYPES[sort] for sort in declared["args"]]
    function.restype = TYPES[declared["returnType"]]
    result = function(*(one.encode() if isinstance(one, str) else one for one in arguments))
    return result.decode() if isinstance(result, bytes) else result


def call(game, what, name="", value=""):
    result = gm("call" if isinstance(value, str) else "call_number", game, what, name, value)
    assert result >= 0, gm("error")
    return int(result)


def outcome(game, what, name, chance, number):
    if what == "hits":
        return str(number) if call(game, "hit", name) else ""
    if what == "hit_at":
        return "hit" if call(game, what, name, chance) else "miss"
    texts = []
    for at in range(call(game, what, name)):
        text, count = gm("text", game, "name", at), int(gm("number", game, at, 2))
        texts.append(str(count) if not text else text if count == 1 else f"{text} x{count}")
    return (", " if what == "roll" else "|").join(texts) or "nothing"


def vectors(rules):
    runs = game = other = 0
    for line in Path("script.tsv").read_text(encoding="utf-8").splitlines():
        sort, *cells = line.split("\t")
        if sort == "run":
            game = gm("open", rules, cells[1], int(cells[0]))
            if cells[2]:
                call(game, "select", "", cells[2])
            other = call(game, "copy")
        elif sort == "fact":
            call(game, "set_fact", *cells)
        elif sort == "step":
            what, name, times, chance, due = cells
            rolls = [outcome(game, what, name, chance, at + 1) for at in range(int(times))]
            assert "|".join(filter(None, rolls)) == due, name
            call(game, "reset_facts")
        else:
            call(other, "load", "", cells[0])
            assert gm("text", game, "save", 0) == gm("text", other, "save", 0) == cells[0]
            assert gm("text", other, "hash", 0) == cells[2]
            runs += 1
    assert runs >= 4


def mistakes(rules):
    game = gm("open", rules, "", 0)
    assert gm("call", game, "hit", "pdr", "") == -1 and "did you mean `prd`" in gm("error")
    for handle in (rules, 0, -1, 0.5, float("nan"), 1e300):
        assert gm("call", handle, "hit", "prd", "") == -1
    call(game, "set_counter", "pure_pity", "misses=20")
    assert call(game, "progress", "pure_pity") == 1 and gm("number", game, 0, 7) == 10
    assert call(game, "hit_at", "pure", 1) == 1 and call(game, "draw", "deck", 5) == 5
    assert call(game, "reload", "", gm("rules", "pity.hard = 9", "prd", "prd", "30%")) > 0
    call(game, "free")
    assert gm("call", game, "hit", "prd", "") == -1 and gm("text", game, "save", 0) == ""


def wrappers(rules):
    """GML cannot be run, but every function and call that it names must exist."""
    script = (FOLDER / "scripts/DryspellGame/DryspellGame.gml").read_text()
    assert set(re.findall(r"dryspell_gm_\w+", script)) == set(DECLARED)
    calls = re.findall(r'\b(?:call|list)\("(\w+)"', script)
    assert len(calls) > 25
    for what in [*calls, "bogus"]:
        game = gm("open", rules, "1", 0)
        failed = gm("call", game, what, "prd", "1") == -1
        assert (failed and "no such call" in gm("error")) == (what == "bogus"), what


def example():
    """The calls that the guide's GML makes."""
    game = gm("open", gm("rules", "pity.hard = 90", "legendary", "pure", "0.6%"), "42", 0)
    save = Path("pity.json")
    if save.exists():
        call(game, "load", "", save.read_text())
    call(game, "hits", "legendary", 10)
    call(game, "progress", "legendary")
    print(f"{gm('number', game, 0, 5):.0f} packs without a legendary")
    save.write_text(gm("text", game, "save", 0))


if "example" in sys.argv[2:]:
    example()
else:
    for test in (vectors, mistakes, wrappers):
        test(gm("rules", Path("rules.toml").read_text(encoding="utf-8"), "", "", ""))
