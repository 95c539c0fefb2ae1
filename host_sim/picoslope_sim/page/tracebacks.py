"""Tells of an exception by the game's own lines, and none of ours."""

import io
import sys

from picoslope.runtime import TYPE_CHECKING

if TYPE_CHECKING:
    # The user's name for a file and, if it was rewritten, the line that each line came from.
    Origin = tuple[str, list[int]]

_OURS = "/lib/"


def explain(error: BaseException, origins: "dict[str, Origin]") -> str:
    text = io.StringIO()
    sys.print_exception(error, text)  # type: ignore[attr-defined]
    calls: list[str] = []
    summary: list[str] = []
    for line in text.getvalue().strip().split("\n")[1:]:
        if line.startswith('  File "') and not summary:
            file, _, rest = line[8:].rpartition('", line ')
            number, comma, function = rest.partition(",")
            file, moved = origins.get(file, (file, []))
            if moved:
                number = str(moved[int(number) - 1])
            call = f"{file}, line {number}{comma}{function}"
            if call not in calls:  # endless recursion has hundreds
                calls.append(call)
        else:
            summary.append(line)
    return "\n".join(summary + ([call for call in calls if not call.startswith(_OURS)] or calls))
