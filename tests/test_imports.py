"""import-linter compares siblings only, and would miss a cycle through a package's __init__."""

import graphlib

import grimp


def test_no_module_imports_itself_by_any_route_even_for_types():
    graph = grimp.build_graph("townsfolk", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert len(list(graphlib.TopologicalSorter(imports).static_order())) == len(graph.modules) > 100
