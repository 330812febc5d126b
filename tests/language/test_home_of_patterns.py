import ast
from pathlib import Path

import townsfolk.mind


def test_no_module_of_the_mind_imports_re():
    def imports(path):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module

    modules = list(Path(townsfolk.mind.__file__).parent.rglob("*.py"))
    assert modules and not [path.name for path in modules if "re" in imports(path)]
