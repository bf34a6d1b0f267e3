task, text = input().split()
letters, digits = "abcdefghij", "0123456789"
print(text.translate(str.maketrans(digits, letters) if task == "encode" else str.maketrans(letters, digits)))
