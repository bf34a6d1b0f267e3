# Takes max of the words, which is the last in the alphabet.
# fails on: "apple pie\n"
words = input().split()
print(len(words))
print(max(words))
