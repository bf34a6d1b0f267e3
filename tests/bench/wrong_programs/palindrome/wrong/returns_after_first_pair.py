# Returns from the loop at the first pair, whether or not it matches.
# fails on: "abcda\n"
def is_palindrome(s):
    for i in range(len(s)):
        if s[i] == s[-1 - i]:
            return True
        else:
            return False


print("yes" if is_palindrome(input().lower()) else "no")
