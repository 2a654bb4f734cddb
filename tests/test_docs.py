"""The manual is true: its code runs, its links lead somewhere, and it names every rule and refusal."""

import ast
import re
import shutil
import subprocess
import sys
import types
from pathlib import Path

import pytest

from bubblegames.scenario import load_scenario

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
RULES = {"king": ("K", 14), "fly": ("F", 14), "dropper": ("D", 25)}


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```$", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [p for p in PAGES if blocks(p, language)], ids=lambda page: page.name
    )


@pages_with("python")
def test_the_python_on_a_page_runs(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples" / "scenarios", tmp_path / "scenarios")
    monkeypatch.chdir(tmp_path)
    module = types.ModuleType("snippets")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    for block in blocks(page, "python"):
        exec(compile(block, page.name, "exec"), vars(module))
    for name, value in list(vars(module).items()):
        if name.startswith("test_"):
            marks = [mark for mark in getattr(value, "pytestmark", ()) if mark.name == "parametrize"]
            for arguments in [[case] for case in marks[0].args[1]] if marks else [[]]:
                value(*arguments)
        elif name.startswith("Test"):
            value().runTest()


def test_the_python_of_the_readme_and_the_front_end_page_passes_strict_mypy(tmp_path):
    files = {
        tmp_path / "readme.py": ROOT / "README.md",
        tmp_path / "front.py": ROOT / "docs" / "front-ends.md",
    }
    for file, page in files.items():
        file.write_text("\n".join(blocks(page, "python")), encoding="utf-8")
    command = [sys.executable, "-m", "mypy", "--strict", *files]
    checked = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert checked.returncode == 0, checked.stdout


def test_the_scenarios_in_the_manual_pass():
    found = [
        block
        for page in PAGES
        for block in blocks(page, "toml")
        if re.search("^game = ", block, re.MULTILINE)
    ]
    assert len(found) >= 2
    assert all(len(load_scenario(block).run()) for block in found)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    broken = []
    for target, anchor in re.findall(
        r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text(encoding="utf-8")
    ):
        path = page.parent / target if target else page
        headings = re.findall("^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE) if anchor else []
        anchors = {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}
        broken += [f"{target}#{anchor}"] * (not path.exists() or (bool(anchor) and anchor not in anchors))
    assert broken == []


@pytest.mark.parametrize("game", RULES)
def test_every_rule_in_the_docs_has_a_test_named_after_it(game):
    letter, count = RULES[game]
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    tests = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "tests" / game).rglob("test_*.py"))
    defined = {int(number) for number in re.findall(rf"\*\*{letter}(\d+) ", manual)}
    mentioned = {int(number) for number in re.findall(rf"\b{letter}(\d+)\b", manual)}
    assert mentioned == defined >= set(range(1, count + 1))
    assert defined <= {
        int(number) for number in re.findall(rf"^def test_{letter.lower()}(\d+)_", tests, re.MULTILINE)
    }


@pytest.mark.parametrize(
    ("package", "heading"),
    [
        ("_core", "Every game"),
        ("table", "A table"),
        ("house", "House rules"),
        ("king", "Bubble King"),
        ("fly", "BubbleFly"),
        ("dropper", "Bubble Dropper"),
    ],
)
def test_every_refusal_is_documented_with_its_rule(package, heading):
    in_code = {
        (ast.literal_eval(node.args[0]), ast.literal_eval(node.args[1]))
        for path in (ROOT / "bubblegames" / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Refusal"
    }
    section = (
        (ROOT / "docs" / "refusals.md").read_text().partition(f"## {heading}\n")[2].partition("\n## ")[0]
    )
    rows = re.findall(r"^\| `(\w+)` \|([^|]*)\|", section, re.MULTILINE)
    assert in_code == {
        (code, rule) for code, rules in rows for rule in re.findall(r"[KFD]\d+", rules) or [None]
    }
