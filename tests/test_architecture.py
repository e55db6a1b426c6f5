"""Each package imports only what the architecture lets it, and nothing imports in a circle."""

import ast
import graphlib
import re
from pathlib import Path

import pytest

import ssr_panel as ssr

SOURCE = Path(ssr.__file__).parent
PLUMBING = {"errors", "files", "hardware", "images", "progress", "version"}
BELOW_THE_API = {
    *("tables", "study", "surveys", "models", "record"),
    *("fieldwork", "rating", "themes", "analysis", "report"),
}
API = {"runs", "texts", "workspace", "api"}
# A dotted name allows one module. Those hold plain data or a protocol, and do no I/O.
MAY_TOUCH = {
    "tables": set(),
    "study": {"tables"},
    "surveys": {"tables", "study"},
    "models": {"study.schema", "study.language"},
    "record": {
        *("models.protocols", "themes.results"),
        *("study.code_frame", "study.design", "study.methods", "study.outcomes"),
    },
    "fieldwork": {"models", "record"},
    "rating": {"study", "models.protocols", "fieldwork.tasks", "record.rows", "tables.cells"},
    "themes": {"models.protocols", "rating.formula", "study.code_frame"},
    "analysis": {"study", "surveys", "rating.ordinal", "tables.cells", "themes.results"},
    "report": {
        *("analysis", "study", "themes.results"),
        *("tables.write", "record.rows", "rating.ordinal"),
    },
    "runs": BELOW_THE_API,
    "texts": BELOW_THE_API | {"runs"},
    "workspace": {"runs", "texts", "api"},
    "web": API,
    "mcp": API,
    "cli": API | {"web.server", "mcp.server"},
}


def name_of(path):
    parts = path.relative_to(SOURCE).with_suffix("").parts
    return ".".join(parts).removesuffix("__init__").rstrip(".") or "api"


MODULES = {name_of(path): path for path in SOURCE.rglob("*.py")}


def all_imports(module):
    """Also those inside a function, or for type checking alone."""
    for node in ast.walk(ast.parse(MODULES[module].read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{module} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def our_imports(module):
    for imported in all_imports(module):
        if package_of(imported) == "ssr_panel":
            name = imported.removeprefix("ssr_panel").lstrip(".")
            while name and name not in MODULES:
                name = name.rpartition(".")[0]
            yield name or "api"


def package_of(module):
    return module.partition(".")[0]


def test_no_import_cycle():
    graphlib.TopologicalSorter({module: set(our_imports(module)) for module in MODULES}).prepare()


def test_every_package_has_a_rule_and_a_row_in_the_docs():
    page = (Path(__file__).parents[1] / "docs/architecture.md").read_text("utf-8")
    documented = set(re.findall(r"^\| `(\w+)/`", page, re.M))
    assert documented == set(MAY_TOUCH)
    assert set(map(package_of, MODULES)) == {*MAY_TOUCH, *PLUMBING, "api", "__main__"}


@pytest.mark.parametrize("package", [*MAY_TOUCH, *sorted(PLUMBING)])
def test_a_package_touches_only_what_it_may(package):
    allowed = {package} | PLUMBING | MAY_TOUCH.get(package, set())
    trespasses = [
        (module, imported)
        for module in MODULES
        if package_of(module) == package
        for imported in our_imports(module)
        if allowed.isdisjoint({imported, package_of(imported)})
    ]
    assert trespasses == []


def test_only_models_reach_the_network_and_model_files():
    libraries = {"httpx2", "pydantic_ai", "huggingface_hub", "onnxruntime", "transformers"}
    users = {module for module in MODULES if libraries & set(map(package_of, all_imports(module)))}
    assert set(map(package_of, users)) == {"models"}


def test_only_the_command_line_spells_a_flag():
    flag = re.compile(r"(?<![\w-])--[a-z]{2}")
    spellers = {module for module, path in MODULES.items() if flag.search(path.read_text("utf-8"))}
    assert set(map(package_of, spellers)) == {"cli"}
