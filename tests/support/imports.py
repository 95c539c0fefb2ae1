"""Which modules import which."""

import ast


def import_graph(package):
    """The modules of the package that each imports, even only for types or inside a function."""
    paths = {
        ".".join(path.relative_to(package.parent).with_suffix("").parts): path
        for path in package.rglob("*.py")
    }
    graph = {name: set() for name in paths}
    for name, path in paths.items():
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                wanted = [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                start = name.split(".")[: -node.level] if node.level else []
                parent = ".".join(filter(None, [*start, node.module]))
                wanted = [f"{parent}.{alias.name}" for alias in node.names]
            else:
                continue
            for each in wanted:
                outer = each.rpartition(".")[0]
                spellings = (each, f"{each}.__init__", outer, f"{outer}.__init__")
                graph[name].update([it for it in spellings if it in paths][:1])
    return graph
