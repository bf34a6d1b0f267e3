# Gives a tie to the word that came first in the input.
# fails on: "2\npear\nfig\n"
counts = {}
for _ in range(int(input())):
    word = input()
    counts[word] = counts.get(word, 0) + 1
best = max(counts, key=counts.get)
print(best, counts[best])
