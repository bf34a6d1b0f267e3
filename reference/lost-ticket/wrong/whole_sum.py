# Wrong: the sum does not fit in the note.
task, note = input().split()
total = sum(map(int, input().split()))
print(total if task == "remember" else int(note) - total)
