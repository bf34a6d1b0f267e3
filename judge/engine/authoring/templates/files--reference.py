from pathlib import Path

numbers = map(int, Path("input.txt").read_text().split()[1:])
Path("output.txt").write_text(f"{max(numbers)}\n")
