from itertools import accumulate
from pathlib import Path

changes = map(int, Path("ledger.txt").read_text().split()[1:])
Path("lowest.txt").write_text(f"{min(accumulate(changes, initial=0))}\n")
