# Updates the best word only when a word comes again.
# fails on: "2\nfig\npear\n"
counts = {}
best = ""
most = 0
for _ in range(int(input())):
    word = input()
    if word in counts:
        counts[word] += 1
        if counts[word] > most or (counts[word] == most and word < best):
            best = word
            most = counts[word]
    else:
        counts[word] = 1
print(best, most)
