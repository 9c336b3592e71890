import subprocess

import pytest

from helpers.programs import require_executable
from micrograd_de.teaching.rendering import bundler


@pytest.fixture
def assets(monkeypatch):
    """The files of the web directory, by path."""
    contents = {}
    monkeypatch.setattr(bundler, "read_asset", contents.__getitem__)
    return contents


def run_bundle(entry_path, epilogue=""):
    script = bundler.bundle_scripts(entry_path) + epilogue
    node = require_executable("node")
    return subprocess.check_output([node], input=script, encoding="utf-8")


def test_bundle_scripts_gives_each_module_its_own_scope(assets):
    assets["page/main.js"] = """
import {
  getName,
} from "../shared/other.js";
const name = "main";
console.log(name, getName());
"""
    assets["shared/other.js"] = """
const name = "other";
export function getName() {
  return name;
}
"""
    epilogue = "console.log(typeof name, typeof getName, typeof bundledModules);"
    output = run_bundle("page/main.js", epilogue)
    assert output == "main other\nundefined undefined undefined\n"


def test_bundle_scripts_runs_shared_module_once(assets):
    assets["main.js"] = 'import { b } from "./b.js";\nimport { c } from "./c.js";\n'
    assets["b.js"] = 'import { c } from "./c.js";\nexport const b = c;\nconsole.log("b");'
    assets["c.js"] = 'export const c = 1;\nconsole.log("c");'
    assert run_bundle("main.js") == "c\nb\n"


def test_bundle_scripts_strips_comments_but_not_strings(assets):
    assets["main.js"] = """
// removed
/**
 * removed, with a lone `
 */
/* removed */ console.log("a /* b */ c // d", `e /* f */`);
"""
    assert "removed" not in bundler.bundle_scripts("main.js")
    assert run_bundle("main.js") == "a /* b */ c // d e /* f */\n"


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ('import { y as z } from "./other.js";', "named imports"),
        ('import * as other from "./other.js";', "named imports"),
        ('import other from "./other.js";', "named imports"),
        ('import { y } from "package";', "named imports"),
        ('const other = import("./other.js");', "named imports"),
        ("export let x = 1;", "export let"),
        ("export const [x, y] = [1, 2];", "export const"),
        ("export default 1;", "export default"),
        ('import { missing } from "./other.js";', "exports of other.js, got 'missing'"),
        ('import { x } from "./main.js";', "cycle"),
        ("const text = `a\n  b`;", "multiline"),
        ('const text = "</script>";', "script element"),
    ],
)
def test_bundle_scripts_rejects_unsupported_code(assets, code, message):
    assets["main.js"] = code
    assets["other.js"] = "export const y = 1;"
    with pytest.raises(ValueError, match=message):
        bundler.bundle_scripts("main.js")


def test_bundle_styles_inlines_imports_in_order(assets):
    assets["page/main.css"] = '/* removed */\n@import "./b.css";\n@import "../c.css";\na {}'
    assets["page/b.css"] = "b {}"
    assets["c.css"] = 'c { content: "/* kept */" }'
    expected = 'b {}\nc { content: "/* kept */" }\na {}\n'
    assert bundler.bundle_styles("page/main.css") == expected
