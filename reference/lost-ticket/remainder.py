"""The last six digits of the sum are enough to tell which number is missing from it."""

task, note = input().split()
total = sum(map(int, input().split()))
print((total if task == "remember" else int(note) - total) % 1_000_000)
