"""Tells of an exception by the game's own lines, and none of ours."""

import io
import sys

_OURS = "/lib/"


def explain(error: BaseException, moved: dict[str, list[int]]) -> str:
    """`moved` has, for each file that was rewritten, the line that each of its lines came from."""
    text = io.StringIO()
    sys.print_exception(error, text)  # type: ignore[attr-defined]
    calls: list[str] = []
    summary: list[str] = []
    for line in text.getvalue().strip().split("\n")[1:]:
        if line.startswith('  File "') and not summary:
            file, _, rest = line[8:].rpartition('", line ')
            number, comma, function = rest.partition(",")
            if file in moved:
                number = str(moved[file][int(number) - 1])
            call = f"{file}, line {number}{comma}{function}"
            if call not in calls:  # endless recursion has hundreds
                calls.append(call)
        else:
            summary.append(line)
    return "\n".join(summary + ([call for call in calls if not call.startswith(_OURS)] or calls))
