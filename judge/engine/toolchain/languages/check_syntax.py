"""Reports a syntax error in the given file without running it."""

import sys
import traceback


def main(path: str) -> int:
    with open(path, "rb") as source:
        try:
            compile(source.read(), path, "exec")
        except (SyntaxError, ValueError) as error:
            sys.stderr.writelines(traceback.format_exception_only(type(error), error))
            return 1
    return 0


sys.exit(main(sys.argv[1]))
